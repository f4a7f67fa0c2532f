#include "tests/support/measured_crowds.h"

#include "tests/support/crowd_scenes.h"
#include "tests/support/referee.h"

namespace throng {

double weidmannsSpeed(double density) {
    return std::max(0.0, 1.34 * (1 - std::exp(-1.913 * (1 / density - 1 / 5.4))));
}

double speedInCorridor(double density) {
    return Referee(filledCorridor(density).scene).play(25).speedEast({{40, 0}, {55, 5}}, 10);
}

std::array<double, 3> flowsThroughDoor(double width) {
    std::array<double, 3> flows{};
    for (std::size_t i = 0; i < flows.size(); ++i)
        flows[i] = Referee(roomWithDoor(width < 2.4 ? 200 : 350, width, 1, i + 1).scene)
                       .play()
                       .flow({{10.5, 2}, {10.5, 8}});
    return flows;
}

bool matchesLaboratory(double width, const std::array<double, 3>& flows) {
    const double mean = (flows[0] + flows[1] + flows[2]) / 3;
    return std::ranges::all_of(laboratoryDoors, [&](const LaboratoryDoor& door) {
        return door.width != width || std::abs(mean / door.flow - 1) <= door.bound;
    });
}

} // namespace throng
