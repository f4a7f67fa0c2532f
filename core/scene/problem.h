#pragma once

#include "core/scene/scene.h"

namespace throng {

/// Something that the user should know of, in a scene that still runs.
struct Problem {
    enum class Kind : std::uint8_t {
        UnknownKey,
        BadShape,
        BadStart,
        Unreachable,
        Stuck,
        MissedCue,
        BlockedPin,
        Unserved,
        Backlog,
        BadCharacter,
        BadSet,
        InView,
        BadLoop,
    };

    Kind kind = Kind::BadShape;
    std::string message; ///< Names the actor and the cause.
    ActorId actor = 0;
    std::optional<Vec2> place = {};
    std::optional<Segment> gap = {}; ///< The gap that is too narrow.
    std::optional<double> time = {};
    ActorId level = 0; ///< That of `place`. If 0, that of the actor.

    bool operator==(const Problem&) const = default;
};

/// So many problems of one kind are told at a time, so that they do not flood.
inline constexpr std::size_t mostProblemsTold = 10;

} // namespace throng
