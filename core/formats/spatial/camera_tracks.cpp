#include "core/formats/spatial/camera_tracks.h"

#include <algorithm>
#include <numeric>

namespace throng::spatial {
namespace {

std::array<double, 4> turnOf(const Viewpoint& view, UpAxis up) {
    const auto inAxes = [&](const Vec3d& way, double sign) {
        return up == UpAxis::Y ? std::array{sign * way.plan.x, sign * way.z, -sign * way.plan.y}
                               : std::array{sign * way.plan.x, sign * way.plan.y, sign * way.z};
    };
    const ViewAxes axes = axesOf(view);
    const auto x = inAxes(axes.right, 1);
    const auto y = inAxes(axes.up, 1);
    const auto z = inAxes(axes.ahead, -1);
    // Each row is the quaternion times four of its own parts, and the largest is the most exact.
    const std::array<std::array<double, 4>, 4> rows{
        {{1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]},
         {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
         {z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
         {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}}};
    const std::size_t best = std::ranges::max({0, 1, 2, 3}, {}, [&](std::size_t i) { return rows[i][i]; });
    std::array turn = rows[best];
    for (double& part : turn)
        part /= 2 * std::sqrt(rows[best][best]);
    return turn;
}

} // namespace

bool CameraTrack::zooms() const {
    return std::ranges::any_of(keys, [&](const Key& key) { return key.view.lens != keys.front().view.lens; });
}

void trackCameras(std::vector<CameraTrack>& tracks, std::int64_t number, const Frame& frame,
                  const ExportOptions& options, UpAxis up) {
    if (number == 0)
        for (const Actor& actor : (options.document ? options.document : frame.scene)->actors)
            if (const auto* camera = actor.as<Camera>())
                tracks.push_back({actor.name, *camera});
    for (CameraTrack& track : tracks) {
        const Viewpoint view = track.crew.viewpointIn(track.camera, frame);
        std::vector<CameraTrack::Key>& keys = track.keys;
        if (keys.size() > 1 && keys.back().view == view && keys[keys.size() - 2].view == view) {
            keys.back().frame = number;
            continue;
        }
        std::array turn = turnOf(view, up);
        // Or a player would turn the long way round.
        if (!keys.empty() && std::inner_product(turn.begin(), turn.end(), keys.back().turn.begin(), 0.0) < 0)
            std::ranges::transform(turn, turn.begin(), std::negate());
        keys.push_back({number, view, turn});
    }
}

} // namespace throng::spatial
