#include "core/simulation/directing/dodging.h"

#include "core/simulation/parallel.h"
#include "geometry/portable_math.h"

#include <array>

namespace throng {
namespace {

constexpr std::size_t glimpses = 10;
constexpr double betweenGlimpses = 0.2;
constexpr double horizon = glimpses * betweenGlimpses;

constexpr double margin = 0.05;
constexpr double agility = 4; ///< m/s².

/// A metre of intrusion at one glimpse is as bad as straying by so many m/s.
constexpr double intrusionCost = 12;

struct Forecast {
    double radius = 0;
    bool moves = false;
    std::array<Vec2, glimpses> positions;
};

/// A walker, and the pins that could reach them.
struct Threatened {
    BodyIndex person;
    std::vector<const Forecast*> pins;
};

double timeOf(std::size_t glimpse) {
    return static_cast<double>(glimpse + 1) * betweenGlimpses;
}

Forecast forecastOf(const World& world, BodyIndex pin) {
    Forecast forecast{world.bodies.radius[pin], false, {}};
    for (std::size_t glimpse = 0; glimpse < glimpses; ++glimpse) {
        forecast.positions[glimpse] = world.agentOf(pin).path.at(world.time() + timeOf(glimpse)).position;
        forecast.moves = forecast.moves || forecast.positions[glimpse] != world.bodies.position[pin];
    }
    return forecast;
}

class Dodger {
public:
    Dodger(const World& world, const Threatened& threatened)
        : _world(world), _pins(threatened.pins), _body(world.diskOf(threatened.person)),
          _velocity(world.bodies.velocity[threatened.person]),
          _meant(world.work.velocities[threatened.person]),
          _topSpeed(world.gaits[threatened.person].maxSpeed) {}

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
            for (const double share : {0.5, 1.0})
                consider(direction * (share * _topSpeed));
        }
        return best ? capped(_velocity + capped(*best - _velocity, agility * Simulation::stepSeconds),
                             _topSpeed)
                    : _meant;
    }

private:
    /// Where they are after so long, if they take on that velocity as quickly as they can.
    Vec2 positionAfter(double seconds, Vec2 velocity) const {
        const double changing = distance(velocity, _velocity) / agility;
        const double spent = std::min(seconds, changing);
        const double lag = changing > 0 ? spent * (1 - spent / (2 * changing)) : 0;
        return _body.centre + velocity * seconds - (velocity - _velocity) * lag;
    }

    /// The sooner counts for more, since there is less time to think again.
    double intrusionOn(Vec2 velocity) const {
        double total = 0;
        for (std::size_t glimpse = 0; glimpse < glimpses; ++glimpse) {
            const Vec2 position = positionAfter(timeOf(glimpse), velocity);
            for (const Forecast* pin : _pins)
                if (const double reach = _body.radius + pin->radius + margin;
                    lengthSquared(position - pin->positions[glimpse]) < squared(reach))
                    total += (reach - distance(position, pin->positions[glimpse])) / (0.5 + timeOf(glimpse));
        }
        return total;
    }

    bool isClearOfWalls(Vec2 velocity) const {
        const Vec2 soon = positionAfter(0.6, velocity);
        return _world.floor().hasRoom(soon, 0.9 * _body.radius) &&
               _world.floor().isOpen(_body.centre, soon, _body.width());
    }

    const World& _world;
    std::span<const Forecast* const> _pins;
    Disk _body;
    Vec2 _velocity;
    Vec2 _meant;
    double _topSpeed;
};

} // namespace

void dodgePins(World& world) {
    const std::vector<BodyIndex>& pinned = world.direction.pinned;
    if (pinned.empty() || world.steered.empty())
        return;
    std::vector<Forecast> forecasts;
    std::vector<std::pair<BodyIndex, std::size_t>> pairs;
    const SearchGrid& grid = world.work.view.grid;
    for (const BodyIndex pin : pinned) {
        const Forecast& forecast = forecasts.emplace_back(forecastOf(world, pin));
        constexpr double usualSpeed = 1.5;
        const Box reach = boundsOf(forecast.positions)
                              .grown(forecast.radius + world.script->largestRadius() + usualSpeed * horizon);
        grid.forEachRun(reach, [&](std::uint32_t first, std::uint32_t end) {
            for (const BodyIndex other : std::span(grid.order()).subspan(first, end - first))
                if (world.bodies.drive[other] == Drive::Steered &&
                    reach.contains(world.bodies.position[other]))
                    pairs.emplace_back(other, forecasts.size() - 1);
        });
    }
    std::ranges::sort(pairs);
    std::vector<Threatened> threatened;
    for (const auto& pair : pairs) {
        if (threatened.empty() || threatened.back().person != pair.first)
            threatened.push_back({pair.first, {}});
        threatened.back().pins.push_back(&forecasts[pair.second]);
    }
    // Those who only stand are gone round like anyone else.
    std::erase_if(threatened,
                  [](const Threatened& each) { return std::ranges::none_of(each.pins, &Forecast::moves); });
    forEachInParallel(threatened, [&](const Threatened& each) {
        world.work.velocities[each.person] = Dodger(world, each).choose();
    });
}

} // namespace throng
