#include "core/tasks/queues.h"

#include "core/tasks/attention.h"
#include "core/tasks/groups.h"
#include "core/tasks/itinerary.h"
#include "core/tasks/manners.h"
#include "core/tasks/queue_line.h"
#include "core/tasks/ropes.h"
#include "core/tasks/seats.h"
#include "core/tasks/staying.h"

namespace throng {
namespace {

using State = Ticket::State;

constexpr double queueGap = 0.3;

/// People join a queue from this far off its tail, and with no queue claim a free place from further.
constexpr double joiningReach = 1.4;
constexpr double claimingReach = 6;
constexpr double rushReach = 12;

/// So many seconds before a pinned person takes a seat or a turn, it is no longer given to others.
constexpr double keptForPinned = 10;

bool isStay(const PathState& state) {
    return state.activity == Activity::Waiting || state.activity == Activity::Seated ||
           state.activity == Activity::Arrived;
}

/// Who holds what of one service.
struct Seating {
    std::size_t held = 0;
    std::size_t heldForGood = 0;
    std::vector<bool> taken;       ///< By place.
    std::vector<BodyIndex> called; ///< Those on their way to a place.
    std::size_t takenCount = 0;

    void take(std::size_t place) {
        takenCount += taken[place] ? 0 : 1;
        taken[place] = true;
    }
};

/// Those who want the services of one line.
struct Demand {
    std::vector<std::size_t> services;
    std::vector<BodyIndex> queue;
    std::vector<std::pair<double, BodyIndex>> coming; ///< With the way that each has to go.
};

/// One step's work.
class QueueManager {
public:
    explicit QueueManager(TaskWriter world)
        : _world(world), _services(world.compiled()->services()), _seatings(_services.size()),
          _demands(_services.size()) {
        world.queues().lines.resize(_services.size());
        for (std::size_t service = 0; service < _services.size(); ++service) {
            _seatings[service].taken.resize(_services[service].goal->places.size());
            _demands[_services[service].line].services.push_back(service);
        }
        for (const BodyIndex body : world.steered())
            if (!world.instinctOf(body).inCharge && !world.taskOf(body).needsGoal())
                readTicket(body);
        for (const BodyIndex body : world.pinned()) {
            keepPlacesUnder(world.diskOf(body), world.patchOf(body));
            keepTurnOf(body);
        }
    }

    void serve(std::size_t line) {
        Demand& demand = _demands[line];
        std::ranges::sort(demand.queue, {}, [&](BodyIndex body) { return ticketOf(body).number; });
        for (const std::size_t service : demand.services)
            tradePlaces(_world, _seatings[service].called);
        const auto isServed = [&](BodyIndex body) {
            const Ticket& ticket = ticketOf(body);
            return ticket.state == State::Called ||
                   ((!ticket.roped || ticket.along < 1) && call(body, demand));
        };
        demand.queue.erase(demand.queue.begin(), std::ranges::find_if_not(demand.queue, isServed));
        std::erase_if(demand.queue, [&](BodyIndex body) { return ticketOf(body).state == State::Called; });
        if (const QueueLine* queueLine = lineFor(line, demand)) {
            reorderBetweenRopes(_world, *queueLine, demand.queue);
            bringUp(*queueLine, demand, moveUp(*queueLine, demand));
            giveUpIfHeldForGood(demand);
        } else {
            approachFreely(demand);
        }
    }

private:
    Ticket& ticketOf(BodyIndex body) const { return _world.taskOf(body).ticket; }

    void readTicket(BodyIndex body) {
        const Task& task = _world.taskOf(body);
        if (task.ticket.state == State::None)
            return;
        Demand& demand = _demands[_services[task.target.service].line];
        if (task.ticket.state == State::Queueing) {
            demand.queue.push_back(body);
        } else if (task.ticket.state == State::Called) {
            Seating& seating = _seatings[task.target.service];
            ++seating.held;
            seating.heldForGood +=
                task.hasArrived() && (task.visit.wait == 0 || task.ticket.place >= 0) ? 1 : 0;
            if (task.ticket.place >= 0)
                seating.take(task.ticket.place);
            if (task.ticket.place >= 0 &&
                (task.way.spot || !(task.stay.resting || task.stay.hiding || task.sitting)))
                seating.called.push_back(body);
        } else if (task.is(Task::Walking) && !task.way.needsRoute && task.way.doorstep == Doorstep::None &&
                   (task.way.spot || _world.patchOf(body) == task.target.patch)) {
            demand.coming.emplace_back(_world.stanceOf(body).toGo, body);
        }
    }

