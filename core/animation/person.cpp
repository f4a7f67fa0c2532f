// Poses a person: the trunk from the rhythm of the steps, then the arms, and last the legs to the feet.

#include "core/animation/animators.h"
#include "core/animation/bearing.h"
#include "core/animation/falling.h"
#include "core/animation/footsteps.h"
#include "core/animation/limb.h"

namespace throng::animation {
namespace {

/// From the hip to the ankle, in metres, of those whose gait was measured.
constexpr double measuredLeg = 0.82;

constexpr double gravity = 9.81;

/// In radians: how far people look down on the whole, which a clip has in it already.
constexpr double clipsNod = 0.07;

std::array<LegShape, 2> scaled(std::array<LegShape, 2> legs, float scale) {
    for (LegShape& leg : legs) {
        const Sole& sole = leg.sole;
        leg = {leg.hip * scale,
               leg.thigh * scale,
               leg.shin * scale,
               {sole.depth * scale, sole.heel * scale, sole.tip * scale, sole.ball * scale, sole.bends}};
    }
    return legs;
}

/// All that a pose is made from. Places are from the figure's origin, in metres.
struct Situation {
    double time;
    Viewpoint place;
    Station station;
    Bearing bearing;
    std::array<FootPose, 2> feet;
    double running;
    double seated = eased(station.seated);
};

/// The trunk without its rhythm. Angles are in radians, and yaws from the figure's.
struct Stance {
    double hipsYaw;
    double chestYaw;
    double headYaw;
    double lean;
    double bank;
    double stoop;
    double weight;
};

class PersonAnimator : public Animator {
public:
    PersonAnimator(const Role& role, const Ground& ground, std::int64_t firstStep)
        : _role(role), _humanoid(*role.figure),
          _legs(scaled(_humanoid.proportions().legs, role.scale)), _gait{(_legs[0].thigh + _legs[0].shin) /
                                                                             measuredLeg,
                                                                         styleOf(role)},
          _trajectory(ground, firstStep, 0.95 * _legs[0].thigh),
          _footsteps(_legs, _gait, role.seed, _trajectory), _bearings(role, _gait.style, _trajectory) {
        _pose.joints = restPoseOf(role.figure->joints);
    }

    void add(const PathSample& sample) override { _trajectory.add(sample); }

    // Calls would pass vectors and rotations through memory, which takes a quarter of the time.
    [[gnu::flatten]] const BodyPose& poseAt(double time) override {
        _footsteps.planFor(time);
        const Viewpoint place = _trajectory.placeAt(time);
        const Station station = _trajectory.at(time);
        const auto feet = _footsteps.feet();
        Situation now{time,
                      place,
                      station,
                      _bearings.at(time),
                      {feet[0].at(time, place), feet[1].at(time, place)},
                      _gait.runningAt(station.speed)};
        HumanPose pose;
        const Stance stance = stanceOf(now);
        poseTrunk(now, stance, pose);
        poseArms(now, pose);
        if (_role.styling)
            restyle(now, stance, pose);
        lowerToReach(now, pose);
        if (station.fallen > 0)
            fall({station.fallen, station.fallsForward, _gait.size,
                  RandomStream(_role.seed, 0, 4).uniform(-1, 1), place.yaw},
                 _legs, pose, now.feet);
        poseLegs(now, pose);
        pose.pelvis = pose.pelvis * (1 / _role.scale);
        _humanoid.apply(pose, _pose.joints);
        placeOn(place, _pose);
        return _pose;
    }

    std::vector<Footfall> footfalls(double from, double to) override {
        _footsteps.planFor(to);
        return footfallsOf(_footsteps.feet(), from, to);
    }

    void forgetBefore(double time) override {
        _footsteps.planFor(time);
        _bearings.at(time);
        _footsteps.forgetBefore(time);
        _bearings.forgetBefore(time);
        _trajectory.forgetBefore(time);
    }

private:
    Stance stanceOf(const Situation& now) const {
        const Station& station = now.station;
        const Bearing& bearing = now.bearing;

        // Each part turns only so far from the one below it.
        const double feetYaw = (now.feet[0].yaw + now.feet[1].yaw) / 2;
        const double hipsYaw = feetYaw + softLimit(station.hips - feetYaw, 0.6);
        const double lookYaw = station.facing + bearing.look;
        const double chestYaw = hipsYaw + softLimit(station.facing + 0.22 * bearing.look - hipsYaw, 0.9);
        const double headYaw = chestYaw + softLimit(lookYaw - chestYaw, 1.6);

        // They lean into what speeds them up or turns them, and forward to get down on a seat or off it.
        const Vec3 push = now.place.along(station.acceleration) * (1 / gravity);
        return {.hipsYaw = hipsYaw - now.place.yaw,
                .chestYaw = chestYaw - now.place.yaw,
                .headYaw = headYaw - now.place.yaw,
                .lean = softLimit(0.55 * push.z, 0.3) + 0.25 * std::clamp(station.climb, -0.05, 0.6) +
                        0.62 * squared(arch(station.seated)),
                .bank = -softLimit(0.6 * push.x, 0.3),
                .stoop = _gait.style.stoop + bearing.stoop,
                .weight = bearing.weight * (1 - now.seated)};
    }

