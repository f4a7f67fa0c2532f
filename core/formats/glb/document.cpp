#include "core/formats/glb/document.h"

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <ostream>

namespace throng::glb {
namespace {

/// A GLB states its length in 32 bits. This leaves room for its JSON.
constexpr std::size_t largestBuffer = 3'000'000'000;

/// Indices and vertices each need a buffer view of their own, and keys one with no target.
enum Use { Vertices, Indices, Keys, UseCount };

template <class Item>
int append(std::vector<Item>& items, Item item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size() - 1);
}

tinygltf::Value valueOf(const Document::Fact& fact) {
    return std::visit([](const auto& value) { return tinygltf::Value(value); }, fact);
}

tinygltf::Value valueOf(const Document::Extras& extras) {
    using tinygltf::Value;
    Value::Object object;
    for (const auto& [key, fact] : extras.facts)
        object[key] = valueOf(fact);
    for (const auto& [key, series] : extras.series) {
        Value::Array frames;
        Value::Array values;
        Value::Array words;
        std::map<std::string_view, int> numbers;
        for (const auto& [frame, fact] : series) {
            frames.emplace_back(static_cast<int>(frame));
            const auto* word = std::get_if<std::string>(&fact);
            if (word != nullptr && !numbers.contains(*word))
                numbers[*word] = append(words, Value(*word));
            values.push_back(word != nullptr ? Value(numbers[*word]) : valueOf(fact));
        }
        Value::Object parts;
        if (!words.empty())
            parts["words"] = Value(std::move(words));
        parts["frames"] = Value(std::move(frames));
        parts["values"] = Value(std::move(values));
        object[key] = Value(std::move(parts));
    }
    return object.empty() ? Value() : Value(std::move(object));
}

/// Hands the stream's bytes to the file, whose errors tinygltf's own file writer would not report.
class FileBuffer : public std::streambuf {
public:
    explicit FileBuffer(AtomicFile& file) : _file(file) {}

protected:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        _file.write({bytes, static_cast<std::size_t>(count)});
        return count;
    }

private:
    AtomicFile& _file;
};

} // namespace

struct Document::Content {
    template <class Number>
    int addAccessor(Use use, std::span<const Number> numbers, std::size_t width, bool withBounds = false) {
        tinygltf::Accessor accessor;
        accessor.bufferView = use;
        accessor.byteOffset = bytes[use].size();
        accessor.componentType =
            use == Indices ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
        accessor.type = width == 1   ? TINYGLTF_TYPE_SCALAR
                        : width == 3 ? TINYGLTF_TYPE_VEC3
                                     : TINYGLTF_TYPE_VEC4;
        accessor.count = numbers.size() / width;
        if (withBounds) {
            accessor.minValues.assign(width, infinity);
            accessor.maxValues.assign(width, -infinity);
            for (std::size_t i = 0; i < numbers.size(); ++i) {
                accessor.minValues[i % width] = std::min<double>(accessor.minValues[i % width], numbers[i]);
                accessor.maxValues[i % width] = std::max<double>(accessor.maxValues[i % width], numbers[i]);
            }
        }
        const auto* first = reinterpret_cast<const unsigned char*>(numbers.data());
        bytes[use].insert(bytes[use].end(), first, first + numbers.size_bytes());
        return append(model.accessors, std::move(accessor));
    }

    int addVertices(const std::vector<Float3>& vectors, bool withBounds) {
        std::vector<float> numbers;
        for (const Float3& vector : vectors)
            numbers.insert(numbers.end(), vector.begin(), vector.end());
        return addAccessor<float>(Vertices, numbers, 3, withBounds);
    }

    int materialOf(Colour colour) {
        if (!materials.contains(colour)) {
            tinygltf::Material material;
            material.name = fmt::format("#{:06x}", colour);
            const auto [red, green, blue] = spatial::linearOf(colour);
            material.pbrMetallicRoughness.baseColorFactor = {red, green, blue, 1};
            material.pbrMetallicRoughness.metallicFactor = 0;
            material.pbrMetallicRoughness.roughnessFactor = 0.8;
            materials[colour] = append(model.materials, std::move(material));
        }
        return materials[colour];
    }

