#pragma once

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
    std::span<const PathKey> keys() const { return _keys ? std::span(*_keys) : std::span<const PathKey>(); }

    /// The key at that time, or one between two. Before the first and after the last it stands there.
    PathKey at(double time) const;

    double topSpeed() const;

    bool operator==(const Path& other) const;

private:
    std::shared_ptr<const std::vector<PathKey>> _keys;
};

} // namespace throng
