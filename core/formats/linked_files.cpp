#include "core/formats/linked_files.h"

#include <QDir>

namespace throng {
namespace {

Scene withFiles(Scene scene, const std::filesystem::path& sceneFile,
                QString (QDir::*pathOf)(const QString&) const) {
    const QDir folder = QFileInfo(sceneFile).absoluteDir();
    const auto respell = [&](std::string& file) {
        if (!file.empty())
            file = QDir::cleanPath((folder.*pathOf)(QString::fromStdString(file))).toStdString();
    };
    for (Actor& actor : scene.actors)
        if (auto* underlay = actor.as<Underlay>())
            respell(underlay->file);
    respell(scene.set.file);
    for (Character& character : scene.characters)
        respell(character.file);
    return scene;
}

} // namespace

Scene withAbsoluteFiles(Scene scene, const std::filesystem::path& sceneFile) {
    return withFiles(std::move(scene), sceneFile, &QDir::absoluteFilePath);
}

Scene withRelativeFiles(Scene scene, const std::filesystem::path& sceneFile) {
    return withFiles(std::move(scene), sceneFile, &QDir::relativeFilePath);
}

} // namespace throng
