#pragma once

#include <optional>
#include <span>
#include <vector>

namespace throng {

/// None of no values.
std::optional<double> meanOf(std::span<const double> values);

/// The value that this share of them lie below, between two neighbours if need be.
std::optional<double> quantileOf(std::vector<double> values, double share);

/// Half the width of the 95% confidence interval of the mean, by Student's t. None of fewer than two.
std::optional<double> marginOfMean(std::span<const double> values);

/// The least of 1, 1.5, 2, 3, 4, 5, 6 and 8 times a power of ten that is not below a positive value.
double roundedUp(double value);

} // namespace throng