    /// The pinned take no tickets, but nobody should be sent to the seat that one stands on.
    void keepPlacesUnder(const Disk& disk, PatchIndex patch) {
        for (std::size_t service = 0; service < _services.size(); ++service)
            if (_services[service].patch == patch)
                for (const std::size_t place :
                     _services[service].places.overlapping(boxAround(disk.centre, disk.radius)))
                    if (distance(_services[service].goal->places[place].position, disk.centre) < disk.radius)
                        _seatings[service].take(place);
    }

    /// A pinned person cannot wait, so the seat or the turn that they had in their take is kept for them.
    void keepTurnOf(BodyIndex pinned) {
        const Agent& agent = _world.agentOf(pinned);
        const auto states = agent.path.states();
        const auto next = std::ranges::upper_bound(states, _world.time(), {}, &PathState::time);
        for (auto state = next == states.begin() ? next : next - 1;
             state != states.end() && state->time < _world.time() + keptForPinned; ++state) {
            const auto target = isStay(*state) ? _world.compiled()->targetWith(state->goal) : std::nullopt;
            if (!target || target->service < 0)
                continue;
            const Vec2 spot = agent.path.at(state->time).position;
            Seating& seating = _seatings[target->service];
            const std::size_t place =
                target->hasPlaces ? placesOf(_world, *target).nearest(spot, 1).front() : 0;
            if (target->hasPlaces ? distance(target->goal->places[place].position, spot) > placeReach
                                  : state->arrived || distance(spot, target->bounds.centre) >
                                                          target->bounds.radius + placeReach)
                continue;
            if (target->hasPlaces)
                seating.take(place);
            ++seating.held;
            seating.heldForGood += state + 1 == states.end() && !agent.leavesAtEnd ? 1 : 0;
            return;
        }
    }

    std::size_t roomAt(std::size_t service) const {
        const Seating& seating = _seatings[service];
        const std::size_t room =
            _services[service].capacity - std::min(seating.held, _services[service].capacity);
        return seating.taken.empty() ? room : std::min(room, seating.taken.size() - seating.takenCount);
    }

    /// Someone, and those of their group who want the same, if a service can hold them all.
    std::vector<BodyIndex> partyOf(BodyIndex body, std::size_t service) const {
        std::vector<BodyIndex> party{body};
        for (const auto& entry : groupOf(_world, body))
            if (const Task& theirs = _world.taskOf(entry.second);
                entry.second != body && !theirs.needsGoal() && !_world.instinctOf(entry.second).inCharge &&
                (theirs.ticket.state == State::Coming || theirs.ticket.state == State::Queueing) &&
                theirs.target.id == _world.taskOf(body).target.id)
                party.push_back(entry.second);
        if (party.size() > _services[service].capacity)
            party.resize(1);
        return party;
    }

    /// The room that someone needs: for their party, and for friends who are yet to come the same way.
    std::size_t needOf(BodyIndex body, std::size_t service) const {
        std::size_t need = partyOf(body, service).size();
        for (const auto& entry : groupOf(_world, body))
            need += _world.taskOf(entry.second).agenda.stage() < _world.taskOf(body).agenda.stage() ? 1 : 0;
        return need > _services[service].capacity ? partyOf(body, service).size() : need;
    }

