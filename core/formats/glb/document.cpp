#include "core/formats/glb/document.h"

#include "core/animation/figure.h"
#include "core/formats/json.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <charconv>
#include <utility>

namespace throng::glb {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied to the file as they are");

// The specification's codes.
constexpr int vertexTarget = 34962;
constexpr int indexTarget = 34963;

/// A document has few lists, so each can hold many bytes back from the disk.
constexpr std::size_t heldInList = 1 << 16;

/// With a point even if it is whole, since Blender takes a custom property's type from that.
std::string textOf(double number) {
    std::array<char, 32> digits{};
    std::string text(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
    return text.find_first_of(".e") == text.npos ? text + ".0" : text;
}

std::string textOf(int number) {
    return std::to_string(number);
}

std::string textOf(bool flag) {
    return flag ? "true" : "false";
}

std::string textOf(const std::string& words) {
    return inQuotes(words);
}

std::string factText(const Document::Fact& fact) {
    return std::visit([](const auto& value) { return textOf(value); }, fact);
}

/// Adds an item to those of an array, or a member to those of an object.
void append(std::string& items, std::string_view item) {
    items.append(items.empty() ? "" : ",").append(item);
}

/// glTF allows no empty array, so with no items it adds nothing.
void appendArray(std::string& members, std::string_view key, std::string_view items) {
    if (!items.empty()) {
        append(members, inQuotes(key));
        members.append(":[").append(items) += ']';
    }
}

void appendNumbers(std::string& members, std::string_view key, std::span<const double> numbers) {
    std::string items;
    for (const double number : numbers)
        append(items, textOf(number));
    appendArray(members, key, items);
}

std::string seriesText(const Document::Series& series) {
    std::string frames;
    std::string values;
    std::string words;
    std::map<std::string_view, std::size_t> numbers;
    for (const auto& [frame, fact] : series) {
        append(frames, std::to_string(frame));
        const auto* word = std::get_if<std::string>(&fact);
        if (word && numbers.try_emplace(*word, numbers.size()).second)
            append(words, inQuotes(*word));
        append(values, word ? std::to_string(numbers[*word]) : factText(fact));
    }
    std::string members;
    appendArray(members, "frames", frames);
    appendArray(members, "values", values);
    appendArray(members, "words", words);
    return '{' + members + '}';
}

void appendExtras(std::string& members, const Document::Extras& extras) {
    std::string own;
    for (const auto& [key, fact] : extras.facts)
        append(own, inQuotes(key) + ':' + factText(fact));
    for (const auto& [key, series] : extras.series)
        append(own, inQuotes(key) + ':' + seriesText(series));
    if (!own.empty())
        append(members, "\"extras\":{" + own + '}');
}

std::string wordOf(std::size_t number) {
    const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(number));
    return {bytes.begin(), bytes.end()};
}

} // namespace

int Document::addTo(List& list, std::string_view item) {
    _spool.append(list.text, list.count > 0 ? "," : "", heldInList);
    _spool.append(list.text, item, heldInList);
    return list.count++;
}

int Document::viewFor(Use use) {
    if (!_viewNumbers[use]) {
        _viewNumbers[use] = addView({});
        if (use == Vertices || use == SkinnedVertices)
            _views.back().purpose =
                fmt::format(R"(,"byteStride":{},"target":{})",
                            use == Vertices ? sizeof(Float3) : sizeof(animation::Vertex), vertexTarget);
        else if (use == Indices)
            _views.back().purpose = fmt::format(R"(,"target":{})", indexTarget);
    }
    return *_viewNumbers[use];
}

int Document::addView(std::string_view bytes) {
    _spool.append(_views.emplace_back(View{.purpose = {}, .size = bytes.size()}).bytes, bytes);
    return static_cast<int>(_views.size()) - 1;
}

