#pragma once

// The tree of nodes in a file that assimp has read.

#include "core/animation/skeleton.h"

#include <assimp/scene.h>

#include <map>

namespace throng::rigs {

inline animation::Vec3 vectorOf(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

/// Without its scale.
animation::Transform rigidPartOf(const aiMatrix4x4& matrix);

class NodeTree {
public:
    struct Node {
        const aiNode* source;
        int parent;
    };

    explicit NodeTree(const aiScene& scene);

    /// Parents come first.
    const std::vector<Node>& nodes() const { return _nodes; }

    /// The number of the node with this name, or `noJoint`.
    int find(const std::string& name) const;

private:
    std::vector<Node> _nodes;
    std::map<std::string, int> _named;
};

/// In UTF-8.
std::string textOf(const aiString& name);

} // namespace throng::rigs
