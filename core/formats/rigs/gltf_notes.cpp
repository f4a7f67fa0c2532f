#include "core/formats/errors.h"
#include "core/formats/rigs/rig.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace throng::rigs {

std::vector<BoneChoice> inspectGltf(std::string_view json) {
    const QJsonDocument gltf = QJsonDocument::fromJson(QByteArrayView(json).toByteArray());
    for (const QJsonValue skin : gltf["skins"].toArray())
        if (!skin["inverseBindMatrices"].isDouble()) // assimp 5.2 would crash
            throw InputError("its skin has no inverse bind matrices; export it again with them");

    QJsonObject bones = gltf["extensions"]["VRMC_vrm"]["humanoid"]["humanBones"].toObject();
    for (const QJsonValue bone :
         gltf["extensions"]["VRM"]["humanoid"]["humanBones"].toArray()) // before VRM 1.0
        bones[bone["bone"].toString()] = bone;
    if (bones.contains("upperChest"))
        bones["chest"] = bones.take("upperChest");
    std::vector<BoneChoice> choices;
    for (const QString& bone : bones.keys())
        choices.push_back(
            {bone.toStdString(),
             gltf["nodes"][bones.value(bone)["node"].toInt(-1)]["name"].toString().toStdString()});
    return choices;
}

} // namespace throng::rigs