    void poseTrunk(const Situation& now, const Stance& stance, HumanPose& pose) const {
        const Station& station = now.station;
        const Style& style = _gait.style;
        const Rhythm& rhythm = _footsteps.rhythm();
        const double size = _gait.size;
        const double lead = rhythm.lead.at(now.time);
        const double sway = rhythm.sway.at(now.time) * (1 - now.seated);
        const auto yawOf = [](double yaw) { return yawBy(wrapped(yaw)); };

        const Quat hips = yawOf(stance.hipsYaw - 0.15 * lead * style.hipSwing * (1 - 0.4 * now.running));
        const double lean = stance.lean + 0.025 * station.moving + 0.11 * now.running - 0.05 * now.seated;
        const double stoop = stance.stoop + 0.1 * now.seated;
        const double hitch =
            1.9 * sway / size * mix(0.5, 1.3, shareOf(station.speed, 0.3, 1.5)) + 0.055 * stance.weight;

        pose.turns[Hips] = hips * tiltBy(0.7 * lean + 0.15 * stoop - 0.22 * now.seated,
                                         stance.bank + hitch * style.hipSwing);
        pose.turns[Chest] = yawOf(stance.chestYaw + lead * mix(0.085, 0.2, now.running)) *
                            tiltBy(lean + stoop + 0.008 * now.bearing.breath, stance.bank - 0.3 * hitch);
        pose.turns[Spine] = blend(pose.turns[Hips], pose.turns[Chest], 0.5);
        pose.turns[Head] = yawOf(stance.headYaw) * tiltBy(now.bearing.nod + 0.3 * (lean + stoop),
                                                          0.4 * stance.bank + 0.02 * stance.weight);
        pose.turns[Neck] = blend(pose.turns[Chest], pose.turns[Head], 0.5);

        const Vec3 shift = vec3(sway + 0.034 * size * stance.weight, 0, -0.12 * size * stance.stoop);
        pose.pelvis = now.place.at(station.centre + station.seat * ramp(station.seated, 0, 0.85), station.z) +
                      hips * shift;
        const double seat = 0.97 * (_legs[0].shin + _legs[0].sole.depth) + 0.045 * size;
        pose.pelvis.y += mix(rhythm.height.at(now.time), seat, now.seated);
    }

    /// Arms hang by their weight, whatever the chest does.
    double hangOf(const Situation& now) const {
        return 0.6 * (_gait.style.stoop + now.bearing.stoop) + 0.3 * squared(arch(now.station.seated));
    }

    void poseArms(const Situation& now, HumanPose& pose) const {
        // The arms lag behind the legs, and the forearms more.
        const Wave& lead = _footsteps.rhythm().lead;
        const double late = lead.at(now.time - 0.08 * (1 - now.running));
        const double swing = lead.at(now.time - 0.02);
        for (int side = 0; side < 2; ++side) {
            const float sign = signOf(side);
            ArmAngles arm = now.bearing.arms[side];
            const double reach = -sign * _gait.style.armSwing[side] * arm.free;
            arm.forward += 0.38 * reach * swing - 0.08 * now.station.moving;
            arm.elbow += 0.2 * reach * late +
                         0.2 * std::abs(reach) * now.station.moving * shareOf(now.station.speed, 0.3, 1.5);
            if (now.running > 0) {
                const double pump = -sign * swing * mix(1, _gait.style.armSwing[side], 0.3);
                const auto angle = [](double radians) { return static_cast<float>(radians); };
                arm = lerp(arm,
                           {angle(0.52 * pump - 0.22), 0.08, angle(0.35 + 0.15 * pump),
                            angle(1.55 + 0.22 * pump), 0.1},
                           now.running);
            }
            arm.forward += hangOf(now);
            arm.outward +=
                _humanoid.proportions().armSpread + 0.035 * std::abs(now.bearing.weight) * arm.free;
            poseArm(side, arm, pose);
        }
    }

