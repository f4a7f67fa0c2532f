#include "core/formats/scene/schema.h"

#include "core/animation/skeleton.h"
#include "core/formats/property_text.h"
#include "core/formats/scene/ranges.h"
#include "core/formats/scene/sections.h"
#include "core/scene/actor_parts.h"
#include "core/scene/clip_states.h"
#include "core/scene/limits.h"
#include "core/scene/visiting.h"

#include <nlohmann/json.hpp>

namespace throng {
namespace {

using Json = nlohmann::ordered_json;
using Text = std::string_view;

Json ref(const std::string& name) {
    return {{"$ref", "#/definitions/" + name}};
}

Json typed(Text type) {
    return {{"type", type}};
}

Json anyOf(const Json& one, const Json& other) {
    return {{"anyOf", Json::array({one, other})}};
}

Json listOf(const Json& item, std::size_t least = 0, std::optional<std::size_t> most = {}) {
    Json list{{"type", "array"}, {"items", item}};
    if (least > 0)
        list["minItems"] = least;
    if (most)
        list["maxItems"] = *most;
    return list;
}

Json byName(const Json& value) {
    return {{"type", "object"}, {"additionalProperties", value}};
}

Json valuesOf(const PropertyInfo& property) {
    const auto ranged = [&](Text type) {
        return Json{{"type", type},
                    {"minimum", Json::parse(jsonOf(property, property.least))},
                    {"maximum", Json::parse(jsonOf(property, property.most))}};
    };
    switch (property.type) {
    case PropertyType::Number:
        return ranged("number");
    case PropertyType::Integer:
        return ranged("integer");
    case PropertyType::Point:
        return listOf(ranged("number"), 2, mayHaveHeight(property) ? 3 : 2);
    case PropertyType::Flag:
        return typed("boolean");
    case PropertyType::Choice:
        return {{"enum", property.choices}};
    case PropertyType::Colour:
        return {{"type", "string"}, {"pattern", "^#([0-9a-fA-F]{3}){1,2}$"}};
    default:
        return typed("string");
    }
}

/// An object that has no keys but those that are added.
class ObjectSchema {
public:
    const Json& json() const { return _schema; }

    void add(Text key, Text description, Json values) {
        // Draft 7 ignores whatever stands beside a reference.
        if (values.contains("$ref"))
            values = {{"allOf", Json::array({values})}};
        values["description"] = description;
        _schema["properties"][std::string(key)] = std::move(values);
    }

    template <class Owner>
    void add(std::span<const Property<Owner>> properties) {
        for (const PropertyInfo& property : properties) {
            Json values = valuesOf(property);
            if (property.optional && values.contains("enum"))
                values["enum"].push_back(nullptr);
            else if (property.optional)
                values["type"] = Json::array({values["type"], "null"});
            const std::string unit = property.unit.empty() ? "" : " (" + std::string(property.unit) + ")";
            add(property.key, std::string(property.label) + unit + ". " + std::string(property.help), values);
        }
    }

    /// Lets a plain property take another form too.
    void widen(const std::string& key, Text description, const Json& form) {
        Json plain = _schema["properties"][key];
        const std::string both = plain["description"].get<std::string>() + ' ' + std::string(description);
        plain.erase("description");
        add(key, both, anyOf(plain, form));
    }

    void require(Text key) { _schema["required"].push_back(key); }

    /// `rule` is "oneOf" if they exclude each other, else "anyOf".
    void require(const std::string& rule, Text key, Text otherKey) {
        for (const Text each : {key, otherKey})
            _schema[rule].push_back({{"required", Json::array({each})}});
    }

private:
    Json _schema{{"type", "object"}, {"additionalProperties", false}};
};

/// Adds what one kind of actor has, but for plain properties, a goal stack and a mix.
class BodySchema {
public:
    explicit BodySchema(ObjectSchema& object) : _object(object) {}

    void operator()(const Crowd& /*crowd*/) { addRegion(); }
    void operator()(const Source& /*source*/) { addRegion(); }
    void operator()(const Cue& /*cue*/) {}

    void operator()(const Level& /*level*/) {
        _object.add("area", "Where people may be on it.", ref("area"));
    }

    void operator()(const Area& /*area*/) {
        addRegion();
        _object.add("heights", "Points of [x, y, height], between which the ground slopes evenly.",
                    listOf(listOf(valuesOf(coordinateRange({})), 3, 3)));
    }

    void operator()(const Link& /*link*/) {
        ObjectSchema end;
        end.add("level", "By name. The default is the first.", typed("string"));
        end.add("edge", "Its two ends. The first points of a link's edges belong together.", corners(2, 2));
        end.require("edge");
        for (const Text key : {"from", "to"}) {
            _object.add(key, "Where people get on and off.", end.json());
            _object.require(key);
        }
        _object.add("landings", "The middle of each, in order.", corners(0, mostLandings));
        ObjectSchema spiral;
        spiral.add("centre", "What it winds round.", ref("point"));
        spiral.add("sweep", sweepProperty().help, valuesOf(sweepProperty()));
        spiral.require("centre");
        spiral.require("sweep");
        _object.add("spiral", "Instead of landings.", spiral.json());
    }

