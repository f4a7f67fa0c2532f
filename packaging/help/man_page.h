#pragma once

#include "app/command.h"

namespace throng::help {

/// The part of the man page, in roff, that lists the commands and their options.
std::string manSections(const std::vector<Command>& commands);

} // namespace throng::help
