#include "core/animation/clip.h"

#include "core/animation/curves.h"
#include "geometry/box.h"
#include "geometry/portable_math.h"

namespace throng::animation {
namespace {

/// In lengths of a leg: how far each foot has to get ahead of the other for a step.
constexpr double leastLead = 0.1;

/// The frames over which the end of a loop is led to its start, at most.
constexpr std::size_t seamFrames = 45;

/// A frame of a recording, as if it faced ahead.
struct Still {
    Posture posture;
    double lead;  ///< Of the left foot over the right, in lengths of a leg.
    double slack; ///< The share of its length by which the straighter leg is bent short.
};

/// As a vector whose x is forward and whose y is to the left. It goes by the side, which bowing does not
/// turn.
Vec2 facingOf(Quat turn) {
    const Vec3 left = turn * leftward;
    return {left.x, -left.z};
}

/// The turn that undoes the mean of some facings.
Quat turnBackFrom(Vec2 facing) {
    return yawBy(-angleOf(facing));
}

/// Takes out where the figure goes and how it turns, as far as they change more slowly than in `window`
/// frames.
std::vector<Still> stillsOf(const Recording& recording, std::ptrdiff_t window) {
    const std::vector<HumanPose>& poses = recording.poses;
    const std::array<LegShape, 2>& legs = recording.proportions.legs;
    const float leg = legs[0].thigh + legs[0].shin;
    const std::ptrdiff_t count = std::ssize(poses);
    window = std::min(window, count);
    std::vector<Still> stills;
    for (std::ptrdiff_t frame = 0; frame < count; ++frame) {
        Vec2 facing;
        Vec3 middle;
        const std::ptrdiff_t first = std::clamp<std::ptrdiff_t>(frame - window / 2, 0, count - window);
        for (const HumanPose& pose : std::span(poses).subspan(first, window)) {
            facing += facingOf(pose.turns[Hips]);
            middle += pose.pelvis * (1.F / static_cast<float>(window));
        }
        const Quat back = turnBackFrom(facing);
        HumanPose pose = poses[frame];
        for (Quat& turn : pose.turns)
            turn = back * turn;
        std::array<Vec3, 2> spans;
        for (int side = 0; side < 2; ++side)
            spans[side] = (pose.turns[onSide(LeftUpperLeg, side)] * -upward * legs[side].thigh +
                           pose.turns[onSide(LeftLowerLeg, side)] * -upward * legs[side].shin) *
                          (1 / leg);
        Still& still = stills.emplace_back(Still{postureOf(pose), spans[0].z - spans[1].z,
                                                 1 - std::max(length(spans[0]), length(spans[1]))});
        const Vec3 sway = back * (pose.pelvis - middle) * (1 / leg);
        still.posture.shift = vec3(softLimit(sway.x, 0.07), 0, softLimit(sway.z, 0.07));
    }
    return stills;
}

/// Calls `visit` with each turn of one posture and its like in another.
template <class One, class Visit>
void forEachTurn(One& one, const Posture& other, const Visit& visit) {
    for (int bone = 0; bone < trunkBones; ++bone)
        visit(one.trunk[bone], other.trunk[bone]);
    for (int side = 0; side < 2; ++side)
        for (int bone = 0; bone < armBones; ++bone)
            visit(one.arms[side][bone], other.arms[side][bone]);
}

/// About the root of the squared angles between their bones.
double gapBetween(const Still& one, const Still& other) {
    double sum = squared(one.lead - other.lead);
    forEachTurn(one.posture, other.posture, [&](Quat a, Quat b) {
        const Quat turn = inverse(a) * b;
        sum += 4 * (squared(turn.x) + squared(turn.y) + squared(turn.z));
    });
    return std::sqrt(sum);
}

/// Ends a loop with its first frame again, as many files do already.
void closeLoop(std::vector<Still>& stills) {
    if (stills.size() < 3 ||
        gapBetween(stills.back(), stills.front()) > 0.5 * gapBetween(stills[0], stills[1]) + 1e-4)
        stills.push_back(stills.front());
}

/// Bends the last postures so that the very last is the first, and drops it.
void mendSeam(std::vector<Posture>& postures) {
    Posture error = postures.back();
    error.shift = postures.front().shift - error.shift;
    forEachTurn(error, postures.front(), [](Quat& last, Quat first) { last = first * inverse(last); });
    postures.pop_back();
    const std::size_t frames = std::min(postures.size(), seamFrames);
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const auto share =
            static_cast<float>(eased(static_cast<double>(frame) / static_cast<double>(frames)));
        Posture& posture = postures[postures.size() - frames + frame];
        posture.shift += error.shift * share;
        forEachTurn(posture, error, [&](Quat& turn, Quat by) { turn = blend({}, by, share) * turn; });
    }
}

/// The feet stand square to the path, so on the whole each part of the trunk has to face that way too.
void squareUp(std::vector<Posture>& postures) {
    for (int bone = 0; bone < trunkBones; ++bone) {
        Vec2 facing;
        for (const Posture& posture : postures)
            facing += facingOf(posture.trunk[bone]);
        const Quat back = turnBackFrom(facing);
        for (Posture& posture : postures)
            posture.trunk[bone] = back * posture.trunk[bone];
    }
}

/// The frames at which the left foot has just passed the right, in full steps.
std::vector<std::size_t> passingsIn(std::span<const Still> stills) {
    std::vector<std::size_t> passings;
    std::size_t passing = 0;
    bool wasBehind = false;
    for (std::size_t frame = 1; frame < stills.size(); ++frame) {
        wasBehind = wasBehind || stills[frame - 1].lead < -leastLead;
        if (stills[frame - 1].lead <= 0 && stills[frame].lead > 0)
            passing = frame;
        if (wasBehind && stills[frame].lead > leastLead) {
            passings.push_back(passing);
            wasBehind = false;
        }
    }
    return passings;
}

/// The share of a cycle at which the lead, taken as a sine, is greatest.
double crestOf(std::span<const Still> cycle) {
    Vec2 sum;
    for (std::size_t frame = 0; frame < cycle.size(); ++frame)
        sum += directionAt(2 * pi * static_cast<double>(frame) / static_cast<double>(cycle.size())) *
               cycle[frame].lead;
    return angleOf(sum) / (2 * pi);
}

/// Only a crouch counts. Artists keep knees soft for the sake of their rigs, which on other steps looks
/// tired.
float dipFor(double slack) {
    return static_cast<float>(std::clamp(slack - 0.035, 0.0, 0.45));
}

} // namespace

