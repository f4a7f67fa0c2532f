#pragma once

// The built-in figure of a person. Its joints are the bones, in their order and under their names.

#include "core/animation/role.h"

namespace throng::animation {

/// Its materials. They are white, and take their colours from a role's tints.
enum Fabric : std::uint8_t { Top, Trousers, Skin, Hair, Shoes };

enum class Haircut : std::uint8_t { Short, Bob, Long, Bun, Bald };

struct Build {
    bool isFemale = false;
    float girth = 1;
    Haircut haircut = Haircut::Short;
    bool hasShortSleeves = false;
    bool hasShorts = false;
    float headSize = 1;
};

/// About 1.75 m tall.
Figure mannequin(const Build& build, Detail detail);

} // namespace throng::animation
