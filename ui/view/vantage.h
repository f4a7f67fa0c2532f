#pragma once

#include "core/scene/viewpoint.h"
#include "ui/canvas/stage.h"

namespace throng::ui {

/// Where the 3-D view is seen from.
class Vantage {
public:
    enum class Mode { Free, Camera, Following, Eyes };

    explicit Vantage(const Stage& stage) : _stage(stage) {}

    Mode mode() const { return _mode; }

    /// The camera or the person. 0 if it is free.
    ActorId subject() const { return _subject; }

    /// Null unless it looks through one.
    const Actor* camera() const;

    /// The free view is as it was left.
    void setMode(Mode mode, ActorId subject = 0);

    /// Whether steering moves the camera that it looks through, and does not leave it.
    bool movesCamera = false;

    /// Keeps up with its subject, and lets go of a camera that is gone.
    void update();
    Viewpoint viewpoint() const;

    /// A camera's move is part of the document's gesture.
    void steer(const std::function<void(Viewpoint&)>& change);

    /// A free view from the south-west, of the whole scene.
    void reset(double aspect);
    void frameAll(double aspect);
    void frameSelection(double aspect);

private:
    const Stage& _stage;
    Mode _mode = Mode::Free;
    ActorId _subject = 0;
    Viewpoint _free;
    Viewpoint _eyes;
    std::optional<Vec3d> _feet; ///< Of the person whom it follows, when last seen.
};

} // namespace throng::ui
