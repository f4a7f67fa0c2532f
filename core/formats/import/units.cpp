#include "core/formats/import/units.h"

#include "core/formats/import/door_swings.h"
#include "core/formats/import/import_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace throng {
namespace {

// Longer sides, in metres.
constexpr double smallestRoom = 3;
constexpr double largestBuilding = 300;
constexpr double largestSite = 2000;
constexpr double largestMap = 50'000;

double longerSideOf(Vec2 size) {
    return std::max(size.x, size.y);
}

/// Sites are surveyed in metres or feet, so one that is that large in inches was drawn in something else.
double largestIn(const Plan& plan, double unit, bool isUsersChoice) {
    if (plan.centre)
        return largestMap;
    return isUsersChoice || unit > 0.3 ? largestSite : largestBuilding;
}

std::string alternativesTo(double unit, Vec2 size) {
    std::vector<std::string> others;
    for (const LengthUnit& other : drawingUnits) {
        const double side = longerSideOf(size) * other.metres;
        if (other.metres != unit && side >= smallestRoom && side <= largestBuilding)
            others.push_back(fmt::format("{} in {}", extentText(size * other.metres), other.name));
    }
    return others.empty() ? "" : fmt::format(" (it would be {})", fmt::join(others, ", or "));
}

/// Where another unit gives the doors a usual width, and this one gives it to none.
std::optional<std::string> doubtAboutDoors(const Plan& plan, double unit) {
    const auto isUsual = [](double width) { return width >= 0.55 && width <= 1.3; };
    const std::vector<double> swings = doorSwingsIn(plan);
    if (swings.size() < 2 || std::ranges::any_of(swings, [&](double swing) { return isUsual(swing * unit); }))
        return {};
    const double typical = swings[swings.size() / 2];
    for (const LengthUnit& other : drawingUnits)
        if (isUsual(typical * other.metres))
            return fmt::format("its doors are {:.2f} m wide (they would be {:.2f} m in {})", typical * unit,
                               typical * other.metres, other.name);
    return {};
}

} // namespace

const LengthUnit* drawingUnitNamed(std::string_view name) {
    std::string word = lowerCase(name);
    if (const std::size_t at = word.find("meter"); at != word.npos)
        word.replace(at, 5, "metre");
    for (const LengthUnit& unit : drawingUnits)
        if (word == unit.symbol || word == unit.name || word + 's' == unit.name || word + "es" == unit.name)
            return &unit;
    return nullptr;
}

std::string drawingUnitText(double metres) {
    for (const LengthUnit& unit : drawingUnits)
        if (std::abs(metres / unit.metres - 1) < 1e-5)
            return std::string(unit.name);
    return fmt::format("units of {:.4g} m", metres);
}

std::string extentText(Vec2 metres) {
    const auto side = [](double value) {
        return value < 1000 ? fmt::format("{:.3g}", value) : fmt::format("{:.0f}", value);
    };
    return side(metres.x) + " by " + side(metres.y) + " m";
}

double assumedUnitOf(const Plan& plan) {
    if (plan.unit)
        return *plan.unit;
    const double side = longerSideOf(boundsOf(plan).size());
    return side <= 1000 ? 1 : side < 5000 ? 0.01 : 0.001;
}

std::optional<std::string> doubtAboutUnit(const Plan& plan, Vec2 size, double unit, bool isUsersChoice) {
    const double side = longerSideOf(size) * unit;
    const std::string reading =
        fmt::format("in {} the plan is {}", drawingUnitText(unit), extentText(size * unit));
    if (side < smallestRoom || side > largestIn(plan, unit, isUsersChoice))
        return fmt::format("{}, which is implausibly {}{}", reading, side < smallestRoom ? "small" : "large",
                           alternativesTo(unit, size));
    if (const auto doubt = doubtAboutDoors(plan, unit))
        return reading + ", and " + *doubt;
    if (!plan.unit && !isUsersChoice)
        return "the drawing declares no unit; " + reading + alternativesTo(unit, size);
    return {};
}

} // namespace throng
