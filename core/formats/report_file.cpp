#include "core/formats/report_file.h"

#include "core/analysis/figures.h"
#include "core/formats/decimals.h"
#include "core/formats/json_parts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace throng {
namespace {

using namespace json_parts;

std::string numberOrNull(std::optional<double> value) {
    return value ? figureText(*value) : "null";
}

std::string_view endingWord(Ending ending) {
    static constexpr std::array words{"duration", "all_done", "endless", "no_progress"};
    return words.at(static_cast<std::size_t>(ending));
}

std::string countsOf(const std::vector<std::uint64_t>& counts) {
    return fmt::format("[{}]", fmt::join(counts, ", "));
}

/// One member to a line, at this depth of indentation.
std::string objectOf(const Parts& members, std::size_t depth) {
    const std::string margin = '\n' + std::string(2 * depth, ' ');
    return fmt::format("{{{0}  {1}{0}}}", margin, fmt::join(members, ',' + margin + "  "));
}

/// Nothing in a scene with no levels.
void addLevelName(Parts& members, const LevelMeasures& level) {
    if (level.id != 0)
        members.push_back(member("level", inQuotes(level.name)));
}

std::string textOf(const Incident& incident, const Measures& measures) {
    if (incident.size == 0)
        return "null";
    Parts members{member("time", figureText(incident.time)),
                  member("position", list({figureText(incident.place.x), figureText(incident.place.y)})),
                  member("who", list(spelt(incident.who, inQuotes)))};
    addLevelName(members, measures.on(incident.level));
    return object(members);
}

std::string levelText(const LevelMeasures& level) {
    return objectOf({member("name", inQuotes(level.name)),
                     member("most_people", std::to_string(level.mostPeople)),
                     member("empty_from", numberOrNull(level.emptyFrom))},
                    1);
}

std::string gaugeText(const GaugeReading& gauge, const Measures& measures) {
    const Tally total = gauge.sum();
    Parts members{member("name", inQuotes(gauge.name)),
                  member("kind", inQuotes(gauge.isLine ? "line" : "region")),
                  member("area", figureText(gauge.area)),
                  member(gauge.isLine ? "forward" : "entered", std::to_string(total.forward)),
                  member(gauge.isLine ? "backward" : "left", std::to_string(total.backward))};
    addLevelName(members, measures.on(gauge.level));
    for (const auto& figure : gaugeFigures())
        members.push_back(member(figure.key, numberOrNull(figure.valueFor(gauge))));
    for (const GaugeSeries& series : gaugeSeries()) {
        const auto spell = [&](const Tally& second) { return numberOrNull((gauge.*series.valueIn)(second)); };
        members.push_back(member(std::string(series.key) + "_by_second", list(spelt(gauge.bySecond, spell))));
    }
    return objectOf(members, 1);
}

} // namespace

std::string reportText(const Report& report, const Measures& measures) {
    Parts members{member("simulated_seconds", fmt::format("{:.2f}", report.simulatedSeconds)),
                  member("people", std::to_string(report.people)),
                  member("arrived", std::to_string(report.arrived)),
                  member("unreachable", list(spelt(report.unreachable, inQuotes))),
                  member("stuck", list(spelt(report.stuck, inQuotes))),
                  member("collisions", std::to_string(report.collisions)),
                  member("injured", std::to_string(report.injured)),
                  member("dead", std::to_string(report.dead)),
                  member("unserved", list(spelt(report.unserved, inQuotes))),
                  member("waiting_to_enter", std::to_string(report.waitingToEnter)),
                  member("ending", report.ending ? inQuotes(endingWord(*report.ending)) : "null"),
                  member("measured_from", figureText(measures.from))};
    for (const auto& figure : runFigures()) {
        members.push_back(member(figure.key, numberOrNull(figure.valueFor(measures))));
        if (figure.incidentOf)
            members.push_back(
                member(std::string(figure.key) + "_at", textOf(figure.incidentOf(measures), measures)));
    }
    const auto spellGauge = [&](const GaugeReading& gauge) { return gaugeText(gauge, measures); };
    members.insert(members.end(), {member("arrivals_by_second", countsOf(arrivalsBySecond(measures))),
                                   member("impacts_by_second", countsOf(measures.impactsBySecond)),
                                   member("travel_times", list(spelt(travelTimesIn(measures), figureText))),
                                   member("gauges", list(spelt(measures.gauges, spellGauge)))});
    if (measures.levels.front().id != 0)
        members.push_back(member("levels", list(spelt(measures.levels, levelText))));
    return objectOf(members, 0) + '\n';
}

std::string figureText(double value) {
    return decimal<5>(value);
}

} // namespace throng
