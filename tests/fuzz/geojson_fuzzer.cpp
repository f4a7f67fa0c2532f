// Any bytes are refused with an InputError, or give features.

#include "core/formats/import/features.h"
#include "tests/fuzz/read_or_refuse.h"

using namespace throng;

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    return readOrRefuse("a.geojson", {bytes, size}, [](const std::string& path) {
        forEachFeature(ImportFile::read(path), [](Feature& /*feature*/) {});
    });
}
