#include "core/motion/hazards.h"

namespace throng {
namespace {

/// Up to this radius and this speed, a body is seen soon enough in the usual field of view.
constexpr double ordinaryRadius = 0.5;
constexpr double ordinarySpeed = 2.5;

/// Seconds that people allow for stepping out of the way of a body that wide.
double warningFor(double touching) {
    return std::min(8.0, 2 + 1.2 * touching);
}

bool isRelentless(TaskReader world, BodyIndex body) {
    return world.driveOf(body) == Drive::Steered ? world.instinctOf(body).urge == Urge::Chase &&
                                                       world.behaviourOf(body).locomotion == Locomotion::Walks
                                                 : lengthSquared(world.velocityOf(body)) > squared(0.05);
}

bool seeks(TaskReader world, BodyIndex one, BodyIndex other) {
    const Instinct& instinct = world.instinctOf(one);
    return instinct.inCharge ? instinct.urge == Urge::Chase && instinct.mind->other.body == other
                             : world.taskOf(one).target.body == other;
}

} // namespace

Hazards::Hazards(TaskReader world) : _world(world) {
    if (world.steered().size() == world.present().size() && !world.creatures().anyReacts() &&
        world.compiled()->largestRadius() <= ordinaryRadius) {
        _largestOrdinary = world.compiled()->largestRadius();
        return;
    }
    const Bodies& bodies = world.bodies();
    std::vector<BodyIndex> hazards;
    for (const BodyIndex body : world.present()) {
        const double radius = bodies.radius[body];
        const bool ball = bodies.drive[body] == Drive::Free;
        if (radius > ordinaryRadius ||
            (!ball && lengthSquared(bodies.velocity[body]) > squared(ordinarySpeed) &&
             isRelentless(world, body))) {
            hazards.push_back(body);
            _largest = std::max(_largest, radius);
            _fastest = std::max(_fastest, length(bodies.velocity[body]));
        } else {
            _largestOrdinary = std::max(_largestOrdinary, radius);
        }
    }
    if (!hazards.empty())
        _grid.sort(bodies.position, hazards, world.heights());
}

template <class Visit>
void Hazards::forEachWithin(BodyIndex body, double gap, Visit visit) const {
    if (empty())
        return;
    const Disk self = _world.diskOf(body);
    _grid.forEachNear(boxAround(self.centre, self.radius + _largest + gap), _world.heightOf(body),
                      _world.heights(), [&](BodyIndex hazard) {
                          if (hazard != body && lengthSquared(_world.positionOf(hazard) - self.centre) <
                                                    squared(self.radius + _world.radiusOf(hazard) + gap))
                              visit(hazard);
                      });
}

double Hazards::largestNear(BodyIndex body, double gap) const {
    double largest = _largestOrdinary;
    if (_largest > largest)
        forEachWithin(body, gap,
                      [&](BodyIndex hazard) { largest = std::max(largest, _world.radiusOf(hazard)); });
    return largest;
}

std::span<const Hazard> Hazards::before(BodyIndex body, double speed) const {
    thread_local std::vector<Hazard> found;
    found.clear();
    const Bodies& bodies = _world.bodies();
    const Disk self = _world.diskOf(body);
    forEachWithin(body, (speed + _fastest) * warningFor(self.radius + _largest) + 0.5, [&](BodyIndex other) {
        Hazard hazard{bodies.position[other] - self.centre, bodies.velocity[other],
                      self.radius + bodies.radius[other]};
        const double theirs = length(hazard.velocity);
        hazard.relentless = isRelentless(_world, other);
        hazard.horizon = warningFor(hazard.touching);
        if (!hazard.relentless && speed > 0) // neither goes on beyond their goal
            hazard.horizon = std::min(hazard.horizon, _world.stanceOf(body).toGo / speed);
        if (!hazard.relentless && theirs > 0.3)
            hazard.horizon = std::min(hazard.horizon, _world.stanceOf(other).toGo / theirs);
        if (length(hazard.offset) < hazard.touching + (speed + theirs) * hazard.horizon + 0.5 &&
            !seeks(_world, body, other) && !seeks(_world, other, body) &&
            _world.floorOf(body).isOpen(
                self.centre, bodies.position[other] - unit(hazard.offset) * bodies.radius[other], 1e-3))
            found.push_back(hazard);
    });
    return found;
}

} // namespace throng
