#pragma once

// Finds where people can walk in a set.

#include "core/sets/set_model.h"

#include <functional>
#include <stdexcept>

namespace throng {

/// Its text is the bare cause.
class SurveyError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Survey {
    /// The levels with the main one first, their areas and obstacles, the links, and the set's cameras.
    Scene scene;
    double walkable = 0;    ///< In square metres.
    double cell = 0;        ///< How finely it was measured.
    bool isIndoors = false; ///< Whether most of the main level has something over it.
    std::vector<std::string> warnings;
};

/// Throws SurveyError. `progress` is called often with the share that is done, and may throw to stop it.
Survey surveySet(const SetModel& model, const Set& set, const std::function<void(double)>& progress = {});

} // namespace throng
