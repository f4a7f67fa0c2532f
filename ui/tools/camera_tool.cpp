#include "core/render/level_plan.h"
#include "ui/canvas/camera_painter.h"
#include "ui/document/cameras.h"
#include "ui/document/text.h"
#include "ui/tools/handles.h"
#include "ui/tools/snapping.h"
#include "ui/tools/tools.h"

namespace throng::ui {
namespace {

/// In metres. A new camera that is given no aim looks so far north.
constexpr double usualAimDistance = 8;

class CameraTool : public Tool {
public:
    using Tool::Tool;

protected:
    Drag dragFrom(const Pointer& start) override {
        const Snapper snap{_stage, _options};
        return [this, snap, start, eye = snap(start)](const Pointer& pointer) {
            const Vec2 aim = snap(pointer, eye);
            if (aim == eye)
                return asClick(start);
            return Proposal{.sketch = {.lengths = {{eye, aim}}, .arrows = {{eye, aim}}},
                            .finish = [this, eye, aim] { addCamera(eye, aim); }};
        };
    }

    void click(const Pointer& pointer) override {
        const Vec2 eye = Snapper{_stage, _options}(pointer);
        const Vec2 middle = _stage.framing.centre;
        addCamera(eye, distance(eye, middle) > 1 ? middle : eye + Vec2{0, usualAimDistance});
    }

    Sketch hover(const Pointer& pointer) const override {
        return {.mark = Snapper{_stage, _options}(pointer)};
    }

private:
    void addCamera(Vec2 eye, Vec2 aim) const {
        const Storey& storey = document().plan().storey();
        const Viewpoint view{eye, storey.heightAt(eye) + Viewpoint().height, aim,
                             storey.heightAt(aim) + followedHeight};
        document().apply(Text::tr("Add Camera"), cameraAdded(document(), view));
    }
};

/// `change` alters the viewpoint that the camera had at the start of the drag, and returns a label.
Drag changingCamera(const Actor& camera, const Stage& stage, const QString& step,
                    const std::function<QString(Viewpoint&, const Pointer&)>& change) {
    return
        [=, &stage, before = stage.viewpointOf(camera), time = stage.frame().time](const Pointer& pointer) {
            Viewpoint view = before;
            const QString label = change(view, pointer);
            return Proposal{{.label = label}, step, cameraPlaced(stage.document, camera, time, view)};
        };
}

QString aimText(const Viewpoint& view) {
    return Text::tr("%1 from its aim").arg(metresText(distance(view.position, view.aim)));
}

} // namespace

std::unique_ptr<Tool> cameraTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<CameraTool>(stage, options);
}

void addCameraHandles(std::vector<Handle>& handles, const Stage& stage, const Actor& camera) {
    const Viewpoint view = stage.viewpointOf(camera);
    handles.push_back({Handle::Role::Lens, stage.framing.toPixel(sideOfView(view)), {}, camera.id});
    if (camera.as<Camera>()->follows == 0)
        handles.push_back({Handle::Role::Aim, stage.framing.toPixel(view.aim), {}, camera.id});
}

Drag cameraDragOf(const Handle& handle, const Stage& stage, const ToolOptions& options) {
    const Actor& camera = *stage.document.find(handle.actor);
    if (handle.role == Handle::Role::Aim)
        return changingCamera(
            camera, stage, Text::tr("Aim Camera"),
            [snap = Snapper{stage, options, true}](Viewpoint& view, const Pointer& pointer) {
                view.aim = snap(pointer, view.position);
                return aimText(view);
            });
    return changingCamera(
        camera, stage, Text::tr("Change Lens"), [](Viewpoint& view, const Pointer& pointer) {
            const Vec2 side = sideOfView(view) - view.aim;
            const double aside = std::max(dot(pointer.place - view.aim, unit(side)), 1e-3);
            view.lens = std::clamp(std::round(view.lens * length(side) / aside), 8.0, 600.0);
            return Text::tr("%1 mm").arg(numberText(view.lens));
        });
}

Drag movingCamera(const Actor& camera, const Pointer& start, const Stage& stage, const ToolOptions& options) {
    return changingCamera(
        camera, stage, Text::tr("Move"),
        [start, snap = Snapper{stage, options, true}](Viewpoint& view, const Pointer& pointer) {
            const Vec2 place = snap.carried(view.position, start, pointer);
            if (pointer.shift())
                view.aim += place - view.position;
            view.position = place;
            return Text::tr("%1 (Shift: move that too)").arg(aimText(view));
        });
}

} // namespace throng::ui