Posture postureOf(const HumanPose& pose) {
    Posture posture;
    std::copy_n(pose.turns.begin(), trunkBones, posture.trunk.begin());
    for (int side = 0; side < 2; ++side)
        for (int number = 0; number < armBones; ++number) {
            const auto bone = static_cast<Bone>(onSide(LeftShoulder, side) + number);
            posture.arms[side][number] =
                inverse(pose.turns[number == 0 ? Chest : bone - 1]) * pose.turns[bone];
        }
    return posture;
}

void blendInto(Posture& posture, const Posture& other, float share) {
    if (share >= 1) {
        posture = other;
    } else if (share > 0) {
        posture.shift = lerp(posture.shift, other.shift, share);
        forEachTurn(posture, other, [&](Quat& turn, Quat aim) { turn = blend(turn, aim, share); });
    }
}

Posture Clip::at(double rounds) const {
    const double place = (rounds - std::floor(rounds)) * static_cast<double>(postures.size());
    const auto frame = static_cast<std::size_t>(place);
    Posture posture = postures[frame % postures.size()];
    blendInto(posture, postures[(frame + 1) % postures.size()],
              static_cast<float>(place - static_cast<double>(frame)));
    return posture;
}

Clip loopOf(const Recording& recording, bool isSeated) {
    std::vector<Still> stills = stillsOf(recording, 300);
    if (stills.size() == 1)
        stills.push_back(stills.front());
    Clip clip;
    for (Still& still : stills) {
        still.posture.shift = isSeated ? Vec3{} : still.posture.shift - upward * dipFor(still.slack);
        clip.postures.push_back(still.posture);
    }
    mendSeam(clip.postures);
    squareUp(clip.postures);
    return clip;
}

std::optional<Clip> strideOf(const Recording& recording) {
    std::vector<Still> stills = stillsOf(recording, 70);
    std::vector<std::size_t> passings = passingsIn(stills);
    if (passings.size() < 2) { // it is a single stride, which has to be played again to show a whole one
        closeLoop(stills);
        const std::vector<Still> once(stills.begin() + 1, stills.end());
        for (int round = 0; round < 2; ++round)
            stills.insert(stills.end(), once.begin(), once.end());
        passings = passingsIn(stills);
    }

    std::span<const Still> best;
    double leastFlaw = infinity;
    for (std::size_t i = 0; i + 1 < passings.size(); ++i) {
        const auto cycle = std::span(stills).subspan(passings[i], passings[i + 1] - passings[i] + 1);
        const auto [behind, ahead] = std::ranges::minmax(cycle, {}, &Still::lead);
        // Short steps are those of a start or a stop, and a long stride has a pause in it.
        const double flaw = (0.2 + gapBetween(cycle.front(), cycle.back())) *
                            static_cast<double>(cycle.size()) / squared(ahead.lead - behind.lead);
        if (flaw < leastFlaw) {
            leastFlaw = flaw;
            best = cycle;
        }
    }
    if (best.empty())
        return {};

    Clip cycle;
    const float dip = dipFor(std::ranges::min(best, {}, &Still::slack).slack);
    for (const Still& still : best)
        cycle.postures.emplace_back(still.posture).shift = upward * -dip;
    mendSeam(cycle.postures);
    squareUp(cycle.postures);
    const double crest = crestOf(best.first(best.size() - 1));
    Clip clip;
    for (std::size_t frame = 0; frame < cycle.postures.size(); ++frame)
        clip.postures.push_back(
            cycle.at(crest + static_cast<double>(frame) / static_cast<double>(cycle.postures.size())));
    return clip;
}

} // namespace throng::animation
