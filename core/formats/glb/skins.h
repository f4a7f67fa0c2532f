#pragma once

#include "core/formats/glb/document.h"
#include "core/formats/spatial/bodies.h"

namespace throng::glb {

/// Adds skinned bodies to a document. A figure's vertices and pictures are written once.
class Skins {
public:
    Skins(Document& document, Spool& spool, spatial::Bodies& bodies)
        : _document(document), _spool(spool), _bodies(bodies) {}

    /// A person's node, and how it moves from the scene's point `origin`.
    struct Carrier {
        int node;
        const Document::Channel& translation;
        const Document::Channel& rotation;
        Vec2 origin;
        double fps;
    };

    /// Hangs the joints from the carrier. The mesh is a node of the scene with that name, as glTF advises.
    void add(const spatial::Appearance& appearance, const Carrier& carrier, const std::string& meshName);

private:
    /// What the document has of a figure.
    struct Parts {
        int inverseBinds;
        std::vector<std::string> primitives;            ///< The members of each, short of its material.
        std::vector<int> textures;                      ///< By image.
        std::map<std::vector<Colour>, int> meshes = {}; ///< By tints.
    };

    class Keys;

    Parts& partsOf(const std::shared_ptr<const animation::Figure>& figure);
    std::string primitiveOf(const animation::SkinnedMesh& mesh, bool hasPictures);
    int meshOf(const animation::Role& role);
    int materialOf(const animation::Role& role, std::size_t number, const Parts& parts);
    int timesOf(const spatial::Appearance& appearance, double fps);

    Document& _document;
    Spool& _spool;
    spatial::Bodies& _bodies;
    std::map<std::shared_ptr<const animation::Figure>, Parts> _parts;
    std::map<std::string, int> _materials; ///< By their JSON.
    std::map<std::pair<std::int64_t, std::int64_t>, int> _times;
};

} // namespace throng::glb
