#pragma once

#include "core/formats/json_parts.h"

namespace throng {

/// A list at the top of the scene file, with one item to a line.
inline std::string listOfLines(const json_parts::Parts& items) {
    return fmt::format("[\n    {}\n  ]", fmt::join(items, ",\n    "));
}

/// Adds a member for each kind of actor that the scene has, and their order if that differs from the file's.
void addActorSections(json_parts::Parts& members, const Scene& scene);

} // namespace throng
