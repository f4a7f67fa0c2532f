// Any bytes are refused with an InputError, or give people with whom a scene can be saved and opened.

#include "core/formats/import/people.h"
#include "tests/fuzz/read_or_refuse.h"

using namespace throng;

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    return readOrRefuse("a.csv", {bytes, size}, [](const std::string& path) {
        Scene scene;
        scene.actors = {{1, "Exit", Goal{}}, {2, "Ada", Agent{}}};
        applyEdit(scene, readPeople(path, scene, 3).edit);
        abortUnlessItReopens(scene);
    });
}
