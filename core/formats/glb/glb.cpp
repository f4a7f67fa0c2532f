#include "core/formats/glb/glb.h"

#include "core/formats/glb/scenery.h"
#include "core/formats/glb/track.h"
#include "core/formats/unique_names.h"

#include <map>
#include <utility>

namespace throng::glb {
namespace {

constexpr Colour headColour = 0xc9a184;
constexpr Colour darkColour = 0x33363f;
constexpr std::array<Colour, 6> clothesColours{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00};

/// Beyond this many metres a 32-bit float steps by half a millimetre or more.
constexpr double farAway = 4096;

/// Slimmer people are smaller, as children are, and broader ones only a little taller.
Float3 sizeOf(const CastMember& member) {
    const auto width = static_cast<float>(member.radius / Figure::radius);
    return {width, std::min(width, std::sqrt(width)), width};
}

class GlbWriter : public FrameWriter {
public:
    GlbWriter(AtomicFile& file, const Scene& scene, double fps)
        : _file(file), _fps(fps), _scenery(scene), _document(fps) {}

    void add(std::int64_t number, const Frame& frame) override {
        _frames = number + 1;
        _cast = frame.cast;
        _scenery.add(number, frame.scene);
        _tracks.resize(_cast->size());
        for (const Pose& pose : frame.poses) {
            _tracks[pose.member].add(number, pose);
            _bounds.add(pose.position);
        }
    }

    void finish() override {
        // Importers rename one of two nodes that share a name, and that must not be a person.
        _cast->forEach([&](std::uint32_t, const CastMember& member) { _names.take(member.name); });
        _bounds.add(_scenery.bounds());
        if (_bounds.empty())
            _bounds.add(Vec2{});
        _scenery.provideFloor(_bounds.grown(2));

        // Keys are 32-bit floats, so a scene in survey coordinates hangs from a node that takes it there.
        if (const Vec2 centre = _bounds.centre(); length(centre) > farAway) {
            _origin = {std::round(centre.x / 1000) * 1000, std::round(centre.y / 1000) * 1000};
            _root = _document.addNode(
                {.name = _names.takeLike("Origin"), .translation = {_origin.x, 0, -_origin.y}});
        }
        addPeople();
        _scenery.addTo(_document, _names, _document.addNode({_names.takeLike("Scenery"), _root}), _origin,
                       _fps);
        _document.writeTo(_file);
    }

private:
    void addPeople() {
        if (_tracks.empty())
            return;
        const Figure figure = makeFigure();
        const auto clothes = _document.addShape(figure.clothes);
        const auto head = _document.addShape(figure.head);
        const auto dark = _document.addShape(figure.dark);
        std::map<Colour, int> meshes;
        for (std::size_t i = 0; i < _tracks.size(); ++i) {
            const CastMember& member = (*_cast)[i];
            const Colour colour = member.colour.value_or(clothesColours[i % clothesColours.size()]);
            if (!meshes.contains(colour))
                meshes[colour] =
                    _document.addMesh("Figure", {{clothes, colour}, {head, headColour}, {dark, darkColour}});
            addPerson(member, std::exchange(_tracks[i], {}), meshes[colour]);
        }
    }

    void addPerson(const CastMember& member, const Track& track, int mesh) {
        if (track.empty()) {
            _document.addNode({.name = member.name, .parent = _root, .mesh = mesh, .scale = {0, 0, 0}});
            return;
        }
        const auto translation = track.translation(_fps, _origin);
        const auto rotation = track.rotation(_fps);
        const auto scale = track.presence().scale(_fps, _frames, sizeOf(member));
        const int node = _document.addNode(
            {member.name, _root, mesh, translation.firstValue(), rotation.firstValue(), scale.firstValue()});
        _document.animate(node, translation);
        _document.animate(node, rotation);
        if (scale.times.size() > 1)
            _document.animate(node, scale);
    }

    AtomicFile& _file;
    double _fps;
    Scenery _scenery;
    std::shared_ptr<const Cast> _cast = std::make_shared<const Cast>();
    std::vector<Track> _tracks;
    std::int64_t _frames = 0;
    Box _bounds;

    Document _document;
    Vec2 _origin;
    std::optional<int> _root;
    UniqueNames _names;
};

} // namespace

std::unique_ptr<FrameWriter> makeWriter(AtomicFile& file, const Scene& scene, double fps) {
    return std::make_unique<GlbWriter>(file, scene, fps);
}

} // namespace throng::glb
