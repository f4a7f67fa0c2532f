// Any bytes in a file that ends in SUFFIX are refused with an InputError, or give a plan whose actors can be
// saved and opened. GDAL is not started, so DXF and WKT are read as far as the copy that it would get.

#include "core/formats/import/conversion.h"
#include "core/formats/import/replacement.h"
#include "tests/fuzz/read_or_refuse.h"

using namespace throng;

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    qputenv("PATH", "/nowhere");
    return readOrRefuse("a" SUFFIX, {bytes, size}, [&](const std::string& path) {
        const Plan plan = readPlan(path);
        const auto role = static_cast<LayerRole>(size % 5);
        const PlanChoices choices{role == LayerRole::Nothing ? guessedRoles(plan)
                                                             : std::vector(plan.layers.size(), role)};
        Scene scene;
        applyEdit(scene, replacingPlan(scene, convertPlan(plan, choices).actors, 1));
        abortUnlessItReopens(scene);
    });
}
