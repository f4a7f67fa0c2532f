#pragma once

#include "core/simulation/simulation.h"

#include <functional>

namespace throng {

/// Receives frames in order, and returns whether it wants more.
using FrameSink = std::function<bool(const Frame&)>;

/// Picks frames at a steady rate out of a running simulation, without changing its motion.
class FrameSampler {
public:
    /// Frames at `from`, `from` + 1 / `fps` and so on, up to and including `to`.
    FrameSampler(double from, double to, double fps, FrameSink sink);

    /// Hands on the frames that are due, up to and including the simulation's present.
    /// Call it at the start and after each step. False if the sink wants no more.
    bool sample(const Simulation& simulation);

    /// The same short of the present, which live edits may yet change.
    bool samplePast(const Simulation& simulation);

    bool done() const;

private:
    double nextTime() const;

    double _from;
    double _to;
    double _fps;
    FrameSink _sink;
    std::int64_t _handedOn = 0;
};

} // namespace throng
