#include "core/scene/casting.h"

#include "core/scene/random_stream.h"
#include "geometry/search_grid.h"

#include <numbers>
#include <numeric>

namespace throng {
namespace {

/// Those with a weight, which now add up to 1. They are sorted, since other programs reorder a file's keys.
std::vector<CharacterShare> fractionsOf(std::span<const CharacterShare> shares) {
    std::vector<CharacterShare> fractions;
    double total = 0;
    for (const CharacterShare& share : shares)
        if (share.weight > 0)
            total += fractions.emplace_back(share).weight;
    for (CharacterShare& fraction : fractions)
        fraction.weight /= total;
    std::ranges::stable_sort(fractions, {}, &CharacterShare::character);
    return fractions;
}

} // namespace

void castCrowd(std::span<Actor> members, std::span<const Vec2> places, std::span<const CharacterShare> shares,
               std::uint64_t seed) {
    constexpr double nearby = 2.5;
    constexpr double mostOwed = 3; // people by which a character may fall behind, to spare someone a twin
    const std::vector<CharacterShare> fractions = fractionsOf(shares);
    if (fractions.empty())
        return;
    std::vector<std::uint32_t> all(places.size());
    std::iota(all.begin(), all.end(), 0);
    SearchGrid grid;
    grid.sort(places, all);

    RandomStream random(~seed, places.size());
    std::vector<double> owed(fractions.size());
    std::ranges::generate(owed, [&] { return random.uniform(0, 0.5); });
    std::vector<std::size_t> chosen(places.size(), fractions.size());
    std::vector<double> toTwin;
    // In the grid's order, so that what is owed is paid close by.
    for (const std::uint32_t member : grid.order()) {
        toTwin.assign(fractions.size() + 1, nearby);
        grid.forEachRun(boxAround(places[member], nearby), [&](std::uint32_t first, std::uint32_t end) {
            for (const std::uint32_t other : std::span(grid.order()).subspan(first, end - first))
                toTwin[chosen[other]] =
                    std::min(toTwin[chosen[other]], distance(places[member], places[other]));
        });
        const auto claim = [&](std::size_t i) { return owed[i] + mostOwed * toTwin[i] / nearby; };
        std::size_t best = 0;
        for (std::size_t i = 0; i < fractions.size(); ++i) {
            owed[i] += fractions[i].weight;
            best = claim(i) > claim(best) ? i : best;
        }
        owed[best] -= 1;
        chosen[member] = best;
        members[member].as<Agent>()->character = fractions[best].character;
    }
}

std::string characterOfEntrant(std::size_t number, std::span<const CharacterShare> shares,
                               std::uint64_t seed) {
    // Steps of the golden ratio fill the range evenly, and each lands far from the last.
    double lot =
        std::fmod(RandomStream(~seed).uniform() + static_cast<double>(number) * std::numbers::phi, 1);
    const std::vector<CharacterShare> fractions = fractionsOf(shares);
    for (const CharacterShare& fraction : fractions) {
        if (lot < fraction.weight || &fraction == &fractions.back())
            return fraction.character;
        lot -= fraction.weight;
    }
    return {};
}

} // namespace throng
