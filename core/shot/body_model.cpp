#include "core/shot/body_model.h"

#include <meshoptimizer.h>

namespace throng::shot {
namespace {

using raster::Float4;

struct Simplification {
    float error;
    std::size_t mostTriangles;
};

constexpr std::array simplifications{Simplification{0.002F, 16'000}, Simplification{0.006F, 3000},
                                     Simplification{0.016F, 700}, Simplification{0.035F, 220},
                                     Simplification{0.08F, 70}};

/// Of the built-in figures that have few triangles.
constexpr float farError = 0.016F;

/// With only the vertices that the indices use.
void addPart(BodyModel::Level& level, int material, std::span<const animation::Vertex> vertices,
             std::vector<std::uint32_t> indices) {
    if (indices.empty())
        return;
    BodyModel::Part part{material, std::vector<animation::Vertex>(vertices.size()), {}, std::move(indices)};
    part.vertices.resize(meshopt_optimizeVertexFetch(part.vertices.data(), part.indices.data(),
                                                     part.indices.size(), vertices.data(), vertices.size(),
                                                     sizeof(animation::Vertex)));
    part.vertices.shrink_to_fit();
    for (const animation::Vertex& vertex : part.vertices)
        part.uvs.push_back(vertex.uv);
    level.vertices += part.vertices.size();
    level.triangles += part.indices.size() / 3;
    level.parts.push_back(std::move(part));
}

BodyModel::Level wholeLevelOf(const animation::Figure& figure, float error) {
    BodyModel::Level level{error};
    for (const animation::SkinnedMesh& mesh : figure.meshes)
        addPart(level, mesh.material, mesh.vertices, mesh.indices);
    return level;
}

BodyModel::Level simplified(const BodyModel::Level& finer, const Simplification& aim) {
    BodyModel::Level level{aim.error};
    for (const BodyModel::Part& part : finer.parts) {
        const float* positions = &part.vertices.front().position.x;
        constexpr std::size_t stride = sizeof(animation::Vertex);
        const std::size_t count = part.vertices.size();
        const float error = aim.error / std::max(meshopt_simplifyScale(positions, count, stride), 1e-6F);
        const std::size_t wanted =
            3 * std::max<std::size_t>(part.indices.size() / 3 * aim.mostTriangles / finer.triangles, 4);
        std::vector<std::uint32_t> indices(part.indices.size());
        std::size_t kept =
            meshopt_simplify(indices.data(), part.indices.data(), indices.size(), positions, count, stride,
                             std::min(wanted, indices.size()), error, 0, nullptr);
        // Seams and hard edges hold that back, and this one pays them no heed.
        if (kept > 2 * wanted)
            kept = meshopt_simplifySloppy(indices.data(), part.indices.data(), indices.size(), positions,
                                          count, stride, 2 * wanted, 1, nullptr);
        indices.resize(kept);
        addPart(level, part.material, part.vertices, std::move(indices));
    }
    return level;
}

Float4 lanesOf(Vec3 vector) {
    return Float4{vector.x, vector.y, vector.z, 0};
}

/// By columns.
using Matrix = std::array<Float4, 4>;

} // namespace

raster::Surface surfaceOf(const animation::Material& material, const Textures& textures) {
    using Alpha = animation::Material::Alpha;
    raster::Surface surface{.colour = raster::loaded(material.colour.data())};
    if (!material.emissionImage) // which would say where it glows
        surface.glow = Float4{material.emission[0], material.emission[1], material.emission[2], 0};
    if (material.colourImage)
        surface.texture = textures.at(*material.colourImage).get();
    surface.back = material.doubleSided ? raster::Surface::Back::Seen : raster::Surface::Back::Unseen;
    surface.isOpaque =
        material.alpha == Alpha::Opaque || (surface.texture == nullptr && material.colour[3] >= 1);
    surface.cutoff = material.alpha == Alpha::Mask ? material.alphaCutoff : 0;
    return surface;
}

BodyModel::BodyModel(const animation::Figure& figure, const animation::Figure& far, Textures textures)
    : _unbinds(inFigureSpace(figure.joints, restPoseOf(figure.joints))), _textures(std::move(textures)) {
    for (std::size_t i = 0; i < figure.joints.size(); ++i) {
        _parents.push_back(figure.joints[i].parent);
        _unbinds[i] = inverse(_unbinds[i]);
    }
    for (const animation::Material& material : figure.materials)
        _surfaces.push_back(shot::surfaceOf(material, _textures));
    _levels.push_back(wholeLevelOf(figure, 0));
    if (&far != &figure)
        _levels.push_back(wholeLevelOf(far, farError));
    for (const Simplification& aim : simplifications)
        if (aim.error > _levels.back().error && aim.mostTriangles < _levels.back().triangles)
            if (Level level = simplified(_levels.back(), aim); level.triangles > 0)
                _levels.push_back(std::move(level));
}

const BodyModel::Level& BodyModel::levelWithin(float error) const {
    return *(std::ranges::upper_bound(_levels, std::max(error, 0.0F), {}, &Level::error) - 1);
}

std::span<const animation::Transform> BodyModel::skin(const Level& level, const animation::JointPose& pose,
                                                      animation::Quat turn, float scale,
                                                      std::span<Vec3> positions, std::span<Vec3> normals,
                                                      std::span<raster::Piece> pieces) const {
    thread_local std::vector<animation::Transform> joints;
    thread_local std::vector<Matrix> matrices;
    joints.resize(_parents.size());
    matrices.resize(_parents.size());
    for (std::size_t i = 0; i < _parents.size(); ++i) {
        joints[i] =
            (_parents[i] == animation::noJoint ? animation::Transform{{}, turn} : joints[_parents[i]]) *
            pose[i];
        const animation::Transform move = joints[i] * _unbinds[i];
        matrices[i] = {lanesOf(move.rotation * animation::leftward),
                       lanesOf(move.rotation * animation::upward),
                       lanesOf(move.rotation * animation::forward), lanesOf(move.translation)};
    }
    std::size_t next = 0;
    for (std::size_t number = 0; number < level.parts.size(); ++number) {
        const Part& part = level.parts[number];
        raster::Piece& piece = pieces[number];
        piece = {positions.subspan(next, part.vertices.size()),
                 normals.subspan(next, part.vertices.size()),
                 part.uvs,
                 part.indices,
                 {}};
        for (const animation::Vertex& vertex : part.vertices) {
            Matrix blend{};
            for (std::size_t i = 0; i < vertex.joints.size(); ++i)
                if (const float weight = vertex.weights[i]; weight > 0) {
                    const Matrix& matrix = matrices[vertex.joints[i]];
                    blend = {blend[0] + matrix[0] * weight, blend[1] + matrix[1] * weight,
                             blend[2] + matrix[2] * weight, blend[3] + matrix[3] * weight};
                }
            const auto turned = [&](Vec3 way) {
                return blend[0] * way.x + blend[1] * way.y + blend[2] * way.z;
            };
            const Float4 position = (turned(vertex.position) + blend[3]) * scale;
            const Float4 normal = turned(vertex.normal);
            positions[next] = {position[0], position[1], position[2]};
            normals[next] = {normal[0], normal[1], normal[2]};
            piece.bounds.add(positions[next++]);
        }
    }
    return joints;
}

} // namespace throng::shot
