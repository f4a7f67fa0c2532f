#pragma once

// Kinds of creature. What one does is data here, so a user can make a new one.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace throng {

enum class Locomotion : std::uint8_t {
    Walks,   ///< By routes and the PD controller.
    Glides,  ///< By thrust against inertia and drag, as flocks and chasers do.
    Bounces, ///< In free flight, with no goals.
};

/// What the canvas and the 3-D exports show.
enum class Likeness : std::uint8_t { Person, Ball, Beast, Bird };

struct Behaviour {
    Locomotion locomotion = Locomotion::Walks;

    std::string chases = {}; ///< A kind, or none. "person" stands for all with a person's likeness.
    std::string flees = {};
    double sight = 20;   ///< How far off they notice those.
    double runSpeed = 4; ///< While they chase or flee.
    double wander = 0;   ///< From 0 to 1: how much they roam when they have nothing to do.

    // Of those who glide.
    double thrust = 6;     ///< m/s².
    double drag = 0.5;     ///< The share of their speed that they lose in a second.
    double flockRange = 3; ///< How far off flockmates count.

    // Priorities. The higher are served first from the thrust, and 0 turns one off.
    double avoidObstacles = 4;
    double avoidNeighbours = 3;
    double cohesion = 0;
    double alignment = 0;
    double reachGoal = 1;

    /// From 0 to 1: how much a walker varies, hesitates and fidgets as real people do. With 0 they are exact.
    double liveliness = 0;

    bool avoidsStairs = false; ///< And escalators, as someone in a wheelchair must.

    bool operator==(const Behaviour&) const = default;
};

/// A kind of creature. Single agents name one as their `kind`, and crowds and sources draw from a mix.
struct Profile {
    std::string name;
    double maxSpeed = 1.34; ///< For a ball in a crowd, its speed at the start.
    double speedSpread = 0; ///< Standard deviation.
    double radius = 0.2;
    double radiusSpread = 0;
    std::optional<double> mass = {}; ///< In proportion to the radius if unset.
    Likeness likeness = Likeness::Person;
    Behaviour behaviour = {};
    std::string character = {}; ///< That plays people of this kind. If empty, the built-in figure.

    bool operator==(const Profile&) const = default;
};

struct ProfileShare {
    std::string profile;
    double weight = 1;

    bool operator==(const ProfileShare&) const = default;
};

/// The kind of an agent that names none, and the first of the built-in profiles.
inline constexpr std::string_view plainKind = "person";

/// What a crowd or a source with no mix is made of.
inline constexpr std::string_view usualMember = "adult";

std::span<const Profile> builtInProfiles();

/// A scene's own profile of that name, else the built-in one, else null.
const Profile* findProfile(std::string_view name, std::span<const Profile> own);

/// The same, with a plain person for a name that is unknown.
const Profile& profileNamed(std::string_view name, std::span<const Profile> own);

} // namespace throng
