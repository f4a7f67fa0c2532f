#include "ui/document/level_edits.h"

#include "core/levels/building.h"
#include "ui/document/actor_edits.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/links.h"
#include "ui/document/text.h"

namespace throng::ui {
namespace {

constexpr double usualStorey = 3;

double signOf(Toward way) {
    return way == Toward::Up ? 1 : -1;
}

/// The levels beyond the one in hand, the nearest first.
std::vector<ActorId> levelsBeyond(const Document& document, Toward way) {
    std::vector<ActorId> levels = document.levels();
    if (way == Toward::Down)
        std::ranges::reverse(levels);
    if (!levels.empty())
        levels.erase(levels.begin(), std::ranges::find(levels, document.level()) + 1);
    return levels;
}

ActorId outermostLevel(const Document& document, Toward way) {
    const std::vector<ActorId>& levels = document.levels();
    return levels.empty() ? 0 : way == Toward::Up ? levels.back() : levels.front();
}

/// Of its ground, which may slope.
double outermostHeight(const Document& document, ActorId level, Toward way) {
    double most = 0;
    if (const Actor* area = areaOn(document, level))
        for (const SpotHeight& spot : area->as<Area>()->heights)
            most = std::max(most, spot.height * signOf(way));
    return elevationOf(document, level) + most * signOf(way);
}

/// A bare level at this distance beyond all others. `from` is the level in hand.
Storeys levelBeyondAll(const Document& document, Toward way, double gap) {
    Storeys storeys{{}, document.level(), document.freshId()};
    if (document.levels().empty()) {
        storeys.additions.push_back(groundLevel(document));
        storeys.from = storeys.to++;
    }
    const QString name = way == Toward::Up ? Text::tr("Level 1") : Text::tr("Basement 1");
    Actor level{storeys.to, Namer(document.scene()).take(name.toStdString()), Level{}};
    const double elevation =
        outermostHeight(document, outermostLevel(document, way), way) + gap * signOf(way);
    const Property<Actor>& property = *propertyOf(level, "elevation");
    property.set(level, std::clamp(std::round(elevation * 1e6) / 1e6, property.least, property.most));
    storeys.additions.push_back(std::move(level));
    return storeys;
}

} // namespace

double elevationOf(const Document& document, ActorId level) {
    const Actor* actor = document.find(document.levelMeant(level));
    return actor && actor->as<Level>() ? actor->as<Level>()->elevation : 0;
}

QString levelName(const Document& document, ActorId level) {
    return document.levels().empty() ? Text::tr("Ground") : document.nameOf(document.levelMeant(level));
}

const Actor* areaOn(const Document& document, ActorId level) {
    for (const Actor& actor : document.scene().actors)
        if (actor.as<Area>() && document.levelMeant(actor.level) == document.levelMeant(level))
            return &actor;
    return nullptr;
}

ActorId nextShownLevel(const Document& document, Toward way) {
    for (const ActorId level : levelsBeyond(document, way))
        if (!document.find(level)->hidden)
            return level;
    return 0;
}

void turnToLevel(Document& document, ActorId level) {
    if (level == 0 || level == document.level())
        return;
    std::vector<ActorId> staying = narrowedSelection(document);
    std::erase_if(staying, [&](ActorId id) {
        const Actor* actor = document.find(id); // a member is none
        return actor && !stackOf(*actor) && !isOn(*actor, level, document.levelMeant(0));
    });
    document.select(staying);
    document.setLevel(level);
}

Storeys newStorey(const Document& document, Toward way) {
    Storeys storeys = levelBeyondAll(document, way, usualStorey);
    if (const Actor* area = areaOn(document, outermostLevel(document, way)))
        storeys.additions.push_back({.id = storeys.to + 1,
                                     .name = Namer(document.scene()).take(area->name),
                                     .body = Area{area->as<Area>()->shape},
                                     .level = storeys.to});
    return storeys;
}

Storeys storeyToward(const Document& document, Toward way, Vec2 point) {
    std::vector<ActorId> levels = levelsBeyond(document, way);
    std::erase_if(levels, [&](ActorId level) {
        return elevationOf(document, level) == elevationOf(document, document.level());
    });
    if (levels.empty())
        return newStorey(document, way);
    const Building& building = document.building();
    const auto reaching = std::ranges::find_if(levels, [&](ActorId level) {
        const Storey& storey = building.storeys()[building.patchOf(level)];
        return storey.covers(point) || distance(nearestPointOnBorder(*storey.area, point), point) < 0.5;
    });
    return {{}, document.level(), reaching != levels.end() ? *reaching : levels.front()};
}

Actor groundLevel(const Document& document) {
    return {document.freshId(), Namer(document.scene()).take(Text::tr("Ground").toStdString()), Level{}};
}

Storeys levelCopied(const Document& document) {
    const ActorId source = document.level();
    const double elevation = elevationOf(document, source);
    const std::vector<ActorId> lower = levelsBeyond(document, Toward::Down);
    const double gap = lower.empty() ? 0 : elevation - elevationOf(document, lower.front());
    Storeys storeys = levelBeyondAll(document, Toward::Up, gap >= headroom ? gap : usualStorey);
    const double rise = storeys.additions.back().as<Level>()->elevation - elevation;

    const auto isSource = [&](ActorId level) { return document.levelMeant(level) == source; };
    const auto comesAlong = [&](ActorId level) {
        return isSource(level) || (gap >= headroom && document.levelMeant(level) == lower.front());
    };
    std::vector<Actor> originals;
    for (const Actor& actor : document.scene().actors) {
        const auto* link = actor.as<Link>();
        if (document.isInHand(actor) &&
            (isOnOneLevel(actor) || (link && comesAlong(link->from.level) && comesAlong(link->to.level))))
            originals.push_back(actor);
        if (const auto* lift = actor.as<Lift>(); lift && std::ranges::any_of(lift->levels, isSource))
            storeys.additions.emplace_back(actor).as<Lift>()->levels.push_back(storeys.to);
    }
    for (Edit::Put& put : copiesOf(document, originals, std::identity(), storeys.to + 1).put) {
        if (auto* link = put.actor.as<Link>())
            for (LinkEnd* end : {&link->from, &link->to})
                end->level = isSource(end->level) ? storeys.to : outermostLevel(document, Toward::Up);
        else
            putOnLevel(put.actor, storeys.to, rise);
        storeys.additions.push_back(std::move(put.actor));
    }
    // The stair to a gallery has nothing to stand on one storey higher.
    std::vector<Actor> ground = storeys.additions;
    std::erase_if(ground, [](const Actor& actor) { return !actor.as<Level>() && !actor.as<Area>(); });
    std::erase_if(storeys.additions, [&](const Actor& actor) {
        return actor.as<Link>() && !verdictOn(document, actor, ground).fault.isEmpty();
    });
    return storeys;
}

Edit levelMoved(const Document& document, Toward way) {
    const std::vector<ActorId> beyond = levelsBeyond(document, way);
    if (beyond.empty())
        return {};
    std::vector actors{*document.find(document.level()), *document.find(beyond.front())};
    if (actors[0].body == actors[1].body)
        return {};
    std::swap(actors[0].body, actors[1].body);
    for (const Actor& actor : document.scene().actors) {
        const ActorId level = document.levelMeant(actor.level);
        if (!pathOf(actor) || (level != actors[0].id && level != actors[1].id))
            continue;
        const double elevation = actors[level == actors[0].id ? 0 : 1].as<Level>()->elevation;
        putOnLevel(actors.emplace_back(actor), actor.level, elevation - elevationOf(document, level));
    }
    return putting(std::move(actors));
}

Edit levelRemoved(const Document& document) {
    std::vector going{document.level()};
    for (const Actor& actor : document.scene().actors)
        if (const auto* lift = actor.as<Lift>();
            lift && document.isInHand(actor) &&
            (lift->levels.empty() ? document.levels() : lift->levels).size() <= 2)
            going.push_back(actor.id);
    return removalOf(document.scene(), going);
}

void putOnLevel(Actor& actor, ActorId level, double rise) {
    actor.level = level;
    if (!pathOf(actor) || rise == 0)
        return;
    Path& path = actor.as<Agent>()->path;
    std::vector<PathKey> keys(path.keys().begin(), path.keys().end());
    for (PathKey& key : keys)
        if (key.z)
            key.z = std::round((*key.z + rise) * 1e6) / 1e6;
    path = path.withKeys(std::move(keys));
}

} // namespace throng::ui
