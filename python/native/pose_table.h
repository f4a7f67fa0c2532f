#pragma once

#include "core/formats/pose_words.h"
#include "core/recording/roster.h"

#include <map>

namespace throng::python {

/// Frames as columns, which are those of a CSV export, unrounded.
class PoseTable {
public:
    void add(std::int64_t number, double time, const Frame& frame);

    /// By their headings.
    struct Columns {
        std::map<std::string, std::vector<double>> numbers;
        std::map<std::string, std::vector<std::int64_t>> counts;
        std::map<std::string, std::vector<std::int32_t>> texts; ///< They count into `words`.
        std::vector<std::string> words;
    };

    PoseTable();
    Columns take() && { return std::move(_columns); }

private:
    /// The texts of someone's row, which seldom change.
    struct Labels {
        std::array<std::int32_t, 6> texts = {};
        std::optional<PoseState> state = {};
    };

    std::int32_t numberOf(std::string_view word);

    Columns _columns;
    std::map<std::string, std::int32_t, std::less<>> _numbersOfWords;
    GoalNames _goals;
    Roster<Labels> _present;
};

} // namespace throng::python
