// random_floors FIRST LAST FOLDER: plays the random floors of these seeds and saves those that fail.

#include "core/formats/scene_file.h"
#include "tests/support/random_floor.h"
#include "tests/support/referee.h"

#include <fmt/format.h>

using namespace throng;

int main(int argc, char** argv) {
    if (argc != 4) {
        fmt::print(stderr, "Usage: random_floors FIRST LAST FOLDER\n");
        return 2;
    }
    int passed = 0;
    int failed = 0;
    std::size_t people = 0;
    double overlap = 0;
    double longest = 0;
    for (std::uint64_t seed = std::stoull(argv[1]); seed <= std::stoull(argv[2]); ++seed) {
        Referee referee(randomFloor(seed));
        const std::string faults = referee.play(1800).faults();
        people += referee.tracks.size();
        overlap = std::max(overlap, referee.worstOverlap);
        longest = std::max(longest, referee.simulation.time());
        ++(faults.empty() ? passed : failed);
        if (!faults.empty()) {
            fmt::print("seed {}, after {:.0f} s: {}\n", seed, referee.simulation.time(), faults);
            for (const Problem& problem : referee.simulation.problems())
                fmt::print("  {}\n", problem.message);
            saveScene(referee.simulation.scene(), fmt::format("{}/floor-{}.throng", argv[3], seed));
        }
    }
    fmt::print("{} people; worst overlap {:.1f} mm; longest run {:.0f} s\n", people, 1000 * overlap, longest);
    fmt::print("{} passed, {} failed\n", passed, failed);
    return failed == 0 ? 0 : 1;
}
