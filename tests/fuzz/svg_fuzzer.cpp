// Any bytes are refused with an InputError, or give a plan.

#include "core/formats/import/plan.h"
#include "tests/fuzz/read_or_refuse.h"

using namespace throng;

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    return readOrRefuse("a.svg", {bytes, size}, [](const std::string& path) { readPlan(path); });
}
