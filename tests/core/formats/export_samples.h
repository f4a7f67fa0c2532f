#pragma once

// Motion to export.

#include "core/formats/export.h"
#include "core/formats/scene_file.h"
#include "geometry/portable_math.h"

#include <QTest>

namespace throng::samples {

inline constexpr double fps = 24;

inline Frame frameOf(const std::vector<std::string>& names, std::vector<Pose> poses) {
    Cast cast;
    for (const std::string& name : names)
        cast.add({cast.size() + 100, name, {}, 0.2});
    return {0, std::make_shared<const Cast>(std::move(cast)), std::move(poses)};
}

/// One walks in circles, one comes late and leaves early, and one never comes.
inline std::vector<Frame> motionAround(Vec2 centre) {
    std::vector<Frame> frames;
    for (int number = 0; number < 1000; ++number) {
        const double angle = number / fps * 0.4 + 0.3 * directionAt(number / fps).y;
        std::vector<Pose> poses{{.position = centre + directionAt(angle) * 3,
                                 .velocity = {},
                                 .acceleration = {},
                                 .heading = toDegrees(wrapped(angle + pi / 2))}};
        if (number >= 100 && number < 300)
            poses.push_back({1, Activity::Walking, centre + Vec2{number / fps, 0}, {}, {}, 0});
        frames.push_back(frameOf({"Zoë", "2nd, \"extra\"", "Never"}, poses));
    }
    return frames;
}

inline void setScene(Frame& frame, std::vector<Actor> actors, const Settings& settings = {}) {
    frame.scene = std::make_shared<const Scene>(Scene{settings, {}, std::move(actors)});
}

/// Returns the warnings.
inline std::vector<std::string> exportTo(const std::string& path, const std::vector<Frame>& frames,
                                         const ExportOptions& options = {fps}) {
    Export file(path, options);
    for (const Frame& frame : frames)
        file.add(frame);
    file.commit();
    return file.warnings();
}

/// The levels 1, 2 and 3 at 0, 3.4 and 6.8 m, with a link of each shape and a lift.
inline std::shared_ptr<const Scene> house() {
    return std::make_shared<Scene>(
        loadScene(QFINDTESTDATA("core/formats/scenes/version-1-levels.throng").toStdString()).scene);
}

inline Pose poseAt(std::uint32_t member, Vec2 position, double z, ActorId level) {
    return {
        .member = member, .position = position, .velocity = {}, .acceleration = {}, .z = z, .level = level};
}

/// In four frames Ada climbs the stair of `house`, over Bo's head. The lift goes up with her, and opens.
inline std::vector<Frame> climb() {
    const auto scene = house();
    std::vector<Frame> frames;
    for (const auto& [x, z] : {std::pair{-3.0, 0.0}, {1.45, 0.85}, {4.35, 2.55}, {8.0, 3.4}}) {
        frames.push_back(
            frameOf({"Ada", "Bo"}, {poseAt(0, {x, 0}, z, z < 1.7 ? 1 : 2), poseAt(1, {8, 0}, 0, 1)}));
        frames.back().scene = scene;
        frames.back().cars = {{13, z, z > 3 ? 1.0 : 0.0}};
    }
    return frames;
}

/// A room with a crate at (2, 2) in one layout, and a door across x = 5 that is shut in the second of three
/// frames. The third has the other layout.
inline std::vector<Frame> changingRoom() {
    const std::vector<Actor> actors{{1, "Room", Area{rectangle({{0, 0}, {10, 4}})}},
                                    {2, "Crate", Obstacle{rectangle(boxAround({2, 2}, 1)), 1, "full"}},
                                    {3, "Gate", Door{{{5, 1}, {5, 3}}, 0.5}}};
    std::vector<Frame> frames(3, frameOf({"Ada"}, {{0, Activity::Standing, {8, 2}, {}, {}}}));
    setScene(frames[0], actors, {.layout = "full"});
    frames[1].scene = frames[0].scene;
    frames[1].shutDoors = {3};
    setScene(frames[2], actors, {.layout = "empty"});
    return frames;
}

} // namespace throng::samples
