#pragma once

// An actor as the file gives it, before the rest of the file is known.

#include "core/formats/scene/fields.h"
#include "core/formats/scene/sections.h"
#include "core/scene/references.h"

#include <deque>
#include <memory_resource>

namespace throng {

/// A name that the file uses, perhaps before it says whose it is.
struct Mention {
    std::string_view name;
    std::size_t offset;
    std::string_view key;
    Reference reference;
};

struct ActorDraft {
    Actor& actor; ///< Its id is 0 if it has none, and its references count from 1 along the mentions.
    const Section& section;
    std::size_t offset;
    std::pmr::vector<Mention> mentions;
    std::vector<std::size_t> timedInFrames = {}; ///< The stack entries whose `arriveAt` is a frame as yet.
    std::optional<double> z = {};                ///< The third number of its position, which picks its level.
    const Actor* within = nullptr;               ///< The level whose area it is.
    bool named = false;
    bool ownRadius = false; ///< If not, an agent has that of their kind.
    bool ownSpeed = false;

    /// The reference that stands for it. The name is copied to the memory that holds the mentions.
    ActorId mention(Mention use) {
        auto* letters = mentions.get_allocator().allocate_object<char>(use.name.size());
        use.name = {letters, use.name.copy(letters, use.name.size())};
        mentions.push_back(use);
        return mentions.size();
    }

    ActorId mention(const Fields& fields, const JsonValue& name, std::string_view key, Reference reference) {
        return mention({fields.textIn(name, key), name.offset, key, reference});
    }
};

/// They live in large blocks, which go back to the system together. Small ones would stay as holes among
/// the actors' own.
using Drafts = std::pmr::deque<ActorDraft>;

} // namespace throng
