#pragma once

#include "core/formats/errors.h"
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

} // namespace throng