    /// Sends someone to the nearest service of the line that has room. False if none has.
    bool call(BodyIndex body, const Demand& demand) {
        std::optional<std::size_t> nearest;
        const auto distanceTo = [&](std::size_t service) {
            return distance(_world.positionOf(body), boundsOf(_services[service].goal->shape).centre());
        };
        for (const std::size_t service : demand.services)
            if (roomAt(service) > 0 && roomAt(service) >= needOf(body, service) &&
                (!nearest || distanceTo(service) < distanceTo(*nearest)))
                nearest = service;
        if (!nearest)
            return false;
        std::optional<Vec2> beside;
        for (const BodyIndex partner : partyOf(body, *nearest)) {
            Task& task = _world.taskOf(partner);
            walkTo(_world, partner, *_world.compiled()->targetWith(_services[*nearest].id));
            task.ticket = {.state = State::Called};
            Seating& seating = _seatings[*nearest];
            ++seating.held;
            const bool othersCome = demand.coming.size() + demand.queue.size() > 1;
            if (const std::int32_t place = choosePlace(_world, partner, seating.taken, beside, othersCome);
                place >= 0) {
                seating.take(place);
                sendToPlace(_world, partner, place);
                beside = beside.value_or(task.target.goal->places[place].position);
            }
        }
        return true;
    }

    /// The drawn line. Without one, a queue forms behind whoever had to wait first, and null until then.
    const QueueLine* lineFor(std::size_t line, const Demand& demand) {
        std::shared_ptr<const QueueLine>& kept = _world.queues().lines[line];
        const Goal& goal = *_services[line].goal;
        const Floor& floor = _world.compiled()->bareMap()->closedFloorOf(_services[line].patch);
        const bool drawn = !goal.queue.empty() && !QueueLine::firstBlockOn({goal.queue.data(), 1}, floor);
        if (!drawn && demand.queue.empty()) {
            kept.reset();
        } else if (!kept) {
            const Vec2 head = drawn ? goal.queue.front() : _world.taskOf(demand.queue.front()).stay.place;
            QueueLine made(drawn ? std::span(goal.queue) : std::span(&head, 1),
                           head - boundsOf(goal.shape).centre(), floor);
            if (drawn)
                made.findRopes(*_world.compiled(), _services[line].patch);
            kept = std::make_shared<const QueueLine>(std::move(made));
        }
        return kept.get();
    }

    void join(BodyIndex body, double along) {
        standHere(_world, body);
        _world.taskOf(body).way.spot.reset();
        ticketOf(body) = {.state = State::Queueing,
                          .roped = ticketOf(body).roped,
                          .number = ++_world.queues().tickets,
                          .along = static_cast<float>(along)};
    }

    /// Nearest first. Few are near enough to matter, so a heap spares sorting the rest.
    void approachFreely(Demand& demand) {
        std::ranges::make_heap(demand.coming, std::greater());
        for (auto end = demand.coming.end(); end != demand.coming.begin();) {
            std::ranges::pop_heap(demand.coming.begin(), end, std::greater());
            const auto [way, body] = *--end;
            Task& task = _world.taskOf(body);
            if (task.ticket.state != State::Coming)
                continue;
            if (task.way.spot) { // the queue that they were bound for is gone
                task.way.spot.reset();
                task.way.needsRoute = true;
                continue;
            }
            const bool hasPlaces = task.target.hasPlaces;
            const double rim = !hasPlaces && !task.target.region ? task.target.bounds.radius : 0;
            const double toGo = way - rim;
            if (toGo > (hasPlaces ? claimingReach : 2 * joiningReach) &&
                _world.steeringOf(body).patience.futile() < 10)
                return;
            if (!call(body, demand) && (toGo < joiningReach + (hasPlaces ? 1 : 0.4) ||
                                        _world.steeringOf(body).patience.stalled() > 1)) {
                join(body, 0);
                return;
            }
        }
    }

