#pragma once

#include "core/formats/scene/fields.h"
#include "core/formats/scene/sections.h"

namespace throng {

/// A name that the file uses, perhaps before it says whose it is.
struct Mention {
    std::string name;
    std::size_t offset;
};

/// An actor as the file gives it. Its id is 0 if it has none, and its references to others are
/// indices into a list of mentions.
struct ActorDraft {
    Actor actor;
    std::size_t offset;
    bool named;
};

ActorDraft readActor(Fields fields, const Section& section, std::vector<Mention>& mentions);

/// The range of saved ids.
const PropertyInfo& idProperty();

} // namespace throng
