#pragma once

#include "core/formats/atomic_file.h"
#include "core/formats/glb/meshes.h"
#include "core/scene/scene.h"

namespace throng::glb {

/// A glTF file being put together, with one scene and one animation. Its parts are known by number.
class Document {
public:
    struct Shape {
        int positions;
        int normals;
        int indices;
    };

    struct Node {
        std::string name;
        std::optional<int> parent = {};
        std::optional<int> mesh = {};
        std::vector<double> translation = {};
        std::vector<double> rotation = {};
        std::vector<double> scale = {};
    };

    struct Channel {
        const char* path; ///< "translation", "rotation" or "scale".
        const char* interpolation;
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

    explicit Document(double fps);
    ~Document();

    /// The mesh must have a triangle at least.
    Shape addShape(const Mesh& mesh);
    int addMesh(const std::string& name, std::initializer_list<std::pair<Shape, Colour>> parts);
    int addNode(const Node& node);
    void animate(int node, const Channel& channel);

    /// Throws WriteError.
    void writeTo(AtomicFile& file);

private:
    struct Content;

    std::unique_ptr<Content> _content;
};

} // namespace throng::glb
