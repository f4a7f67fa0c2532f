#include "core/formats/scene/actor_reader.h"

#include <array>

namespace throng {
namespace {

class BodyReader {
public:
    BodyReader(Fields& fields, std::vector<Mention>& mentions) : _fields(fields), _mentions(mentions) {}

    void operator()(Underlay& /*underlay*/) { _fields.require("file"); }
    void operator()(Area& area) { area.shape = polygon(); }

    void operator()(Obstacle& obstacle) {
        if (isPolygonRatherThan("wall"))
            obstacle.shape = polygon();
        else
            obstacle.shape = Wall{corners(_fields.require("wall"), "wall", 2)};
    }

    void operator()(Goal& goal) {
        if (isPolygonRatherThan("position"))
            goal.shape = polygon();

        _fields.ignore("queue", "nobody lines up");
    }

    void operator()(Agent& agent) {
        _fields.require("position");
        agent.intent.goals = goalStack();
        if (const JsonValue* knows = _fields.find("knows"))
            for (const JsonValue& known : _fields.membersIn(*knows, "knows"))
                agent.knows.push_back({mention(known.key, known), numberIn(known, attractionProperty())});
    }

    void operator()(Crowd& crowd) {
        crowd.region = polygon();
        crowd.intent.goals = goalStack();
        if (const JsonValue* mix = _fields.find("mix"))
            for (const JsonValue& share : _fields.membersIn(*mix, "mix"))
                crowd.mix.push_back({share.key, numberIn(share, weightProperty())});
    }

    void operator()(auto& /*other*/) {}

private:
    double numberIn(const JsonValue& value, const PropertyInfo& property) const {
        return std::get<double>(_fields.valueIn(value, property));
    }

    bool isPolygonRatherThan(std::string_view otherKey) {
        const JsonValue* outline = _fields.find("polygon");
        const JsonValue* other = _fields.find(otherKey);
        if (!outline && !other)
            _fields.failAsMissing(std::array<std::string_view, 2>{otherKey, "polygon"});
        if (outline && other)
            _fields.fail(*other, "give either " + inQuotes(otherKey) + " or \"polygon\", not both");
        return outline != nullptr;
    }

    std::vector<Vec2> corners(const JsonValue& list, std::string_view key, std::size_t least) const {
        const PropertyInfo corner{
            key, {}, {}, PropertyType::Point, "m", -largestCoordinate, largestCoordinate};
        std::vector<Vec2> points;
        for (const JsonValue& item : _fields.listIn(list, key)) {
            if (item.type != JsonValue::Type::List)
                _fields.fail(item, inQuotes(key) + " needs corners such as [1, 2], not " + describe(item));
            points.push_back(std::get<Vec2>(_fields.valueIn(item, corner)));
        }
        if (points.size() < least)
            _fields.fail(list, inQuotes(key) + " needs at least " + std::to_string(least) + " corners, not " +
                                   std::to_string(points.size()));
        return points;
    }

    Ring ring(const JsonValue& list, std::string_view key) const {
        Ring points = corners(list, key, 3);
        if (points.size() > 3 && points.front() == points.back())
            points.pop_back();
        return points;
    }

    Polygon polygon() {
        Polygon shape{ring(_fields.require("polygon"), "polygon")};
        if (const JsonValue* holes = _fields.find("holes"))
            for (const JsonValue& hole : _fields.listIn(*holes, "holes"))
                shape.holes.push_back(ring(hole, "holes"));
        return shape;
    }

    ActorId mention(const std::string& name, const JsonValue& place) {
        _mentions.push_back({name, place.offset});
        return _mentions.size() - 1;
    }

    ActorId target(const JsonValue& name, std::string_view key) {
        return mention(_fields.textIn(name, key), name);
    }

    StackEntry stackEntry(const JsonValue& value) {
        if (value.type != JsonValue::Type::Object)
            return {{target(value, "goals")}};

        StackEntry entry;
        Fields fields(_fields, value);
        if (const JsonValue* any = fields.find("any")) {
            if (fields.find("goal"))
                fields.fail(*any, "give either \"goal\" or \"any\", not both");
            for (const JsonValue& name : fields.listIn(*any, "any"))
                entry.anyOf.push_back(target(name, "any"));
            if (entry.anyOf.empty())
                fields.fail(*any, "\"any\" needs at least one name");
        } else {
            entry.anyOf = {target(fields.require("goal"), "goal")};
        }
        fields.readProperties(stackEntryProperties(), entry);

        fields.finish();
        return entry;
    }

    std::vector<StackEntry> goalStack() {
        const JsonValue* goals = _fields.find("goals");
        if (!goals)
            return {};
        if (goals->type != JsonValue::Type::List)
            return {stackEntry(*goals)};
        std::vector<StackEntry> stack;
        for (const JsonValue& item : goals->items)
            stack.push_back(stackEntry(item));
        return stack;
    }

    Fields& _fields;
    std::vector<Mention>& _mentions;
};

} // namespace

ActorDraft readActor(Fields fields, const Section& section, std::vector<Mention>& mentions) {
    Actor actor = section.blank;
    std::visit(BodyReader(fields, mentions), actor.body);
    fields.readProperties(propertiesOf(actor), actor);
    if (const JsonValue* id = fields.find("id"))
        actor.id = static_cast<ActorId>(std::get<double>(fields.valueIn(*id, idProperty())));
    const bool named = needsUniqueName(actor) ? !actor.name.empty() : actor.as<Area>() || fields.find("name");
    fields.finish();
    return {std::move(actor), fields.offset(), named};
}

const PropertyInfo& idProperty() {
    // Half of the ids below 2^32 stay free for the actors that are added later.
    static const PropertyInfo info{"id", {}, {}, PropertyType::Integer, {}, 1, INT32_MAX};
    return info;
}

} // namespace throng
