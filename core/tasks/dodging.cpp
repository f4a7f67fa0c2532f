#include "core/tasks/dodging.h"

#include "core/threads/parallel.h"
#include "geometry/portable_math.h"

#include <array>

namespace throng {
namespace {

constexpr std::size_t samples = 10;
constexpr double betweenSamples = 0.2;
constexpr double horizon = samples * betweenSamples;

constexpr double margin = 0.05;

/// Others jostle a walker off their plan, so the margin grows by so many metres for each second ahead.
constexpr double doubt = 0.07;

constexpr double hurry = 0.99 * pushAllowance;
constexpr double agility = 4; ///< m/s².

/// A metre of intrusion at one sample is as bad as straying by so many m/s.
constexpr double intrusionCost = 12;

struct Forecast {
    double radius = 0;
    bool moves = false;
    Vec2 now;
    std::array<Vec2, samples> positions;
};

/// A walker, and the pins that could reach them.
struct Threatened {
    BodyIndex body;
    std::vector<const Forecast*> pins;
};

double timeOf(std::size_t sample) {
    return static_cast<double>(sample + 1) * betweenSamples;
}

/// To touch is far worse than to use up the margin, since a pin gives no way.
double harmOf(double gap, double room) {
    return room - gap + 4 * std::max(-gap, 0.0);
}

Forecast forecastOf(Dodging world, BodyIndex pin) {
    Forecast forecast{world.radiusOf(pin), false, world.positionOf(pin), {}};
    for (std::size_t sample = 0; sample < samples; ++sample) {
        forecast.positions[sample] = world.agentOf(pin).path.at(world.time() + timeOf(sample)).position;
        forecast.moves = forecast.moves || forecast.positions[sample] != world.positionOf(pin);
    }
    return forecast;
}

class Dodger {
public:
    Dodger(Dodging world, const Threatened& threatened)
        : _floor(world.floorOf(threatened.body)), _pins(threatened.pins),
          _disk(world.diskOf(threatened.body)), _velocity(world.velocityOf(threatened.body)),
          _meant(world.intended()[threatened.body]),
          _topSpeed(hurry * world.steeringOf(threatened.body).maxSpeed) {}

    /// The velocity for this step.
    Vec2 choose() const {
        double least = intrusionCost * intrusionOn(_meant);
        if (least == 0)
            return _meant;
        std::optional<Vec2> best;
        const auto consider = [&](Vec2 velocity) {
            const double cost = intrusionCost * intrusionOn(velocity) + distance(velocity, _meant);
            if (cost < least && isClearOfWalls(velocity)) {
                least = cost;
                best = velocity;
            }
        };
        consider({});
        const Vec2 ahead = unit(_meant, {1, 0});
        for (int ray = 0; ray < 16; ++ray) {
            const Vec2 direction = rotated(ahead, directionAt(ray * pi / 8));
            for (const double change : {0.15, 0.4})
                consider(capped(_meant + direction * change, _topSpeed));
            for (const double share : {0.25, 0.5, 0.75, 1.0})
                consider(direction * (share * _topSpeed));
        }
        return best ? capped(_velocity + capped(*best - _velocity, agility * TimeStep::seconds), _topSpeed)
                    : _meant;
    }

private:
    /// Where they are after so long, if they take on that velocity as quickly as they can.
    Vec2 positionAfter(double seconds, Vec2 velocity) const {
        const double changing = distance(velocity, _velocity) / agility;
        const double spent = std::min(seconds, changing);
        const double lag = changing > 0 ? spent * (1 - spent / (2 * changing)) : 0;
        return _disk.centre + velocity * seconds - (velocity - _velocity) * lag;
    }

    /// The sooner counts for more, since there is less time to think again.
    double intrusionOn(Vec2 velocity) const {
        std::array<Vec2, samples> way;
        for (std::size_t sample = 0; sample < samples; ++sample)
            way[sample] = positionAfter(timeOf(sample), velocity);
        double total = 0;
        for (const Forecast* pin : _pins) {
            const double touching = _disk.radius + pin->radius;
            Segment between{{}, lerp(_disk.centre - pin->now, way[0] - pin->positions[0], 0.5)};
            for (std::size_t sample = 0; sample < samples; ++sample) {
                between = {between.to, way[sample] - pin->positions[sample]};
                const double room = margin + doubt * timeOf(sample);
                if (const double apart = lengthSquared(nearestPoint(between, {}));
                    apart < squared(touching + room))
                    total += harmOf(std::sqrt(apart) - touching, room) / (1 + timeOf(sample));
            }
        }
        return total;
    }

