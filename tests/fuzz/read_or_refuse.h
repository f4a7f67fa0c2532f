#pragma once

#include "core/formats/scene_file.h"
#include "tests/support/scratch_folder.h"

namespace throng {

/// Calls `read` with the path of a file that holds the bytes. It may throw InputError, and nothing else.
template <class Read>
int readOrRefuse(const std::string& name, std::string_view bytes, const Read& read) {
    static const ScratchFolder folder;
    try {
        read(folder.write(name, bytes));
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}

inline void abortUnlessItReopens(const Scene& scene) {
    try {
        parseScene(sceneText(scene));
    } catch (const InputError& error) {
        qFatal("%s", error.what());
    }
}

} // namespace throng
