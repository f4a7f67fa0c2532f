#include "core/formats/scene/sections.h"

#include "core/scene/actor_parts.h"
#include "core/scene/visiting.h"

#include <algorithm>
#include <array>

namespace throng {

std::span<const Section> sections() {
    static const auto all = std::to_array<Section>({
        {"levels", "level", "Level", {0, {}, Level{}}},
        {"underlays", "underlay", "Underlay", {0, {}, Underlay{}}},
        {"area", "area", "Area", {0, "Area", Area{}}},
        {"zones", "zone", "Zone", {0, {}, Zone{}}},
        {"obstacles", "obstacle", "Obstacle", {0, {}, Obstacle{}}},
        {"links", "link", "Link", {0, {}, Link{}}},
        {"lifts", "lift", "Lift", {0, {}, Lift{}}},
        {"doors", "door", "Door", {0, {}, Door{}}},
        {"gauges", "gauge", "Gauge", {0, {}, Gauge{}}},
        {"cues", "cue", "Cue", {0, {}, Cue{}}},
        {"goals", "goal", "Goal", {0, {}, Goal{}}},
        {"agents", "agent", "Person", {0, {}, Agent{}}},
        {"crowds", "crowd", "Crowd", {0, {}, Crowd{}}},
        {"sources", "source", "Source", {0, {}, Source{}}},
        {"cameras", "camera", "Camera", {0, {}, Camera{}}},
    });
    static_assert(std::size(all) == std::variant_size_v<decltype(Actor::body)>, "Each kind needs a section.");
    return all;
}

std::size_t Section::number() const {
    return this - sections().data();
}

const Section& sectionOf(const Actor& actor) {
    return *std::ranges::find_if(sections(), [&](const Section& section) { return section.holds(actor); });
}

bool needsUniqueName(const Actor& actor) {
    return byKind(
        actor, [](const OneOf<Obstacle, Underlay, Area, Level, Link, Lift, Zone> auto&) { return false; },
        [](const OneOf<Agent, Goal, Crowd, Source, Door, Cue, Gauge, Camera> auto&) { return true; });
}

bool isWithinLevel(const Actor& actor) {
    return actor.as<Area>() && actor.level != 0;
}

Profile usualProfileNamed(const std::string& name) {
    const Profile* builtIn = findProfile(name, {});
    return builtIn ? *builtIn : Profile{name};
}

std::string nameStemOf(const Actor& actor) {
    return actor.as<Obstacle>() && !polygonOf(actor) ? "Wall" : sectionOf(actor).stem;
}

std::vector<Topic> Topic::itemsOf(std::string_view key) const {
    std::vector<Topic> items;
    const auto addItems = [&](std::size_t count, std::string_view itemKey) {
        while (items.size() < count)
            items.push_back({.label = std::to_string(items.size()), .mainKey = itemKey});
    };
    if (actor && key == "goals" && stackOf(*actor))
        addItems(stackOf(*actor)->size(), "goal");
    if (actor && key == "places" && actor->as<Goal>())
        addItems(actor->as<Goal>()->places.size(), "position");
    if (const auto section = std::ranges::find(sections(), key, &Section::key);
        scene && section != sections().end())
        for (const Actor& each : scene->actors)
            if (section->holds(each) && !isWithinLevel(each))
                items.push_back({.label = std::to_string(each.id), .actor = &each});
    return items;
}

} // namespace throng
