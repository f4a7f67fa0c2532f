#pragma once

#include "core/navigation/route_planner.h"
#include "core/simulation/frame.h"
#include "core/steering/stance.h"

#include <unordered_map>

namespace throng {

/// A goal or a person, as something to walk to.
struct Target {
    ActorId id = 0;
    std::int32_t key = -1; ///< Counts up over the goals and then the cast.
    BodyIndex person = nobody;
    const GoalShape* shape = nullptr; ///< Null for a person.
    Circle bounds;                    ///< Holds the shape.
    float importance = 1;
    std::uint32_t walkers = 0; ///< How many stacks it is in.
    bool exit = false;
};

/// A scene as a run looks things up in it. It never changes: a live edit makes the next one.
class Script {
public:
    /// Those of `earlier` keep their index, and its crowds keep their members unless they were edited.
    Script(Scene scene, const Script* earlier);
    Script(const Script&) = delete;

    const Scene& scene() const { return _scene; }
    const Polygon* area() const { return _area; }
    const CornerGraph& graph() const { return *_graph; }
    const Floor& floor() const { return _graph->floor(); }
    const RoutePlanner& planner() const { return *_planner; }
    const std::shared_ptr<const Cast>& cast() const { return _cast; }

    /// Null for someone whom an edit has removed.
    const Agent* roleOf(BodyIndex member) const { return _roles[member]; }
    BodyIndex memberWith(ActorId id) const;
    std::optional<Target> targetWith(ActorId id) const;
    const std::string& nameOf(ActorId target) const;
    std::size_t targetCount() const { return _goals.size() + _roles.size(); }

    /// How many people a crowd actor came to.
    std::size_t sizeOfCrowd(ActorId crowd) const { return _crowds.at(crowd).members->size(); }

    double largestRadius() const { return _largestRadius; }
    double topSpeed() const { return _topSpeed; }
    bool offersChoices() const { return _offersChoices; }

private:
    struct SpeltOut {
        const Actor* crowd;
        std::shared_ptr<const std::vector<Actor>> members;
    };

    void layFloor(const Script* earlier);
    void spellOutCrowds(const Script* earlier);
    void castPeople(const Script* earlier);
    void countWalkers();

    Scene _scene;
    const Polygon* _area;
    std::shared_ptr<const CornerGraph> _graph;
    std::shared_ptr<const RoutePlanner> _planner;
    std::unordered_map<ActorId, SpeltOut> _crowds;
    std::shared_ptr<const Cast> _cast;
    std::vector<const Agent*> _roles;
    std::vector<const Actor*> _goals;
    std::unordered_map<ActorId, std::int32_t> _keys;
    std::vector<std::uint32_t> _walkers; ///< By key.
    double _largestRadius = 0;
    double _topSpeed = 0;
    bool _offersChoices = false;
};

} // namespace throng
