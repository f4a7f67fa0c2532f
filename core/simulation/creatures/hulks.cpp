#include "core/simulation/creatures/hulks.h"

namespace throng {
namespace {

/// Up to this radius and this speed, a body is seen soon enough in the usual field of view.
constexpr double ordinaryRadius = 0.5;
constexpr double ordinarySpeed = 2.5;

/// Seconds that people allow for stepping out of the way of a body that wide.
double warningFor(double touching) {
    return std::min(8.0, 2 + 1.2 * touching);
}

bool isRelentless(const World& world, BodyIndex body) {
    return world.bodies.drive[body] == Drive::Steered
               ? world.instincts[body].urge == Urge::Chase &&
                     world.behaviourOf(body).locomotion == Locomotion::Walks
               : lengthSquared(world.bodies.velocity[body]) > squared(0.05);
}

bool seeks(const World& world, BodyIndex one, BodyIndex other) {
    const Instinct& instinct = world.instincts[one];
    return instinct.inCharge ? instinct.urge == Urge::Chase && instinct.mind->other.body == other
                             : world.progress[one].target.person == other;
}

} // namespace

Hulks::Hulks(const World& world) : _world(world) {
    const Bodies& bodies = world.bodies;
    std::vector<BodyIndex> hulks;
    for (const BodyIndex body : world.present) {
        const double radius = bodies.radius[body];
        const bool ball = bodies.drive[body] == Drive::Free;
        if (radius > ordinaryRadius ||
            (!ball && lengthSquared(bodies.velocity[body]) > squared(ordinarySpeed) &&
             isRelentless(world, body))) {
            hulks.push_back(body);
            _largest = std::max(_largest, radius);
            _fastest = std::max(_fastest, length(bodies.velocity[body]));
        } else {
            _largestOrdinary = std::max(_largestOrdinary, radius);
        }
    }
    if (!hulks.empty())
        _grid.sort(bodies.position, hulks);
}

template <class Visit>
void Hulks::forEachWithin(BodyIndex body, double gap, Visit visit) const {
    if (empty())
        return;
    const Disk self = _world.diskOf(body);
    _grid.forEachRun(boxAround(self.centre, self.radius + _largest + gap),
                     [&](std::uint32_t first, std::uint32_t end) {
                         for (const BodyIndex hulk : std::span(_grid.order()).subspan(first, end - first))
                             if (hulk != body && lengthSquared(_world.bodies.position[hulk] - self.centre) <
                                                     squared(self.radius + _world.bodies.radius[hulk] + gap))
                                 visit(hulk);
                     });
}

double Hulks::largestNear(BodyIndex body, double gap) const {
    double largest = _largestOrdinary;
    if (_largest > largest)
        forEachWithin(body, gap,
                      [&](BodyIndex hulk) { largest = std::max(largest, _world.bodies.radius[hulk]); });
    return largest;
}

std::span<const Hulk> Hulks::before(BodyIndex person, double speed) const {
    thread_local std::vector<Hulk> found;
    found.clear();
    const Bodies& bodies = _world.bodies;
    const Disk self = _world.diskOf(person);
    forEachWithin(
        person, (speed + _fastest) * warningFor(self.radius + _largest) + 0.5, [&](BodyIndex other) {
            Hulk hulk{bodies.position[other] - self.centre, bodies.velocity[other],
                      self.radius + bodies.radius[other]};
            const double theirs = length(hulk.velocity);
            hulk.relentless = isRelentless(_world, other);
            hulk.horizon = warningFor(hulk.touching);
            if (!hulk.relentless && speed > 0) // neither goes on beyond their goal
                hulk.horizon = std::min(hulk.horizon, _world.stances[person].toGo / speed);
            if (!hulk.relentless && theirs > 0.3)
                hulk.horizon = std::min(hulk.horizon, _world.stances[other].toGo / theirs);
            if (length(hulk.offset) < hulk.touching + (speed + theirs) * hulk.horizon + 0.5 &&
                !seeks(_world, person, other) && !seeks(_world, other, person) &&
                _world.floor().isOpen(
                    self.centre, bodies.position[other] - unit(hulk.offset) * bodies.radius[other], 1e-3))
                found.push_back(hulk);
        });
    return found;
}

} // namespace throng