    bool isClearOfWalls(Vec2 velocity) const {
        const Vec2 soon = positionAfter(0.6, velocity);
        return _floor.hasRoom(soon, 0.9 * _disk.radius) && _floor.isOpen(_disk.centre, soon, _disk.width());
    }

    const Floor& _floor;
    std::span<const Forecast* const> _pins;
    Disk _disk;
    Vec2 _velocity;
    Vec2 _meant;
    double _topSpeed;
};

/// The direction nearest to their wish in which no standing pin is, or that wish.
Vec2 wayPastPins(TaskReader::With<const Perception> world, BodyIndex body) {
    const Stance& stance = world.stanceOf(body);
    const Disk walker = world.diskOf(body);
    const double reach = std::min(2.0, stance.toGo - 0.5);
    std::vector<Disk> pins;
    world.view().forEachNear(boxAround(walker.centre, reach + 2 * world.compiled()->largestRadius()), body,
                             [&](BodyIndex other) {
                                 if (world.isPinned(other) && world.stanceOf(other).settled)
                                     pins.push_back(world.diskOf(other));
                             });
    const auto isFree = [&](Vec2 direction) {
        return std::ranges::none_of(pins, [&](const Disk& pin) {
            return dot(pin.centre - walker.centre, direction) > 0 &&
                   distance({walker.centre, walker.centre + direction * reach}, pin.centre) <
                       walker.radius + pin.radius + margin;
        });
    };
    if (reach <= 0 || pins.size() < 2 || isFree(stance.wish))
        return stance.wish;
    // They keep to the side that they are going to.
    const double side = cross(stance.wish, world.velocityOf(body)) > 0 ? 1 : -1;
    for (int turn = 1; turn <= 14; ++turn)
        for (const double angle : {0.17 * side * turn, -0.1 * side * turn})
            if (const Vec2 direction = rotated(stance.wish, directionAt(angle));
                isFree(direction) &&
                world.floorOf(body).isOpen(walker.centre, walker.centre + direction * reach, walker.width()))
                return direction;
    return stance.wish;
}

} // namespace

void skirtStandingPins(TaskWriter::With<const Perception> world) {
    if (world.pinned().size() < 2)
        return;
    forEachInParallel(world.deciding(), [&](BodyIndex body) {
        if (const Task& task = world.taskOf(body);
            task.is(Task::Walking) && world.stanceOf(body).wish != Vec2{} && !task.isPlacedByQueueOrDoor())
            world.stanceOf(body).wish = wayPastPins(world, body);
    });
}

void dodgePins(Dodging world) {
    const std::vector<BodyIndex>& pinned = world.pinned();
    if (pinned.empty() || world.steered().empty())
        return;
    std::vector<Forecast> forecasts;
    std::vector<std::pair<BodyIndex, std::size_t>> pairs;

    for (const BodyIndex pin : pinned) {
        const Forecast& forecast = forecasts.emplace_back(forecastOf(world, pin));
        constexpr double usualSpeed = 1.5;
        const Box reach =
            boundsOf(forecast.positions)
                .grown(forecast.radius + world.compiled()->largestRadius() + usualSpeed * horizon);
        world.view().forEachNear(reach, pin, [&](BodyIndex other) {
            if (world.driveOf(other) == Drive::Steered && reach.contains(world.positionOf(other)))
                pairs.emplace_back(other, forecasts.size() - 1);
        });
    }
    std::ranges::sort(pairs);
    std::vector<Threatened> threatened;
    for (const auto& pair : pairs) {
        if (threatened.empty() || threatened.back().body != pair.first)
            threatened.push_back({pair.first, {}});
        threatened.back().pins.push_back(&forecasts[pair.second]);
    }
    // Those who only stand are gone round like anyone else.
    std::erase_if(threatened,
                  [](const Threatened& each) { return std::ranges::none_of(each.pins, &Forecast::moves); });
    forEachInParallel(threatened, [&](const Threatened& each) {
        world.intended()[each.body] = Dodger(world, each).choose();
    });
}

} // namespace throng
