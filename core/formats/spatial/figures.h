#pragma once

// The simple bodies that stand in for people and creatures.

#include "core/formats/export_options.h"
#include "core/formats/spatial/meshes.h"
#include "core/simulation/frame.h"

#include <map>

namespace throng::spatial {

enum class Posture : std::uint8_t { Upright, Seated, Lying };

/// Which body to show.
struct Figure {
    Likeness likeness;
    Posture posture = Posture::Upright;

    auto operator<=>(const Figure&) const = default;
};

Figure figureOf(Likeness likeness, Activity activity);

/// Such as "person_seated".
std::string nameOf(Figure figure);

struct BodyPart {
    std::string name;
    Mesh mesh;
    std::optional<Colour> colour; ///< Unset, it takes the member's.
};

/// It stands on the origin and faces +z.
std::vector<BodyPart> partsOf(Figure figure);

/// How to scale a figure to the member.
Float3 sizeOf(const CastMember& member);

/// Their own, or one that follows from their name, which they keep when others are added or deleted.
Colour colourOf(const CastMember& member);

/// The chosen ones among the scene's own people, present or not, by their number in the cast. Those of
/// sources are left out, since they may never come. So are their pinned ones, so that pinning keeps a file's
/// layout.
std::vector<std::uint32_t> expectedIn(const Frame& frame, const ExportOptions& options);

} // namespace throng::spatial
