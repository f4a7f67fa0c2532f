// random_floors floors|buildings FIRST LAST FOLDER: plays the scenes of these seeds and saves those that
// fail.

#include "core/formats/scene_file.h"
#include "tests/support/building_scenes.h"
#include "tests/support/random_floor.h"
#include "tests/support/referee.h"

#include <fmt/format.h>

using namespace throng;

int main(int argc, char** argv) {
    const std::string_view kind = argc == 5 ? argv[1] : "";
    if (kind != "floors" && kind != "buildings") {
        fmt::print(stderr, "Usage: random_floors floors|buildings FIRST LAST FOLDER\n");
        return 2;
    }
    int passed = 0;
    int failed = 0;
    std::size_t people = 0;
    double overlap = 0;
    double longest = 0;
    for (std::uint64_t seed = std::stoull(argv[2]); seed <= std::stoull(argv[3]); ++seed) {
        Referee referee(kind == "floors" ? randomFloor(seed) : randomBuilding(seed));
        const std::string faults = referee.play(1800).faults();
        people += referee.tracks.size();
        overlap = std::max(overlap, referee.worstOverlap);
        longest = std::max(longest, referee.simulation.time());
        ++(faults.empty() ? passed : failed);
        if (!faults.empty()) {
            fmt::print("seed {}, after {:.0f} s: {}\n", seed, referee.simulation.time(), faults);
            for (const Problem& problem : referee.simulation.problems())
                if (problem.kind != Problem::Kind::BadStart)
                    fmt::print("  {}\n", problem.message);
            saveScene(referee.simulation.scene(), fmt::format("{}/{}-{}.throng", argv[4], kind, seed));
        }
    }
    fmt::print("{} people; worst overlap {:.1f} mm; longest run {:.0f} s\n", people, 1000 * overlap, longest);
    fmt::print("{} passed, {} failed\n", passed, failed);
    return failed == 0 ? 0 : 1;
}
