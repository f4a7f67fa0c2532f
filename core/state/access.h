#pragma once

// What a stage may touch of the `World`.

#include "core/state/world.h"

namespace throng {

// The parts of the world, besides `Bodies` and `Creatures`. `Access` lists what each holds.
struct Environment;
struct Population;
struct Tasks;
struct Perception;
struct Propulsion;
struct Collisions;
struct Findings;

/// A handle on the world that reaches only these parts, and those marked const only to read them. To touch
/// any other is a compile error. It converts to any narrower access, and costs no more than a reference.
template <class... Parts>
class Access {
    template <class... Others>
    friend class Access;

    using Whole = std::conditional_t<(std::is_const_v<Parts> && ...), const World, World>;

    template <class Part>
    static constexpr bool allows = ((std::is_same_v<Part, Parts> || std::is_same_v<Part, const Parts>) ||
                                    ...);

    template <class Part, class Member>
    static auto& of(Member& member) {
        static_assert(allows<const Part>, "the function's Access does not list this part of the world");
        return static_cast<std::conditional_t<allows<Part>, Member, const Member>&>(member);
    }

    Whole* _world;

public:
    template <class... More>
    using With = Access<Parts..., More...>;

    Access(Whole& world) : _world(&world) {}

    template <class... Wider>
    requires(Access<Wider...>::template allows<Parts>&&...) Access(Access<Wider...> wider)
        : _world(wider._world) {}

    // Environment: the scene, the floor and the clock.
    auto& compiled() const { return of<Environment>(_world->compiled); }
    auto& map() const { return of<Environment>(_world->map); }
    auto& doors() const { return of<Environment>(_world->doors); }
    std::int64_t steps() const { return of<Environment>(_world->steps); }
    double timeAfter(int later) const {
        return static_cast<double>(steps() + later - _world->preRollSteps) / TimeStep::perSecond;
    }
    double time() const { return timeAfter(0); }
    const Settings& settings() const { return compiled()->scene().settings; }
    auto& cars() const { return of<Environment>(_world->cars); }
    const Building& building() const { return map()->building(); }

    /// True for each person once in `period` steps, and for few at a time.
    bool isTurnOf(BodyIndex body, std::int64_t period) const { return (steps() + body) % period == 0; }

    // Population: who has which body, and who is there.
    auto& cast() const { return of<Population>(_world->cast); }
    auto& sources() const { return of<Population>(_world->sources); }
    auto& present() const { return of<Population>(_world->present); }
    auto& steered() const { return of<Population>(_world->steered); }
    auto& walkers() const { return of<Population>(_world->walkers); }
    auto& pinned() const { return of<Population>(_world->pinned); }
    auto& due() const { return of<Population>(_world->due); }
    auto& friends() const { return of<Population>(_world->friends); }
    auto& identityOf(BodyIndex body) const { return of<Population>(_world->identities[body]); }
    std::size_t bodyCount() const { return of<Population>(_world->identities).size(); }
    const Agent& agentOf(BodyIndex body) const { return *identityOf(body).agent; }
    const Behaviour& behaviourOf(BodyIndex body) const { return identityOf(body).profile->behaviour; }
    bool glides(BodyIndex body) const { return behaviourOf(body).locomotion == Locomotion::Glides; }
    bool isPinned(BodyIndex body) const {
        return driveOf(body) == Drive::Fixed && !agentOf(body).path.empty();
    }
    const CastMember& memberOf(BodyIndex body) const {
        const std::uint32_t member = identityOf(body).member;
        return member != Identity::noMember ? (*cast())[member] : sources().unlisted.at(body);
    }

    // Bodies.
    auto& bodies() const { return of<Bodies>(_world->bodies); }
    auto& positionOf(BodyIndex body) const { return bodies().position[body]; }
    auto& velocityOf(BodyIndex body) const { return bodies().velocity[body]; }
    auto& radiusOf(BodyIndex body) const { return bodies().radius[body]; }
    auto& driveOf(BodyIndex body) const { return bodies().drive[body]; }
    auto& postures() const { return of<Bodies>(_world->postures); }
    auto& postureOf(BodyIndex body) const { return postures()[body]; }
    Disk diskOf(BodyIndex body) const { return {positionOf(body), radiusOf(body)}; }

