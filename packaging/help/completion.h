#pragma once

// The scripts with which shells complete commands, flags and their values.

#include "app/command.h"

namespace throng::help {

std::string bashCompletion(const std::vector<Command>& commands);
std::string zshCompletion(const std::vector<Command>& commands);
std::string fishCompletion(const std::vector<Command>& commands);

} // namespace throng::help
