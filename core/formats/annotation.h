#pragma once

// What a scene file holds beyond the scene: comments, and keys that Throng does not know.

#include "core/formats/json.h"
#include "core/scene/edit.h"

#include <map>

namespace throng {

/// What was added to one value of a file. That of the outermost value holds all the rest.
struct Annotation {
    using Comments = std::vector<std::string>;

    Comments above = {};
    Comments behind = {};                 ///< On the value's last line.
    Comments atEnd = {};                  ///< Before its closing bracket.
    std::vector<Annotation> unknown = {}; ///< Its members with unknown keys.
    std::string key = {};                 ///< Of such a member.
    std::string text = {};                ///< All of such a member, as it was written.
    bool isOfActor = false;

    /// Of its other members by key, of actors by id and of other items by index. Those of things that have
    /// been deleted stay, so that undo finds them again.
    std::map<std::string, Annotation> parts = {};

    bool hasComments() const { return !above.empty() || !behind.empty(); }
    bool hasContent() const { return !parts.empty() || !unknown.empty() || !atEnd.empty(); }
};

/// Keeps annotations with what they are about through an edit that has been made. An area, an obstacle or an
/// underlay passes its own to one like it that takes its place, as in a new import of a plan.
/// Returns how many actors took an annotation away with them.
std::size_t followEdit(Annotation& file, const Edit& edit, const Edit& inverse);

/// Gives `copy`, in the file `to`, what was added within `original` in the file `from`.
void copyAnnotation(const Annotation& from, const Actor& original, Annotation& to, const Actor& copy);

/// Finds what the comments and the unknown keys of a file belong to. `text` is as `parseJson` left it,
/// `unknown` has the offsets of those keys' values, and the scene's actors are still in the file's order.
Annotation readAnnotation(std::string_view text, std::span<const JsonComment> comments,
                          std::vector<std::size_t> unknown, const Scene& scene);

/// Puts comments and unknown keys into the plain text of a scene.
std::string annotated(std::string text, const Scene& scene, const Annotation& file);

} // namespace throng
