#pragma once

// Changes to a scene as values: for undo, and for a run that is under way.

#include "core/scene/scene.h"

namespace throng {

/// One change to a scene. Actors are addressed by id, so an edit can be logged and replayed.
struct Edit {
    /// Replaces the actor of the same id, or adds it if there is none.
    struct Put {
        Actor actor;
        std::optional<std::size_t> index = {}; ///< Where an added actor ends up; last if unset.

        bool operator==(const Put&) const = default;
    };

    std::vector<Put> put = {};
    std::vector<ActorId> remove = {};
    std::optional<Settings> settings = {};
    std::optional<std::vector<Profile>> profiles = {};
    std::optional<std::vector<Character>> characters = {};
    std::optional<Set> set = {};

    bool operator==(const Edit&) const = default;
};

/// Changes the scene, in time linear in its size, and returns the edit that changes it back.
Edit applyEdit(Scene& scene, const Edit& edit);

/// The edit that removes these actors and every reference to them. A member of a crowd or a source, pinned or
/// not, is omitted from it for good. A level takes all that is on it along.
Edit removalOf(const Scene& scene, std::span<const ActorId> actors);

/// An id above all that the scene uses.
ActorId unusedId(const Scene& scene);

} // namespace throng
