// Any bytes are refused with an InputError, or give people with whom a scene can be saved and opened.

#include "core/formats/import/people.h"
#include "core/formats/scene_file.h"
#include "tests/fuzz/read_or_refuse.h"

using namespace throng;

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    return readOrRefuse("a.csv", {bytes, size}, [](const std::string& path) {
        Scene scene;
        scene.actors = {{1, "Exit", Goal{}}};
        applyEdit(scene, readPeople(path, scene, 2).edit);
        try {
            parseScene(sceneText(scene));
        } catch (const InputError&) {
            std::abort();
        }
    });
}
