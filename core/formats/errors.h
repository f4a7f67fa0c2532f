#pragma once

// What reading and writing files throws. Each message names the place and the cause, in UTF-8.

#include <stdexcept>

namespace throng {

/// A file or an argument cannot be used.
struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A file could not be written. The old one is as it was.
struct WriteError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

} // namespace throng
