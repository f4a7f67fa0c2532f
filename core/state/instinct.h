#pragma once

// What creatures have in mind as they chase, flee and wander, and how hurt they are.

#include "core/navigation/route_map.h"
#include "core/scene/intent.h"
#include "core/state/rare.h"
#include "core/steering/stance.h"
#include "geometry/polygon.h"

namespace throng {

/// An index into `Creatures::kinds`.
using KindIndex = std::int32_t;
inline constexpr KindIndex noKind = -1;

enum class Urge : std::uint8_t { None, Wander, Chase, Flee };

/// The pursuer or the prey that someone has in mind.
struct Sighting {
    BodyIndex body = nobody;
    std::uint32_t member = 0; ///< Tells them from whoever has that body next.
    Vec2 place;               ///< Where they were last seen.
    std::int64_t seenAt = 0;
    PatchIndex patch = 0; ///< Of that place.
};

/// What a glider remembers between two looks round.
struct Bearings {
    Vec2 toFlock; ///< From them to the middle of their flockmates.
    Vec2 flockVelocity;
    bool inFlock = false;
    bool matesAreAhead = false; ///< Whether a flockmate has passed the goal that they are making for.
    double veer = 0;            ///< From -1 to 1: how far to the left they wander just now.
    Vec2 wayRound;              ///< To a goal that they have overshot and lost sight of.
    ActorId goal = 0;
    ActorId lastGoal = 0;
    std::int64_t setOutAt = 0; ///< When the one took the place of the other.
};

/// What someone who chases, flees or wanders has to remember.
struct Mind {
    Sighting other;
    std::vector<Vec2> threats; ///< Where the nearest few were at the last sight of any, nearest first.
    std::optional<Vec2> strollsTo;

    std::int64_t until = 0;       ///< The end of a wanderer's stroll or pause, or of a pursuer's wheeling.
    std::int64_t choosyUntil = 0; ///< Till then a pursuer minds only prey that it can run straight at.
    std::int64_t huntedUntil = 0;
    int leaning = 0; ///< Steps for which a pursuer has been held up close to its prey.
};

/// One creature's.
struct Instinct {
    bool inCharge = false; ///< While it is, `navigate` leaves their goals, route and stance alone.
    bool dead = false;
    Urge urge = Urge::None;
    bool human = false; ///< Whether they have a person's likeness.
    int injuries = 0;

    KindIndex kind = noKind;
    KindIndex chases = noKind;
    KindIndex flees = noKind;

    Rare<Mind> mind;

    bool isRunning() const { return urge == Urge::Chase || urge == Urge::Flee; }
};

/// What the instincts of a run share.
struct Creatures {
    struct Kind {
        std::string name;
        bool cast = false;   ///< Whether anyone has been of this kind.
        bool minded = false; ///< Whether anyone has chased or fled it.
    };

    /// The first, "person", also stands for all with a person's likeness.
    std::vector<Kind> kinds{{std::string(plainKind)}};
    bool anyWandersOrGlides = false; ///< Whether anyone has had a reason to wander or glide.

    std::vector<Bearings> bearings; ///< By body, up to the last glider. Most scenes have none.

    std::vector<Blocker> fallen; ///< Bodies that are part of the floor, from the next `rebuildFloor` on.
    bool anyDied = false;
    std::int64_t nextRebuild = 0;

    bool anyReacts() const {
        return anyWandersOrGlides ||
               std::ranges::any_of(kinds, [](const Kind& kind) { return kind.cast && kind.minded; });
    }
};

} // namespace throng
