#pragma once

// The grips on the selection, and what dragging each of them does.

#include "ui/canvas/tool.h"

namespace throng::ui {

struct Handle {
    enum class Role {
        Resize,
        Turn,
        Corner,
        NewCorner,
        Velocity,
        Radius,
        End,
        Place,
        Facing,
        Switch,
        PathEnd,
        Bend,   ///< Of a path, at the key whose index is `corner`.
        Course, ///< An end of a link, or the door of a lift.
        Width,
        Aim, ///< Of a camera.
        Lens
    };

    /// The `ring` of a goal's queue.
    static constexpr std::size_t queue = SIZE_MAX;

    Role role = Role::Resize;
    QPointF pixel;
    Vec2 side = {};       ///< Of the frame, for resizing: each part is -1, 0 or 1.
    ActorId actor = 0;    ///< For the rest.
    std::size_t ring = 0; ///< Among `ringsOf` the actor.
    std::size_t corner =
        0; ///< Or the index of a new corner, of a place, of a spot height, or of an end of a span.
};

/// Where a single person is edited: at the playhead, or at their start if a pre-roll has taken them away.
std::optional<Pose> editedPoseOf(const Stage& stage, const Actor& person);

std::vector<Handle> handlesOn(const Stage& stage);

/// Those of a link or a lift, but for the corners of its shaft.
void addLinkHandles(std::vector<Handle>& handles, const Framing& framing, const Actor& actor);
Drag linkDragOf(const Handle& handle, const Stage& stage, const ToolOptions& options);

void addCameraHandles(std::vector<Handle>& handles, const Stage& stage, const Actor& camera);
Drag cameraDragOf(const Handle& handle, const Stage& stage, const ToolOptions& options);

/// Leaves its aim where it is. Like the handles, it sets a key at the playhead if the camera has keys.
Drag movingCamera(const Actor& camera, const Pointer& start, const Stage& stage, const ToolOptions& options);

/// Among those above, and the tips of all velocity arrows.
std::optional<Handle> handleAt(const Stage& stage, QPointF pixel);

void drawHandle(QPainter& painter, const Handle& handle, bool isLit);
Qt::CursorShape cursorFor(const Handle& handle);

/// What it is for, where the cursor does not say so.
QString hintFor(const Handle& handle, const Document& document);

Drag dragOf(const Handle& handle, const Pointer& start, const Stage& stage, const ToolOptions& options);

/// The velocity whose arrow points from the agent, who is at `centre`, to the pointer.
Vec2 velocityToward(const Pointer& pointer, const Agent& agent, Vec2 centre, const Stage& stage,
                    const ToolOptions& options);
QString velocityText(Vec2 velocity);

/// The actor without a corner, a landing, a place or a spot height; nothing if its shape cannot spare one.
std::optional<Actor> withoutCorner(Actor actor, const Handle& corner);

/// The drag that moves the selection, which was grabbed by one of its actors. People and crowds that
/// are let go on a goal or on another person stay where they were, and get that as a goal. If another level
/// is taken in hand meanwhile, the drag goes on there.
Drag movingSelection(ActorId grabbed, const Pointer& start, const Stage& stage, const ToolOptions& options);

} // namespace throng::ui
