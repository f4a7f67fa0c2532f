#pragma once

#include "core/formats/atomic_file.h"
#include "core/formats/spatial/meshes.h"

#include <map>

namespace throng::glb {

using spatial::Float3;
using spatial::Mesh;

/// A glTF file being put together, with one scene and one animation. Its parts are known by number.
class Document {
public:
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
        std::vector<double> translation = {};
        Extras extras = {};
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

    Document();
    ~Document();

    /// The mesh must have a triangle at least.
    Shape addShape(const Mesh& mesh);
    int addMesh(const std::string& name, const std::vector<std::pair<Shape, Colour>>& parts);

    /// The node rests at the first key of each channel, and those with more keys animate it.
    int addNode(const Node& node, std::span<const Channel> channels = {});
    void describeScene(const Extras& extras);

    /// Throws WriteError.
    void writeTo(AtomicFile& file);

private:
    struct Content;

    void animate(int node, const Channel& channel);

    std::unique_ptr<Content> _content;
};

} // namespace throng::glb
