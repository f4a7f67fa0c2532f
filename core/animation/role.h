#pragma once

// Who someone is to the eye: their figure, size, colours and way of moving.

#include "core/animation/humanoid.h"
#include "core/state/cast.h"

#include <functional>

namespace throng::animation {

enum class Age : std::uint8_t { Adult, Child, Old };
enum class Detail : std::uint8_t { Near, Far };

/// How someone holds themselves for their path and for whom they look at, without the swing of their steps.
struct Carriage {
    Quat hips = {};
    Quat chest = {};
    Quat head = {};
    float hang = 0; ///< Radians by which the arms come forward, to hang from a bowed chest.
};

/// What someone is doing at one moment, for choosing and timing clips. All of it changes smoothly.
struct Beat {
    double time = 0;
    double strides = 0; ///< Counts up while they step. It is whole when the left foot is furthest ahead.
    Carriage carriage = {};

    // From 0 to 1.
    float moving = 0;
    float striding = 0; ///< Going forward with full steps.
    float running = 0;
    float seated = 0;
    float talking = 0;
    float queueing = 0;
};

/// Changes a pose before its legs are solved to the footsteps, as clips do. Whatever it does to the legs is
/// lost, and the pelvis is lowered if they would not reach. It may depend on nothing but its arguments.
using Styling = std::function<void(const Beat& beat, HumanPose& pose)>;

struct Role {
    std::shared_ptr<const Figure> figure =
        {};           ///< Exports write it once for all who share it. Null for a ball.
    double scale = 1; ///< Of the figure.

    /// Each multiplies the colour of the material with its number. There may be fewer than materials.
    std::vector<Colour> tints = {};

    std::uint64_t seed = 0; ///< Of their manner.
    Age age = Age::Adult;
    Styling styling = {};
    std::optional<Repeat> repeat = {}; ///< In a loop.
};

/// It follows from the member's name, kind and radius, so pinning and other people leave it as it is.
Role builtInRole(const CastMember& member, Colour clothes, Detail detail = Detail::Near);

/// The same person, as tall as before and with no tints, played by another figure.
Role playedBy(Role role, std::shared_ptr<const Figure> figure);

} // namespace throng::animation
