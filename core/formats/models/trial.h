#pragma once

#include <functional>

namespace throng {

/// Does the work in a copy of this process and throws the result away. False if the copy crashed or looped.
/// Windows cannot copy a process, so there it is always true.
bool survives(const std::function<void()>& work);

} // namespace throng