    // Where in the building someone is.
    auto& heightOf(BodyIndex body) const { return bodies().height[body]; }
    PatchIndex patchOf(BodyIndex body) const { return map()->patchOf(bodies().chart[body]); }
    const Chart& chartOf(BodyIndex body) const {
        return map()->chart(map()->isSingle() ? 0 : bodies().chart[body]);
    }
    const CornerGraph& graphOf(BodyIndex body) const { return *chartOf(body).graph; }
    const Floor& floorOf(BodyIndex body) const { return chartOf(body).floor(); }
    const RoutePlanner& plannerOf(BodyIndex body) const { return *chartOf(body).planner; }

    /// For sorting bodies into a grid. Empty where none can be above another.
    std::span<const double> heights() const {
        return map()->isSingle() ? std::span<const double>() : bodies().height;
    }

    // Tasks: what people are about, and what they have decided.
    auto& taskOf(BodyIndex body) const { return of<Tasks>(_world->tasks[body]); }
    auto& routeOf(BodyIndex body) const { return of<Tasks>(_world->routes[body]); }
    auto& stanceOf(BodyIndex body) const { return of<Tasks>(_world->stances[body]); }
    auto& requestOf(BodyIndex body) const { return of<Tasks>(_world->requests[body]); }
    auto& steeringOf(BodyIndex body) const { return of<Tasks>(_world->steering[body]); }
    auto& manners() const { return of<Tasks>(_world->manners); }
    auto& mannerOf(BodyIndex body) const { return manners()[body]; } ///< Only the lively have one.
    auto& facingOf(BodyIndex body) const { return of<Tasks>(_world->postures[body].facing); }
    auto& alert() const { return of<Tasks>(_world->alert); }
    auto& dozes() const { return of<Tasks>(_world->dozes); }
    auto& deciding() const { return of<Tasks>(_world->work.deciding); }
    auto& orders() const { return of<Tasks>(_world->orders); }
    auto& queues() const { return of<Tasks>(_world->queues); }
    Company company() const {
        return {*map(), bodies(), of<Tasks>(_world->stances), _world->requests, _world->routes};
    }
    /// Has someone think at the next chance. Call it on changing what they are about.
    void wake(BodyIndex body) const { alert()[body] = 1; }
    /// Whether someone walked on their own account in the last step. Safe to ask of others in any stage.
    bool isUnderway(BodyIndex body) const { return requestOf(body).leader == body; }

    // Creatures.
    auto& creatures() const { return of<Creatures>(_world->creatures); }
    auto& instinctOf(BodyIndex body) const { return of<Creatures>(_world->instincts[body]); }

    // Perception: what people can see of each other in this step.
    auto& view() const { return of<Perception>(_world->work.view); }
    auto& gatherings() const { return of<Perception>(_world->work.gatherings); }

    // Propulsion: from a decision to the velocity that someone means to take.
    auto& motors() const { return of<Propulsion>(_world->motors); }
    auto& watches() const { return of<Propulsion>(_world->watches); }
    auto& intended() const { return of<Propulsion>(_world->work.intended); }
    auto& still() const { return of<Propulsion>(_world->still); }
    auto& awake() const { return of<Propulsion>(_world->work.awake); }
    bool isAsleep(BodyIndex body) const { return still()[body] == stepsToSleep; }
    bool isAnyAsleep() const { return awake().size() < present().size(); }

    // Collisions.
    auto& contacts() const { return of<Collisions>(_world->work.contacts); }
    auto& flight() const { return of<Collisions>(_world->flight); }
    auto& impacts() const { return of<Collisions>(_world->impacts); }
    auto& lastImpacts() const { return of<Collisions>(_world->lastImpacts); }

    // Findings, on which no motion depends.
    auto& incidents() const { return of<Findings>(_world->incidents); }
    auto& headway() const { return of<Findings>(_world->headway); }

    /// For giving bodies out, which concerns every part.
    World& whole() const requires allows<Environment> && allows<Population> && allows<Findings> {
        return *_world;
    }
};

/// Where everyone is, which nearly every stage reads.
using Situation = Access<const Environment, const Population, const Bodies>;

/// That, and what everyone is about.
using TaskReader = Situation::With<const Creatures, const Tasks>;
using TaskWriter = Situation::With<const Creatures, Tasks>;

/// For frames and reports.
using WorldReader = TaskReader::With<const Perception, const Propulsion, const Collisions, const Findings>;

/// For entrances and edits.
using WorldWriter =
    Access<Environment, Population, Bodies, Tasks, Creatures, Perception, Propulsion, Collisions, Findings>;

} // namespace throng
