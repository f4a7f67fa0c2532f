#include "core/formats/usd/skinned_figure.h"

#include "core/formats/spatial/bodies.h"
#include "core/formats/usd/spelling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <utility>

namespace throng::usd {
namespace {

using animation::Material;
using animation::Transform;
using animation::Vec3;
using animation::Vertex;

std::string vectorText(Vec3 vector) {
    return fmt::format("({}, {}, {})", vector.x, vector.y, vector.z);
}

std::string matrixText(const Transform& transform) {
    const auto row = [](Vec3 vector, int last) {
        return fmt::format("({}, {}, {}, {})", vector.x, vector.y, vector.z, last);
    };
    return fmt::format("({}, {}, {}, {})", row(transform.rotation * animation::leftward, 0),
                       row(transform.rotation * animation::upward, 0),
                       row(transform.rotation * animation::forward, 0), row(transform.translation, 1));
}

template <class Items, class Spell>
std::string listOf(const Items& items, Spell spell) {
    std::string text;
    for (const auto& item : items)
        text.append(text.empty() ? "" : ", ").append(spell(item));
    return '[' + text + ']';
}

/// Each line of the body has to end, and is indented.
std::string primText(std::string_view head, std::string_view body) {
    std::string text = fmt::format("def {}\n{{\n", head);
    for (std::size_t start = 0, end = 0; start < body.size(); start = end) {
        end = body.find('\n', start) + 1;
        text.append("    ").append(body.substr(start, end - start));
    }
    return text + "}\n";
}

std::string shaderText(std::string_view name, std::string_view kind, const std::string& body) {
    return primText(fmt::format("Shader \"{}\"", name),
                    fmt::format("uniform token info:id = \"{}\"\n{}", kind, body));
}

/// The shaders of one material, around a UsdPreviewSurface.
class Network {
public:
    Network(std::string path, std::span<const std::string> pictures)
        : _path(std::move(path)), _pictures(pictures) {}

    void set(std::string_view input, const std::string& value) {
        _inputs += fmt::format("{} = {}\n", input, value);
    }

    void connect(std::string_view input, std::string_view shader, std::string_view output) {
        _inputs += fmt::format("{}.connect = <{}/{}.outputs:{}>\n", input, _path, shader, output);
    }

    void addPrimvar(std::string_view shader, std::string_view type, const std::string& primvar,
                    const std::string& more = {}) {
        _shaders += shaderText(
            shader, fmt::format("UsdPrimvarReader_{}", type),
            fmt::format("string inputs:varname = \"{}\"\n{}{} outputs:result\n", primvar, more, type));
    }

    /// Its values are multiplied by `scale`, and `bias` is added to the first three.
    void addPicture(std::string_view shader, int image, bool isColour, const std::array<double, 4>& scale,
                    double bias = 0) {
        if (!std::exchange(_hasPictures, true))
            addPrimvar("Coordinates", "float2", "st");
        _shaders += shaderText(shader, "UsdUVTexture",
                               fmt::format(R"(asset inputs:file = @{0}@
token inputs:sourceColorSpace = "{1}"
token inputs:wrapS = "repeat"
token inputs:wrapT = "repeat"
float4 inputs:scale = ({2})
float4 inputs:bias = ({3}, {3}, {3}, 0)
float2 inputs:st.connect = <{4}/Coordinates.outputs:result>
float3 outputs:rgb
float outputs:r
float outputs:g
float outputs:b
float outputs:a
)",
                                           _pictures[image], isColour ? "sRGB" : "raw",
                                           fmt::join(scale, ", "), bias, _path));
    }

