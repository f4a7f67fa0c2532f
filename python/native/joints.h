#pragma once

#include "core/simulation/simulation.h"

#include <filesystem>

namespace throng::python {

/// Where the joints of someone's body are, in each frame for which they are present.
struct JointPaths {
    std::vector<std::string> names;
    std::vector<int> parents;
    std::int64_t firstFrame = 0;
    std::vector<double> places; ///< x, y and z of each joint, frame after frame.
};

/// Runs the simulation to its end, as an export of bodies does, and calls `poll` at each step. It keeps work
/// files in that folder. Throws InputError if nobody of that name has a body.
JointPaths jointPathsOf(Simulation simulation, const std::string& name, double fps,
                        const std::filesystem::path& workFolder, const std::function<void()>& poll);

} // namespace throng::python
