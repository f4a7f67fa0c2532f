#pragma once

#include "core/formats/import/conversion.h"
#include "core/formats/import/things.h"
#include "core/formats/unique_names.h"
#include "geometry/box_index.h"

namespace throng {

/// Tells what each shape of a layer is: what the smallest caption round it says, or else the layer's name.
class Legend {
public:
    /// The layer has to outlive it.
    Legend(const Layer& layer, const ConvertedPlan& placing);

    /// With its height, and with a name that it takes from `names`.
    Actor actorOf(Obstacle obstacle, UniqueNames& names) const;

private:
    Caption captionRound(const Box& shape) const;

    Thing _usual;
    std::span<const Caption> _captions;
    bool _hasProperNames;     ///< As a map's features have, and blocks do not.
    std::vector<Box> _places; ///< Of the captions, in metres.
    BoxIndex _index;
};

} // namespace throng