    std::string text() const {
        return fmt::format("token outputs:surface.connect = <{}/Surface.outputs:surface>\n", _path) +
               shaderText("Surface", "UsdPreviewSurface", _inputs + "token outputs:surface\n") + _shaders;
    }

private:
    std::string _path;
    std::span<const std::string> _pictures;
    std::string _inputs;
    std::string _shaders;
    bool _hasPictures = false;
};

std::string materialText(const animation::Role& role, std::size_t number, Network network) {
    const Material& material = role.figure->materials[number];
    const auto [red, green, blue] = spatial::colourOf(role, number);
    if (material.colourImage)
        network.addPicture("Colour", *material.colourImage, true, {red, green, blue, material.colour[3]});
    else
        network.addPrimvar(
            "Colour", "float3", colourPrimvarOf(number),
            fmt::format("float3 inputs:fallback = ({:.4f}, {:.4f}, {:.4f})\n", red, green, blue));
    network.connect("color3f inputs:diffuseColor", "Colour", material.colourImage ? "rgb" : "result");

    if (material.alpha != Material::Alpha::Opaque && material.colourImage)
        network.connect("float inputs:opacity", "Colour", "a");
    else if (material.alpha != Material::Alpha::Opaque)
        network.set("float inputs:opacity", fmt::to_string(material.colour[3]));
    if (material.alpha == Material::Alpha::Mask)
        network.set("float inputs:opacityThreshold", fmt::to_string(material.alphaCutoff));

    if (material.metallicRoughnessImage) {
        network.addPicture("Metal", *material.metallicRoughnessImage, false,
                           {1, material.roughness, material.metallic, 1});
        network.connect("float inputs:roughness", "Metal", "g");
        network.connect("float inputs:metallic", "Metal", "b");
    } else {
        network.set("float inputs:roughness", fmt::to_string(material.roughness));
        network.set("float inputs:metallic", fmt::to_string(material.metallic));
    }
    if (material.normalImage) {
        network.addPicture("Normal", *material.normalImage, false, {2, 2, 2, 1}, -1);
        network.connect("normal3f inputs:normal", "Normal", "rgb");
    }
    if (material.occlusionImage) {
        network.addPicture("Occlusion", *material.occlusionImage, false, {1, 1, 1, 1});
        network.connect("float inputs:occlusion", "Occlusion", "r");
    }
    if (const auto& glow = material.emission; material.emissionImage) {
        network.addPicture("Emission", *material.emissionImage, true, {glow[0], glow[1], glow[2], 1});
        network.connect("color3f inputs:emissiveColor", "Emission", "rgb");
    } else if (glow != std::array<float, 3>{}) {
        network.set("color3f inputs:emissiveColor", fmt::format("({})", fmt::join(glow, ", ")));
    }
    return network.text();
}

/// The mesh with one vertex at each place, unless that would lose more than a few hard edges.
std::optional<animation::SkinnedMesh> weldedIfSmooth(const animation::SkinnedMesh& mesh) {
    animation::SkinnedMesh welded;
    std::map<std::tuple<float, float, float, std::uint16_t>, std::uint32_t> places;
    std::vector<std::uint32_t> numbers;
    std::size_t hard = 0;
    for (const Vertex& vertex : mesh.vertices) {
        const auto [x, y, z] = vertex.position;
        const auto [entry, isNew] = places.try_emplace({x, y, z, vertex.joints[0]}, welded.vertices.size());
        if (isNew)
            welded.vertices.push_back(vertex);
        numbers.push_back(entry->second);
        hard += dot(welded.vertices[entry->second].normal, vertex.normal) < 0.8F ? 1 : 0;
    }
    for (const std::uint32_t index : mesh.indices)
        welded.indices.push_back(numbers[index]);
    return 20 * hard < welded.vertices.size() ? std::optional(std::move(welded)) : std::nullopt;
}

std::string meshText(const animation::SkinnedMesh& given, const Material& material, bool hasPictures) {
    // Hydra drops the normals of skinned polygons and shades them flat, but finds those of a subdivision
    // surface.
    const std::optional<animation::SkinnedMesh> smooth = weldedIfSmooth(given);
    const animation::SkinnedMesh& mesh = smooth ? *smooth : given;
    const auto each = [&](auto spell) { return listOf(mesh.vertices, spell); };
    const auto extreme = [&](auto pick) {
        const auto along = [&](float Vec3::*axis) {
            return pick(mesh.vertices, {}, [&](const Vertex& vertex) { return vertex.position.*axis; })
                       .position.*
                   axis;
        };
        return vectorText({along(&Vec3::x), along(&Vec3::y), along(&Vec3::z)});
    };
    std::string text = fmt::format(
        R"(uniform token subdivisionScheme = "{}"
uniform bool doubleSided = {:d}
float3[] extent = [{}, {}]
int[] faceVertexCounts = [{}]
int[] faceVertexIndices = [{}]
point3f[] points = {}
int[] primvars:skel:jointIndices = {} (elementSize = 4; interpolation = "vertex")
float[] primvars:skel:jointWeights = {} (elementSize = 4; interpolation = "vertex")
matrix4d primvars:skel:geomBindTransform = {}
)",
        smooth ? "loop" : "none", material.doubleSided, extreme(std::ranges::min), extreme(std::ranges::max),
        fmt::join(std::vector(mesh.indices.size() / 3, 3), ", "), fmt::join(mesh.indices, ", "),
        each([](const Vertex& vertex) { return vectorText(vertex.position); }),

        each([](const Vertex& vertex) { return fmt::to_string(fmt::join(vertex.joints, ", ")); }),
        each([](const Vertex& vertex) { return fmt::to_string(fmt::join(vertex.weights, ", ")); }),
        matrixText({}));
    if (!smooth)
        text += fmt::format("normal3f[] primvars:normals = {} (interpolation = \"vertex\")\n",
                            each([](const Vertex& vertex) { return vectorText(vertex.normal); }));
    if (hasPictures) // USD's pictures start at the bottom
        text += fmt::format("texCoord2f[] primvars:st = {} (interpolation = \"faceVarying\")\n"
                            "int[] primvars:st:indices = [{}]\n",
                            listOf(given.vertices,
                                   [](const Vertex& vertex) {
                                       return fmt::format("({}, {})", vertex.uv[0], 1 - vertex.uv[1]);
                                   }),
                            fmt::join(given.indices, ", "));
    return text;
}

} // namespace

