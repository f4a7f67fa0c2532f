#include "core/formats/scene/ranges.h"
#include "core/formats/scene/readers.h"

namespace throng {
namespace {

using Type = JsonValue::Type;

std::vector<PathKey> readKeys(const Fields& fields, const JsonValue& list) {
    const PropertyInfo moment = momentRange("path");
    const PropertyInfo coordinate = coordinateRange("path");
    const PropertyInfo heading = headingRange("path");
    std::vector<PathKey> keys;
    keys.reserve(list.items.size());
    for (const JsonValue& item : fields.listIn(list, "path")) {
        const std::vector<JsonValue>& numbers = item.items;
        if (item.type != Type::List || numbers.size() < 3 || numbers.size() == 5 || numbers.size() > 7)
            fields.fail(item, "\"path\" needs keys of [time, x, y], [time, x, y, heading] or "
                              "[time, x, y, heading, vx, vy], which z may follow, not " +
                                  describe(item));
        const auto pairAt = [&](std::size_t i) {
            return Vec2{fields.numberIn(numbers[i], coordinate), fields.numberIn(numbers[i + 1], coordinate)};
        };
        PathKey key{fields.numberIn(numbers[0], moment), pairAt(1)};
        if (numbers.size() > 3 && numbers[3].type != Type::Null)
            key.heading = fields.numberIn(numbers[3], heading);
        if (numbers.size() == 6 ||
            (numbers.size() == 7 && (numbers[4].type != Type::Null || numbers[5].type != Type::Null)))
            key.velocity = pairAt(4);
        if (numbers.size() == 7)
            key.z = fields.numberIn(numbers[6], coordinate);
        if (!keys.empty() && key.time <= keys.back().time)
            failAsOutOfOrder(fields, "path", numbers[0], keys.back().time);
        keys.push_back(key);
    }
    return keys;
}

PathState readState(Fields& fields, ActorDraft& draft) {
    PathState state{fields.numberIn(fields.require("time"), momentRange("time"))};
    if (const JsonValue* word = fields.find("state"))
        state.activity = static_cast<Activity>(
            std::ranges::find(activityWords,
                              std::get<std::string>(fields.valueIn(*word, activityRange("state")))) -
            activityWords.begin());
    if (const JsonValue* goal = fields.find("goal"))
        state.goal = draft.mention(fields, *goal, "goal", Reference::Target);
    if (const JsonValue* injuries = fields.find("injuries"))
        state.injuries = static_cast<int>(fields.numberIn(*injuries, injuriesRange("injuries")));
    if (const JsonValue* arrived = fields.find("arrived"))
        state.arrived = std::get<bool>(fields.valueIn(*arrived, {"arrived", {}, {}, PropertyType::Flag}));
    if (const JsonValue* carried = fields.find("carried"))
        state.carried = fields.numberIn(*carried, coordinateRange("carried"));
    fields.finish();
    return state;
}

std::vector<PathState> readStates(const Fields& owner, const JsonValue& list, ActorDraft& draft) {
    std::vector<PathState> states;
    for (const JsonValue& item : owner.listIn(list, "states")) {
        if (item.type != Type::Object)
            owner.fail(item, R"("states" needs objects such as {"time": 4, "state": "seated"}, not )" +
                                 describe(item));
        Fields fields(owner, item);
        const PathState state = readState(fields, draft);
        if (!states.empty() && state.time <= states.back().time)
            failAsOutOfOrder(owner, "states", fields.require("time"), states.back().time);
        states.push_back(state);
    }
    return states;
}

std::vector<Glance> readGlances(const Fields& fields, const JsonValue& list) {
    std::vector<Glance> glances;
    for (const JsonValue& item : fields.listIn(list, "glances")) {
        if (item.type != Type::List || item.items.size() != 3)
            fields.fail(item, "\"glances\" needs lists of [time, gaze, talk], not " + describe(item));
        Glance glance{fields.numberIn(item.items[0], momentRange("glances"))};
        if (item.items[1].type != Type::Null)
            glance.gaze = static_cast<float>(fields.numberIn(item.items[1], headingRange("glances")));
        const double talk =
            fields.numberIn(item.items[2], {"glances", {}, {}, PropertyType::Integer, {}, 0, 2});
        glance.hasCompany = talk > 0;
        glance.speaks = talk > 1;
        if (!glances.empty() && glance.time <= glances.back().time)
            failAsOutOfOrder(fields, "glances", item.items[0], glances.back().time);
        glances.push_back(glance);
    }
    return glances;
}

} // namespace

Path readPath(Fields& fields, ActorDraft& draft) {
    const JsonValue* path = fields.find("path");
    const JsonValue* states = fields.find("states");
    const JsonValue* glances = fields.find("glances");
    std::vector<PathKey> keys = path ? readKeys(fields, *path) : std::vector<PathKey>();
    if (!keys.empty())
        return Path(std::move(keys), states ? readStates(fields, *states, draft) : std::vector<PathState>(),
                    glances ? readGlances(fields, *glances) : std::vector<Glance>());
    if (states)
        fields.warn(*states, "\"states\" is ignored, since there is no \"path\"");
    return {};
}

} // namespace throng
