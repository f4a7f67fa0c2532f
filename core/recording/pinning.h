#pragma once

// Turning approved motion into pinned paths, and back.

#include "core/recording/take.h"

namespace throng {

/// The edit that pins these people to their motion in the take, up to its end. The id of a crowd or a source
/// stands for all its members, and each pinned member becomes an agent. It simulates the take anew,
/// and calls `goOn` with the share that is done. None if that returned false.
std::optional<Edit> pinningOf(const Take& take, std::span<const ActorId> people,
                              const std::function<bool(double)>& goOn = {});

/// The same for everyone, as approved people, and for a few seconds past the take's end. See notes.h for what
/// can be done to them.
std::optional<Edit> approvalOf(const Take& take, const std::function<bool(double)>& goOn = {});

/// The edit that frees these agents. Those who came from a crowd or a source go back to it.
Edit unpinningOf(const Scene& scene, std::span<const ActorId> agents);

} // namespace throng