std::string jointPathsOf(const animation::Figure& figure) {
    PrimNames names;
    std::vector<std::string> paths;
    paths.reserve(figure.joints.size());
    for (const animation::Joint& joint : figure.joints)
        paths.push_back((joint.parent == animation::noJoint ? "" : paths[joint.parent] + '/') +
                        names.takeLike(joint.name));
    return listOf(paths, stringOf);
}

std::string colourPrimvarOf(std::size_t material) {
    return "colour" + std::to_string(material);
}

std::string skinnedFigure(const animation::Role& role, const std::string& name,
                          std::span<const std::string> pictures) {
    const animation::Figure& figure = *role.figure;
    const std::string path = "/World/Figures/" + name;
    const animation::JointPose rest = restPoseOf(figure.joints);
    PrimNames names;
    std::string body = primText(
        fmt::format(R"(Skeleton "{}" (prepend apiSchemas = ["SkelBindingAPI"]))", names.takeLike("Skeleton")),
        fmt::format("uniform token[] joints = {}\nuniform matrix4d[] bindTransforms = {}\n"
                    "uniform matrix4d[] restTransforms = {}\nuniform token purpose = \"guide\"\n",
                    jointPathsOf(figure), listOf(inFigureSpace(figure.joints, rest), matrixText),
                    listOf(rest, matrixText)));
    std::vector<std::string> materials;
    for (std::size_t i = 0; i < figure.materials.size(); ++i) {
        const std::string& own =
            materials.emplace_back(names.takeLike(figure.materials[i].name + " material"));
        body += primText(fmt::format("Material \"{}\"", own),
                         materialText(role, i, {fmt::format("{}/{}", path, own), pictures}));
    }
    for (const animation::SkinnedMesh& mesh : figure.meshes)
        body += primText(
            fmt::format(R"(Mesh "{}" (prepend apiSchemas = ["SkelBindingAPI", "MaterialBindingAPI"]))",
                        names.takeLike(mesh.name)),
            fmt::format("rel skel:skeleton = <{0}/Skeleton>\nrel material:binding = <{0}/{1}>\n", path,
                        materials[mesh.material]) +
                meshText(mesh, figure.materials[mesh.material], !pictures.empty()));

    // Wide enough for any pose, and high enough for a bird.
    const float reach = std::max(heightOf(figure), 1.5F);
    const float top = figure.likeness == Likeness::Bird ? 2 * reach : 1.2F * reach;
    return primText(fmt::format("SkelRoot \"{}\"", name),
                    fmt::format("float3[] extent = [{}, {}]\n", vectorText({-reach, -0.3F * reach, -reach}),
                                vectorText({reach, top, reach})) +
                        body);
}

} // namespace throng::usd
