#include "core/formats/property_text.h"
#include "core/formats/scene/camera_file.h"
#include "core/formats/scene/ranges.h"
#include "core/formats/scene/readers.h"
#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"
#include "core/scene/limits.h"
#include "core/scene/visiting.h"

namespace throng {
namespace {

/// Reads what one kind of actor has, but for plain properties, a goal stack and a mix.
class BodyReader {
public:
    BodyReader(Fields& fields, ActorDraft& draft) : _fields(fields), _draft(draft) {}

    void operator()(Level& /*level*/) { _fields.find("area"); } // which is an actor of its own
    void operator()(Crowd& crowd) { crowd.region = readPolygon(_fields); }
    void operator()(Source& source) { source.region = readPolygon(_fields); }
    void operator()(Cue& /*cue*/) {}

    void operator()(Area& area) {
        area.shape = readPolygon(_fields);
        if (const JsonValue* heights = _fields.find("heights"))
            area.heights = readSpotHeights(_fields, *heights);
    }

    void operator()(Link& link) {
        link.from = readEnd("from");
        link.to = readEnd("to");
        _fields.allowOneOf("landings", "spiral");
        if (const JsonValue* landings = _fields.find("landings")) {
            if (landings->items.size() > mostLandings)
                _fields.fail(*landings, beyondLimit(mostLandings, "landings in one link"));
            link.landings = readCorners(_fields, *landings, "landings", 0);
        }
        if (const JsonValue* value = _fields.find("spiral")) {
            Fields spiral = _fields.objectIn(*value, "spiral");
            link.spiral = {std::get<Vec2>(spiral.valueIn(spiral.require("centre"), pointRange("centre"))),
                           spiral.numberIn(spiral.require("sweep"), sweepProperty())};
            spiral.finish();
        }
    }

    void operator()(Zone& zone) {
        zone.region = readPolygon(_fields);
        if (const JsonValue* way = _fields.find("way"))
            zone.way = readCorners(_fields, *way, "way", 2);
        if (!zone.way.empty() && !_fields.find("rule"))
            zone.rule = Zone::Rule::Lane;
    }

    void operator()(Camera& /*camera*/) {} // see readCamera

    void operator()(Lift& lift) {
        lift.shaft = readPolygon(_fields);
        lift.door = readSegment(_fields, "door");
        if (const JsonValue* levels = _fields.find("levels"))
            for (const JsonValue& name : _fields.listIn(*levels, "levels"))
                lift.levels.push_back(_draft.mention(_fields, name, "levels", Reference::Level));
    }

    void operator()(Underlay& underlay) {
        const JsonValue* lines = _fields.find("lines");
        if (!lines) {
            _fields.hasRatherThan("lines", "file");
            return;
        }
        for (const JsonValue& line : _fields.listIn(*lines, "lines"))
            underlay.lines.push_back(readCorners(_fields, line, "lines", 1));
    }

    void operator()(Obstacle& obstacle) {
        if (_fields.hasRatherThan("polygon", "wall"))
            obstacle.shape = readPolygon(_fields);
        else
            obstacle.shape = Wall{readCorners(_fields, _fields.require("wall"), "wall", 2)};
    }

    void operator()(Door& door) {
        door.span = readSegment(_fields, "door");
        if (const JsonValue* switches = _fields.find("switches"))
            door.switches = readSwitches(_fields, *switches);
    }

    void operator()(Gauge& gauge) {
        if (_fields.hasRatherThan("polygon", "line"))
            gauge.shape = readPolygon(_fields);
        else
            gauge.shape = readSegment(_fields, "line");
    }

    void operator()(Goal& goal) {
        if (_fields.hasRatherThan("polygon", "position"))
            goal.shape = readPolygon(_fields);
        if (const JsonValue* places = _fields.find("places"))
            goal.places = readPlaces(_fields, *places);
        if (const JsonValue* queue = _fields.find("queue"); queue && queue->type == JsonValue::Type::Text)
            goal.sharesQueueOf = _draft.mention(_fields, *queue, "queue", Reference::QueueOwner);
        else if (queue)
            goal.queue = readCorners(_fields, *queue, "queue", 0);
    }

