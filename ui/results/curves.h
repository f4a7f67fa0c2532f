#pragma once

// Measures as the curves of plots, with no more points than a plot can show. Null gives an empty curve.

#include "core/analysis/figures.h"
#include "ui/results/measurer.h"
#include "ui/results/plot.h"

namespace throng::ui {

/// How many there have been so far.
Curve arrivalCurve(const Results* results);
Curve impactCurve(const Results* results);

/// At the gauge of that name, as a moving mean over five seconds or more.
Curve gaugeCurve(const Results* results, const std::string& gauge, const GaugeSeries& series);

/// The outlines of two histograms with the same bins.
std::pair<Curve, Curve> travelTimeCurves(const Results* one, const Results* other);

/// That of the last to arrive up to this time.
std::optional<double> latestTravelTime(const Results* results, double time);

} // namespace throng::ui
