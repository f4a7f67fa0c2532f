#include "ui/document/cameras.h"

#include "core/scene/properties.h"
#include "ui/document/actor_edits.h"
#include "ui/document/text.h"

namespace throng::ui {
namespace {

/// To a thousandth, and within what a scene may hold.
Viewpoint tidiedView(Viewpoint view) {
    for (const Property<Viewpoint>& property : viewpointProperties()) {
        const auto tidy = [&](double value) {
            return std::round(std::clamp(value, property.least, property.most) * 1e3) / 1e3;
        };
        const PropertyValue value = property.get(view);
        const auto* point = std::get_if<Vec2>(&value);
        property.set(view, point ? PropertyValue(Vec2{tidy(point->x), tidy(point->y)})
                                 : tidy(std::get<double>(value)));
    }
    return view;
}

} // namespace

void setKey(Camera& camera, double time, double fps, const Viewpoint& view) {
    time = std::round(time * fps) / fps;
    const auto next = std::ranges::upper_bound(camera.keys, time - 0.5 / fps, {}, &CameraKey::time);
    if (next != camera.keys.end() && next->time < time + 0.5 / fps)
        next->view = tidiedView(view);
    else
        camera.keys.insert(next, {time, tidiedView(view)});
}

Edit cameraPlaced(const Document& document, Actor camera, double time, const Viewpoint& view) {
    if (Camera& body = *camera.as<Camera>(); body.keys.empty())
        body.view = tidiedView(view);
    else
        setKey(body, time, document.scene().settings.frameRate, view);
    return putting({std::move(camera)});
}

void removeKey(Camera& camera, std::size_t index) {
    if (camera.keys.size() == 1)
        camera.view = camera.keys.front().view;
    camera.keys.erase(camera.keys.begin() + static_cast<std::ptrdiff_t>(index));
}

Edit cameraAdded(const Document& document, const Viewpoint& view) {
    const bool isFirst = shotCameraOf(document.scene()) == nullptr;
    return putting(
        {newActor(document, Text::tr("Camera"), Camera{.view = tidiedView(view), .isMain = isFirst})});
}

const Actor* shotCameraOf(const Scene& scene) {
    if (const Actor* main = mainCameraOf(scene))
        return main;
    const auto first =
        std::ranges::find_if(scene.actors, [](const Actor& actor) { return actor.as<Camera>(); });
    return first != scene.actors.end() ? &*first : nullptr;
}

Edit mainCameraChosen(const Scene& scene, ActorId camera) {
    Edit edit;
    for (const Actor& actor : scene.actors)
        if (actor.as<Camera>() && actor.as<Camera>()->isMain != (actor.id == camera))
            edit.put.emplace_back(Edit::Put{actor}).actor.as<Camera>()->isMain = actor.id == camera;
    return edit;
}

} // namespace throng::ui
