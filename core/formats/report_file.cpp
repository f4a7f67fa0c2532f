#include "core/formats/report_file.h"

#include "core/formats/json.h"

#include <fmt/format.h>

namespace throng {
namespace {

std::string listOf(std::vector<std::string> names) {
    std::transform(names.begin(), names.end(), names.begin(), inQuotes);
    return fmt::format("[{}]", fmt::join(names, ", "));
}

} // namespace

std::string reportText(const Report& report) {
    return fmt::format(R"({{
  "simulated_seconds": {:.2f},
  "people": {},
  "arrived": {},
  "unreachable": {},
  "stuck": {},
  "collisions": {},
  "injured": {},
  "dead": {}
}}
)",
                       report.simulatedSeconds, report.people, report.arrived, listOf(report.unreachable),
                       listOf(report.stuck), report.collisions, report.injured, report.dead);
}

} // namespace throng
