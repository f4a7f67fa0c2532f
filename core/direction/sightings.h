#pragma once

#include "core/recording/camera_operator.h"

#include <unordered_set>

namespace throng {

/// Who comes into a camera's frame, or within so many metres of it, at any time. What hides them does not
/// count, since they may still cast a shadow or show in a mirror.
class Sightings {
public:
    static constexpr double usualMargin = 2;
    static constexpr double widestMargin = 1000;

    Sightings(Camera camera, double margin) : _camera(std::move(camera)), _margin(margin) {}

    /// In the order of time.
    void add(const Frame& frame);

    bool includes(const CastMember& member) const { return _seen.contains(member.original()); }

private:
    Camera _camera;
    double _margin;
    CameraOperator _operator;
    std::unordered_set<std::string>
        _seen; ///< By name, which those in a loop who take each other's place share.
};

} // namespace throng
