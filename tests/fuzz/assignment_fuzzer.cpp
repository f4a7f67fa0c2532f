// Any argument of --set is refused with an InputError, or leaves a scene that can be saved and opened.

#include "core/formats/assignment.h"
#include "core/formats/scene_file.h"

using namespace throng;

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const Scene original = loadScene(SCENE).scene;
    Scene scene = original;
    try {
        applyAssignment(scene, {bytes, size});
    } catch (const InputError&) {
        return 0;
    }
    parseScene(sceneText(scene));
    return 0;
}
