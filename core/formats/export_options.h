#pragma once

// The choices that an export takes, and the ground that they may refer to.

#include "core/state/cast.h"

#include <array>
#include <filesystem>
#include <functional>

namespace throng {

struct ExportUnit {
    std::string_view symbol;
    double metres;
};

/// Formats allow the first so many of these.
inline constexpr std::array<ExportUnit, 5> exportUnits{
    {{"m", 1}, {"cm", 0.01}, {"mm", 0.001}, {"in", 0.0254}, {"ft", 0.3048}}};

/// How a USD file holds its people. `BySize` takes an instancer for big crowds.
enum class UsdPeople : std::uint8_t { BySize, Prims, Instancer };

/// What glTF and USD show. `BySize` takes bodies for small crowds, and the rigid markers for big ones.
enum class Figures : std::uint8_t { BySize, Bodies, FarBodies, Markers };

struct PixelSize {
    static constexpr int least = 16;
    static constexpr int most = 16384;

    int width;
    int height;
};

/// What to export, and how. Each format heeds those that its `ExportFormat` names.
struct ExportOptions {
    static constexpr double leastTimeLapse = 0.01;
    static constexpr double mostTimeLapse = 10'000;

    double fps = 30;
    std::function<bool(const CastMember&)> only = {}; ///< Everyone if unset.

    Vec2 origin = {};     ///< The point of the scene that becomes (0, 0).
    std::size_t unit = 0; ///< In `exportUnits`.
    UpAxis up = UpAxis::Y;
    UsdPeople usdPeople = UsdPeople::BySize;

    std::optional<PixelSize> size = {};
    std::optional<Box> view = {}; ///< The ground that pictures show. The whole plan if unset.
    double timeLapse = 1;         ///< Seconds of the run in one second of video.

    /// Pictures, video and JuPedSim's database show this level, or else the first. Other tables hold only
    /// this one, or else all.
    std::optional<ActorId> level = {};

    Figures figures = Figures::BySize;
    std::filesystem::path sceneFolder = {}; ///< Where the relative paths of characters start.

    ActorId camera = 0; ///< If not 0, PNG and video are seen through it, in 3-D.

    /// Has the cameras, the characters and the set. If null the frames' scene does, which lacks an editor's
    /// later changes to them.
    std::shared_ptr<const Scene> document = {};

    bool includes(const CastMember& member) const { return !only || only(member); }
    double unitsPerMetre() const { return 1 / exportUnits[unit].metres; }
    Vec2 placed(Vec2 point) const { return (point - origin) * unitsPerMetre(); }
};

/// The ground that the scene covers at its start: its links, its lifts and the area of each level, or else
/// all that is placed there. May be empty.
Box extentOf(const Scene& scene);

/// The middle of that, in whole metres.
Vec2 localOriginOf(const Scene& scene);

} // namespace throng
