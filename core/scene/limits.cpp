#include "core/scene/limits.h"

#include "core/scene/actor_parts.h"
#include "core/scene/visiting.h"

namespace throng {
namespace {

constexpr std::size_t mostAgents = 2'000'000;
constexpr std::size_t mostLevels = 500;
constexpr std::size_t mostLinks = 5'000;
constexpr std::size_t mostCorners = 2'000'000;
constexpr std::size_t mostReferences = 10'000'000;

std::size_t cornersOf(const Actor& actor) {
    std::size_t corners = 0;
    const auto addAll = [&](const auto& lines) {
        for (const auto& line : lines)
            corners += line.size();
    };
    if (const Polygon* polygon = polygonOf(actor)) {
        corners += polygon->outline.size();
        addAll(polygon->holes);
    }
    byKind(
        actor,
        [&](const Obstacle& obstacle) {
            if (const auto* wall = std::get_if<Wall>(&obstacle.shape))
                corners += wall->line.size();
        },
        [&](const Goal& goal) { corners += goal.queue.size() + goal.places.size(); },
        [&](const Underlay& underlay) { addAll(underlay.lines); },
        [&](const Area& area) { corners += area.heights.size(); },
        [&](const Link& link) { corners += link.landings.size(); },
        [&](const Zone& zone) { corners += zone.way.size(); },
        [](const OneOf<Agent, Crowd, Source, Door, Cue, Gauge, Level, Lift, Camera> auto&) {});
    return corners;
}

} // namespace

std::string beyondLimit(std::size_t limit, std::string_view things) {
    std::string number = std::to_string(limit);
    for (std::size_t end = number.size(); end > 3; end -= 3)
        number.insert(end - 3, 1, ',');
    return "the scene has too many " + std::string(things) + ": the limit is " + number;
}

std::optional<std::string> SceneTally::add(const Actor& actor) {
    const auto* crowd = actor.as<Crowd>();
    const std::size_t copies = crowd ? std::max(crowd->count, 1) : 1;
    _agents += crowd ? crowd->count : actor.as<Agent>() ? 1 : 0;
    _corners += cornersOf(actor);
    forEachReference(actor, [&](ActorId /*id*/) { _references += copies; });

    if (_agents > mostAgents)
        return beyondLimit(mostAgents, "agents, those of crowds included");
    if (++_actors > mostActors)
        return beyondLimit(mostActors, "actors");
    if (actor.as<Level>() && ++_levels > mostLevels)
        return beyondLimit(mostLevels, "levels");
    if ((actor.as<Link>() || actor.as<Lift>()) && ++_links > mostLinks)
        return beyondLimit(mostLinks, "links and lifts");
    if (_corners > mostCorners)
        return beyondLimit(mostCorners, "corners");
    if (_references > mostReferences)
        return beyondLimit(mostReferences, "goals and acquaintances, counted for each agent");
    return {};
}

std::optional<std::string> excessIn(const Scene& scene) {
    if (scene.characters.size() > mostCharacters)
        return beyondLimit(mostCharacters, "characters");
    if (scene.profiles.size() > mostProfiles)
        return beyondLimit(mostProfiles, "profiles");
    SceneTally tally;
    for (const Actor& actor : scene.actors)
        if (auto excess = tally.add(actor))
            return excess;
    return {};
}

} // namespace throng
