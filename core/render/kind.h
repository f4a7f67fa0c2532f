#pragma once

#include "core/scene/scene.h"
#include "core/scene/visiting.h"

namespace throng {

/// The kinds of actor as the user knows them, from the lowest in a picture to the highest.
enum class Kind : std::uint8_t {
    Level,
    Underlay,
    Area,
    Zone,
    Link,
    Lift,
    Crowd,
    Source,
    Goal,
    Obstacle,
    Wall,
    Door,
    Gauge,
    Person,
    Camera,
    Cue
};

/// A wall is an `Obstacle` too.
inline constexpr std::size_t kindCount = std::variant_size_v<decltype(Actor::body)> + 1;

inline Kind kindOf(const Actor& actor) {
    return byKind(
        actor, [](const Underlay&) { return Kind::Underlay; }, [](const Area&) { return Kind::Area; },
        [](const Crowd&) { return Kind::Crowd; }, [](const Source&) { return Kind::Source; },
        [](const Goal&) { return Kind::Goal; },
        [](const Obstacle& solid) {
            return std::holds_alternative<Wall>(solid.shape) ? Kind::Wall : Kind::Obstacle;
        },
        [](const Door&) { return Kind::Door; }, [](const Gauge&) { return Kind::Gauge; },
        [](const Agent&) { return Kind::Person; }, [](const Cue&) { return Kind::Cue; },
        [](const Level&) { return Kind::Level; }, [](const Link&) { return Kind::Link; },
        [](const Lift&) { return Kind::Lift; }, [](const Camera&) { return Kind::Camera; },
        [](const Zone&) { return Kind::Zone; });
}

} // namespace throng
