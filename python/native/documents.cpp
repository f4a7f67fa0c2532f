#include "python/native/documents.h"

#include "core/formats/linked_files.h"

#include <unordered_map>

namespace throng::python {

LoadedScene openDocument(const std::filesystem::path& path) {
    LoadedScene document = loadScene(path);
    document.scene = withAbsoluteFiles(std::move(document.scene), path);
    return document;
}

LoadedScene documentFrom(std::string json, const LoadedScene& original) {
    LoadedScene document = parseScene(std::move(json), {});
    document.scene = withAbsoluteFiles(std::move(document.scene), "in the working folder");
    document.annotation = original.annotation;
    return document;
}

void saveDocument(const LoadedScene& document, const std::filesystem::path& path) {
    saveScene(withRelativeFiles(document.scene, path), path, document.annotation);
}

Edit editOf(const Scene& scene, const Scene& edited) {
    // What the text rounds or mends is no change of the script's.
    const Scene before = documentFrom(sceneText(scene), {}).scene;
    std::unordered_map<ActorId, const Actor*> left;
    for (const Actor& actor : before.actors)
        left.emplace(actor.id, &actor);
    Edit edit;
    for (const Actor& actor : edited.actors)
        if (const auto old = left.extract(actor.id); !old || *old.mapped() != actor)
            edit.put.push_back({actor});
    for (const Actor& actor : before.actors)
        if (left.contains(actor.id))
            edit.remove.push_back(actor.id);
    const auto ifChanged = [&](auto part) {
        return before.*part == edited.*part ? std::nullopt : std::optional(edited.*part);
    };
    edit.settings = ifChanged(&Scene::settings);
    edit.profiles = ifChanged(&Scene::profiles);
    edit.characters = ifChanged(&Scene::characters);
    edit.set = ifChanged(&Scene::set);
    return edit;
}

} // namespace throng::python
