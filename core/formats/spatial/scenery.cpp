#include "core/formats/spatial/scenery.h"

#include "core/formats/palette.h"
#include "core/formats/scene/sections.h"
#include "core/formats/spatial/structure.h"
#include "core/scene/actor_parts.h"
#include "core/scene/shapes.h"
#include "core/scene/visiting.h"
#include "geometry/boolean.h"

namespace throng::spatial {
namespace {

constexpr double floorMargin = 2;
constexpr double seatRadius = 0.17;
constexpr double seatHeight = 0.45;

/// The goal's shape, with corners for a circle. No mark hangs over a well.
std::vector<Polygon> groundOf(const Goal& goal, const Storey& storey) {
    const auto* circle = std::get_if<Circle>(&goal.shape);
    const std::vector shape{circle ? regularPolygon(circle->centre, circle->radius, 32)
                                   : std::get<Polygon>(goal.shape)};
    return storey.wells.empty() ? shape : subtracted(shape, storey.wells);
}

/// Each is level, whatever the ground.
std::vector<Prism> seatsOf(const Goal& goal, const Storey& storey, double top) {
    std::map<double, std::vector<Polygon>> byHeight;
    for (const Place& place : goal.places)
        byHeight[storey.relief.heightAt(place.position)].push_back(
            regularPolygon(place.position, seatRadius, 12));
    const double depth = storey.relief.isFlat() ? 0 : storey.riser + seatRadius;
    std::vector<Prism> seats;
    seats.reserve(byHeight.size());
    for (auto& [height, shapes] : byHeight)
        seats.push_back({std::move(shapes), height - depth, height + top});
    return seats;
}

Box boundsOf(const Prop& prop) {
    Box box;
    for (const Prism& prism : prop.prisms)
        for (const Polygon& shape : prism.shapes)
            box.add(throng::boundsOf(shape.outline));
    return box;
}

/// The same for props that differ in place alone, to a tenth of a millimetre.
std::vector<double> lookOf(const Prop& prop) {
    const Vec2 centre = boundsOf(prop).centre();
    std::vector<double> look{static_cast<double>(prop.colour)};
    // Drawn lengths are round numbers, so the rounding must not change over at one.
    const auto add = [&](double metres, double parts = 1e4) {
        look.push_back(std::floor(metres * parts + 0.37));
    };
    for (const Prism& prism : prop.prisms) {
        look.push_back(static_cast<double>(prism.shapes.size()));
        for (const double number :
             {prism.bottom + prism.liftAt(centre), prism.top - prism.bottom, prism.slope.x, prism.slope.y})
            add(number, 1e6);
        for (const Polygon& shape : prism.shapes) {
            look.push_back(static_cast<double>(shape.holes.size()));
            for (const Ring& ring : ringsOf({&shape, 1})) {
                look.push_back(static_cast<double>(ring.size()));
                for (const Vec2 corner : ring) {
                    add(corner.x - centre.x);
                    add(corner.y - centre.y);
                }
            }
        }
    }
    return look;
}

} // namespace

SpotHeight Ride::moved(const SpotHeight& place, std::span<const CarPose> cars) const {
    const auto car = std::ranges::find(cars, lift, &CarPose::lift);
    if (car == cars.end() || (isLanding && std::abs(car->z - place.height) >= sill))
        return place;
    return {place.position + slide * car->opening, isLanding ? place.height : car->z};
}

void Scenery::add(std::int64_t number, const Frame& frame) {
    if (frame.scene != _scene) {
        followScene(number, frame);
    } else if (frame.shutDoors != _shutDoors) {
        _shutDoors = frame.shutDoors;
        for (const Actor& actor : _scene->actors)
            if (actor.as<Door>()) {
                if (const auto door = _latest.find({actor.id, 0}); door != _latest.end())
                    _props[door->second].presence.set(number, false);
                show(number, actor.id, propsOf(actor));
            }
    }
    moveLifts(number, frame.cars);
    for (const Pose& pose : frame.poses)
        _bounds.add(pose.position);
}

void Scenery::followScene(std::int64_t number, const Frame& frame) {
    _scene = frame.scene;
    _building = frame.building;
    _shutDoors = frame.shutDoors;
    std::vector<const Area*> areas(_building->storeys().size());
    for (const Actor& actor : _scene->actors)
        if (const Area*& area = areas[_building->patchOf(actor.level)]; area == nullptr)
            area = actor.as<Area>();
    _terrains.clear();
    _hasHadArea.resize(areas.size());
    for (std::size_t level = 0; level < areas.size(); ++level) {
        _terrains.emplace_back(_building->storeys()[level], areas[level]);
        _hasHadArea[level] = _hasHadArea[level] || areas[level] != nullptr;
    }
    _riding.clear();
    for (const auto& [part, prop] : _latest)
        _props[prop].presence.set(number, false);
    for (const Actor& actor : _scene->actors)
        show(number, actor.id, propsOf(actor));
}

std::vector<Prop> Scenery::propsOf(const Actor& actor) const {
    const Terrain& terrain = _terrains[_building->patchOf(actor.level)];
    const Storey& storey = terrain.storey();
    const auto name = [&] { return actor.name.empty() ? nameStemOf(actor) : actor.name; };
    // Where two tops overlap in one plane they flicker or render black, so each is a hair lower.
    const double hair = static_cast<double>((actor.id - 1) % 17) * 5e-5;
    std::vector<Prop> props;
    const auto add = [&](std::vector<Prism> prisms, Colour usual) {
        props.push_back({name(), actor.colour.value_or(usual), std::move(prisms), storey.elevation});
    };
    byKind(
        actor,
        [&](const Obstacle& obstacle) {
            if (isInLayout(actor, _scene->settings))
                add(terrain.stood(piecesOf(obstacle), obstacle.height - hair), palette::obstacle);
        },
        [&](const Door& door) {
            if (std::ranges::count(_shutDoors, actor.id) > 0)
                add(terrain.stood(piecesOf(door), door.height - hair), palette::door);
        },
        [&](const Area& area) {
            props = propsOfSlab(storey.id != 0 ? storey.name : name(), actor.colour, area.shape, terrain,
                                *_building);
        },
        [&](const Goal& goal) {
            add(terrain.laid(groundOf(goal, storey), 0, 0.005 - hair),
                goal.exit ? palette::exit : palette::goal);
            props.back().isMark = true;
            if (goal.seats)
                props.push_back({name() + " seats", palette::door, seatsOf(goal, storey, seatHeight - hair),
                                 storey.elevation});
        },
        [&](const Link&) {
            if (const auto link = std::ranges::find(_building->links(), actor.id, &Linkway::id);
                link != _building->links().end())
                props = propsOfLink(*link, actor.colour);
        },
        [&](const Lift&) {
            if (const auto shaft = std::ranges::find(_building->shafts(), actor.id, &Shaft::id);
                shaft != _building->shafts().end())
                props = propsOfLift(*shaft, actor.colour);
        },
        [](const OneOf<Agent, Crowd, Source, Underlay, Cue, Gauge, Level, Camera, Zone> auto&) {});
    return props;
}

void Scenery::show(std::int64_t number, ActorId owner, std::vector<Prop> props) {
    for (std::size_t i = 0; i < props.size(); ++i) {
        const std::pair part(owner, i);
        const Box box = boundsOf(props[i]);
        if (box.empty())
            continue;
        _bounds.add(box);
        const SpotHeight centre{box.centre(), props[i].elevation};
        const std::optional<Ride> ride = props[i].ride;
        if (!_latest.contains(part) || lookOf(_props[_latest[part]]) != lookOf(props[i])) {
            _latest[part] = _props.size();
            _props.push_back(std::move(props[i]));
        }
        Prop& shown = _props[_latest[part]];
        shown.centre.set(number, centre);
        shown.presence.set(number, true);
        shown.ride = ride;
        shown.owner = owner;
        if (ride)
            _riding.push_back(_latest[part]);
    }
}

void Scenery::moveLifts(std::int64_t number, std::span<const CarPose> cars) {
    for (const std::size_t index : _riding) {
        Prop& prop = _props[index];
        const SpotHeight place = prop.ride.value_or(Ride{}).moved(prop.centre.steps().back().value, cars);
        prop.course.add({number, {place.position.x, place.position.y, place.height}});
    }
}

Box Scenery::bounds() const {
    return _bounds.empty() ? Box{{}, {}} : _bounds;
}

std::vector<Prop> Scenery::takeProps() {
    const Polygon everywhere = rectangle(bounds().grown(floorMargin));
    for (std::size_t level = 0; level < _terrains.size(); ++level)
        if (const Storey& storey = _terrains[level].storey(); !_hasHadArea[level])
            show(0, storey.id,
                 propsOfSlab(storey.id != 0 ? storey.name : "Floor", {}, everywhere, _terrains[level],
                             *_building));
    std::map<std::vector<double>, std::size_t> firsts;
    for (std::size_t i = 0; i < _props.size(); ++i)
        _props[i].twin = firsts.try_emplace(lookOf(_props[i]), i).first->second;
    return std::move(_props);
}

} // namespace throng::spatial
