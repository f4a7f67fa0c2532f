#pragma once

// How much a scene may hold. The limits keep a mistake from using up the memory.

#include "core/scene/scene.h"

namespace throng {

inline constexpr std::size_t mostActors = 2'500'000;
inline constexpr std::size_t mostProfiles = 1'000;
inline constexpr std::size_t mostCharacters = 1'000;
inline constexpr std::size_t mostLandings = 100; ///< Of one link.
inline constexpr std::size_t mostStackEntries = 100'000;

/// Says that the scene has more `things` than `limit`.
std::string beyondLimit(std::size_t limit, std::string_view things);

/// Counts what a scene holds, one actor at a time.
class SceneTally {
public:
    /// The limit that is passed with this actor, if any.
    std::optional<std::string> add(const Actor& actor);

private:
    std::size_t _actors = 0;
    std::size_t _agents = 0;
    std::size_t _levels = 0;
    std::size_t _links = 0;
    std::size_t _corners = 0;
    std::size_t _references = 0;
};

/// The first limit that the scene passes, if any.
std::optional<std::string> excessIn(const Scene& scene);

} // namespace throng
