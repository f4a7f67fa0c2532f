// Any bytes in a file that ends in SUFFIX are refused, or give a set whose ground can be saved and opened.

#include "core/formats/sets/set_file.h"
#include "core/sets/resurvey.h"
#include "core/sets/survey.h"
#include "tests/fuzz/read_or_refuse.h"

using namespace throng;

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    qputenv("PATH", "/nowhere"); // IfcConvert is not ours
    return readOrRefuse("a" SUFFIX, {bytes, size}, [](const std::string& path) {
        const Set set{path};
        Scene scene;
        try {
            applyEdit(scene, takingOver(scene, surveySet(*readSet(set, {}), set).scene, 1));
        } catch (const SurveyError&) {
            return;
        }
        abortUnlessItReopens(scene);
    });
}