    [[gnu::noinline]] void restyle(const Situation& now, const Stance& stance, HumanPose& pose) const {
        const auto turn = [](double yaw, double pitch, double roll) {
            return yawBy(wrapped(yaw)) * tiltBy(pitch, roll);
        };
        const double bow = stance.lean + stance.stoop;
        const double advance = dot(aheadAt(now.station.hips), now.station.velocity) / _gait.rootSize;
        // A runner's foot is on its way back when it lands.
        Beat beat{now.time,
                  _footsteps.stridesAt(now.time) + 0.125 * now.running,
                  {turn(stance.hipsYaw, 0.7 * stance.lean + 0.15 * stance.stoop,
                        stance.bank + 0.055 * stance.weight),
                   turn(stance.chestYaw, bow, stance.bank - 0.016 * stance.weight),
                   turn(stance.headYaw, now.bearing.nod - clipsNod + 0.3 * bow, 0.4 * stance.bank),
                   static_cast<float>(hangOf(now))}};
        beat.moving = now.station.moving;
        beat.striding = ramp(advance, 0.1, 0.9) * now.station.moving;
        beat.running = now.running;
        beat.seated = now.seated;
        beat.talking = now.bearing.talking;
        beat.queueing = now.bearing.queueing;
        pose.pelvis = pose.pelvis * (1 / _role.scale);
        _role.styling(beat, pose);
        pose.pelvis = pose.pelvis * _role.scale;
    }

    /// The pelvis gives way, so that a foot on the ground need not. A runner who is knocked leaves it
    /// instead.
    void lowerToReach(const Situation& now, HumanPose& pose) const {
        const double usual = pose.pelvis.y;
        double height = usual;
        for (int side = 0; side < 2; ++side) {
            const LegShape& leg = _legs[side];
            const double reach = (leg.thigh + leg.shin) * fullReach;
            const Vec3 span = now.feet[side].ankle - pose.pelvis - pose.turns[Hips] * leg.hip;
            const double room =
                std::max(squared(reach) - squared(span.x) - squared(span.z), squared(0.6 * reach));
            const double highest =
                std::max(usual + span.y + std::sqrt(room), usual - mix(0.15, 0.035, now.running) * reach);
            height = mix(height, softMin(height, highest, 0.008 * _gait.size), now.feet[side].contact);
        }
        pose.pelvis.y = height;
    }

    void poseLegs(const Situation& now, HumanPose& pose) const {
        const Quat hips = pose.turns[Hips];
        const Quat hipsYaw = normalised({0, hips.y, 0, hips.w});
        for (int side = 0; side < 2; ++side) {
            const LegShape& leg = _legs[side];
            const FootPose& foot = now.feet[side];
            const double reach = (leg.thigh + leg.shin) * fullReach;
            const Vec3 span = foot.ankle - pose.pelvis - pose.turns[Hips] * leg.hip;
            // A knee that snaps straight is what the eye sees first, so a free leg only nears its full reach.
            const double softened = softMin(length(span), reach, 0.04 * reach * (1 - foot.contact));
            const Quat knee = blend(hipsYaw, yawBy(wrapped(foot.yaw - now.place.yaw)), 0.6);
            const LimbTurns turns =
                solveLimb(span, leg.thigh, leg.shin, std::max(softened, 0.2 * reach), knee);
            pose.turns[onSide(LeftUpperLeg, side)] = turns.upper;
            pose.turns[onSide(LeftLowerLeg, side)] = turns.lower;
            pose.turns[onSide(LeftFoot, side)] = foot.turn;
            pose.turns[onSide(LeftToes, side)] =
                foot.bend > 0 ? pitched(foot.turn, HalfAngle(-foot.bend)) : foot.turn;
        }
    }

    Role _role;
    Humanoid _humanoid;
    std::array<LegShape, 2> _legs;
    Gait _gait;
    Trajectory _trajectory;
    Footsteps _footsteps;
    Bearings _bearings;
    BodyPose _pose;
};

} // namespace

std::unique_ptr<Animator> animatePerson(const Role& role, const Ground& ground, std::int64_t firstStep) {
    return std::make_unique<PersonAnimator>(role, ground, firstStep);
}

} // namespace throng::animation
