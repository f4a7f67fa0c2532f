#include "core/animation/figure.h"

#include <algorithm>

namespace throng::animation {

float heightOf(const Figure& figure) {
    float height = 0;
    for (const SkinnedMesh& mesh : figure.meshes)
        for (const Vertex& vertex : mesh.vertices)
            height = std::max(height, vertex.position.y);
    return height;
}

std::vector<Vec3> skinned(const Figure& figure, const JointPose& pose) {
    std::vector<Transform> moves = inFigureSpace(figure.joints, pose);
    const std::vector<Transform> rest = inFigureSpace(figure.joints, restPoseOf(figure.joints));
    for (std::size_t i = 0; i < moves.size(); ++i)
        moves[i] = moves[i] * inverse(rest[i]);
    std::vector<Vec3> points;
    for (const SkinnedMesh& mesh : figure.meshes)
        for (const Vertex& vertex : mesh.vertices) {
            Vec3& point = points.emplace_back();
            for (std::size_t i = 0; i < vertex.joints.size(); ++i)
                point += moves[vertex.joints[i]] * vertex.position * vertex.weights[i];
        }
    return points;
}

} // namespace throng::animation
