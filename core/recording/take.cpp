#include "core/recording/take.h"

#include "core/recording/history.h"
#include "core/recording/key_steps.h"
#include "core/recording/packed_frame.h"

#include <mutex>

namespace throng {

struct LoggedEdit {
    std::int64_t step;
    std::shared_ptr<const Edit> edit;
};

namespace {

constexpr std::int64_t stepsBetweenCheckpoints = 2 * Simulation::stepsPerSecond;
static_assert(stepsBetweenCheckpoints % stepsBetweenKeys == 0);

/// Few checkpoints of a large crowd fit in memory, so to make as many would only be to drop them again.
constexpr std::int64_t stepsBetweenLargeCheckpoints = 5 * stepsBetweenCheckpoints;

/// A generous estimate of what a copy of a simulation takes.
constexpr std::size_t checkpointBytes = 20'000;
constexpr std::size_t checkpointBytesForEach = 1600;

/// What the allocator and the shared pointer add to a frame.
constexpr std::size_t frameOverhead = 128;

/// A simulation holds the state of those whom its cast still remembers, at most.
std::size_t checkpointBytesWith(const Cast& cast) {
    std::size_t bytes = checkpointBytes;
    cast.forEach(
        [&](std::uint32_t /*number*/, const CastMember& /*member*/) { bytes += checkpointBytesForEach; });
    return bytes;
}

/// What a cast takes beside the one that it grew from: its list of pages, and a page of its own.
std::size_t changedCastBytes(const Cast& cast) {
    return cast.size() / Cast::pageSize * sizeof(std::shared_ptr<void>) + Cast::pageSize * sizeof(CastMember);
}

/// A simulation that runs from a checkpoint through the logged edits.
struct Replay {
    Simulation simulation;
    std::vector<LoggedEdit> edits;
    std::size_t applied = 0;

    /// Applies those logged up to that step.
    void applyEdits(std::int64_t step) {
        for (; applied < edits.size() && edits[applied].step <= step; ++applied)
            simulation.apply(*edits[applied].edit);
    }

    void runTo(std::int64_t step) {
        applyEdits(simulation.steps());
        while (simulation.steps() < step) {
            simulation.step();
            applyEdits(simulation.steps());
        }
    }
};

std::int64_t stepAt(double time) {
    return static_cast<std::int64_t>(std::floor(std::max(time, 0.0) * Simulation::stepsPerSecond + 1e-6));
}

} // namespace

/// A frame shows its step after the edits made there, and a checkpoint holds it before them.
/// Entries never change, so a reader takes its pointers under the lock and does its work outside.
struct Take::Record {
    // People go back a little far more often than a long way, so the checkpoints are closer toward the end.
    explicit Record(std::size_t memory)
        : frames(memory / 20 * 9, Thinning::Even), bareFrames(memory / 20, Thinning::Even),
          checkpoints(memory / 2, Thinning::OldFirst) {}

    void addFrame(const Simulation& simulation, bool withCheckpoint) {
        const Frame frame = simulation.frame();
        auto packed = std::make_shared<const PackedFrame>(frame);
        const bool castChanged = lastCast && lastCast != frame.cast;
        lastCast = frame.cast;
        present = frame.poses.size();
        anyFlies = std::ranges::find(frame.poses, Activity::Flying, &Pose::activity) != frame.poses.end();
        const std::size_t packedBytes =
            packed->bytes() + frameOverhead + (castChanged ? changedCastBytes(*frame.cast) : 0);
        auto copy = withCheckpoint ? std::make_shared<const Simulation>(simulation) : nullptr;
        const std::size_t copyBytes = withCheckpoint ? checkpointBytesWith(*frame.cast) : 0;

        const std::scoped_lock lock(mutex);
        frames.add({simulation.steps(), std::move(packed), packedBytes});
        bareFrames.dropAfter(simulation.steps() - 1);
        if (copy)
            checkpoints.add({simulation.steps(), std::move(copy), copyBytes});
    }

    void addBareFrame(const Simulation& simulation) {
        auto bare = std::make_shared<const Frame>(bareFrameOf(simulation));
        const std::size_t bytes = sizeof(Frame) + frameOverhead + bare->impacts.capacity() * sizeof(Vec2);
        const std::scoped_lock lock(mutex);
        bareFrames.add({simulation.steps(), std::move(bare), bytes});
    }

    /// Whole or bare. None if it was thinned out.
    std::optional<Frame> frameOf(std::int64_t step) const {
        std::unique_lock lock(mutex);
        const auto whole = frames.at(step);
        const auto bare = bareFrames.at(step);
        lock.unlock();
        if (whole)
            return whole->unpacked();
        return bare ? std::optional(*bare) : std::nullopt;
    }

    /// Stands at the last checkpoint up to `step`.
    Replay replayBefore(std::int64_t step) const {
        std::unique_lock lock(mutex);
        const auto checkpoint = checkpoints.upTo(step);
        const auto isPast = [&](const LoggedEdit& logged) { return logged.step < checkpoint.step; };
        std::vector<LoggedEdit> later(std::partition_point(edits.begin(), edits.end(), isPast), edits.end());
        lock.unlock();
        return {*checkpoint.value, std::move(later)};
    }

