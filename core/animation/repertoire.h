#pragma once

// Plays a character's clips: each person picks from them by weight, and passes smoothly from one to the next.

#include "core/animation/clip.h"
#include "core/animation/role.h"
#include "core/scene/character.h"

namespace throng::animation {

struct WeightedClip {
    Clip clip;
    double weight = 1; ///< More than 0.
};

struct Repertoire {
    /// Strides for walking and running, and loops for the rest. With none, Throng's own motion stays.
    std::array<std::vector<WeightedClip>, static_cast<std::size_t>(ClipState::Sit) + 1> clips = {};

    float leg = 1; ///< The length of the figure's, from hip to ankle.

    std::vector<WeightedClip>& of(ClipState state) { return clips[static_cast<std::size_t>(state)]; }
    const std::vector<WeightedClip>& of(ClipState state) const {
        return clips[static_cast<std::size_t>(state)];
    }
};

/// For the person with this seed. Empty if there are no clips.
Styling stylingOf(std::shared_ptr<const Repertoire> repertoire, std::uint64_t seed);

} // namespace throng::animation
