#pragma once

// The motion of someone who is pinned.

#include "core/scene/activity.h"
#include "core/scene/intent.h"
#include "geometry/vec2.h"

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace throng {

struct PathKey {
    double time = 0;
    Vec2 position;
    std::optional<double> heading = {}; ///< Unset, it follows the motion, as does the next.
    std::optional<Vec2> velocity = {};
    std::optional<double> z =
        {}; ///< Picks the level, and is the height in a lift. Unset, they follow the ground.

    bool operator==(const PathKey&) const = default;
};

/// What someone was doing in the take that they were pinned in, from one time until their next state.
struct PathState {
    double time = 0;
    std::optional<Activity> activity = {}; ///< Unset, they walk, stand and arrive as the path does.
    ActorId goal = 0;
    int injuries = 0;
    bool arrived = false;
    double carried = 0; ///< Metres of the path so far that they did not walk, as when an edit moved them.

    bool operator==(const PathState&) const = default;
};

/// Whom someone heeds, from one time until their next glance.
struct Glance {
    double time = 0;
    std::optional<float> gaze = {}; ///< The direction of someone whom they look at, like a heading.
    bool hasCompany = false;
    bool speaks = false;

    bool operator==(const Glance&) const = default;
};

struct Repeat;

/// Motion that is fixed, by pinning a run's or drawing it: straight and even from key to key.
/// Copies share the keys, of which a pinned path has twenty a second.
class Path {
public:
    Path() = default;

    /// The times of each must rise.
    explicit Path(std::vector<PathKey> keys, std::vector<PathState> states = {},
                  std::vector<Glance> glances = {}, std::shared_ptr<const Repeat> repeat = {});

    /// The same states and glances along other keys.
    Path withKeys(std::vector<PathKey> keys) const;

    bool empty() const { return keys().empty(); }
    std::span<const PathKey> keys() const {
        return _shared ? std::span(_shared->keys) : std::span<const PathKey>();
    }
    std::span<const PathState> states() const {
        return _shared ? std::span(_shared->states) : std::span<const PathState>();
    }

    std::span<const Glance> glances() const {
        return _shared ? std::span(_shared->glances) : std::span<const Glance>();
    }

    /// Null but in a loop.
    const Repeat* repeat() const { return _shared ? _shared->repeat.get() : nullptr; }

    /// The path must not be empty.
    double start() const { return keys().front().time; }
    double end() const { return keys().back().time; }

    /// The key at that time, or one between two. Before the first and after the last it stands there.
    /// The path must not be empty.
    PathKey at(double time) const;

    /// The last one up to that time, or a blank one.
    PathState stateAt(double time) const;
    Glance glanceAt(double time) const;

    /// In metres, from the first key to that time. The path must not be empty.
    double lengthAt(double time) const;

    /// Whether a key with a velocity lies strictly between two times, as one at a bounce does.
    bool bendsBetween(double from, double to) const;

    /// That of the fastest stretch between two keys.
    double topSpeed() const { return _shared ? _shared->topSpeed : 0; }

    bool operator==(const Path& other) const;

private:
    struct Shared {
        std::vector<PathKey> keys;
        std::vector<PathState> states;
        std::vector<Glance> glances;
        std::shared_ptr<const Repeat> repeat;
        std::vector<double> lengths = {}; ///< Up to each key.
        double topSpeed = 0;
    };

    std::shared_ptr<const Shared> _shared;
};

/// What makes the people of a loop who take each other's place look and move alike. It is never saved.
struct Repeat {
    std::string of;    ///< The name that they all take their looks from.
    Path original;     ///< The path that they all take their poses from.
    double delay = 0;  ///< Of this one's path after that.
    double period = 0; ///< For someone who stays, and so takes their own place after so many seconds.
};

} // namespace throng
