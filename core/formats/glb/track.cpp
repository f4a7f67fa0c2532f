#include "core/formats/glb/track.h"

#include "geometry/portable_math.h"

namespace throng::glb {
namespace {

// These leave room for rounding, and for players that blend rotations linearly, within 1 cm and 1 degree.
constexpr spatial::Tolerance ofPosition{0.0067, 0.95};
constexpr spatial::Tolerance ofHeading{0.93, 0.95, 30};
constexpr double heightWeight = 4; ///< Makes its tolerance so much finer.

constexpr spatial::Tolerance ofWalked{0.009};
constexpr spatial::Tolerance ofSpeed{0.145};

/// The first byte of an entry in a log. The frame and a value follow, and after a state the goal's name.
enum class Entry : std::uint8_t { Position, Heading, Walked, Speed, Presence, State };

struct LoggedState {
    std::size_t nameSize;
    int injuries;
    std::int32_t activity;
};

template <class Value>
void logEntry(const TrackLog::Store& store, Spool::Text& text, Entry entry, std::int64_t frame,
              const Value& value, std::string_view name = {}) {
    std::string bytes(1, static_cast<char>(entry));
    const auto shortFrame = static_cast<std::uint32_t>(frame);
    bytes.append(bytesOf(std::span(&shortFrame, 1))).append(bytesOf(std::span(&value, 1))).append(name);
    store.spool.append(text, bytes, store.mostHeld);
}

template <class Value>
Value takeFrom(std::string_view& bytes) {
    Value value{};
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
    bytes.remove_prefix(sizeof value);
    return value;
}

Document::Series seriesOf(std::span<const spatial::Thinner<1>::Key> keys, double parts) {
    Document::Series series;
    for (const auto& key : keys)
        series.emplace_back(key.frame, std::round(key.value[0] * parts) / parts);
    return series;
}

template <class Value, class Spell = std::identity>
Document::Series seriesOf(const spatial::Steps<Value>& steps, Spell spell = {}) {
    Document::Series series;
    for (const auto& [frame, value] : steps.steps())
        series.emplace_back(frame, spell(value));
    return series;
}

} // namespace

double stepTimeOf(std::int64_t frame, double fps) {
    return std::max(0.0, static_cast<double>(frame) - 0.5) / fps;
}

Document::Channel scaleChannel(const spatial::Presence& presence, double fps, const Float3& size) {
    Document::Channel channel{"scale", "STEP"};
    for (const auto& [frame, isPresent] : presence.steps()) {
        const double share = isPresent ? 1 : 0;
        channel.addKey(stepTimeOf(frame, fps), {size[0] * share, size[1] * share, size[2] * share});
    }
    return channel;
}

Document::Channel Track::translation(double fps, Vec2 origin) const {
    Document::Channel channel{"translation", "LINEAR"};
    for (const auto& key : _position)
        channel.addKey(static_cast<double>(key.frame) / fps,
                       {key.value[0] - origin.x, key.value[2] / heightWeight, origin.y - key.value[1]});
    return channel;
}

Document::Channel Track::rotation(double fps) const {
    Document::Channel channel{"rotation", "LINEAR"};
    for (const auto& key : _heading) {
        // Unturned, a figure faces +z, which is south.
        const Vec2 halfTurn = directionAt(toRadians(key.value[0] + 90) / 2);
        channel.addKey(static_cast<double>(key.frame) / fps, {0, halfTurn.y, 0, halfTurn.x});
    }
    return channel;
}

std::map<spatial::Figure, spatial::Presence> Track::figures(Likeness likeness) const {
    std::map<spatial::Figure, spatial::Presence> figures;
    for (const auto& [frame, activity] : _activity.steps()) {
        for (auto& [figure, presence] : figures)
            presence.set(frame, false);
        figures[spatial::figureOf(likeness, activity)].set(frame, true);
    }
    if (figures.empty())
        figures[{likeness}] = {};
    return figures;
}

Document::Extras Track::extras(const CastMember& member, const Float3& size) const {
    const auto rounded = [](double value) { return std::round(value * 1e4) / 1e4; };
    Document::Extras extras{{{"name", member.name},
                             {"kind", member.kind},
                             {"likeness", std::string(wordFor(member.likeness))},
                             {"group", member.group},
                             {"radius", rounded(member.radius)},
                             {"width_scale", rounded(size[0])},
                             {"height_scale", rounded(size[1])},
                             {"pinned", member.pinned}}};
    if (!_position.empty())
        extras.series = {
            {"walked", seriesOf(_walked, 1000)},
            {"speed", seriesOf(_speed, 100)},
            {"state", seriesOf(_activity, [](Activity activity) { return std::string(wordFor(activity)); })},
            {"goal", seriesOf(_goal)},
            {"injuries", seriesOf(_injuries)}};
    return extras;
}

void TrackLog::setPresent(const Store& store, std::int64_t frame, bool isPresent) {
    logEntry(store, _entries, Entry::Presence, frame, isPresent);
}

void TrackLog::add(const Store& store, std::int64_t frame, const Pose& pose, const GoalNames& goals,
                   bool isEdited) {
    const auto logIfSettled = [&](Entry entry, const auto& key) {
        if (key)
            logEntry(store, _entries, entry, key->frame, key->value);
    };
    logIfSettled(
        Entry::Position,
        _position.add({frame, {pose.position.x, pose.position.y, pose.z * heightWeight}}, ofPosition));
    logIfSettled(Entry::Heading,
                 _heading.add({frame, {spatial::unwrapped(pose.heading, _heading.lastKey())}}, ofHeading));
    logIfSettled(Entry::Walked, _walked.add({frame, {pose.walked}}, ofWalked));
    logIfSettled(Entry::Speed, _speed.add({frame, {length(pose.velocity)}}, ofSpeed));
    if (std::exchange(_state, stateOf(pose)) == stateOf(pose) && !isEdited)
        return;
    const std::string_view goal = goals[pose.goal];
    logEntry(store, _entries, Entry::State, frame,
             LoggedState{goal.size(), pose.injuries, static_cast<std::int32_t>(pose.activity)}, goal);
}

Track TrackLog::read(Spool& spool) const {
    Track track;
    spool.read(_entries, [&](std::string_view bytes) {
        while (!bytes.empty()) {
            const auto entry = takeFrom<Entry>(bytes);
            const std::int64_t frame = takeFrom<std::uint32_t>(bytes);
            if (entry == Entry::Position) {
                track._position.push_back({frame, takeFrom<std::array<double, 3>>(bytes)});
            } else if (entry == Entry::Presence) {
                track._presence.set(frame, takeFrom<bool>(bytes));
            } else if (entry == Entry::State) {
                const auto state = takeFrom<LoggedState>(bytes);
                track._activity.set(frame, static_cast<Activity>(state.activity));
                track._injuries.set(frame, state.injuries);
                track._goal.set(frame, bytes.substr(0, state.nameSize));
                bytes.remove_prefix(state.nameSize);
            } else {
                auto& keys = entry == Entry::Heading  ? track._heading
                             : entry == Entry::Walked ? track._walked
                                                      : track._speed;
                keys.push_back({frame, {takeFrom<double>(bytes)}});
            }
        }
    });
    const auto finish = [](auto& keys, const auto& thinner) {
        if (const auto last = thinner.lastKey())
            keys.push_back(*last);
    };
    finish(track._position, _position);
    finish(track._heading, _heading);
    finish(track._walked, _walked);
    finish(track._speed, _speed);
    return track;
}

} // namespace throng::glb
