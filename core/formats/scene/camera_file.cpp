#include "core/formats/scene/camera_file.h"

#include "core/formats/scene/ranges.h"
#include "core/formats/scene/readers.h"

#include <utility>

namespace throng {
namespace {

void readHeights(Fields& fields, Viewpoint& view) {
    for (const auto& [pointKey, heightKey] :
         {std::pair("position", "height"), {"look_at", "look_at_height"}}) {
        const JsonValue* point = fields.find(pointKey);
        if (point == nullptr || point->items.size() != 3)
            continue;
        if (const JsonValue* again = fields.find(heightKey))
            fields.fail(*again,
                        fmt::format("\"{}\" has a height already, so leave out \"{}\"", pointKey, heightKey));
        const Property<Viewpoint>& height = *findProperty(viewpointProperties(), heightKey);
        height.set(view, fields.numberIn(point->items[2], height));
    }
}

/// Leaves out a lens and a roll that are as `before`.
void addViewpoint(json_parts::Parts& members, const Viewpoint& view, const Viewpoint& before) {
    const auto addPoint = [&](std::string_view key, Vec2 plan, double z) {
        members.push_back(json_parts::member(
            key, json_parts::list({jsonNumber(plan.x), jsonNumber(plan.y), jsonNumber(z)})));
    };
    addPoint("position", view.position, view.height);
    addPoint("look_at", view.aim, view.aimHeight);
    if (view.lens != before.lens)
        members.push_back(json_parts::member("lens", jsonNumber(view.lens)));
    if (view.roll != before.roll)
        members.push_back(json_parts::member("roll", jsonNumber(view.roll)));
}

} // namespace

void readCamera(Fields& fields, ActorDraft& draft) {
    Camera& camera = *draft.actor.as<Camera>();
    readHeights(fields, camera.view);
    if (const JsonValue* person = fields.find("follows"))
        camera.follows = draft.mention(fields, *person, "follows", Reference::Acquaintance);
    if (const JsonValue* heroes = fields.find("keep_clear"))
        for (const JsonValue& name :
             heroes->type == JsonValue::Type::List ? std::span(heroes->items) : std::span(heroes, 1))
            camera.keepClear.push_back(draft.mention(fields, name, "keep_clear", Reference::Acquaintance));
    const JsonValue* keys = fields.find("keys");
    for (const JsonValue& item : keys ? fields.listIn(*keys, "keys") : std::span<const JsonValue>()) {
        Fields own = fields.objectIn(item, "keys");
        const JsonValue& time = own.require("time");
        CameraKey key{own.numberIn(time, momentRange("time")),
                      camera.keys.empty() ? camera.view : camera.keys.back().view};
        if (!camera.keys.empty() && key.time <= camera.keys.back().time)
            failAsOutOfOrder(fields, "keys", time, camera.keys.back().time);
        own.readProperties(viewpointProperties(), key.view);
        readHeights(own, key.view);
        own.finish();
        camera.keys.push_back(key);
    }
    if (camera.keys.empty())
        fields.require("position");
}

void addViewpoints(json_parts::Parts& members, const Camera& camera) {
    addViewpoint(members, camera.view, {});
    json_parts::Parts keys;
    const Viewpoint* before = &camera.view;
    for (const CameraKey& key : camera.keys) {
        json_parts::Parts own{json_parts::member("time", jsonNumber(key.time))};
        addViewpoint(own, key.view, *std::exchange(before, &key.view));
        keys.push_back(json_parts::object(own));
    }
    if (!keys.empty())
        members.push_back(json_parts::member("keys", json_parts::list(keys)));
}

} // namespace throng
