#pragma once

// An actor as the file gives it, before the rest of the file is known.

#include "core/formats/scene/fields.h"
#include "core/formats/scene/references.h"

namespace throng {

/// A name that the file uses, perhaps before it says whose it is.
struct Mention {
    std::string name;
    std::size_t offset;
    std::string_view key;
    Role role;
};

struct ActorDraft {
    Actor actor; ///< Its id is 0 if it has none, and its references count from 1 along the mentions.
    std::size_t offset = 0;
    std::vector<Mention> mentions = {};
    std::vector<std::size_t> timedInFrames = {}; ///< The stack entries whose `arriveAt` is a frame as yet.
    bool named = false;
    bool ownRadius = false; ///< If not, an agent has that of their kind.
    bool ownSpeed = false;

    /// The reference that stands for it.
    ActorId mention(Mention name) {
        mentions.push_back(std::move(name));
        return mentions.size();
    }

    ActorId mention(const Fields& fields, const JsonValue& name, std::string_view key, Role role) {
        return mention({fields.textIn(name, key), name.offset, key, role});
    }
};

} // namespace throng
