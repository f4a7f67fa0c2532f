#pragma once

#include "core/formats/export_options.h"
#include "core/recording/camera_operator.h"

namespace throng::spatial {

/// A camera's motion through an export.
struct CameraTrack {
    struct Key {
        std::int64_t frame;
        Viewpoint view;

        /// The quaternion x, y, z, w that turns a camera which looks along -z, with y at its top.
        std::array<double, 4> turn;
    };

    std::string name;
    Camera camera;
    std::vector<Key> keys = {}; ///< One for each frame, but for those within a standstill.
    CameraOperator crew = {};

    bool moves() const { return keys.size() > 2 || keys.front().view != keys.back().view; }
    bool zooms() const;
};

/// Begins the tracks with frame 0, and extends them with each later one.
void trackCameras(std::vector<CameraTrack>& tracks, std::int64_t number, const Frame& frame,
                  const ExportOptions& options, UpAxis up);

} // namespace throng::spatial
