#include "core/tasks/eyelines.h"

#include "core/tasks/offstage.h"

namespace throng {
namespace {

/// Where someone is expected to be from now on.
class Prospect {
public:
    Prospect(TaskReader world, BodyIndex body)
        : _agent(world.agentOf(body)), _now(world.time()),
          _z(world.heightOf(body)), _way{world.positionOf(body)}, _speed(world.steeringOf(body).maxSpeed) {
        const Task& task = world.taskOf(body);
        if (task.is(Task::Walking)) {
            std::ranges::copy(pointsOf(world.routeOf(body), world.graphOf(body), world.radiusOf(body)),
                              std::back_inserter(_way));
            _speed = std::clamp(world.steeringOf(body).approachSpeed, 0.2 * _speed, _speed);
            _leaves = task.target.exit && world.routeOf(body).beyond == 0;
        } else if (task.is(Task::Due)) {
            _entrance = _agent.intent.startTime;
            const std::vector<StackEntry>& goals = _agent.intent.goals;
            if (const auto first = goals.empty() || goals[0].anyOf.empty()
                                       ? std::nullopt
                                       : world.compiled()->targetWith(goals[0].anyOf[0]);
                first && first->goal != nullptr)
                _way.push_back(first->bounds.centre);
        }
    }

    std::optional<Vec3d> after(double seconds) const {
        const double time = _now + seconds;
        if (const Path& path = _agent.path; !path.empty()) {
            if (time < path.start() - EyelineForecast::interval ||
                (_agent.leavesAtEnd && time > path.end() + 0.5))
                return std::nullopt;
            const PathKey key = path.at(time);
            const Vec2 onward = _agent.walksOn ? path.keys().back().velocity.value_or(Vec2{}) : Vec2{};
            return Vec3d{key.position + onward * std::max(0.0, time - path.end()), key.z.value_or(_z)};
        }
        if (time < _entrance - EyelineForecast::interval)
            return std::nullopt;
        const double walked = _speed * std::max(0.0, time - std::max(_now, _entrance));
        if (_leaves && walked > _speed &&
            !pointAlong(_way, walked - _speed)) // they have been out for a second
            return std::nullopt;
        return Vec3d{pointAlong(_way, walked).value_or(_way.back()), _z};
    }

private:
    const Agent& _agent;
    double _now;
    double _z;
    std::vector<Vec2> _way;
    double _speed;
    double _entrance = -infinity;
    bool _leaves = false;
};

} // namespace

std::optional<Vec2> pointAlong(std::span<const Vec2> points, double way) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        const double leg = distance(points[i - 1], points[i]);
        if (way < leg)
            return lerp(points[i - 1], points[i], way / leg);
        way -= leg;
    }
    return std::nullopt;
}

std::optional<Segment> Eyeline::partAt(double z) const {
    if (std::abs(z - feet.z) < headroom)
        return Segment{eye.plan, feet.plan};
    const double rise = feet.z + followedHeight - eye.z;
    const double low = (z - eye.z) / (std::abs(rise) > 1e-6 ? rise : 1e-6);
    const double high = (z + headroom - eye.z) / (std::abs(rise) > 1e-6 ? rise : 1e-6);
    const double from = std::max(0.0, std::min(low, high));
    const double to = std::min(1.0, std::max(low, high));
    if (from >= to)
        return std::nullopt;
    return Segment{lerp(eye.plan, feet.plan, from), lerp(eye.plan, feet.plan, to)};
}

EyelineForecast::EyelineForecast(TaskReader world, const Actor& camera, BodyIndex hero)
    : _camera(&camera), _hero(hero) {
    const Prospect prospect(world, hero);
    for (int sample = 0; sample < samples; ++sample) {
        if (const std::optional<Vec3d> feet = prospect.after(sample * interval))
            _lines[sample] = eyelineTo(world, *camera.as<Camera>(), hero, *feet, sample * interval);
        if (const std::optional<Eyeline>& line = _lines[sample]) {
            _bounds.add(line->eye.plan);
            _bounds.add(line->feet.plan);
        }
    }
}

bool EyelineForecast::binds(Situation world, BodyIndex body) const {
    return std::ranges::none_of(_camera->as<Camera>()->keepClear,
                                [&](ActorId hero) { return world.compiled()->bodyOf(hero) == body; });
}

Eyelines eyelinesIn(TaskReader world) {
    Eyelines eyelines;
    for (const Actor* camera : world.compiled()->keepers())
        for (const ActorId id : camera->as<Camera>()->keepClear)
            if (const BodyIndex hero = world.compiled()->bodyOf(id);
                hero != nobody && !world.identityOf(hero).isVacant() && !world.taskOf(hero).is(Task::Gone) &&
                eyelines.emplace_back(world, *camera, hero).bounds().empty())
                eyelines.pop_back();
    return eyelines;
}

std::optional<Eyeline> eyelineTo(Situation world, const Camera& camera, BodyIndex hero, const Vec3d& feet,
                                 double seconds) {
    const double time = world.time() + seconds;
    if (time < camera.clearFrom - EyelineForecast::interval ||
        time > camera.clearUntil.value_or(infinity) + TimeStep::seconds)
        return std::nullopt;
    const Viewpoint view = camera.follows != 0 && world.compiled()->bodyOf(camera.follows) == hero
                               ? viewpointAt(camera, time, feet)
                               : viewpointIn(world, camera, seconds);
    return Eyeline{{view.position, view.height}, feet};
}

bool isNearEyeline(const Eyelines& eyelines, const Vec3d& feet) {
    constexpr int soon = 8;
    for (const EyelineForecast& forecast : eyelines)
        for (int sample = 0; sample < soon; ++sample)
            if (const auto part = forecast.at(sample) ? forecast.at(sample)->partAt(feet.z) : std::nullopt;
                part && distance(*part, feet.plan) < 1.2)
                return true;
    return false;
}

} // namespace throng
