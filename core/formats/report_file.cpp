#include "core/formats/report_file.h"

#include "core/analysis/figures.h"
#include "core/formats/decimals.h"
#include "core/formats/json.h"

#include <fmt/format.h>

namespace throng {
namespace {

using Texts = std::vector<std::string>;

std::string numberOrNull(std::optional<double> value) {
    return value ? figureText(*value) : "null";
}

template <class Items, class Spell>
std::string listOf(const Items& items, Spell spell) {
    Texts texts;
    for (const auto& item : items)
        texts.push_back(spell(item));
    return fmt::format("[{}]", fmt::join(texts, ", "));
}

std::string countsOf(const std::vector<std::uint64_t>& counts) {
    return fmt::format("[{}]", fmt::join(counts, ", "));
}

template <class Value>
std::string member(std::string_view key, const Value& value) {
    return fmt::format("\"{}\": {}", key, value);
}

/// One member to a line, at this depth of indentation.
std::string objectOf(const Texts& members, std::size_t depth) {
    const std::string margin = '\n' + std::string(2 * depth, ' ');
    return fmt::format("{{{0}  {1}{0}}}", margin, fmt::join(members, ',' + margin + "  "));
}

std::string textOf(const Incident& incident) {
    if (incident.size == 0)
        return "null";
    return fmt::format(R"({{"time": {}, "position": [{}, {}], "who": {}}})", figureText(incident.time),
                       figureText(incident.place.x), figureText(incident.place.y),
                       listOf(incident.who, inQuotes));
}

std::string gaugeText(const GaugeReading& gauge) {
    const Tally total = gauge.sum();
    Texts members{
        member("name", inQuotes(gauge.name)), member("kind", inQuotes(gauge.isLine ? "line" : "region")),
        member("area", figureText(gauge.area)), member(gauge.isLine ? "forward" : "entered", total.forward),
        member(gauge.isLine ? "backward" : "left", total.backward)};
    for (const auto& figure : gaugeFigures())
        members.push_back(member(figure.key, numberOrNull(figure.valueFor(gauge))));
    for (const GaugeSeries& series : gaugeSeries()) {
        const auto spell = [&](const Tally& second) { return numberOrNull((gauge.*series.valueIn)(second)); };
        members.push_back(member(std::string(series.key) + "_by_second", listOf(gauge.bySecond, spell)));
    }
    return objectOf(members, 1);
}

} // namespace

std::string reportText(const Report& report, const Measures& measures) {
    Texts members{member("simulated_seconds", fmt::format("{:.2f}", report.simulatedSeconds)),
                  member("people", report.people),
                  member("arrived", report.arrived),
                  member("unreachable", listOf(report.unreachable, inQuotes)),
                  member("stuck", listOf(report.stuck, inQuotes)),
                  member("collisions", report.collisions),
                  member("injured", report.injured),
                  member("dead", report.dead),
                  member("measured_from", figureText(measures.from))};
    for (const auto& figure : runFigures()) {
        members.push_back(member(figure.key, numberOrNull(figure.valueFor(measures))));
        if (figure.incidentOf)
            members.push_back(member(std::string(figure.key) + "_at", textOf(figure.incidentOf(measures))));
    }
    members.insert(members.end(), {member("arrivals_by_second", countsOf(arrivalsBySecond(measures))),
                                   member("impacts_by_second", countsOf(measures.impactsBySecond)),
                                   member("travel_times", listOf(travelTimesIn(measures), figureText)),
                                   member("gauges", listOf(measures.gauges, gaugeText))});
    return objectOf(members, 0) + '\n';
}

std::string figureText(double value) {
    return decimal<5>(value);
}

} // namespace throng
