#include "core/animation/foot.h"

namespace throng::animation {
namespace {

/// In radians. Beyond it the foot rolls on over the tip of the toes.
constexpr double mostToeBend = 0.6;

} // namespace

[[gnu::flatten]] FootPose Foot::at(double time, const Viewpoint& from) const {
    const std::size_t index = _steps.indexAt(time);
    return index > 0 && time < _steps.items[index].land ? swinging(index, time, from)
                                                        : standing(index, time, from);
}

Foot::Placing Foot::placingOf(const Step& step, double time, const Viewpoint& from) const {
    const Surface& surface = step.print.surface;
    const Vec2 position = step.positionAt(time);
    double height = surface.height;
    if (surface.moves) {
        const Viewpoint place = _trajectory.placeAt(time);
        height =
            _trajectory.ground().surfaceAt(position + step.print.highEnd, {place.position, place.z}).height;
    }
    return {from.at(position, height), step.print.yaw, from.along(surface.slope)};
}

double Foot::bendFor(double pitch) const {
    return _sole.bends ? std::clamp(pitch, 0.0, mostToeBend) : 0;
}

FootPose Foot::standing(std::size_t index, double time, const Viewpoint& from) const {
    const Step& step = _steps.items[index];
    Placing placing = placingOf(step, time, from);
    const double unsettled = 1 - shareOf(time, step.land, step.land + step.settle);
    placing.pitch = step.strikePitch * unsettled * unsettled * (2 - unsettled);
    if (index + 1 < _steps.items.size()) {
        const Step& next = _steps.items[index + 1];
        const double peeled = shareOf(time, next.time - next.peel, next.time);
        placing.pitch += next.liftPitch * peeled * peeled * (0.45 + 0.55 * peeled);
    }
    placing.bend = bendFor(placing.pitch);
    return poseOf(placing, from);
}

FootPose Foot::swinging(std::size_t index, double time, const Viewpoint& from) const {
    const Step& step = _steps.items[index];
    const Placing start = placingOf(_steps.items[index - 1], time, from);
    const Placing end = placingOf(step, time, from);
    const double share = (time - step.time) / (step.land - step.time);
    const double left = 1 - share;
    const double way = mix(ramp(share, step.delay, 1), share, step.haste);

    Placing placing{lerp(start.position, end.position, way) + from.along(step.detour) * arch(way),
                    mix(start.yaw, end.yaw, way), lerp(start.slope, end.slope, way)};
    // It rises to a higher step early, and drops to a lower one late.
    const double rise = end.position.y - start.position.y;
    placing.position.y = start.position.y + rise * (rise > 0 ? ramp(share, 0, 0.75) : ramp(share, 0.05, 1));
    const double ground = placing.position.y;
    // It leaves and meets the ground steeply, or it would seem to skid.
    placing.position.y += step.clearance * arch(share) +
                          0.08 * _sole.tip * (std::sqrt(arch(share)) - arch(share)) +
                          step.kick * 16 * squared(share * left) * (1.5 - share);

    // It goes on rolling as it leaves, and then the shin carries it round.
    placing.pitch = mix(step.liftPitch, step.strikePitch, ramp(share, 0.05, 0.95)) +
                    (1.5 * step.liftPitch + 9 * step.kick * share) * share * left * left * left;
    placing.bend =
        bendFor(step.liftPitch) * (1 - ramp(share, 0, 0.5)) + bendFor(step.strikePitch) * ramp(share, 0.6, 1);
    placing.bend = std::min(placing.bend, std::max(placing.pitch, 0.0));

    FootPose pose = poseOf(placing, from);
    // The ankle would dip sharply as the lowest point passes from the toes to the heel.
    pose.ankle.y += 0.12 * _sole.tip * arch(share) * std::max(0.0, 1 - std::abs(placing.pitch) * 2) *
                    std::min(1.0, std::abs(step.liftPitch - step.strikePitch));
    pose.ground = ground;
    pose.contact = 1 - ramp(share, 0, 0.3 - 0.5 * step.haste) + ramp(share, 0.6 + 0.7 * step.haste, 1);
    return pose;
}

FootPose Foot::poseOf(const Placing& placing, const Viewpoint& from) const {
    Quat flat = yawBy(wrapped(placing.yaw - from.yaw));
    if (placing.slope != Vec3{})
        flat = turnBetween(upward, unit(upward - placing.slope)) * flat;
    Vec3 ankle{0, _sole.depth, 0};
    Quat turn = flat;
    if (placing.pitch != 0) {
        const Quat pitch = pitchBy(placing.pitch);
        if (placing.pitch < 0) {
            const Vec3 heel{0, 0, _sole.heel};
            ankle = heel + pitch * (ankle - heel);
        } else {
            const Vec3 tip{0, 0, _sole.tip};
            Vec3 ball = ankle + _sole.ball;
            if (placing.pitch > placing.bend)
                ball = tip + pitchBy(placing.pitch - placing.bend) * (ball - tip);
            ankle = ball - pitch * _sole.ball;
        }
        turn = flat * pitch;
    }
    return {placing.position + flat * ankle, turn, placing.bend, placing.yaw, placing.position.y};
}

void Foot::clearGround() {
    Step& step = _steps.items.back();
    const Viewpoint from{step.print.position, step.print.surface.height, 0};
    const Spot walker = _trajectory.spotAt((step.time + step.land) / 2);
    constexpr int probes = 16;
    double extra = 0;
    for (int probe = 1; probe < probes; ++probe) {
        const double share = static_cast<double>(probe) / probes;
        const FootPose pose = swinging(_steps.items.size() - 1, mix(step.time, step.land, share), from);
        for (const double along : {_sole.heel - 0.012, 0.0, _sole.tip + 0.02}) {
            const Vec3 point = pose.ankle + pose.turn * vec3(0, -_sole.depth, along);
            const double height = from.z + point.y;
            const double under =
                _trajectory.ground().surfaceAt(from.position + Vec2{point.z, point.x}, walker).height;
            if (under - height < 0.3) // what is higher is a wall or a railing
                extra = std::max(extra, (under - height) / arch(share) + 0.012);
        }
    }
    step.clearance += std::min(extra, 0.16);
}

void Foot::listFootfalls(int number, double from, double to, std::vector<Footfall>& footfalls) const {
    for (std::size_t i = _steps.indexAt(from); i < _steps.items.size() && _steps.items[i].land < to; ++i)
        if (const Step& step = _steps.items[i]; step.land >= from)
            footfalls.push_back(
                {step.land, step.time, number,
                 step.print.position + directionAt(step.print.yaw) * ((_sole.heel + _sole.tip) / 2),
                 step.print.surface.height, toDegrees(wrapped(step.print.yaw)),
                 _trajectory.at(step.land).speed});
}

void Foot::forgetBefore(double time) {
    _steps.forgetBefore(time);
}

std::vector<Footfall> footfallsOf(std::span<const Foot> feet, double from, double to) {
    std::vector<Footfall> footfalls;
    for (std::size_t foot = 0; foot < feet.size(); ++foot)
        feet[foot].listFootfalls(static_cast<int>(foot), from, to, footfalls);
    std::ranges::stable_sort(footfalls, {}, &Footfall::time);
    return footfalls;
}

} // namespace throng::animation