std::size_t Document::addBytes(Use use, std::string_view bytes) {
    View& view = _views[viewFor(use)];
    _spool.append(view.bytes, bytes, heldInList);
    return std::exchange(view.size, view.size + bytes.size());
}

int Document::addAccessor(Use use, std::size_t offset, std::string_view members) {
    return addTo(_accessors,
                 fmt::format(R"({{"bufferView":{},"byteOffset":{},{}}})", viewFor(use), offset, members));
}

template <class Number>
int Document::addAccessor(Use use, std::span<const Number> numbers, std::size_t width, bool withBounds) {
    std::string members = fmt::format(R"("componentType":{},"count":{},"type":"{}")",
                                      use == Indices ? unsignedIntType : floatType, numbers.size() / width,
                                      width == 1 ? "SCALAR" : "VEC" + std::to_string(width));
    if (withBounds) {
        std::vector least(width, infinity);
        std::vector most(width, -infinity);
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            least[i % width] = std::min<double>(least[i % width], numbers[i]);
            most[i % width] = std::max<double>(most[i % width], numbers[i]);
        }
        appendNumbers(members, "min", least);
        appendNumbers(members, "max", most);
    }
    return addAccessor(
        use, addBytes(use, {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()}), members);
}

int Document::addVertices(const std::vector<Float3>& vectors, bool withBounds) {
    std::vector<float> numbers;
    for (const Float3& vector : vectors)
        numbers.insert(numbers.end(), vector.begin(), vector.end());
    return addAccessor<float>(Vertices, numbers, 3, withBounds);
}

int Document::materialOf(Colour colour) {
    if (!_materialNumbers.contains(colour))
        _materialNumbers[colour] =
            add(MaterialPart,
                fmt::format(R"({{"name":"#{:06x}","pbrMetallicRoughness":)"
                            R"({{"baseColorFactor":[{},1],"metallicFactor":0,"roughnessFactor":0.8}}}})",
                            colour, fmt::join(spatial::linearOf(colour), ",")));
    return _materialNumbers[colour];
}

Document::Shape Document::addShape(const Mesh& mesh) {
    return {addVertices(mesh.positions, true), addVertices(mesh.normals, false),
            addAccessor<std::uint32_t>(Indices, mesh.indices, 1)};
}

int Document::addMesh(const std::string& name, const std::vector<std::pair<Shape, Colour>>& parts) {
    std::string primitives;
    for (const auto& [shape, colour] : parts)
        append(primitives,
               fmt::format(R"({{"attributes":{{"POSITION":{},"NORMAL":{}}},"indices":{},"material":{}}})",
                           shape.positions, shape.normals, shape.indices, materialOf(colour)));
    return add(MeshPart, fmt::format(R"({{"name":{},"primitives":[{}]}})", inQuotes(name), primitives));
}

int Document::addNode(const Node& node, std::span<const Channel> channels) {
    const int number = _nodeCount++;
    std::string members = "\"name\":" + inQuotes(node.name);
    if (node.mesh)
        append(members, "\"mesh\":" + std::to_string(*node.mesh));
    if (node.skin)
        append(members, "\"skin\":" + std::to_string(*node.skin));
    if (node.camera)
        append(members, "\"camera\":" + std::to_string(*node.camera));
    appendNumbers(members, "translation", node.translation);
    appendNumbers(members, "rotation", node.rotation);
    for (const Channel& channel : channels) {
        if (!channel.times.empty())
            appendNumbers(members, channel.path, channel.firstValue());
        if (channel.times.size() > 1)
            animate(number, channel);
    }
    appendExtras(members, node.extras);
    _spool.append(_nodes, members + '\n', heldInList);
    append(_children[node.parent], std::to_string(number));
    return number;
}

void Document::describeScene(const Extras& extras) {
    appendExtras(_scene, extras);
}

void Document::animate(int node, const Channel& channel) {
    const int input = addAccessor<float>(Keys, channel.times, 1, true);
    const int output = addAccessor<float>(Keys, channel.values, channel.values.size() / channel.times.size());
    animate(node, channel.path, input, output, channel.interpolation);
}

