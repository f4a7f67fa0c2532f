#pragma once

// Paths that show, at any moment, the poses that people had in a run.

#include "core/simulation/simulation.h"

#include <map>

namespace throng {

/// That of one person.
class PathRecorder {
public:
    /// Their pose at the end of each step, in order, and again if there is an edit then.
    void addStep(double time, const Pose& pose, const Glance& glance);

    /// Their pose an instant into a step. It is kept only if they do not go on as they ended the last.
    void addOutset(double time, const Pose& pose);

    /// Their pose at a bounce within a step, after the outset.
    void addBounce(double time, const Pose& pose);

    Path finish() && { return Path(std::move(_keys), std::move(_states), std::move(_glances)); }

private:
    void add(const PathKey& key);

    std::vector<PathKey> _keys;
    std::vector<PathState> _states;
    std::vector<Glance> _glances;
    double _length = 0;
};

/// Records people step by step.
class Recorder {
public:
    struct Recording {
        CastMember member;
        PathRecorder path;
    };

    /// The test is asked about someone at each step until it lets them in.
    explicit Recorder(std::function<bool(const CastMember&)> wants) : _wants(std::move(wants)) {}

    /// Call it at the start, after each step and after each edit. Returns the present frame.
    Frame add(const Simulation& simulation);

    /// By their number in the cast.
    std::map<std::uint32_t, Recording>& recordings() { return _recordings; }

private:
    void addWayThroughStep(const Simulation& simulation);

    std::function<bool(const CastMember&)> _wants;
    std::map<std::uint32_t, Recording> _recordings;
    std::optional<std::int64_t> _steps; ///< Of the last state that was added.
};

/// An agent with the member's body and looks, who follows that path.
Agent agentLike(const CastMember& member, Path path, const Scene& scene);

} // namespace throng
