#pragma once

// The motion of someone who is pinned.

#include "geometry/vec2.h"

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace throng {

struct PathKey {
    double time = 0;
    Vec2 position;
    std::optional<double> heading = {}; ///< Unset, it follows the motion.

    bool operator==(const PathKey&) const = default;
};

/// Motion that is fixed, by pinning a run's or drawing it: straight and even from key to key.
/// Copies share the keys, of which a pinned path has twenty a second.
class Path {
public:
    Path() = default;

    /// The times must rise.
    explicit Path(std::vector<PathKey> keys);

    bool empty() const { return keys().empty(); }
    std::span<const PathKey> keys() const {
        return _shared ? std::span(_shared->keys) : std::span<const PathKey>();
    }

    /// The key at that time, or one between two. Before the first and after the last it stands there.
    /// The path must not be empty.
    PathKey at(double time) const;

    /// That of the fastest stretch between two keys.
    double topSpeed() const { return _shared ? _shared->topSpeed : 0; }

    bool operator==(const Path& other) const;

private:
    struct Shared {
        std::vector<PathKey> keys;
        double topSpeed = 0;
    };

    std::shared_ptr<const Shared> _shared;
};

} // namespace throng