    mutable std::mutex mutex;
    History<PackedFrame> frames;
    History<Frame> bareFrames; ///< Of the steps that never had a whole frame.
    History<Simulation> checkpoints;
    std::vector<LoggedEdit> edits;

    // Of the last whole frame, and for the recording thread alone.
    std::shared_ptr<const Cast> lastCast;
    std::size_t present = 0;
    bool anyFlies = false; ///< They may bounce too often for their way between key steps to be guessed.
};

Take::Take(const Simulation& simulation, std::size_t memory) : _record(std::make_unique<Record>(memory)) {
    _record->addFrame(simulation, true);
}

Take::~Take() = default;

void Take::step(Simulation& simulation) {
    const std::int64_t end = simulation.steps() + 1;
    advance(simulation, [&] { return simulation.steps() < end; });
}

void Take::advance(Simulation& simulation, const std::function<bool()>& goOn) {
    for (bool goesOn = goOn(); goesOn;) {
        simulation.step();
        goesOn = goOn();
        const std::int64_t period =
            _record->present > largeCrowd ? stepsBetweenLargeCheckpoints : stepsBetweenCheckpoints;
        if (goesOn && !_record->anyFlies && !isKeyStep(simulation.steps(), _record->present))
            _record->addBareFrame(simulation);
        else
            _record->addFrame(simulation, simulation.steps() % period == 0);
    }
}

void Take::apply(Simulation& simulation, const Edit& edit) {
    simulation.apply(edit);
    LoggedEdit logged{simulation.steps(), std::make_shared<const Edit>(edit)};
    {
        const std::scoped_lock lock(_record->mutex);
        _record->edits.push_back(std::move(logged));
    }
    _record->addFrame(simulation, false);
}

Simulation Take::rewind(std::int64_t step) {
    const std::int64_t end = steps();
    step = std::clamp<std::int64_t>(step, 0, end);
    Replay replay = _record->replayBefore(step);
    replay.runTo(step);
    replay.applyEdits(end);
    {
        const std::scoped_lock lock(_record->mutex);
        _record->checkpoints.dropAfter(step);
        for (LoggedEdit& logged : _record->edits)
            logged.step = std::min(logged.step, step);
    }
    _record->addFrame(replay.simulation, false);
    return std::move(replay.simulation);
}

std::int64_t Take::steps() const {
    const std::scoped_lock lock(_record->mutex);
    return _record->frames.lastStep();
}

double Take::duration() const {
    return static_cast<double>(steps()) / Simulation::stepsPerSecond;
}

std::size_t Take::memoryInUse() const {
    const std::scoped_lock lock(_record->mutex);
    return _record->frames.bytes() + _record->bareFrames.bytes() + _record->checkpoints.bytes();
}

Frame Take::frameAt(double time) const {
    const std::int64_t step = stepAt(std::min(time, duration()));
    std::unique_lock lock(_record->mutex);
    const auto earlier = _record->frames.upTo(step).value;
    const auto later = _record->frames.after(step).value;
    lock.unlock();

    Frame frame = earlier->unpacked();
    if (earlier == later || time <= frame.time + sameMoment)
        return frame;
    const Frame next = later->unpacked();
    return frameBetween(frame, next, std::min(time, next.time));
}

Simulation Take::simulationAt(std::int64_t step) const {
    Replay replay = _record->replayBefore(step);
    replay.runTo(step);
    return std::move(replay.simulation);
}

bool Take::replay(double from, double to, double fps, const FrameSink& sink) const {
    Replay replay = _record->replayBefore(stepAt(from));
    FrameSampler sampler(std::max(from, 0.0), to, fps, sink);
    for (Simulation& simulation = replay.simulation;; simulation.step()) {
        if (!sampler.samplePast(simulation))
            return false;
        replay.applyEdits(simulation.steps());
        if (!sampler.sample(simulation))
            return false;
        if (sampler.done())
            return true;
    }
}

bool Take::replaySteps(const std::function<bool(const Simulation&)>& visit) const {
    Replay replay = _record->replayBefore(0);
    for (const std::int64_t last = steps(); visit(replay.simulation); replay.simulation.step()) {
        const std::size_t applied = replay.applied;
        replay.applyEdits(replay.simulation.steps());
        if (replay.applied > applied && !visit(replay.simulation))
            return false;
        if (replay.simulation.steps() >= last)
            return true;
    }
    return false;
}

void Take::review(std::int64_t first, std::int64_t last, const std::function<void(const Frame&)>& visit,
                  const std::function<bool()>& goOn) const {
    std::optional<Replay> replay;
    std::size_t present = 0;
    for (std::int64_t step = first; step <= std::min(last, steps()) && goOn();) {
        if (replay) {
            replay->runTo(std::min(replay->simulation.steps() + 1, step));
            if (replay->simulation.steps() < step)
                continue;
            const bool isWhole = step == last || isKeyStep(step, present);
            const Frame frame = isWhole ? replay->simulation.frame() : bareFrameOf(replay->simulation);
            present = isWhole ? frame.poses.size() : present;
            visit(frame);
            ++step;
        } else if (const auto kept = _record->frameOf(step)) {
            visit(*kept);
            ++step;
        } else {
            replay = _record->replayBefore(step);
        }
    }
}

} // namespace throng
