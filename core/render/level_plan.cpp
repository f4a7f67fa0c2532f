#include "core/render/level_plan.h"

#include "core/render/links.h"
#include "core/render/plan.h"
#include "core/scene/actor_parts.h"
#include "geometry/boolean.h"

namespace throng {
namespace {

constexpr double farHalfOpacity = 0.4;
constexpr double belowOpacity = 0.16;
constexpr double floorOpacity = 0.7; ///< Over a link.
constexpr double leastFloor = 0.05;  ///< In square metres. Less is a sliver from rounding.

/// A car that is no further than this from a stop is drawn there.
constexpr double carInSight = 1;

std::vector<Polygon> partsOn(const Storey& storey, std::span<const Polygon> pieces) {
    if (pieces.empty())
        return {};
    return storey.area ? clipped(pieces, *storey.area) : merged(pieces);
}

} // namespace

LevelPlan::LevelPlan(std::shared_ptr<const Scene> scene, ActorId level,
                     std::shared_ptr<const Building> building)
    : _scene(std::move(scene)),
      _building(building ? std::move(building) : std::make_shared<Building>(*_scene)),
      _patch(_building->patchOf(level)), _wells(partsOn(storey(), storey().wells)),
      _solids(partsOn(storey(), storey().solids)) {
    const auto area = std::ranges::find_if(
        _scene->actors, [&](const Actor& actor) { return actor.as<Area>() && shows(actor); });
    if (area != _scene->actors.end())
        _terraces = terracesOf(*area->as<Area>());
    for (const Linkway& link : _building->links()) {
        if (std::ranges::count(link.levels, _patch) != 1)
            continue;
        const Polygon outline = link.shape.outline(0, link.shape.length());
        const auto [low, high] = std::minmax({link.shape.rungs().front().z(), link.shape.rungs().back().z()});
        const bool leadsDown = link.levels[link.shape.rise() > 0 ? 1 : 0] == _patch;
        _ways.push_back({link.id, outline, boundsOf(outline.outline), low, high,
                         _building->storeys()[link.levels[link.levels[0] == _patch ? 1 : 0]].id,
                         leadsDown ? subtracted(partsOn(storey(), subtracted({&outline, 1}, storey().wells)),
                                                storey().solids)
                                   : std::vector<Polygon>()});
    }
}

std::optional<ActorId> LevelPlan::levelBelow() const {
    const Storey* below = nullptr;
    for (const Storey& other : _building->storeys())
        if (other.elevation < storey().elevation && (below == nullptr || other.elevation > below->elevation))
            below = &other;
    return below != nullptr ? std::optional(below->id) : std::nullopt;
}

bool LevelPlan::shows(const Actor& actor) const {
    return isOn(actor, storey().id, _building->storeys().front().id);
}

double LevelPlan::heightOf(const Actor& actor) const {
    const auto heightAt = [&](const LinkEnd& end) {
        return _building->heightAt(_building->patchOf(end.level), middleOf(end.edge));
    };
    const auto* link = actor.as<Link>();
    return link != nullptr ? (heightAt(link->from) + heightAt(link->to)) / 2 : 0;
}

double LevelPlan::opacityOf(const Pose& pose) const {
    if (_building->storeys().size() == 1 || _building->patchOf(pose.level) == _patch)
        return 1;
    const auto isOnIt = [&](const Way& way) {
        return way.otherLevel == pose.level && pose.z > way.low + 1e-3 && pose.z < way.high - 1e-3 &&
               way.bounds.contains(pose.position) && contains(way.outline, pose.position);
    };
    return std::ranges::any_of(_ways, isOnIt) ? farHalfOpacity : 0;
}

void LevelPlan::drawGround(QPainter& painter, const Framing& framing, const Colours& look) const {
    throng::drawGround(painter, framing, storey().area ? &*storey().area : nullptr, look);
    const auto drawAll = [&](std::span<const Polygon> shapes, const QPen& pen, const QBrush& brush) {
        painter.setPen(pen);
        painter.setBrush(brush);
        for (const Polygon& shape : shapes)
            drawShape(painter, framing, shape);
    };
    // The higher, the darker.
    for (std::size_t i = 0; i < _terraces.size(); ++i)
        drawAll(_terraces[i].ground, QPen(faded(look.wall, 0.2), 0.7),
                faded(look.wall, 0.1 * static_cast<double>(i) / static_cast<double>(_terraces.size())));
    drawAll(_solids, Qt::NoPen, faded(look.obstacle, 0.45));
    drawAll(_wells, QPen(look.wall, 1), look.outside);
}

void LevelPlan::drawBelow(QPainter& painter, const Framing& framing, const Colours& look,
                          bool evenHidden) const {
    const std::optional<ActorId> below = levelBelow();
    if (!below)
        return;
    const double opacity = painter.opacity();
    painter.setOpacity(opacity * belowOpacity);
    for (const Actor& actor : _scene->actors)
        if ((actor.as<Area>() || actor.as<Obstacle>() || actor.as<Link>() || actor.as<Lift>()) &&
            (evenHidden || !actor.hidden) && !shows(actor) &&
            isOn(actor, *below, _building->storeys().front().id) && isInLayout(actor, _scene->settings))
            draw(painter, framing, actor, look);
    painter.setOpacity(opacity);
}

void LevelPlan::draw(QPainter& painter, const Framing& framing, const Actor& actor, const Colours& look,
                     std::span<const ActorId> shutDoors) const {
    const auto isFaulty = [&] {
        return std::ranges::count(_building->faults(), actor.id, &Problem::actor) > 0;
    };
    if (const auto* link = actor.as<Link>()) {
        const LinkShape shape = shapeOf(*link);
        const bool leadsUp = _building->patchOf((shape.rise() > 0 ? link->from : link->to).level) == _patch &&
                             _building->patchOf(link->from.level) != _building->patchOf(link->to.level);
        drawLink(painter, framing, shape, link->kind, leadsUp,
                 !shape.fault().empty() || isFaulty() ? look.trouble : look.of(actor), look.paper);
        painter.setPen(Qt::NoPen);
        painter.setBrush(faded(look.paper, floorOpacity));
        if (const auto way = std::ranges::find(_ways, actor.id, &Way::link); way != _ways.end())
            for (const Polygon& floor : way->floorAbove)
                if (areaOf(floor) > leastFloor)
                    drawShape(painter, framing, floor);
    } else if (const auto* lift = actor.as<Lift>()) {
        drawShaft(painter, framing, *lift, isFaulty() ? look.trouble : look.of(actor), look);
    } else {
        drawActor(painter, framing, actor, look, shutDoors);
    }
}

void LevelPlan::drawCars(QPainter& painter, const Framing& framing, std::span<const CarPose> cars,
                         const Colours& look) const {
    for (const Shaft& shaft : _building->shafts()) {
        const auto car = std::ranges::find(cars, shaft.id, &CarPose::lift);
        if (const int stop = shaft.stopAt(_patch);
            car != cars.end() && stop >= 0 && std::abs(shaft.stops[stop].z - car->z) < carInSight)
            drawCar(painter, framing, shaft, car->opening, look);
    }
}

LinkShape LevelPlan::shapeOf(const Link& link) const {
    return {link,
            [&](ActorId level, Vec2 point) { return _building->heightAt(_building->patchOf(level), point); }};
}

} // namespace throng
