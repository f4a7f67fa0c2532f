#include "core/formats/errors.h"
#include "core/formats/rigs/nodes.h"
#include "core/formats/rigs/rig.h"
#include "core/formats/unique_names.h"

#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>

namespace throng::rigs {
namespace {

using namespace animation;

aiMatrix4x4 inverted(aiMatrix4x4 matrix) {
    return matrix.Inverse();
}

[[noreturn]] void refuseAsDamaged() {
    throw InputError("the file is damaged: its mesh or its skeleton has impossible numbers");
}

/// What one joint does to one vertex.
struct Pull {
    float weight = 0;
    std::size_t bone = 0;
};

class SkinReader {
public:
    explicit SkinReader(const aiScene& scene) : _scene(scene), _tree(scene) {
        for (const auto& [source, parent] : _tree.nodes())
            _nodes.push_back({source, parent});
        listBindings();
        takeBindPose();
        addJoints();
        for (const Node& node : _nodes)
            for (const unsigned mesh : std::span(node.source->mMeshes, node.source->mNumMeshes))
                addMesh(node, meshAt(mesh));
        if (_figure.meshes.empty())
            throw InputError("it has no skin: its meshes have no triangles");
    }

    Figure figure() && { return std::move(_figure); }

private:
    struct Node {
        const aiNode* source;
        int parent;
        std::vector<std::pair<const aiMesh*, const aiBone*>> bindings = {}; ///< The largest mesh first.
        aiMatrix4x4 placed = {};
        int joint = noJoint; ///< Its own, or else that of its nearest ancestor.
    };

    const aiMesh& meshAt(unsigned number) const {
        if (number >= _scene.mNumMeshes)
            refuseAsDamaged();
        return *_scene.mMeshes[number];
    }

    Node& nodeOf(const aiBone& bone) {
        const int number = _tree.find(textOf(bone.mName));
        if (number == noJoint)
            refuseAsDamaged();
        return _nodes[number];
    }

    void listBindings() {
        std::vector<const aiMesh*> meshes(_scene.mMeshes, _scene.mMeshes + _scene.mNumMeshes);
        std::erase_if(meshes, [](const aiMesh* mesh) { return !mesh->HasBones(); });
        if (meshes.empty())
            throw InputError("it has no skin: no mesh in it is bound to a skeleton");
        std::ranges::stable_sort(meshes, std::greater(), &aiMesh::mNumVertices);
        _largest = meshes.front();
        for (const aiMesh* mesh : meshes)
            for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones))
                nodeOf(*bone).bindings.emplace_back(mesh, bone);
    }

    /// The nodes may hold any frame of a clip, while meshes are bound standing and along their own axes.
    void takeBindPose() {
        std::map<const aiMesh*, aiMatrix4x4> spaces;
        for (Node& node : _nodes) {
            node.placed = (node.parent == noJoint ? aiMatrix4x4() : _nodes[node.parent].placed) *
                          node.source->mTransformation;
            for (const auto& [mesh, bone] : node.bindings)
                if (spaces.contains(mesh) && std::isnormal(bone->mOffsetMatrix.Determinant())) {
                    node.placed = spaces[mesh] * inverted(bone->mOffsetMatrix);
                    break;
                }
            for (const auto& [mesh, bone] : node.bindings)
                spaces.try_emplace(mesh, node.placed * bone->mOffsetMatrix);
        }
        const Quat turn = inverse(rigidPartOf(spaces[_largest]).rotation);
        const aiMatrix4x4 unturn(aiQuaternion(turn.w, turn.x, turn.y, turn.z).GetMatrix());
        for (Node& node : _nodes)
            node.placed = unturn * node.placed;
    }

    /// The nodes that meshes are bound to, and those that join them.
    void addJoints() {
        std::vector<std::size_t> branches(_nodes.size());
        for (std::size_t i = _nodes.size(); i-- > 1;)
            branches[_nodes[i].parent] += branches[i] > 0 || !_nodes[i].bindings.empty() ? 1 : 0;
        UniqueNames names;
        std::vector<Transform> placed;
        for (std::size_t i = 0; i < _nodes.size(); ++i) {
            Node& node = _nodes[i];
            const int parent = node.parent == noJoint ? noJoint : _nodes[node.parent].joint;
            node.joint = parent;
            if (node.bindings.empty() && branches[i] < (parent == noJoint ? 2 : 1))
                continue;
            if (placed.size() == mostJoints)
                throw InputError(fmt::format("a character may have {} joints at most", mostJoints));
            node.joint = static_cast<int>(placed.size());
            placed.push_back(rigidPartOf(node.placed));
            if (!std::isfinite(length(placed.back().translation)))
                refuseAsDamaged();
            std::string name = textOf(node.source->mName);
            if (name.empty() || !names.take(name))
                name = names.takeLike(name.empty() ? "joint" : name);
            _figure.joints.push_back(
                {name, parent, parent == noJoint ? placed.back() : inverse(placed[parent]) * placed.back()});
        }
    }

