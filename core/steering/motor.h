#pragma once

// What moves a walker at every step, between two decisions: reflexes to the few whom they watch, and the PD
// controller.

#include "core/steering/crowd_view.h"

#include <array>

namespace throng {

/// The few others who could matter to a walker before their next look.
struct alignas(64) Watch {
    static constexpr std::size_t size = 8;

    std::array<BodyIndex, size> bodies{};

    /// The distance between centres in contact. It is negative for one who is to hold back for the walker,
    /// and 0 from where the list ends.
    std::array<float, size> touching{};
};

/// What a walker has decided on, and the state of their controller. Vector loops read it in four rows.
struct alignas(64) Motor {
    /// The `recklessness` of someone who makes straight for their aim, whoever is there.
    static constexpr float heedless = std::numeric_limits<float>::infinity();

    Float2 aim;                         ///< The unit direction of the route.
    Float2 chosenDeviation{Vec2{1, 0}}; ///< The turn from that to the course, which they ease into.

    Float2 leaning; ///< The force of walls and known people, in m/s².
    float pace = 0;
    float recklessness = 0; ///< By how much they go faster than is safe behind the one ahead, in m/s.

    float heed = 0;       ///< Multiplies the forces of those whom they watch.
    float importance = 1; ///< Multiplies the gains.
    float maxSpeed = 0;
    float strength = 0; ///< The most that they accelerate; 0 for a walker's usual limit.

    Float2 deviation{Vec2{1, 0}};
    Float2 positionError; ///< To the reference point, which moves at the wanted velocity.

    /// Whether it leaves someone who stands at rest, whoever is near.
    bool isIdle() const { return pace == 0 && heed == 0; }
};

struct Controller {
    double kp = 0;
    double kv = 0;
    double epsilon = 0;
    double seconds = 0; ///< Of a step.
};

/// All by body.
struct Motors {
    std::span<const Kinematics> kinematics;
    std::span<const Watch> watches;
    std::span<Motor> motors;
    std::span<Vec2> velocities; ///< Those that the walkers mean to take.
};

/// Runs the motors of these walkers for one step.
void runMotors(std::span<const BodyIndex> walkers, const Controller& controller, const Motors& everyone);

} // namespace throng