    /// Keys need a node, and a node a shape, so only the last views can be empty.
    void gatherBuffer() {
        std::vector<unsigned char>& buffer = model.buffers.emplace_back().data;
        for (int use = 0; use < UseCount && !bytes[use].empty(); ++use) {
            tinygltf::BufferView& view = model.bufferViews.emplace_back();
            view.buffer = 0;
            view.byteOffset = buffer.size();
            view.byteLength = bytes[use].size();
            view.byteStride = use == Vertices ? sizeof(Float3) : 0;
            if (use != Keys)
                view.target =
                    use == Vertices ? TINYGLTF_TARGET_ARRAY_BUFFER : TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER;
            buffer.insert(buffer.end(), bytes[use].begin(), bytes[use].end());
            bytes[use] = std::vector<unsigned char>();
        }
    }

    tinygltf::Model model;
    std::array<std::vector<unsigned char>, UseCount> bytes;
    std::map<Colour, int> materials;
};

Document::Document() : _content(std::make_unique<Content>()) {
    tinygltf::Model& model = _content->model;
    model.asset.generator = "Throng";
    model.defaultScene = 0;
    model.scenes.emplace_back();
}

Document::~Document() = default;

Document::Shape Document::addShape(const Mesh& mesh) {
    return {_content->addVertices(mesh.positions, true), _content->addVertices(mesh.normals, false),
            _content->addAccessor<std::uint32_t>(Indices, mesh.indices, 1)};
}

int Document::addMesh(const std::string& name, const std::vector<std::pair<Shape, Colour>>& parts) {
    tinygltf::Mesh mesh;
    mesh.name = name;
    for (const auto& [shape, colour] : parts) {
        tinygltf::Primitive& primitive = mesh.primitives.emplace_back();
        primitive.attributes = {{"POSITION", shape.positions}, {"NORMAL", shape.normals}};
        primitive.indices = shape.indices;
        primitive.material = _content->materialOf(colour);
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
    }
    return append(_content->model.meshes, std::move(mesh));
}

int Document::addNode(const Node& node, std::span<const Channel> channels) {
    tinygltf::Model& model = _content->model;
    tinygltf::Node added;
    added.name = node.name;
    added.mesh = node.mesh.value_or(-1);
    added.translation = node.translation;
    added.extras = valueOf(node.extras);
    for (const Channel& channel : channels) {
        if (!channel.times.empty())
            (channel.path == "scale"      ? added.scale
             : channel.path == "rotation" ? added.rotation
                                          : added.translation) = channel.firstValue();
        if (channel.times.size() > 1)
            animate(static_cast<int>(model.nodes.size()), channel);
    }
    const int number = append(model.nodes, std::move(added));
    (node.parent ? model.nodes[*node.parent].children : model.scenes[0].nodes).push_back(number);
    return number;
}

void Document::describeScene(const Extras& extras) {
    _content->model.scenes[0].extras = valueOf(extras);
}

void Document::animate(int node, const Channel& channel) {
    // Blender plays only the first animation of a file.
    if (_content->model.animations.empty())
        _content->model.animations.emplace_back().name = "Take";
    tinygltf::Animation& animation = _content->model.animations[0];

    tinygltf::AnimationSampler sampler;
    sampler.input = _content->addAccessor<float>(Keys, channel.times, 1, true);
    sampler.output =
        _content->addAccessor<float>(Keys, channel.values, channel.values.size() / channel.times.size());
    sampler.interpolation = channel.interpolation;
    tinygltf::AnimationChannel& added = animation.channels.emplace_back();
    added.sampler = append(animation.samplers, std::move(sampler));
    added.target_node = node;
    added.target_path = channel.path;
}

void Document::writeTo(AtomicFile& file) {
    _content->gatherBuffer();
    if (_content->model.buffers[0].data.size() > largestBuffer)
        file.fail("the motion is too much for one glTF file; export a shorter range");
    FileBuffer buffer(file);
    std::ostream stream(&buffer);
    stream.exceptions(std::ios::badbit); // which lets the file's WriteError through
    if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&_content->model, stream, false, true))
        file.fail("the glTF library gave up");
}

} // namespace throng::glb
