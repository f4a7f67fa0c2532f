#include "core/formats/rigs/rig.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <map>

namespace throng::rigs {
namespace {

QSet<QString> wordsOfClip(const std::string& name) {
    static const QRegularExpression word("[A-Z]+(?![a-z])|[A-Z]?[a-z]+");
    static const QSet<QString> fillers{"a",      "anim",  "animation", "armature", "b",      "c",
                                       "casual", "cycle", "f",         "female",   "formal", "forward",
                                       "fwd",    "in",    "loop",      "m",        "male",   "neutral",
                                       "normal", "place", "rm",        "slow",     "action", "breathing"};
    QSet<QString> words;
    for (const QRegularExpressionMatch& match :
         word.globalMatch(QString::fromStdString(name.substr(name.find_last_of('|') + 1))))
        words.insert(match.captured().toLower());
    return words - fillers;
}

std::optional<ClipState> stateCalled(const QString& word) {
    using enum ClipState;
    static const std::map<QString, ClipState> states{
        {"walk", Walk},    {"walking", Walk}, {"run", Run},        {"running", Run},   {"jog", Run},
        {"jogging", Run},  {"idle", Idle},    {"stand", Idle},     {"standing", Idle}, {"talk", Talk},
        {"talking", Talk}, {"queue", Queue},  {"queueing", Queue}, {"wait", Queue},    {"waiting", Queue},
        {"sit", Sit},      {"sitting", Sit},  {"seated", Sit}};
    const auto found = states.find(word);
    return found == states.end() ? std::nullopt : std::optional(found->second);
}

/// Any other word, as in "Pistol_Idle" or "Sitting_Enter", makes it something else.
std::optional<ClipState> stateMeantBy(const QSet<QString>& words) {
    QSet<int> states;
    for (const QString& word : words) {
        const std::optional<ClipState> state = stateCalled(word);
        if (!state)
            return {};
        states.insert(static_cast<int>(*state));
    }
    if (states.size() == 2 && !states.contains(static_cast<int>(ClipState::Walk)) &&
        !states.contains(static_cast<int>(ClipState::Run))) // such as "Sitting_Idle", but not "Idle_Walk"
        states.remove(static_cast<int>(ClipState::Idle));
    return states.size() == 1 ? std::optional(static_cast<ClipState>(*states.begin())) : std::nullopt;
}

} // namespace

std::vector<ClipChoice> clipsByName(std::span<const std::string> names) {
    // What all names share is the name of the character or of the pack.
    QSet<QString> shared = names.size() > 1 ? wordsOfClip(names.front()) : QSet<QString>();
    for (const std::string& name : names)
        shared &= wordsOfClip(name);
    shared.removeIf([](const QString& word) { return stateCalled(word).has_value(); });

    std::vector<ClipChoice> choices;
    for (const std::string& name : names)
        if (const std::optional<ClipState> state = stateMeantBy(wordsOfClip(name) - shared))
            choices.push_back({*state, name});
    std::ranges::stable_sort(choices, {}, &ClipChoice::state);
    return choices;
}

} // namespace throng::rigs