    void operator()(Agent& agent) {
        agent.path = readPath(_fields, _draft);
        if (agent.path.empty())
            _fields.require("position");
        else
            agent.position = agent.path.keys().front().position;

        if (const JsonValue* kind = _fields.find("kind"))
            _draft.mention(_fields, *kind, "kind", Reference::Kind);
        _draft.ownRadius = _fields.find("radius") != nullptr;
        _draft.ownSpeed = _fields.find("max_speed") != nullptr;
        if (const JsonValue* member = _fields.find("stands_for"))
            agent.standsFor = _draft.mention(_fields, *member, "stands_for", Reference::Member);
        if (const JsonValue* knows = _fields.find("knows"))
            for (const JsonValue& known : _fields.membersIn(*knows, "knows"))
                agent.knows.push_back(
                    {_draft.mention({known.key, known.offset, "knows", Reference::Acquaintance}),
                     _fields.numberIn(known, attractionProperty())});
    }

private:
    LinkEnd readEnd(std::string_view key) {
        Fields end = _fields.objectIn(_fields.require(key), key);
        const JsonValue* level = end.find("level");
        const LinkEnd result{level ? _draft.mention(end, *level, "level", Reference::Level) : 0,
                             readSegment(end, "edge")};
        end.finish();
        return result;
    }

    Fields& _fields;
    ActorDraft& _draft;
};

std::vector<ProfileShare> readMix(Fields& fields, ActorDraft& draft) {
    std::vector<ProfileShare> shares;
    if (const JsonValue* mix = fields.find("mix"))
        for (const JsonValue& share : fields.membersIn(*mix, "mix")) {
            draft.mention({share.key, share.offset, "mix", Reference::Kind});
            shares.push_back({share.key, fields.numberIn(share, weightProperty())});
        }
    return shares;
}

/// The file counts members from 1, as their names do.
std::vector<std::uint32_t> readOmitted(Fields& fields) {
    std::vector<std::uint32_t> numbers;
    if (const JsonValue* list = fields.find("omit"))
        for (const JsonValue& number : fields.listIn(*list, "omit"))
            numbers.push_back(static_cast<std::uint32_t>(fields.numberIn(number, idRange("omit"))) - 1);
    return numbers;
}

void readLevel(Fields& fields, ActorDraft& draft) {
    if (const JsonValue* level = fields.find("level")) {
        draft.actor.level = draft.mention(fields, *level, "level", Reference::Level);
        return;
    }
    const bool hasPosition = findProperty(propertiesOf(draft.actor), "position") != nullptr;
    if (const JsonValue* position = hasPosition ? fields.find("position") : nullptr;
        position && position->items.size() == 3)
        draft.z = position->items[2].number;
}

/// The editor can save these, so they must not refuse the file.
void warnOfIdleKeys(Fields& fields, const Actor& actor) {
    if (const auto* source = actor.as<Source>();
        source && source->endTime && *source->endTime < source->intent.startTime)
        fields.warn(fields.require("end_time"), "\"end_time\" is before \"start_time\", so nobody comes");
    if (const auto* mix = mixOf(actor);
        mix && !mix->empty() && std::ranges::max(*mix, {}, &ProfileShare::weight).weight == 0)
        fields.warn(fields.require("mix"), "\"mix\" has no weight above 0, so all are adults");
}

} // namespace

void readActor(Fields& fields, ActorDraft& draft) {
    Actor& actor = draft.actor;
    byKind(actor, BodyReader(fields, draft));
    if (auto* stack = stackOf(actor))
        *stack = readGoalStack(fields, draft);
    if (auto* mix = mixOf(actor))
        *mix = readMix(fields, draft);
    if (auto* characters = charactersOf(actor))
        *characters = readCharacterShares(fields);
    if (omittedOf(actor))
        omit(actor, readOmitted(fields));
    fields.readProperties(propertiesOf(actor), actor);
    if (actor.as<Camera>())
        readCamera(fields, draft);
    if (isOnOneLevel(actor) && !actor.as<Area>())
        readLevel(fields, draft);
    if (const JsonValue* id = fields.find("id"))
        actor.id = static_cast<ActorId>(fields.numberIn(*id, idRange("id")));
    draft.named = needsUniqueName(actor) || actor.as<Level>() ? !actor.name.empty()
                                                              : actor.as<Area>() || fields.find("name");
    warnOfIdleKeys(fields, actor);
    fields.finish();
}

} // namespace throng
