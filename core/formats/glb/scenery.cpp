#include "core/formats/glb/scenery.h"

#include "core/formats/scene/sections.h"
#include "core/scene/shapes.h"

namespace throng::glb {
namespace {

using Prop = Scenery::Prop;

constexpr Colour floorColour = 0xd9d6cf;
constexpr Colour obstacleColour = 0x9aa0a8;
constexpr Colour goalColour = 0xe8b84a;
constexpr Colour exitColour = 0x3fae7f;

Polygon groundOf(const Goal& goal) {
    if (const auto* circle = std::get_if<Circle>(&goal.shape))
        return regularPolygon(circle->centre, circle->radius, 24);
    return std::get<Polygon>(goal.shape);
}

std::optional<Prop> propOf(const Actor& actor) {
    const auto name = [&] { return actor.name.empty() ? nameStemOf(actor) : actor.name; };
    // Where two tops overlap in one plane they flicker or render black, so each is a hair lower.
    const double hair = static_cast<double>((actor.id - 1) % 17) * 5e-5;
    if (const auto* obstacle = actor.as<Obstacle>())
        return Prop{name(), piecesOf(*obstacle), actor.colour.value_or(obstacleColour), 0,
                    obstacle->height - hair};
    if (const auto* area = actor.as<Area>())
        return Prop{name(), {area->shape}, actor.colour.value_or(floorColour), -0.1, 0};
    if (const auto* goal = actor.as<Goal>())
        return Prop{name(),
                    {groundOf(*goal)},
                    actor.colour.value_or(goal->exit ? exitColour : goalColour),
                    0,
                    0.005 - hair};
    return std::nullopt;
}

Box boundsOf(const Prop& prop) {
    Box box;
    for (const Polygon& shape : prop.shapes)
        box.add(throng::boundsOf(shape.outline));
    return box;
}

bool differInPlaceAlone(const Prop& one, const Prop& other) {
    const Vec2 shift = boundsOf(other).centre() - boundsOf(one).centre();
    const auto sameCorner = [&](Vec2 a, Vec2 b) { return distance(a + shift, b) < 1e-5; };
    const auto sameRing = [&](const Ring& a, const Ring& b) { return std::ranges::equal(a, b, sameCorner); };
    return one.colour == other.colour && one.top == other.top &&
           std::ranges::equal(ringsOf(one.shapes), ringsOf(other.shapes), sameRing);
}

} // namespace

Scenery::Scenery(const Scene& scene) {
    show(0, scene);
}

void Scenery::show(std::int64_t frame, const Scene& scene) {
    if (frame == 0)
        _props.clear();
    _hasFloor = (frame > 0 && _hasFloor) || areaIn(scene) != nullptr;
    std::map<ActorId, std::size_t> shown;
    for (const Actor& actor : scene.actors) {
        const std::optional<Prop> prop = propOf(actor);
        if (!prop)
            continue;
        const auto before = frame > 0 ? _shown.find(actor.id) : _shown.end();
        const bool goesOn = before != _shown.end() && differInPlaceAlone(_props[before->second], *prop);
        if (!goesOn)
            _props.push_back(*prop);
        auto& centres = _props[shown[actor.id] = goesOn ? before->second : _props.size() - 1].centres;
        if (const Vec2 centre = boundsOf(*prop).centre(); centres.empty() || centres.back().second != centre)
            centres.emplace_back(frame, centre);
    }
    _shown = std::move(shown);
}

void Scenery::add(std::int64_t frame, const std::shared_ptr<const Scene>& scene) {
    if (scene && scene != _scene) {
        _scene = scene;
        show(frame, *scene);
    }
    for (const auto& [actor, prop] : _shown)
        _props[prop].presence.add(frame);
    _frames = frame + 1;
}

Box Scenery::bounds() const {
    Box box;
    for (const Prop& prop : _props)
        box.add(boundsOf(prop));
    return box;
}

void Scenery::provideFloor(const Box& ground) {
    if (!_hasFloor)
        _props.push_back({"Floor", {rectangle(ground)}, floorColour, -0.1, 0, {{0, ground.centre()}}});
}

void Scenery::addTo(Document& document, UniqueNames& names, int parent, Vec2 origin, double fps) const {
    for (const Prop& prop : _props) {
        const Mesh mesh = prismOver(prop.shapes, prop.centres.front().second, prop.bottom, prop.top);
        if (mesh.indices.empty())
            continue;
        Document::Channel translation{"translation", "STEP"};
        for (const auto& [frame, centre] : prop.centres)
            translation.addKey(stepTimeOf(frame, fps), {centre.x - origin.x, 0, origin.y - centre.y});
        const auto scale =
            prop.presence.empty() ? Document::Channel{} : prop.presence.scale(fps, _frames, {1, 1, 1});
        const bool comesOrGoes = scale.times.size() > 1;
        const std::string name = names.takeLike(prop.name);
        const int node = document.addNode({name,
                                           parent,
                                           document.addMesh(name, {{document.addShape(mesh), prop.colour}}),
                                           translation.firstValue(),
                                           {},
                                           comesOrGoes ? scale.firstValue() : std::vector<double>{}});
        if (translation.times.size() > 1)
            document.animate(node, translation);
        if (comesOrGoes)
            document.animate(node, scale);
    }
}

} // namespace throng::glb
