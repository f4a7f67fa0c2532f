// Any bytes are refused with an InputError, or give a copy for GDAL, which is not started.

#include "core/formats/import/dxf_copy.h"
#include "tests/fuzz/read_or_refuse.h"

using namespace throng;

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    return readOrRefuse("a.dxf", {bytes, size}, [](const std::string& path) {
        const ImportFile file = ImportFile::read(path);
        copyForGdal(parseDxf(file), file);
    });
}
