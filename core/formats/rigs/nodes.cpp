#include "core/formats/rigs/nodes.h"

#include "core/formats/text_file.h"

namespace throng::rigs {

using namespace animation;

Transform rigidPartOf(const aiMatrix4x4& matrix) {
    aiVector3D scale;
    aiQuaternion turn;
    aiVector3D place;
    matrix.Decompose(scale, turn, place);
    const Quat rotation = normalised(Quat{turn.x, turn.y, turn.z, turn.w});
    return {vectorOf(place), std::isfinite(rotation.w) ? rotation : Quat{}};
}

NodeTree::NodeTree(const aiScene& scene) {
    for (std::vector<Node> waiting{{scene.mRootNode, noJoint}}; !waiting.empty();) {
        const int number = static_cast<int>(_nodes.size());
        const aiNode& node = *_nodes.emplace_back(waiting.back()).source;
        waiting.pop_back();
        for (unsigned child = node.mNumChildren; child-- > 0;)
            waiting.push_back({node.mChildren[child], number});
        // A mesh may have the name of a joint.
        const auto [entry, isNew] = _named.try_emplace(textOf(node.mName), number);
        if (!isNew && _nodes[entry->second].source->mNumMeshes > 0)
            entry->second = number;
    }
}

int NodeTree::find(const std::string& name) const {
    const auto found = _named.find(name);
    return found == _named.end() ? noJoint : found->second;
}

std::string textOf(const aiString& name) {
    return decodeText(name.C_Str()).utf8;
}

} // namespace throng::rigs
