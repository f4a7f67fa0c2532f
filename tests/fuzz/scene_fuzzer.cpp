// Any bytes are refused with an InputError, or give a scene that is saved and read back exactly.

#include "core/formats/scene_file.h"

using namespace throng;

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    Scene scene;
    try {
        scene = parseScene({bytes, size}).scene;
    } catch (const InputError&) {
        return 0;
    }
    if (parseScene(sceneText(scene)).scene != scene)
        std::abort();
    return 0;
}
