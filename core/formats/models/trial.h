#pragma once

#include <functional>

namespace throng {

/// Does the work in a copy of this process and throws the result away. False if the copy crashed or hung.
bool survives(const std::function<void()>& work);

} // namespace throng