    void operator()(const Camera& /*camera*/) {
        ObjectSchema key;
        key.add("time", "When the camera is so.", valuesOf(momentRange({})));
        key.add(viewpointProperties());
        key.require("time");
        _object.add("keys", "With rising times. What one leaves out stays as it was before.",
                    listOf(key.json()));
        _object.add("follows", "The name of a person whom it aims at.", typed("string"));
        _object.add("keep_clear", "The names of heroes. Nobody else comes between it and them.",
                    anyOf(listOf(typed("string")), typed("string")));
        _object.require("anyOf", "position", "keys");
    }

    void operator()(const Zone& /*zone*/) {
        addRegion();
        _object.add("way", "A line that runs the way that a lane is walked.", corners(2));
    }

    void operator()(const Lift& /*lift*/) {
        addRegion();
        _object.add("door", "Its two ends, on a side of the polygon.", corners(2, 2));
        _object.add("levels", "The names of those that it stops at. The default is all.",
                    listOf(typed("string")));
        _object.require("door");
    }

    void operator()(const Underlay& /*underlay*/) {
        _object.add("lines", "Instead of a file: polylines, measured from the position.", listOf(corners(1)));
        _object.require("anyOf", "file", "lines");
    }

    void operator()(const Obstacle& /*obstacle*/) {
        _object.add(propertiesOf({0, {}, Obstacle{Wall{}}}));
        _object.add("wall", "A line with flat ends and mitred bends.", corners(2));
        addPolygonOr("wall");
    }

    void operator()(const Door& /*door*/) {
        _object.add("door", "Its two ends.", corners(2, 2));
        _object.add("switches", "The rising times at which it opens or shuts.",
                    listOf(valuesOf(momentRange({}))));
        _object.require("door");
    }

    void operator()(const Gauge& /*gauge*/) {
        _object.add("line", "The two ends of a counting line.", corners(2, 2));
        addPolygonOr("line");
    }

    void operator()(const Goal& /*goal*/) {
        ObjectSchema place;
        place.add("position", "Where it is.", ref("point"));
        place.add("face", "The heading there, in degrees.", valuesOf(headingRange({})));
        place.require("position");
        _object.add("places", "Seats or standing places, each taken by one.",
                    listOf(anyOf(ref("point"), place.json())));
        _object.add("queue", "The line where people wait, head first, or the goal whose queue it shares.",
                    anyOf(corners(0), typed("string")));
        addPolygonOr("position");
    }

    void operator()(const Agent& /*agent*/) {
        const Json coordinate = valuesOf(coordinateRange({}));
        const Json key =
            Json::array({valuesOf(momentRange({})), coordinate, coordinate,
                         anyOf(valuesOf(headingRange({})), typed("null")), anyOf(coordinate, typed("null")),
                         anyOf(coordinate, typed("null")), coordinate});
        _object.add(
            "path",
            "Pins them: keys of [time, x, y], [time, x, y, heading] or [time, x, y, heading, vx, vy], "
            "which z may follow, with rising times.",
            listOf(anyOf(listOf(key, 3, 4), listOf(key, 6, 7)), 1));
        _object.add("states", "What they do along the path, with rising times.", listOf(state()));
        const Json glance = Json::array({valuesOf(momentRange({})),
                                         anyOf(valuesOf(headingRange({})), typed("null")),
                                         {{"enum", {0, 1, 2}}}});
        _object.add(
            "glances",
            "Lists of [time, gaze, talk], with rising times. Talk is 1 in company, and 2 as they speak.",
            listOf(listOf(glance, 3, 3)));
        _object.add("stands_for", "The member of a crowd or a source whom they replace, such as \"Tour #3\".",
                    {{"type", "string"}, {"pattern", " #[1-9][0-9]*$"}});
        _object.add("knows", "Attraction by name: 1 is a friend, -1 a foe.",
                    byName(valuesOf(attractionProperty())));
        _object.require("anyOf", "position", "path");
    }

private:
    static Json corners(std::size_t least, std::optional<std::size_t> most = {}) {
        return listOf(ref("point"), least, most);
    }

    static Json state() {
        ObjectSchema state;
        state.add("time", "From when it holds.", valuesOf(momentRange({})));
        state.add("state", "Left out, they walk, stand and arrive as the path does.",
                  valuesOf(activityRange({})));
        state.add("goal", "The goal or the person that they are bound for.", typed("string"));
        state.add("injuries", "Their count of injuries.", valuesOf(injuriesRange({})));
        state.add("arrived", "Whether they have what their last goal offers.", typed("boolean"));
        state.add("carried", "Metres of the path so far that they did not walk.",
                  valuesOf(coordinateRange({})));
        state.require("time");
        return state.json();
    }

    void addPolygon() {
        _object.add("polygon", "The corners of the outline, in either winding.", corners(3));
        _object.add("holes", "Rings that are cut out of the polygon.", listOf(corners(3)));
    }

    void addRegion() {
        addPolygon();
        _object.require("polygon");
    }

    void addPolygonOr(Text otherKey) {
        addPolygon();
        _object.require("oneOf", otherKey, "polygon");
    }

