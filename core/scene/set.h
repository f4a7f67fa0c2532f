#pragma once

// The user's own 3-D model of the place.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace throng {

enum class UpAxis : std::uint8_t { Y, Z };

enum class ObjectRole : std::uint8_t {
    Ignored, ///< People walk through it.
    Solid,   ///< Nobody walks on it.
    Floor    ///< People walk on it, however steep or small it is.
};

struct MarkedObject {
    std::string name;
    ObjectRole role = ObjectRole::Ignored;

    bool operator==(const MarkedObject&) const = default;
};

/// A run needs only the levels, links and obstacles that were made from it. It is shown in 3-D, feet land on
/// it, and the rest says how to find its ground again.
struct Set {
    std::string file = {};           ///< Absolute, or from the scene's folder. Empty if the scene has no set.
    std::optional<double> unit = {}; ///< In metres. This and `up` are the file's own if unset.
    std::optional<UpAxis> up = {};
    double step = 0.25; ///< The highest that people take.
    double slope = 35;
    double headroom = 1.8;
    std::vector<MarkedObject> objects = {};
    std::string digest = {}; ///< Of the file that the ground was found in.

    bool operator==(const Set&) const = default;
};

} // namespace throng
