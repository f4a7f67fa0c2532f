#pragma once

// The run from above, one picture for each frame.

#include "core/formats/picture/image_sheet.h"
#include "core/render/level_plan.h"

#include <set>

namespace throng::picture {

/// In pixels: the longer one.
inline constexpr int usualFilmSide = 1280;

/// Looks at the ground of the first frame throughout.
class Filming {
public:
    Filming(const ExportOptions& options, PixelSize size);

    QImage shoot(const Frame& frame);

    /// Frames are not kept, so the view is fixed before it is known where people go.
    std::vector<std::string> warnings() const;

private:
    void drawSet(const LevelPlan& plan, const View& view);

    std::optional<Box> _ground;
    bool _isAimed; ///< By the user.
    PixelSize _size;
    std::string _pace;
    ActorId _level;
    std::optional<LevelPlan> _plan;
    std::vector<ActorId> _shutDoors;
    QImage _set;
    std::set<Activity> _states; ///< Those seen so far.
    Box _trodden;
    bool _hasMissedAnyone = false;
};

} // namespace throng::picture