    ObjectSchema& _object;
};

Json actorSchema(const Actor& blank) {
    ObjectSchema actor;
    actor.add("id", "Keys the actor's random numbers. It may be left out.", valuesOf(idRange({})));
    actor.add(propertiesOf(blank));
    byKind(blank, BodySchema(actor));
    if (isOnOneLevel(blank) && !blank.as<Area>())
        actor.add("level", "The name of the level that it is on. The default is the first.", typed("string"));
    if (stackOf(blank))
        actor.add("goals", "The goal stack, top first.", anyOf(listOf(ref("entry")), ref("entry")));
    if (mixOf(blank))
        actor.add("mix", "Weights by profile.", byName(valuesOf(weightProperty())));
    if (charactersOf(blank))
        actor.add("character", "The character that plays the members, or weights by character.",
                  anyOf(typed("string"), byName(valuesOf(weightProperty()))));
    if (omittedOf(blank))
        actor.add("omit", "The numbers of the members that are left out.", listOf(valuesOf(idRange({}))));
    return actor.json();
}

Json stackEntrySchema() {
    const Json name = typed("string");
    ObjectSchema entry;
    entry.add("goal", "A goal or a person.", name);
    entry.add("any", "Names, of which the soonest reached counts, or weights by name, to draw one by lot.",
              anyOf(listOf(name, 1), byName(valuesOf(weightProperty()))));
    entry.require("oneOf", "goal", "any");
    entry.add(stackEntryProperties());
    entry.widen("wait", "Or [least, most].",
                listOf(valuesOf(*findProperty(stackEntryProperties(), "wait")), 2, 2));
    entry.widen("face", "Or a goal or a person to look at.", name);
    entry.add("face_toward", "A goal or a person to look at, in preference to the heading of face.", name);
    entry.add("until", "A cue that ends the entry.", name);
    entry.add("arrive_at_frame", "The time at which to reach it, as a frame.", valuesOf(frameRange({})));
    return anyOf(name, entry.json());
}

Json clipsSchema() {
    ObjectSchema clip;
    clip.add("clip", "Its name. If left out, the file's first.", typed("string"));
    clip.add("file", "A BVH, FBX, glTF or GLB file, absolute or from the character's folder.",
             typed("string"));
    clip.add("weight", "How often it is picked.", valuesOf(weightProperty()));
    Json states = byName(listOf(anyOf(typed("string"), clip.json()), 0, mostClips));
    states["propertyNames"]["enum"] = clipStateWords;
    return states;
}

Json characterSchema() {
    Json bones = byName(typed("string"));
    for (int bone = 0; bone < animation::BoneCount; ++bone)
        bones["propertyNames"]["enum"].push_back(nameOf(static_cast<animation::Bone>(bone)));
    ObjectSchema character;
    character.add("name", "By which people are cast.", {{"type", "string"}, {"minLength", 1}});
    character.add("file", "A glTF, GLB, VRM or FBX file, absolute or from the scene's folder.",
                  typed("string"));
    character.add("bones", "Names of joints by bone, where Throng does not find the right ones.", bones);
    character.add("tints", "Colours by material. Each person gets one.",
                  byName(listOf(valuesOf(colourRange({})))));
    character.add("clips", "Lists of clips by state. An empty list keeps Throng's own motion.",
                  clipsSchema());
    character.require("name");
    character.require("file");
    return character.json();
}

} // namespace

std::string sceneSchema() {
    ObjectSchema settings;
    settings.add(settingsProperties());
    ObjectSchema set;
    set.add(setProperties());
    for (const std::string_view role : objectRoleKeys)
        set.add(role, "The names of the objects that are marked so.", listOf(typed("string")));
    set.require("file");
    ObjectSchema profile;
    profile.add(profileProperties());
    profile.require("name");

    ObjectSchema scene;
    scene.add("$schema", "Where a text editor finds this schema.", typed("string"));
    scene.add("format", "Marks the file as a scene.", {{"const", sceneFormatName}});
    scene.add("version", "Of the format.", {{"const", sceneFormatVersion}});
    scene.require("format");
    scene.require("version");
    scene.add("settings", "Of the whole scene.", settings.json());
    scene.add("set", "The 3-D model that the ground was found in.", set.json());
    scene.add("profiles", "Kinds of creature, beside the built-in ones.",
              listOf(profile.json(), 0, mostProfiles));
    scene.add("characters", "Rigged figures that play people in 3-D exports.",
              listOf(characterSchema(), 0, mostCharacters));
    for (const Section& section : sections()) {
        scene.add(section.key, "The scene's " + std::string(section.key) + '.',
                  section.blank.as<Area>() ? ref("area") : listOf(actorSchema(section.blank)));
    }
    scene.add("order", "Ids, where the scene's order is not that of the file.",
              listOf(valuesOf(idRange({}))));

    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Throng scene"}};
    schema.update(scene.json());
    schema["definitions"] = {{"point", valuesOf(pointRange({}))},
                             {"entry", stackEntrySchema()},
                             {"area", actorSchema({0, {}, Area{}})}};
    return schema.dump(1) + '\n';
}

} // namespace throng
