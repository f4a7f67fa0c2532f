#pragma once

#include <string>

namespace throng::ui {

/// The labels, help texts and choices of core's tables, as C++ for lupdate to read. Core has no Qt to mark
/// them with.
std::string tableWordsAsSource();

} // namespace throng::ui
