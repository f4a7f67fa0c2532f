#pragma once

// The document as plain values. Units are metres, seconds and degrees.

#include "geometry/polygon.h"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace throng {

/// Names an actor for life: references, edits and random streams use it, and it is saved.
/// 0 is nobody. Saved actors stay below 2^32; the members of a crowd lie above.
using ActorId = std::uint64_t;

/// 0xRRGGBB.
using Colour = std::uint32_t;

enum class Navigation : std::uint8_t { Planned, Reactive };
enum class EdgeChoice : std::uint8_t { Distance, Angle };
enum class Side : std::uint8_t { Right, Left };

/// One entry of a goal stack.
struct StackEntry {
    /// A goal or a person. With several, whichever is expected to be reached soonest.
    std::vector<ActorId> anyOf;
    double wait = 0;
    std::optional<double> face = {}; ///< The heading while there.

    bool operator==(const StackEntry&) const = default;
};

struct Acquaintance {
    ActorId person = 0;
    double attraction = 1; ///< 1 is a friend, -1 a foe.

    bool operator==(const Acquaintance&) const = default;
};

/// What someone wants and how they find their way. A crowd gives the same to all its members.
struct Intent {
    std::vector<StackEntry> goals = {}; ///< Top first.
    Navigation navigation = Navigation::Planned;
    EdgeChoice edgeChoice = EdgeChoice::Distance;
    double startTime = 0;

    bool operator==(const Intent&) const = default;
};

/// A person, as they are at the start.
struct Agent {
    Vec2 position;
    Vec2 velocity = {};
    double radius = 0.2;
    double maxSpeed = 1.34;
    std::optional<double> mass = {}; ///< In proportion to the radius if unset.
    double friendliness = 1;
    Intent intent = {};
    std::vector<Acquaintance> knows = {};

    bool operator==(const Agent&) const = default;
};

struct Circle {
    Vec2 centre;
    double radius = 0.5;

    bool operator==(const Circle&) const = default;
};

struct Goal {
    std::variant<Circle, Polygon> shape;
    bool exit = false;
    double importance = 1;

    bool operator==(const Goal&) const = default;
};

/// A polyline with flat ends and mitred bends.
struct Wall {
    std::vector<Vec2> line;
    double thickness = 0.2;

    bool operator==(const Wall&) const = default;
};

struct Obstacle {
    std::variant<Polygon, Wall> shape;
    double height = 2.5; ///< In 3-D exports only.

    bool operator==(const Obstacle&) const = default;
};

/// Where agents may be. A scene has at most one; with none it is the whole plane.
struct Area {
    Polygon shape;

    bool operator==(const Area&) const = default;
};

/// A kind of person, from which the members of a crowd are drawn.
struct Profile {
    std::string name;
    double maxSpeed = 1.34;
    double speedSpread = 0; ///< Standard deviation.
    double radius = 0.2;
    double radiusSpread = 0;

    bool operator==(const Profile&) const = default;
};

struct ProfileShare {
    std::string profile;
    double weight = 1;

    bool operator==(const ProfileShare&) const = default;
};

/// Many people in a region, drawn from a mix of profiles.
struct Crowd {
    Polygon region;
    int count = 20;
    std::vector<ProfileShare> mix = {}; ///< Adults if empty.
    std::uint32_t seed = 1;
    Intent intent = {};

    bool operator==(const Crowd&) const = default;
};

/// A picture to trace over. It takes no part in a run.
struct Underlay {
    std::string file;
    Vec2 position = {}; ///< Of the lower left corner.
    double width = 10;
    double opacity = 0.5;

    bool operator==(const Underlay&) const = default;
};

struct Actor {
    ActorId id = 0;
    std::string name;
    std::variant<Agent, Goal, Obstacle, Area, Crowd, Underlay> body;
    std::optional<Colour> colour = {};
    bool hidden = false; ///< In the editor only, as is `locked`.
    bool locked = false;

    bool operator==(const Actor&) const = default;

    /// The body if it is of this kind, else null.
    template <class Kind>
    const Kind* as() const {
        return std::get_if<Kind>(&body);
    }

    template <class Kind>
    Kind* as() {
        return std::get_if<Kind>(&body);
    }
};

struct Settings {
    std::uint32_t seed = 1;
    double kp = 4;
    double kv = 4;
    double epsilon = 0.02;
    double repulsion = 1;
    Side keepTo = Side::Right;
    std::optional<double> duration = {};

    bool operator==(const Settings&) const = default;
};

struct Scene {
    Settings settings;
    std::vector<Profile> profiles; ///< The user's own, beside the built-in ones.
    std::vector<Actor> actors;

    bool operator==(const Scene&) const = default;
};

} // namespace throng
