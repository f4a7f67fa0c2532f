#pragma once

// What the tags of OpenStreetMap mean to someone on foot.

#include "core/formats/import/features.h"

namespace throng {

class MapTags {
public:
    explicit MapTags(const Feature& feature);

    /// An empty layer such as "natural=water", with its role. Nothing if no key is known.
    std::optional<Layer> kind() const;

    /// The layer with the feature's levels, which its name tells unless that is the ground alone.
    Layer onItsLevels(Layer layer) const;

    /// In metres, if it is a door, a gate, a bridge or another way through what is solid. Otherwise 0.
    double passageWidth() const;

    /// With the feature's name or address, and its height.
    Caption captionOf(Ring outline) const;

private:
    /// Empty if it is missing or "no".
    std::string_view operator[](std::string_view key) const;

    std::map<std::string, std::string, std::less<>> _tags;
    bool _isPoint;
};

/// For a map that has its unit: turns strokes with a width into passages, hollows the buildings that are
/// mapped indoors, and shows the level nearest to the ground.
void finishMap(Plan& plan);

} // namespace throng
