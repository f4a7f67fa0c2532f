#include "core/formats/spelling.h"

#include "core/formats/json.h"

#include <QString>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace throng {
namespace {

/// Longer words are compared by their beginnings.
constexpr std::size_t longestWord = 64;

char lowered(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Levenshtein's distance.
std::size_t slipsBetween(std::string_view a, std::string_view b) {
    b = b.substr(0, longestWord);
    std::array<std::size_t, longestWord + 1> row{};
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a.substr(0, longestWord)) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i <= b.size(); ++i) {
            const std::size_t replaced = diagonal + (lowered(letter) == lowered(b[i - 1]) ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row[b.size()];
}

/// `, but the NOUNs are "a", "b"; did you mean "a"?`
std::string notAmong(std::string_view typed, std::string_view noun, const std::set<std::string_view>& known) {
    constexpr std::size_t mostListed = 30;
    const std::vector names(known.begin(), known.end());
    std::string text = ", but the " + std::string(noun) + "s are ";
    for (std::size_t i = 0; i < std::min(names.size(), mostListed); ++i)
        text += (i > 0 ? ", " : "") + inQuotes(names[i]);
    return text + (names.size() > mostListed ? " and more" : "") + suggestionFor(typed, names);
}

} // namespace

std::string_view nearestWord(std::string_view typed, std::span<const std::string_view> words) {
    std::string_view nearest;
    std::size_t fewest = SIZE_MAX;
    for (const std::string_view word : words) {
        // A part of a word, such as "speed" for "max_speed", counts as one slip.
        const bool isPart = typed.size() > 3 && word.find(typed) != word.npos;
        if (const std::size_t slips = isPart ? 1 : slipsBetween(typed, word); slips < fewest) {
            fewest = slips;
            nearest = word;
        }
    }
    return nearest;
}

bool looksLike(std::string_view typed, std::string_view word) {
    return !word.empty() && slipsBetween(typed, word) <= (word.size() + 2) / 3;
}

std::string suggestionFor(std::string_view typed, std::span<const std::string_view> words) {
    const std::string_view nearest = nearestWord(typed, words);
    return looksLike(typed, nearest) ? "; did you mean " + inQuotes(nearest) + "?" : "";
}

std::array<std::string, 2> accentSpellingsOf(std::string_view name) {
    const QString text = QString::fromUtf8(name);
    return {text.normalized(QString::NormalizationForm_C).toStdString(),
            text.normalized(QString::NormalizationForm_D).toStdString()};
}

std::optional<std::string> faultInKind(std::string_view key, std::string_view kind,
                                       std::span<const Profile> own) {
    if (findProfile(kind, own))
        return {};
    std::set<std::string_view> known;
    for (const auto profiles : {own, builtInProfiles()})
        for (const Profile& profile : profiles)
            known.insert(profile.name);
    return inQuotes(key) + " names " + inQuotes(kind) + notAmong(kind, "profile", known);
}

std::optional<std::string> faultInLayout(std::string_view layout, std::span<const Actor> actors) {
    if (layout.empty())
        return {};
    std::set<std::string_view> known;
    for (const Actor& actor : actors)
        if (const auto* obstacle = actor.as<Obstacle>(); obstacle && !obstacle->layout.empty())
            known.insert(obstacle->layout);
    if (known.contains(layout))
        return {};
    return "\"layout\" names " + inQuotes(layout) +
           (known.empty() ? ", but no obstacle has a layout" : notAmong(layout, "layout", known));
}

} // namespace throng
