#include "core/render/colours.h"

#include "core/scene/visiting.h"

#include <array>

namespace throng {

QColor Colours::of(const Actor& actor) const {
    if (actor.colour)
        return QColor::fromRgb(*actor.colour);
    return byKind(
        actor, [&](const Goal& body) { return body.exit ? exit : goal; },
        [&](const Obstacle& body) { return std::holds_alternative<Wall>(body.shape) ? wall : obstacle; },
        [&](const Door&) { return door; }, [&](const Gauge&) { return gauge; },
        [&](const Cue&) { return cue; }, [&](const OneOf<Agent, Crowd, Source> auto&) { return walking; },
        [&](const OneOf<Link, Lift> auto&) { return link; },
        [&](const Zone& zone) {
            return std::array{exit, trouble, walking}[static_cast<std::size_t>(zone.rule)];
        },
        [&](const OneOf<Area, Underlay, Level, Camera> auto&) { return wall; });
}

QColor Colours::of(Activity activity) const {
    switch (activity) {
    case Activity::Standing:
        return standing;
    case Activity::Waiting:
    case Activity::Queueing:
    case Activity::Seated:
        return waiting;
    case Activity::Chasing:
        return chasing;
    case Activity::Chased:
        return chased;
    case Activity::Injured:
        return injured;
    case Activity::Dead:
        return dead;
    case Activity::Arrived:
        return exit;
    case Activity::Unreachable:
    case Activity::Stuck:
        return trouble;
    default:
        return walking;
    }
}

const Colours& lightColours() {
    static const Colours light{.paper = 0xfcfbf8,
                               .outside = 0xe4e3df,
                               .ink = 0x23272e,
                               .accent = 0x2563eb,
                               .obstacle = 0x9aa0a8,
                               .wall = 0x454b56,
                               .goal = 0xe69f00,
                               .exit = 0x009e73,
                               .walking = 0x0072b2,
                               .standing = 0x66707e,
                               .waiting = 0xe08fd0,
                               .trouble = 0xd55e00,
                               .acceleration = 0xe11d2e,
                               .chasing = 0x2b1a12,
                               .chased = 0xf0b400,
                               .injured = 0xc81e3c,
                               .dead = 0xb4b7bd,
                               .door = 0xa8672b,
                               .gauge = 0x0e8fa3,
                               .link = 0x4d5f80,
                               .cue = 0x7a3fc4};
    return light;
}

const Colours& darkColours() {
    static const Colours dark{.paper = 0x22252b,
                              .outside = 0x17191d,
                              .ink = 0xe6e8ec,
                              .accent = 0x6ea3ff,
                              .obstacle = 0x5d6572,
                              .wall = 0xaeb5c0,
                              .goal = 0xe69f00,
                              .exit = 0x1fbf92,
                              .walking = 0x56b4e9,
                              .standing = 0xe6e8ec,
                              .waiting = 0xc055a5,
                              .trouble = 0xf27521,
                              .acceleration = 0xff5560,
                              .chasing = 0xb99a86,
                              .chased = 0xf5d820,
                              .injured = 0xf03020,
                              .dead = 0x62666e,
                              .door = 0xd49a5e,
                              .gauge = 0x4fd1e0,
                              .link = 0x9db0d3,
                              .cue = 0xb794f6};
    return dark;
}

} // namespace throng
