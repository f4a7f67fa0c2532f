#pragma once

#include "core/formats/spatial/meshes.h"
#include "core/formats/work_file.h"

#include <map>

namespace throng::glb {

using spatial::Float3;
using spatial::Mesh;

// The specification's codes.
inline constexpr int shortType = 5122;
inline constexpr int unsignedShortType = 5123;
inline constexpr int unsignedIntType = 5125;
inline constexpr int floatType = 5126;

/// A glTF file being put together, with one scene and one animation. Its parts are known by number, and are
/// spelt as JSON at once, and wait on a spool: a library would hold a tree of them all in memory.
class Document {
public:
    explicit Document(Spool& spool) : _spool(spool) {}

    struct Shape {
        int positions;
        int normals;
        int indices;
    };

    using Fact = std::variant<bool, int, double, std::string>;

    /// Frames and values. Each word is written once, and the values count into the list of them.
    using Series = std::vector<std::pair<std::int64_t, Fact>>;

    struct Extras {
        std::map<std::string, Fact> facts = {};
        std::map<std::string, Series> series = {};
    };

    struct Node {
        std::string name;
        std::optional<int> parent = {};
        std::optional<int> mesh = {};
        std::vector<double> translation = {}; ///< If no channel gives it.
        Extras extras = {};
        std::vector<double> rotation = {};
        std::optional<int> skin = {};
        std::optional<int> camera = {};
    };

    struct Channel {
        std::string_view path; ///< "translation", "rotation" or "scale".
        std::string_view interpolation;
        std::vector<float> times = {};
        std::vector<float> values = {}; ///< Three or four for each time.

        void addKey(double time, std::initializer_list<double> value) {
            times.push_back(static_cast<float>(time));
            values.insert(values.end(), value.begin(), value.end());
        }

        std::vector<double> firstValue() const {
            return {values.begin(), values.begin() + std::ssize(values) / std::ssize(times)};
        }
    };

    /// The mesh must have a triangle at least.
    Shape addShape(const Mesh& mesh);
    int addMesh(const std::string& name, const std::vector<std::pair<Shape, Colour>>& parts);

    /// The node rests at the first key of each channel, and those with more keys animate it.
    int addNode(const Node& node, std::span<const Channel> channels = {});
    void describeScene(const Extras& extras);

    /// Each needs a buffer view of its own.
    enum Use : std::uint8_t { Vertices, Indices, Keys, SkinnedVertices, Binds, JointKeys, UseCount };
    enum Part : std::uint8_t { MeshPart, MaterialPart, Skin, Image, Texture, CameraPart, PartCount };

    /// Returns the offset in the view.
    std::size_t addBytes(Use use, std::string_view bytes);

    // These return the number of what they add. `members` and `object` are JSON.
    int addView(std::string_view bytes);
    int addAccessor(Use use, std::size_t offset, std::string_view members);
    int add(Part part, std::string_view object) { return addTo(_parts[part], object); }

    /// By two accessors.
    void animate(int node, std::string_view path, int times, int values,
                 std::string_view interpolation = "LINEAR");

    /// Throws WriteError.
    void writeTo(AtomicFile& file) const;

private:
    struct View {
        std::string purpose; ///< Further members of its JSON.
        Spool::Text bytes = {};
        std::size_t size = 0;

        std::size_t paddedSize() const { return (size + 3) / 4 * 4; }
    };

    /// The items of a JSON array.
    struct List {
        Spool::Text text;
        int count = 0;
    };

    /// Returns the item's number.
    int addTo(List& list, std::string_view item);

    template <class Number>
    int addAccessor(Use use, std::span<const Number> numbers, std::size_t width, bool withBounds = false);
    int viewFor(Use use);
    int addVertices(const std::vector<Float3>& vectors, bool withBounds);
    int materialOf(Colour colour);
    void animate(int node, const Channel& channel);
    void spellNodes(const ByteSink& sink) const;
    void spellJson(const ByteSink& sink) const;

    Spool& _spool;
    std::string _scene; ///< Its members.

    /// The members of each, and a line break. Their children are added as they are read back.
    Spool::Text _nodes;
    int _nodeCount = 0;
    std::map<std::optional<int>, std::string> _children; ///< By parent.
    std::array<List, PartCount> _parts;
    List _accessors;
    List _samplers;
    List _channels;
    std::map<Colour, int> _materialNumbers;
    std::vector<View> _views;
    std::array<std::optional<int>, UseCount> _viewNumbers;
};

} // namespace throng::glb
