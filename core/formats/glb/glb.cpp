#include "core/formats/glb/glb.h"

#include "core/formats/glb/track.h"
#include "core/formats/scene/sections.h"
#include "core/formats/unique_names.h"
#include "core/scene/shapes.h"

#include <map>
#include <utility>

namespace throng::glb {
namespace {

constexpr Colour floorColour = 0xd9d6cf;
constexpr Colour obstacleColour = 0x9aa0a8;
constexpr Colour goalColour = 0xe8b84a;
constexpr Colour exitColour = 0x3fae7f;
constexpr Colour headColour = 0xc9a184;
constexpr Colour darkColour = 0x33363f;
constexpr std::array<Colour, 6> clothesColours{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00};

/// Beyond this many metres a 32-bit float steps by half a millimetre or more.
constexpr double farAway = 4096;

/// Something that stands still: the floor, an obstacle or the mark of a goal.
struct Prop {
    std::string name;
    std::vector<Polygon> shapes;
    Colour colour;
    double bottom;
    double top;
};

Polygon groundOf(const Goal& goal) {
    if (const auto* circle = std::get_if<Circle>(&goal.shape))
        return regularPolygon(circle->centre, circle->radius, 24);
    return std::get<Polygon>(goal.shape);
}

std::vector<Prop> propsOf(const Scene& scene) {
    std::vector<Prop> props;
    for (const Actor& actor : scene.actors) {
        const std::string name = actor.name.empty() ? nameStemOf(actor) : actor.name;
        // Where two tops overlap in one plane they flicker or render black, so each is a hair lower.
        const double hair = static_cast<double>(props.size() % 17) * 5e-5;
        if (const auto* obstacle = actor.as<Obstacle>())
            props.push_back({name, piecesOf(*obstacle), actor.colour.value_or(obstacleColour), 0,
                             obstacle->height - hair});
        else if (const auto* area = actor.as<Area>())
            props.push_back({name, {area->shape}, actor.colour.value_or(floorColour), -0.1, 0});
        else if (const auto* goal = actor.as<Goal>())
            props.push_back({name,
                             {groundOf(*goal)},
                             actor.colour.value_or(goal->exit ? exitColour : goalColour),
                             0,
                             0.005 - hair});
    }
    return props;
}

Box boundsOf(const Prop& prop) {
    Box box;
    for (const Polygon& shape : prop.shapes)
        box.add(throng::boundsOf(shape.outline));
    return box;
}

/// Slimmer people are smaller, as children are, and broader ones only a little taller.
Float3 sizeOf(const CastMember& member) {
    const auto width = static_cast<float>(member.radius / Figure::radius);
    return {width, std::min(width, std::sqrt(width)), width};
}

std::vector<double> firstValueOf(const Document::Channel& channel) {
    const auto width = static_cast<std::ptrdiff_t>(channel.values.size() / channel.times.size());
    return {channel.values.begin(), channel.values.begin() + width};
}

class GlbWriter : public FrameWriter {
public:
    GlbWriter(AtomicFile& file, const Scene& scene, double fps)
        : _file(file), _fps(fps), _props(propsOf(scene)), _hasFloor(areaIn(scene) != nullptr),
          _document(fps) {}

    void add(std::int64_t number, const Frame& frame) override {
        _frames = number + 1;
        _cast = frame.cast;
        _tracks.resize(_cast->size());
        for (const Pose& pose : frame.poses) {
            _tracks[pose.member].add(number, pose);
            _bounds.add(pose.position);
        }
    }

    void finish() override {
        // Importers rename one of two nodes that share a name, and that must not be a person.
        for (const CastMember& member : *_cast)
            _names.take(member.name);
        for (const Prop& prop : _props)
            _bounds.add(boundsOf(prop));
        if (_bounds.empty())
            _bounds.add(Vec2{});
        if (!_hasFloor)
            _props.push_back({"Floor", {rectangle(_bounds.grown(2))}, floorColour, -0.1, 0});

        // Keys are 32-bit floats, so a scene in survey coordinates hangs from a node that takes it there.
        if (const Vec2 centre = _bounds.centre(); length(centre) > farAway) {
            _origin = {std::round(centre.x / 1000) * 1000, std::round(centre.y / 1000) * 1000};
            _root = _document.addNode(
                {.name = _names.takeLike("Origin"), .translation = {_origin.x, 0, -_origin.y}});
        }
        addPeople();
        addProps();
        _document.writeTo(_file);
    }

private:
    void addProps() {
        const int scenery = _document.addNode({_names.takeLike("Scenery"), _root});
        for (const Prop& prop : _props) {
            const Vec2 centre = boundsOf(prop).centre();
            const Mesh mesh = prismOver(prop.shapes, centre, prop.bottom, prop.top);
            if (mesh.indices.empty())
                continue;
            const std::string name = _names.takeLike(prop.name);
            _document.addNode({name,
                               scenery,
                               _document.addMesh(name, {{_document.addShape(mesh), prop.colour}}),
                               {centre.x - _origin.x, 0, _origin.y - centre.y}});
        }
    }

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
        const auto scale = track.scale(_fps, _frames, sizeOf(member));
        const int node = _document.addNode({member.name, _root, mesh, firstValueOf(translation),
                                            firstValueOf(rotation), firstValueOf(scale)});
        _document.animate(node, translation);
        _document.animate(node, rotation);
        if (scale.times.size() > 1)
            _document.animate(node, scale);
    }

    AtomicFile& _file;
    double _fps;
    std::vector<Prop> _props;
    bool _hasFloor;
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
