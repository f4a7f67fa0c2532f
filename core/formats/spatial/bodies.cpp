#include "core/formats/spatial/bodies.h"

#include "core/animation/attention.h"

#include "core/formats/spatial/figures.h"
#include "geometry/portable_math.h"

#include <fmt/format.h>

#include <cstring>

namespace throng::spatial {
namespace {

using animation::PathSample;
using animation::samplesPerSecond;

static_assert(std::is_trivially_copyable_v<PathSample>, "samples are spooled as they are");

/// In steps: more than the rounding of a frame's time.
constexpr double stepSlack = 1e-6;

PathSample between(const PathSample& earlier, PathSample later, double share) {
    later.position = lerp(earlier.position, later.position, share);
    later.z = earlier.z + (later.z - earlier.z) * share;
    later.heading = earlier.heading + std::remainder(later.heading - earlier.heading, 360) * share;
    return later;
}

} // namespace

Bodies::Bodies(Spool& spool, ExportOptions options)
    : _spool(spool), _options(std::move(options)), _troupe(_options.sceneFolder) {}

void Bodies::follow(const Frame& frame) {
    _followsSteps = true;
    record(frame, frame.time);
}

void Bodies::foresee(const Frame& frame) {
    const auto isKnown = [&](const Pose& pose) { return _trails.contains(pose.member); };
    if (std::ranges::none_of(frame.poses, isKnown))
        return;
    const std::vector<PathSample> samples = animation::samplesOf(frame);
    for (std::size_t i = 0; i < samples.size(); ++i)
        if (isKnown(frame.poses[i]))
            extend(frame.poses[i].member, (*frame.cast)[frame.poses[i].member], frame.time, samples[i]);
}

void Bodies::record(const Frame& frame, double time) {
    const auto hasBody = [&](const Pose& pose) {
        const CastMember& member = (*frame.cast)[pose.member];
        return member.likeness != Likeness::Ball && _options.includes(member);
    };
    if (!areWanted())
        return;
    const auto people = static_cast<std::size_t>(std::ranges::count_if(frame.poses, hasBody));
    limit(people);
    if (!areWanted() || people == 0)
        return;
    if (frame.building)
        _building = frame.building;
    const std::vector<PathSample> samples = animation::samplesOf(frame);
    for (std::size_t i = 0; i < samples.size(); ++i)
        if (hasBody(frame.poses[i]))
            extend(frame.poses[i].member, (*frame.cast)[frame.poses[i].member], time, samples[i]);
}

void Bodies::extend(std::uint32_t number, const CastMember& member, double time, const PathSample& sample) {
    const double steps = time * samplesPerSecond;
    const auto step = static_cast<std::int64_t>(std::floor(steps + stepSlack));
    auto found = _trails.find(number);
    if (found == _trails.end())
        found = _trails.emplace(number, Trail{member, step, step, time, sample}).first;
    Trail& trail = found->second;
    for (; trail.nextStep <= step; ++trail.nextStep) {
        const double left = steps - static_cast<double>(trail.nextStep);
        const double span = (time - trail.lastTime) * samplesPerSecond;
        const PathSample onStep =
            left > stepSlack && span > left ? between(trail.last, sample, 1 - left / span) : sample;
        _spool.append(trail.samples, {reinterpret_cast<const char*>(&onStep), sizeof onStep});
    }
    trail.lastTime = time;
    trail.last = sample;
}

void Bodies::limit(std::size_t people) {
    if (_options.figures == Figures::BySize && people > mostBySize) {
        _options.figures = Figures::Markers;
        _areTooMany = true;
        _trails.clear();
    }
}

void Bodies::add(std::int64_t number, const Frame& frame) {
    if (number == 0)
        _start = frame.time;
    _hasCharacters = _hasCharacters || std::ranges::any_of(frame.poses, [&](const Pose& pose) {
                         const CastMember& member = (*frame.cast)[pose.member];
                         return !member.character.empty() && member.likeness == Likeness::Person;
                     });
    if (!_followsSteps)
        record(frame, timeOf(number));
    if (!areWanted())
        return;
    _scene = frame.scene;
    for (const Pose& pose : frame.poses)
        if (const auto found = _trails.find(pose.member); found != _trails.end()) {
            Trail& trail = found->second;
            _appearances += trail.firstFrame ? 0 : 1;
            trail.firstFrame = trail.firstFrame.value_or(number);
            trail.lastFrame = number;
        }
    limit(_appearances);
}

std::vector<std::string> Bodies::warnings() const {
    std::vector<std::string> warnings = _troupe.warnings();
    if (_footholds.warning())
        warnings.push_back(*_footholds.warning());
    if (_areTooMany && _hasCharacters)
        warnings.push_back(
            fmt::format("there are more than {} people, so they are markers and their characters are "
                        "not used; to use them, set the figures to bodies (--figures bodies)",
                        mostBySize));
    return warnings;
}

std::vector<std::uint32_t> Bodies::numbers() const {
    std::vector<std::uint32_t> numbers;
    for (const auto& [number, trail] : _trails)
        if (trail.firstFrame)
            numbers.push_back(number);
    return numbers;
}

std::optional<Appearance> Bodies::appearanceOf(std::uint32_t number) const {
    const auto found = _trails.find(number);
    if (found == _trails.end() || !found->second.firstFrame)
        return {};
    const Trail& trail = found->second;
    const auto detail =
        _options.figures == Figures::FarBodies ? animation::Detail::Far : animation::Detail::Near;
    animation::Role role = animation::builtInRole(trail.member, colourOf(trail.member), detail);
    if (_scene)
        role = _troupe.cast(trail.member, std::move(role),
                            (_options.document ? _options.document : _scene)->characters);
    return Appearance{number, trail.member, std::move(role), *trail.firstFrame, trail.lastFrame};
}

void Bodies::play(const Appearance& appearance,
                  const std::function<void(animation::Animator&, std::int64_t)>& visit) {
    const Trail& trail = _trails.at(appearance.number);
    const auto ground = _footholds.groundOf(_building.get(), _scene ? _scene->set : Set());
    const auto animator = makeAnimator(appearance.role, *ground, trail.firstStep);
    std::int64_t step = trail.firstStep;
    std::int64_t frame = appearance.firstFrame;
    const auto playUpTo = [&](double time) {
        for (; frame <= appearance.lastFrame && timeOf(frame) < time; ++frame)
            visit(*animator, frame);
    };
    _spool.read(trail.samples, [&](std::string_view piece) {
        for (PathSample sample; !piece.empty(); piece.remove_prefix(sizeof sample), ++step) {
            std::memcpy(&sample, piece.data(), sizeof sample);
            animator->add(sample);
        }
        const double known = static_cast<double>(step - 1) / samplesPerSecond - animation::foresight;
        playUpTo(known);
        if (const double done = std::min(known, timeOf(frame - 1));
            done * samplesPerSecond > static_cast<double>(trail.firstStep))
            animator->forgetBefore(done);
    });
    playUpTo(infinity);
}

void Bodies::pose(const Appearance& appearance, const PoseSink& sink) {
    play(appearance, [&](animation::Animator& animator, std::int64_t frame) {
        sink(frame, animator.poseAt(timeOf(frame)));
    });
}

void Bodies::listFootfalls(const Appearance& appearance, const FootfallSink& sink) {
    play(appearance, [&](animation::Animator& animator, std::int64_t frame) {
        for (animation::Footfall footfall :
             animator.footfalls(timeOf(std::max(frame - 1, appearance.firstFrame)), timeOf(frame))) {
            footfall.time -= _start;
            footfall.liftTime -= _start;
            sink(footfall);
        }
    });
}

void Bodies::forget(const Appearance& appearance) {
    Trail& trail = _trails.at(appearance.number);
    trail.firstFrame.reset();
    if (trail.lastTime <
        timeOf(appearance.lastFrame + 1) + 1.0 / samplesPerSecond) // or an edit brings them back
        _trails.erase(appearance.number);
}

animation::Transform placeOf(const animation::BodyPose& pose, Vec2 origin) {
    // Unturned, a figure faces +z, which is south.
    return {animation::vec3(pose.position.x - origin.x, pose.z, origin.y - pose.position.y),
            animation::yawBy(wrapped(toRadians(pose.heading + 90)))};
}

std::array<double, 3> colourOf(const animation::Role& role, std::size_t material) {
    std::array colour =
        material < role.tints.size() ? linearOf(role.tints[material]) : std::array{1.0, 1.0, 1.0};
    for (std::size_t i = 0; i < colour.size(); ++i)
        colour[i] *= role.figure->materials[material].colour[i];
    return colour;
}

} // namespace throng::spatial