    /// Each moves up once the one ahead has, so a wave runs down the queue. Returns where the tail is.
    double moveUp(const QueueLine& line, const Demand& demand) {
        double ahead = 0;
        for (const BodyIndex body : demand.queue) {
            Task& task = _world.taskOf(body);
            Ticket& ticket = task.ticket;
            const Disk disk = _world.diskOf(body);
            const double wanted = ahead + (body == demand.queue.front() ? 0 : disk.radius);
            ticket.shuffling = ticket.along > wanted + (ticket.shuffling ? 0.01 : 0.25);
            const bool keepsUp = distance(disk.centre, task.stay.place) < 0.7;
            ticket.inLine = ticket.inLine || (keepsUp && distance(disk.centre, line.at(ticket.along)) < 0.7);
            if (ticket.shuffling && (keepsUp || !ticket.inLine))
                ticket.along -=
                    static_cast<float>(0.75 * _world.steeringOf(body).maxSpeed * TimeStep::seconds);
            ticket.along = static_cast<float>(std::max<double>(
                {ticket.along, wanted, ticket.roped && !ticket.inLine ? line.entrance() : 0}));
            ahead = ticket.along + disk.radius + queueGap;
            if (ticket.along > line.length()) // they wait where they are
                continue;
            const Vec2 place = placeInQueue(_world, body, line, ticket.along);
            if (distance(place, task.stay.place) > 0.01 && !task.stay.hiding &&
                _world.map()->chart(task.target.patch).floor().hasRoom(place, disk.radius - 0.002))
                goToPlace(_world, body, place, task.target.patch);
            const Vec2 lookAt = ticket.along < 0.3 ? task.target.bounds.centre : line.at(ticket.along - 0.6);
            _world.facingOf(body) = unit(lookAt - place);
        }
        return ahead;
    }

    /// Points those who come at the tail, where they join. In a rush they take their turns from further off
    /// and make straight for their places, since the tail would run away from them.
    void bringUp(const QueueLine& line, Demand& demand, double tail) {
        std::ranges::sort(demand.coming);
        const auto isNear = [&](const auto& comer) {
            return comer.first < rushReach && _world.taskOf(comer.second).way.spot;
        };
        const double rivals = std::max<double>(0, std::ranges::count_if(demand.coming, isNear) - 1);
        const double reach = std::min(rushReach, joiningReach + 0.4 * rivals);
        tail = std::max(tail, line.entrance());
        const Vec2 tailWas = line.at(tail);
        bool isEmpty = demand.queue.empty();
        for (const auto& [toGo, body] : demand.coming) {
            Task& task = _world.taskOf(body);
            if (task.ticket.state != State::Coming)
                continue;
            const double along = tail + (isEmpty ? 0 : _world.radiusOf(body));
            const Patience& patience = _world.steeringOf(body).patience;
            if (!task.way.spot || distance(*task.way.spot, tailWas) > 0.2 + 0.1 * toGo) {
                task.way.spot.edit() = tailWas;
                task.ticket.roped = line.entrance() > 0;
                task.way.needsRoute = true;
                _world.steeringOf(body).patience.forgetRecord();
            } else if (((toGo < reach && _world.routeOf(body).beyond == 0) ||
                        (patience.stalled() > 1 && toGo < 3) || patience.futile() > 10) &&
                       _world.patchOf(body) == task.target.patch &&
                       !(isEmpty && !task.ticket.roped && call(body, demand))) {
                join(body, along);
                tail = along + _world.radiusOf(body) + queueGap;
                isEmpty = false;
            }
        }
    }

    /// Those who queue behind people who will never leave no longer keep the run from ending.
    void giveUpIfHeldForGood(const Demand& demand) {
        const bool hopeless =
            !demand.queue.empty() && std::ranges::all_of(demand.services, [&](std::size_t service) {
                return _seatings[service].heldForGood + needOf(demand.queue.front(), service) >
                       _services[service].capacity;
            });
        for (const BodyIndex body : demand.queue) {
            Task& task = _world.taskOf(body);
            task.ticket.neverServed = hopeless && task.visit.endsAt == infinity;
        }
    }

    TaskWriter _world;
    std::span<const Service> _services;
    std::vector<Seating> _seatings;
    std::vector<Demand> _demands; ///< By line.
};

} // namespace

void serveQueues(TaskWriter world) {
    const auto services = world.compiled()->services();
    const auto needsService = [&](BodyIndex body) {
        return !isDozingInPlace(world, body) && world.taskOf(body).ticket.state != State::None;
    };
    if (services.empty() || std::ranges::none_of(world.steered(), needsService))
        return;
    QueueManager manager(world);
    for (std::size_t service = 0; service < services.size(); ++service)
        if (services[service].line == service)
            manager.serve(service);
    closeRopes(world);
}

} // namespace throng