void Document::animate(int node, std::string_view path, int times, int values,
                       std::string_view interpolation) {
    const int sampler = addTo(_samplers, fmt::format(R"({{"input":{},"output":{},"interpolation":"{}"}})",
                                                     times, values, interpolation));
    addTo(_channels,
          fmt::format(R"({{"sampler":{},"target":{{"node":{},"path":"{}"}}}})", sampler, node, path));
}

/// Those of the scene too.
void Document::spellNodes(const ByteSink& sink) const {
    const auto objectOf = [&](std::string members, std::string_view childrenKey, std::optional<int> node) {
        if (const auto children = _children.find(node); children != _children.end())
            appendArray(members, childrenKey, children->second);
        return '{' + members + '}';
    };
    sink(R"("scenes":[)" + objectOf(_scene, "nodes", std::nullopt) + R"(],"nodes":[)");
    int node = 0;
    _spool.read(_nodes, [&](std::string_view piece) {
        std::string text;
        for (std::size_t end = 0; (end = piece.find('\n')) != piece.npos;
             piece.remove_prefix(end + 1), ++node)
            text.append(node > 0 ? "," : "")
                .append(objectOf(std::string(piece.substr(0, end)), "children", node));
        sink(text);
    });
    sink("]");
}

void Document::spellJson(const ByteSink& sink) const {
    const auto spellList = [&](std::string_view key, const List& list) {
        if (list.count == 0) // glTF allows no empty array
            return;
        sink(fmt::format(R"(,"{}":[)", key));
        _spool.read(list.text, sink);
        sink("]");
    };
    sink(R"({"asset":{"generator":"Throng","version":"2.0"},"scene":0,)");
    spellNodes(sink);
    constexpr std::array<std::string_view, PartCount> keys{"meshes", "materials", "skins",
                                                           "images", "textures",  "cameras"};
    for (int part = 0; part < PartCount; ++part)
        spellList(keys[part], _parts[part]);
    spellList("accessors", _accessors);

    // Blender plays only the first animation of a file.
    if (_channels.count > 0) {
        sink(R"(,"animations":[{"name":"Take")");
        spellList("samplers", _samplers);
        spellList("channels", _channels);
        sink("}]");
    }

    std::string views;
    std::size_t offset = 0;
    for (const View& view : _views) {
        append(views, fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", offset, view.size,
                                  view.purpose));
        offset += view.paddedSize();
    }
    if (offset > 0)
        sink(fmt::format(R"(,"bufferViews":[{}],"buffers":[{{"byteLength":{}}}])", views, offset));
    sink("}");
}

void Document::writeTo(AtomicFile& file) const {
    constexpr std::size_t fileHeader = 12;
    constexpr std::size_t chunkHeader = 8;
    std::size_t spelt = 0;
    spellJson([&](std::string_view piece) { spelt += piece.size(); });
    const std::size_t json = (spelt + 3) / 4 * 4;
    std::size_t binary = 0;
    for (const View& view : _views)
        binary += view.paddedSize();
    const std::size_t size = fileHeader + chunkHeader + json + (binary > 0 ? chunkHeader + binary : 0);
    if (size > UINT32_MAX)
        file.fail("the motion is too much for one glTF file; export a shorter range");

    file.write("glTF" + wordOf(2) + wordOf(size) + wordOf(json) + "JSON");
    const auto write = [&](std::string_view piece) { file.write(piece); };
    spellJson(write);
    file.write(std::string(json - spelt, ' '));
    if (binary > 0)
        file.write(wordOf(binary) + "BIN" + '\0');
    for (const View& view : _views) {
        _spool.read(view.bytes, write);
        file.write(std::string(view.paddedSize() - view.size, '\0'));
    }
}

} // namespace throng::glb
