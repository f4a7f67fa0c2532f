#include "core/animation/repertoire.h"

#include "core/animation/curves.h"
#include "core/scene/random_stream.h"

namespace throng::animation {
namespace {

/// In seconds: how long one loop takes to give way to the next.
constexpr double changeover = 1.2;

class ClipPlayer {
public:
    ClipPlayer(std::shared_ptr<const Repertoire> repertoire, std::uint64_t seed)
        : _repertoire(std::move(repertoire)), _seed(seed) {
        RandomStream random(seed, 0, 5);
        _tempo = random.uniform(0.88, 1.08);
        _spell = random.uniform(9, 16);
        _headStart = random.uniform(0, 1000);
    }

    void operator()(const Beat& beat, HumanPose& pose) const {
        const std::array frames = framesOf(beat.carriage);
        Posture own = postureOf(pose);
        for (int bone = 0; bone < trunkBones; ++bone)
            own.trunk[bone] = inverse(frames[bone]) * own.trunk[bone];
        turnArms(own, pitchBy(beat.carriage.hang));

        // Wherever there is no clip, Throng's own motion shows through.
        Posture posture = own;
        if (const float still = 1 - beat.moving; still > 0 && beat.striding < 1)
            blendInto(posture, atRest(beat, own), still);
        if (beat.striding > 0)
            blendInto(posture, underWay(beat, own), beat.striding);

        turnArms(posture, pitchBy(-beat.carriage.hang));
        pose.pelvis += beat.carriage.hips * Vec3{posture.shift.x, 0, posture.shift.z} * _repertoire->leg;
        pose.pelvis.y += posture.shift.y * _repertoire->leg;
        for (int bone = 0; bone < trunkBones; ++bone)
            pose.turns[bone] = frames[bone] * posture.trunk[bone];
        for (int side = 0; side < 2; ++side) {
            Quat turn = pose.turns[Chest];
            for (int bone = 0; bone < armBones; ++bone)
                pose.turns[onSide(LeftShoulder, side) + bone] = turn = turn * posture.arms[side][bone];
        }
    }

private:
    static std::array<Quat, trunkBones> framesOf(const Carriage& carriage) {
        return {carriage.hips, blend(carriage.hips, carriage.chest, 0.5), carriage.chest,
                blend(carriage.chest, carriage.head, 0.5), carriage.head};
    }

    static void turnArms(Posture& posture, Quat turn) {
        for (auto& arm : posture.arms)
            arm[1] = turn * arm[1];
    }

    bool has(ClipState state) const { return !_repertoire->of(state).empty(); }

    const Clip& pick(ClipState state, std::int64_t spell) const {
        const std::vector<WeightedClip>& clips = _repertoire->of(state);
        double total = 0;
        for (const WeightedClip& each : clips)
            total += each.weight;
        double lot = RandomStream(_seed, static_cast<std::uint64_t>(spell), 6 + static_cast<int>(state))
                         .uniform(0, total);
        for (const WeightedClip& each : clips) {
            lot -= each.weight;
            if (lot < 0)
                return each.clip;
        }
        return clips.back().clip;
    }

    /// Each spell of time has a clip of its own.
    Posture looped(ClipState state, double time, const Posture& otherwise) const {
        if (!has(state))
            return otherwise;
        const double own = time * _tempo + _headStart;
        const double spells = std::floor(own / _spell);
        const Clip& clip = pick(state, static_cast<std::int64_t>(spells));
        Posture posture = clip.at(own / clip.seconds());
        if (const double fading = 1 - ramp(own - spells * _spell, 0, changeover); fading > 0) {
            const Clip& last = pick(state, static_cast<std::int64_t>(spells) - 1);
            blendInto(posture, last.at(own / last.seconds()), static_cast<float>(fading));
        }
        return posture;
    }

    Posture atRest(const Beat& beat, const Posture& own) const {
        Posture posture = looped(ClipState::Idle, beat.time, own);
        if (beat.queueing > 0 && has(ClipState::Queue))
            blendInto(posture, looped(ClipState::Queue, beat.time, own), beat.queueing);
        if (beat.talking > 0)
            blendInto(posture, looped(ClipState::Talk, beat.time, own), beat.talking);
        if (beat.seated > 0) { // a clip of someone who stands would put their hands through the seat
            Posture sitting = looped(ClipState::Sit, beat.time, own);
            blendInto(sitting, own, beat.talking);
            blendInto(posture, sitting, beat.seated);
        }
        return posture;
    }

    /// Everyone keeps to one walk and one run, in time with their own steps.
    Posture underWay(const Beat& beat, const Posture& own) const {
        const auto stride = [&](ClipState state) {
            return has(state) ? pick(state, 0).at(beat.strides) : own;
        };
        Posture posture = stride(ClipState::Walk);
        if (beat.running > 0)
            blendInto(posture, stride(ClipState::Run), beat.running);
        return posture;
    }

    std::shared_ptr<const Repertoire> _repertoire;
    std::uint64_t _seed;
    double _tempo;
    double _spell; ///< In seconds.
    double _headStart;
};

} // namespace

Styling stylingOf(std::shared_ptr<const Repertoire> repertoire, std::uint64_t seed) {
    if (std::ranges::all_of(repertoire->clips, &std::vector<WeightedClip>::empty))
        return {};
    return ClipPlayer(std::move(repertoire), seed);
}

} // namespace throng::animation
