#pragma once

#include "core/levels/occluders.h"
#include "core/navigation/route_map.h"
#include "core/scene/duration.h"
#include "core/state/id_table.h"
#include "core/steering/stance.h"
#include "geometry/box_index.h"

#include <map>
#include <unordered_map>

namespace throng {

/// A goal or a person, as something to walk to.
struct Target {
    ActorId id = 0;
    std::int32_t key = -1;     ///< Counts up over the goals and then the bodies.
    BodyIndex body = nobody;   ///< If it is a person.
    std::int32_t service = -1; ///< If its capacity is limited.
    float importance = 1;
    const Goal* goal = nullptr; ///< Null for a person.
    Circle bounds;              ///< Holds its shape.
    PatchIndex patch = 0;       ///< Of a goal.
    std::uint32_t walkers = 0;  ///< How many stacks it is in.
    bool exit = false;
    bool region = false; ///< Whether its shape is a polygon.
    bool hasPlaces = false;

    /// As it is to those who glide, and so can neither queue nor keep a place.
    Target withoutService() const {
        Target plain = *this;
        plain.service = -1;
        plain.hasPlaces = false;
        return plain;
    }
};

/// How far short of the end of its route a goal is reached.
inline double rimOf(const Target& target) {
    if (target.goal == nullptr)
        return 0;
    if (target.hasPlaces)
        return 0.25;
    return target.region ? 0.15 : target.bounds.radius;
}

/// A goal that serves only so many at once.
struct Service {
    ActorId id = 0;
    const Goal* goal = nullptr;
    std::size_t capacity = 0;
    std::size_t line = 0; ///< The service whose queue serves it.
    PatchIndex patch = 0;
    BoxIndex places;
};

/// A scene as a run looks things up in it. It never changes: a live edit makes the next one.
class CompiledScene {
public:
    /// Those of `earlier` keep their body, and its crowds keep their members unless they were edited.
    /// New people get the bodies from `bodiesInUse` on.
    CompiledScene(Scene scene, const CompiledScene* earlier, std::size_t bodiesInUse);
    CompiledScene(const CompiledScene&) = delete;

    const Scene& scene() const { return _scene; }
    const Building& building() const { return _bareMap->building(); }
    const Schedule& schedule() const { return _schedule; }

    /// With every door open and nobody fallen.
    const SharedMap& bareMap() const { return _bareMap; }
    SharedMap mapWith(std::span<const Blocker> blockers, const RouteMap* earlier = nullptr) const;

    PatchIndex levelOf(const Actor& actor) const { return building().patchOf(actor.level); }

    /// The bare floor of an actor's level, without its links and lifts.
    const Floor& floorUnder(const Actor& actor) const { return _bareMap->closedFloorOf(levelOf(actor)); }

    std::size_t bodyCount() const { return _people.size(); }

    /// Null for someone whom an edit has removed, and for the bodies that sources use.
    const Actor* personIn(BodyIndex body) const { return body < _people.size() ? _people[body] : nullptr; }
    BodyIndex bodyOf(ActorId person) const;
    std::optional<Target> targetWith(ActorId id) const;
    const std::string& nameOf(ActorId target) const;
    std::size_t targetCount() const { return _goals.size() + _people.size(); }

    /// In the scene's order. The goals are in that of their keys.
    std::span<const Actor* const> goals() const { return _goals; }
    std::span<const Actor* const> sources() const { return _sources; }
    std::span<const Actor* const> doors() const { return _doors; }

    /// That of a door or of a lift, which the scene must have.
    const Door& doorWith(ActorId id) const;

    std::span<const Actor* const> cues() const { return _cues; }

    bool hasZones() const { return !_zones.empty(); }

    /// Empty for any chart but that of a level.
    std::span<const Zone* const> zonesOn(ChartIndex chart) const {
        return chart < _zones.size() ? _zones[chart] : std::span<const Zone* const>();
    }

    /// The cameras that keep someone clear.
    std::span<const Actor* const> keepers() const { return _keepers; }

    /// Null if the scene has none. Only with one are there occluders.
    const Actor* mainCamera() const { return _mainCamera; }
    const Occluders& occluders() const { return *_occluders; }

    std::span<const Service> services() const { return _services; }

    /// Their own, or for someone who has no goals that of their group.
    const Intent& intentFor(const Agent& agent) const;

    /// The pinned agent who takes the place of this member of a crowd or a source, or null.
    const Actor* standInFor(ActorId member) const;
    const std::map<ActorId, const Actor*>& standIns() const { return _standIns; }

    /// How many people a crowd actor came to.
    std::size_t sizeOfCrowd(ActorId crowd) const { return _crowds.at(crowd).members->size(); }

    /// Of all who can come. The speed is that of steered and pinned bodies, running included.
    double largestRadius() const { return _largestRadius; }
    double topSpeed() const { return _topSpeed; }
    bool offersChoices() const { return _offersChoices; }
    bool anyAvoidStairs() const { return _anyAvoidStairs; }

    /// Whether any goal is a region that people can stay in.
    bool hasStandingRoom() const { return _hasStandingRoom; }

private:
    struct SpeltOut {
        const Actor* crowd;
        std::shared_ptr<const std::vector<Actor>> members;
    };

    void sortActors();
    void layFloor(const CompiledScene* earlier);
    void listServices();
    void listZones();
    void spellOutCrowds(const CompiledScene* earlier);
    void assignBodies(const CompiledScene* earlier, std::size_t bodiesInUse);
    void findExtremes();
    void countWalkers();

    Scene _scene;

    Schedule _schedule;
    SharedMap _bareMap;
    std::map<ActorId, Door> _doorsById; ///< Those of lifts too.
    std::vector<PatchIndex> _goalPatches;
    std::unordered_map<ActorId, SpeltOut> _crowds;
    std::map<ActorId, const Actor*> _standIns;
    std::vector<const Actor*> _people;
    std::vector<const Actor*> _goals, _sources, _doors, _cues, _keepers;
    std::vector<std::vector<const Zone*>> _zones; ///< By level.
    const Actor* _mainCamera;
    std::optional<Occluders> _occluders;
    std::vector<Service> _services;
    std::unordered_map<ActorId, std::int32_t> _serviceNumbers;
    std::unordered_map<std::string_view, const Intent*> _groupIntents;
    IdTable
        _keys; ///< The goals, and then the owner of each body, which stays theirs if an edit removes them.
    std::vector<std::uint32_t> _walkers; ///< By key.
    double _largestRadius = 0;
    double _topSpeed = 0;
    bool _offersChoices = false;
    bool _anyAvoidStairs = false;
    bool _hasStandingRoom = false;
};

} // namespace throng