    /// The four strongest on each vertex, strongest first.
    static std::vector<std::array<Pull, 4>> pullsOn(const aiMesh& mesh) {
        std::vector<std::array<Pull, 4>> pulls(mesh.mNumVertices);
        for (std::size_t bone = 0; bone < mesh.mNumBones; ++bone)
            for (const aiVertexWeight& weight :
                 std::span(mesh.mBones[bone]->mWeights, mesh.mBones[bone]->mNumWeights)) {
                if (weight.mVertexId >= pulls.size() || !std::isfinite(weight.mWeight))
                    refuseAsDamaged();
                auto& four = pulls[weight.mVertexId];
                if (auto* same = std::ranges::find(four, bone, &Pull::bone);
                    same != four.end() && weight.mWeight > 0)
                    same->weight += weight.mWeight;
                else if (weight.mWeight > four.back().weight)
                    four.back() = {weight.mWeight, bone};
                std::ranges::sort(four, std::greater(), &Pull::weight);
            }
        for (auto& four : pulls)
            if (four[0].weight == 0)
                four[0] = {1, 0};
        return pulls;
    }

    struct Mover {
        int joint;
        aiMatrix4x4 matrix;
    };

    static Vertex vertexOf(const aiMesh& mesh, std::size_t number, const std::array<Pull, 4>& pulls,
                           std::span<const Mover> movers) {
        const float total = pulls[0].weight + pulls[1].weight + pulls[2].weight + pulls[3].weight;
        Vertex vertex{};
        for (std::size_t i = 0; i < pulls.size() && pulls[i].weight > 0; ++i) {
            const Mover& mover = movers[pulls[i].bone];
            vertex.joints[i] = static_cast<std::uint16_t>(mover.joint);
            vertex.weights[i] = pulls[i].weight / total;
            vertex.position += vectorOf(mover.matrix * mesh.mVertices[number]) * vertex.weights[i];
        }
        if (mesh.HasNormals()) {
            aiVector3D normal =
                aiMatrix3x3(movers[pulls[0].bone].matrix).Inverse().Transpose() * mesh.mNormals[number];
            if (std::isnormal(normal.Length()))
                vertex.normal = vectorOf(normal.Normalize());
        }
        if (mesh.HasTextureCoords(0))
            vertex.uv = {mesh.mTextureCoords[0][number].x, 1 - mesh.mTextureCoords[0][number].y};
        if (!std::isfinite(length(vertex.position) + vertex.uv[0] + vertex.uv[1] + total))
            refuseAsDamaged();
        return vertex;
    }

    /// One with no skin, such as a hat, moves with the joint that it hangs from. Floors and props are left
    /// out.
    void addMesh(const Node& node, const aiMesh& mesh) {
        std::vector<Mover> movers;
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones))
            movers.push_back({nodeOf(*bone).joint, nodeOf(*bone).placed * bone->mOffsetMatrix});
        if (movers.empty() && isOnSkeleton(node))
            movers.push_back({node.joint, node.placed});
        if (movers.empty() || !mesh.HasPositions())
            return;
        if (_triangles += mesh.mNumFaces; _triangles > mostTriangles)
            throw InputError(fmt::format("a character may have {} triangles at most", mostTriangles));

        const auto pulls = pullsOn(mesh);
        const bool isMirrored = movers.front().matrix.Determinant() < 0;
        SkinnedMesh skin{textOf(mesh.mName), static_cast<int>(mesh.mMaterialIndex)};
        std::map<std::array<char, sizeof(Vertex)>, std::uint32_t> numbers; // FBX repeats each corner
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
            for (unsigned corner = 0; face.mNumIndices == 3 && corner < 3; ++corner) {
                const unsigned number = face.mIndices[isMirrored ? 2 - corner : corner];
                if (number >= mesh.mNumVertices)
                    refuseAsDamaged();
                const Vertex vertex = vertexOf(mesh, number, pulls[number], movers);
                const auto [entry, isNew] = numbers.try_emplace(
                    std::bit_cast<std::array<char, sizeof(Vertex)>>(vertex), skin.vertices.size());
                if (isNew)
                    skin.vertices.push_back(vertex);
                skin.indices.push_back(entry->second);
            }
        if (!skin.indices.empty())
            _figure.meshes.push_back(std::move(skin));
    }

    bool isOnSkeleton(const Node& node) const {
        const Node* above = &node;
        while (above->bindings.empty() && above->parent != noJoint)
            above = &_nodes[above->parent];
        return !above->bindings.empty();
    }

    const aiScene& _scene;
    NodeTree _tree;
    std::vector<Node> _nodes;
    const aiMesh* _largest = nullptr;
    std::size_t _triangles = 0;
    Figure _figure;
};

} // namespace

Figure skinOf(const aiScene& scene) {
    return SkinReader(scene).figure();
}

} // namespace throng::rigs
