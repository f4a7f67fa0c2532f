#pragma once

#include "core/scene/edit.h"
#include "core/scene/problem.h"
#include "core/simulation/frame.h"
#include "core/state/time_step.h"

#include <functional>

namespace throng {

struct World;

/// Why a run is over.
enum class Ending : std::uint8_t {
    Duration,   ///< The scene states one.
    AllDone,    ///< All have left, or stand still having arrived or being unable to.
    Endless,    ///< All who can finish have, and the others would go on for ever.
    NoProgress, ///< Some have not finished, but for minutes none of them has got any further.
};

/// How a run stands. It leaves out what the pre-roll alone has seen.
struct Report {
    double simulatedSeconds = 0;
    std::size_t people = 0;
    std::size_t arrived = 0; ///< Those who got what their last goal offers: the place, a turn or a seat.
    std::vector<std::string> unreachable;
    std::vector<std::string> stuck;
    std::uint64_t collisions = 0;
    std::size_t injured = 0; ///< And alive.
    std::size_t dead = 0;
    std::vector<std::string> unserved = {}; ///< Those who wait for a turn or a seat.
    std::size_t waitingToEnter = 0;         ///< Those who are due at a source that has had no room for them.
    std::optional<Ending> ending = {};
};

/// A scene in motion. The same scene and edits give the same bits at any thread count.
/// A copy is an exact checkpoint: it shares the scene and the floor, and goes on as the original would.
class Simulation {
public:
    static constexpr int stepsPerSecond = TimeStep::perSecond;
    static constexpr double stepSeconds = TimeStep::seconds;

    /// Builds the floor, mends bad starts, plans first routes and runs the pre-roll, before each step of
    /// which it calls `duringPreRoll`. Throws std::invalid_argument for a scene that `validate` refuses.
    explicit Simulation(Scene scene, const std::function<void(const Simulation&)>& duringPreRoll = {});
    Simulation(const Simulation& other);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation other) noexcept;
    ~Simulation();

    void step();

    /// Steps until there is an ending, and returns it. Calls `visit` now and after each step, to record or to
    /// show progress. If that returns false the run stops there, with no ending.
    std::optional<Ending> runToEnd(const std::function<bool(const Simulation&)>& visit = {});

    /// A live edit, which acts from the next step. Someone whose position, velocity or goal stack it
    /// changes takes on the new one now; all else about their motion goes on. An edit with a value out of
    /// range throws std::invalid_argument, and changes nothing.
    void apply(const Edit& edit);

    const Scene& scene() const;
    std::int64_t steps() const;
    double time() const;

    /// None while the run should go on. It can be stepped further all the same.
    std::optional<Ending> ending() const;

    /// Whether nothing more will happen, or a run that has no fixed duration has come to its ending.
    bool finished() const;

    Frame frame() const;

    /// The frame at a moment within the last step.
    Frame frameAt(double time) const;

    /// Those who bounced within the last step, just before and at each bounce. Each one's are in order of
    /// time.
    std::vector<TimedPose> lastBounces() const;

    /// `Frame::impacts` of the present frame, without the cost of its poses.
    std::vector<Vec2> lastImpacts() const;
    std::vector<ActorId> lastImpactLevels() const;

    /// The rest of someone's way to their current goal: edge subgoals, next first, then the goal.
    std::vector<Vec2> subgoalsOf(ActorId person) const;

    /// Bad shapes, bad starts and unreachable goals from the outset; later also who is stuck, unserved or
    /// kept from entering.
    std::vector<Problem> problems() const;
    Report report() const;

private:
    std::unique_ptr<World> _world;
};

inline constexpr int mostThreads = 1024;

/// Sets how many threads the simulations of this process use. 0, the default, is all cores.
void useThreads(int count);

} // namespace throng
