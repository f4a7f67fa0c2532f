#include "core/formats/spatial/scenery.h"

#include "core/formats/palette.h"
#include "core/formats/scene/sections.h"
#include "core/scene/actor_parts.h"
#include "core/scene/shapes.h"
#include "core/scene/visiting.h"

namespace throng::spatial {
namespace {

constexpr Colour floorColour = 0xd9d6cf;
constexpr double floorBottom = -0.1;
constexpr double floorMargin = 2;
constexpr double seatRadius = 0.17;
constexpr double seatHeight = 0.45;

/// The goal's shape, with corners for a circle.
Polygon groundOf(const Goal& goal) {
    if (const auto* circle = std::get_if<Circle>(&goal.shape))
        return regularPolygon(circle->centre, circle->radius, 32);
    return std::get<Polygon>(goal.shape);
}

std::vector<Prop> propsOf(const Actor& actor, const Frame& frame) {
    const auto name = [&] { return actor.name.empty() ? nameStemOf(actor) : actor.name; };
    // Where two tops overlap in one plane they flicker or render black, so each is a hair lower.
    const double hair = static_cast<double>((actor.id - 1) % 17) * 5e-5;
    std::vector<Prop> props;
    const auto add = [&](std::vector<Polygon> shapes, Colour usual, double bottom, double top) {
        props.push_back({name(), std::move(shapes), actor.colour.value_or(usual), bottom, top});
    };
    byKind(
        actor,
        [&](const Obstacle& obstacle) {
            if (isInLayout(actor, frame.scene->settings))
                add(piecesOf(obstacle), palette::obstacle, 0, obstacle.height - hair);
        },
        [&](const Door& door) {
            if (std::ranges::count(frame.shutDoors, actor.id) > 0)
                add(piecesOf(door), palette::door, 0, door.height - hair);
        },
        [&](const Area& area) { add({area.shape}, floorColour, floorBottom, 0); },
        [&](const Goal& goal) {
            add({groundOf(goal)}, goal.exit ? palette::exit : palette::goal, 0, 0.005 - hair);
            if (!goal.seats || goal.places.empty())
                return;
            props.push_back({name() + " seats", {}, palette::door, 0, seatHeight - hair});
            for (const Place& place : goal.places)
                props.back().shapes.push_back(regularPolygon(place.position, seatRadius, 12));
        },
        [](const OneOf<Agent, Crowd, Source, Underlay, Cue, Gauge, Level, Link, Lift> auto&) {});
    return props;
}

Box boundsOf(const Prop& prop) {
    Box box;
    for (const Polygon& shape : prop.shapes)
        box.add(throng::boundsOf(shape.outline));
    return box;
}

/// The same for props that differ in place alone, to a tenth of a millimetre.
std::vector<double> lookOf(const Prop& prop) {
    const Vec2 centre = boundsOf(prop).centre();
    std::vector<double> look{static_cast<double>(prop.colour), prop.bottom, prop.top};
    for (const Polygon& shape : prop.shapes) {
        look.push_back(static_cast<double>(shape.holes.size()));
        for (const Ring& ring : ringsOf({&shape, 1})) {
            look.push_back(static_cast<double>(ring.size()));
            // Drawn lengths are round numbers, so the rounding must not change over at one.
            for (const Vec2 corner : ring)
                look.insert(look.end(), {std::floor((corner.x - centre.x) * 1e4 + 0.37),
                                         std::floor((corner.y - centre.y) * 1e4 + 0.37)});
        }
    }
    return look;
}

} // namespace

void Scenery::add(std::int64_t number, const Frame& frame) {
    if (frame.scene != _scene || frame.shutDoors != _shutDoors)
        show(number, frame);
    for (const Pose& pose : frame.poses)
        _bounds.add(pose.position);
}

void Scenery::show(std::int64_t number, const Frame& frame) {
    _scene = frame.scene;
    _shutDoors = frame.shutDoors;
    _hasFloor = _hasFloor || areaIn(*_scene) != nullptr;
    for (const auto& [part, prop] : _latest)
        _props[prop].presence.set(number, false);
    for (const Actor& actor : _scene->actors) {
        int part = 0;
        for (Prop& prop : propsOf(actor, frame))
            show(number, {actor.id, part++}, std::move(prop));
    }
}

void Scenery::show(std::int64_t number, std::pair<ActorId, int> part, Prop prop) {
    const Box box = boundsOf(prop);
    if (box.empty())
        return;
    _bounds.add(box);
    if (!_latest.contains(part) || lookOf(_props[_latest[part]]) != lookOf(prop)) {
        _latest[part] = _props.size();
        _props.push_back(std::move(prop));
    }
    Prop& shown = _props[_latest[part]];
    shown.centre.set(number, box.centre());
    shown.presence.set(number, true);
}

Box Scenery::bounds() const {
    return _bounds.empty() ? Box{{}, {}} : _bounds;
}

std::vector<Prop> Scenery::takeProps() {
    if (!_hasFloor)
        show(0, {0, 0}, {"Floor", {rectangle(bounds().grown(floorMargin))}, floorColour, floorBottom, 0});
    std::map<std::vector<double>, std::size_t> firsts;
    for (std::size_t i = 0; i < _props.size(); ++i)
        _props[i].twin = firsts.try_emplace(lookOf(_props[i]), i).first->second;
    return std::move(_props);
}

} // namespace throng::spatial
