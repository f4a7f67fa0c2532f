#include "python/native/pose_table.h"

namespace throng::python {
namespace {

constexpr std::array numberColumns{"time", "x", "y", "vx", "vy", "heading", "speed", "walked", "z"};
constexpr std::array countColumns{"frame", "id", "injuries", "pinned"};
constexpr std::array textColumns{"name", "state", "goal", "kind", "group", "level"};

/// Returns what adds a row to the columns with these headings.
template <class Value, std::size_t count>
auto adderTo(std::map<std::string, std::vector<Value>>& columns,
             const std::array<const char*, count>& headings) {
    std::array<std::vector<Value>*, count> chosen{};
    std::ranges::transform(headings, chosen.begin(), [&](const char* heading) { return &columns[heading]; });
    return [chosen](const std::array<Value, count>& row) {
        for (std::size_t i = 0; i < count; ++i)
            chosen[i]->push_back(row[i]);
    };
}

} // namespace

PoseTable::PoseTable() {
    add(0, 0, {}); // so that a table of no rows has its columns
}

std::int32_t PoseTable::numberOf(std::string_view word) {
    auto known = _numbersOfWords.find(word);
    if (known == _numbersOfWords.end()) {
        known = _numbersOfWords.emplace(word, _columns.words.size()).first;
        _columns.words.emplace_back(word);
    }
    return known->second;
}

void PoseTable::add(std::int64_t number, double time, const Frame& frame) {
    const auto addNumbers = adderTo(_columns.numbers, numberColumns);
    const auto addCounts = adderTo(_columns.counts, countColumns);
    const auto addTexts = adderTo(_columns.texts, textColumns);
    const bool isEdited = frame.scene && _goals.follow(frame);
    _present.update(
        frame, [](const Pose&) { return Labels{}; }, [](Labels&) {},
        [&](Labels& labels, const Pose& pose) {
            const CastMember& member = (*frame.cast)[pose.member];
            if (isEdited || labels.state != stateOf(pose))
                labels = {{numberOf(member.name), numberOf(wordFor(pose.activity)),
                           numberOf(_goals[pose.goal]), numberOf(member.kind), numberOf(member.group),
                           numberOf(_goals[pose.level])},
                          stateOf(pose)};
            addNumbers({time, pose.position.x, pose.position.y, pose.velocity.x, pose.velocity.y,
                        pose.heading, length(pose.velocity), pose.walked, pose.z});
            addCounts({number, exportIdOf(pose.member), pose.injuries, member.pinned ? 1 : 0});
            addTexts(labels.texts);
        });
}

} // namespace throng::python
