// Any bytes in a file that ends in SUFFIX are a fault of the clip, or give one that lasts. The character
// stays.

#include "tests/support/wardrobe.h"

using namespace throng;

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static Wardrobe wardrobe;
    const ClipState state = size % 2 == 0 ? ClipState::Walk : ClipState::Idle;
    wardrobe.character.clips = {{state, "", wardrobe.write("own/a" SUFFIX, {bytes, size})}};
    const LoadedCharacter loaded = wardrobe.load();
    if (loaded.clipFaults.empty() && !(loaded.repertoire.of(state).at(0).clip.seconds() > 0))
        qFatal("a clip has no length");
    return 0;
}
