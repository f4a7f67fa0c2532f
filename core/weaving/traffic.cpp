#include "core/weaving/traffic.h"

namespace throng {

Traffic::Traffic(std::int64_t steps, bool loops) : _moments(steps), _loops(loops) {}

std::int64_t Traffic::endOf(const Track& track) const {
    if (track.stays())
        return _loops ? track.first() + steps() - 1 : steps() - 1;
    return _loops ? track.last() : std::min(track.last(), steps() - 1);
}

void Traffic::add(const Track& track) {
    for (std::int64_t step = track.first(); step <= endOf(track); ++step)
        if (const std::int64_t index = indexOf(step); index >= 0) {
            const Track::Point& point = track.at(step);
            _moments[index].people.push_back(
                {point.position, static_cast<float>(point.z), static_cast<float>(point.radius), track.id()});
            _largestRadius = std::max(_largestRadius, point.radius);
        }
}

void Traffic::remove(const Track& track) {
    const auto isTheirs = [&](const Presence& presence) { return presence.id == track.id(); };
    for (Moment& moment : _moments) {
        moment.sorted -= std::ranges::count_if(std::span(moment.people).first(moment.sorted), isTheirs);
        std::erase_if(moment.people, isTheirs);
    }
}

void Traffic::keepClear(const Track& track, const Scene& scene) {
    for (const Actor& actor : scene.actors)
        if (const auto* camera = actor.as<Camera>();
            camera != nullptr && std::ranges::count(camera->keepClear, track.id()) > 0)
            addEyelines(*camera, track);
}

void Traffic::addEyelines(const Camera& camera, const Track& hero) {
    _heroes.insert(_heroes.end(), camera.keepClear.begin(), camera.keepClear.end());
    for (std::int64_t step = hero.first(); step <= endOf(hero); ++step) {
        const std::int64_t index = indexOf(step);
        const double time = secondsIn(index);
        if (index < 0 || time < camera.clearFrom || time > camera.clearUntil.value_or(infinity))
            continue;
        const Vec3d feet{hero.at(step).position, hero.at(step).z};
        const Viewpoint view =
            viewpointAt(camera, time, camera.follows == hero.id() ? std::optional(feet) : std::nullopt);
        _moments[index].eyelines.push_back({{view.position, view.height}, feet});
    }
}

double Traffic::gapAt(std::int64_t step, const Track::Point& point, ActorId self) const {
    const std::int64_t index = indexOf(step);
    if (index < 0)
        return widestGap;
    const Moment& moment = _moments[index];
    const auto xOf = [](const Presence& presence) { return presence.position.x; };
    if (moment.sorted < moment.people.size()) {
        const auto added = moment.people.begin() + static_cast<std::ptrdiff_t>(moment.sorted);
        std::ranges::sort(added, moment.people.end(), {}, xOf);
        std::ranges::inplace_merge(moment.people, added, {}, xOf);
        moment.sorted = moment.people.size();
    }
    double gap = widestGap;
    const double reach = point.radius + _largestRadius + widestGap;
    for (auto other = std::ranges::lower_bound(moment.people, point.position.x - reach, {}, xOf);
         other != moment.people.end() && other->position.x < point.position.x + reach; ++other)
        if (std::abs(other->position.y - point.position.y) < reach && other->id != self &&
            areLevel(point.z, other->z))
            gap = std::min(gap, distance(point.position, other->position) - point.radius - other->radius);
    for (const Eyeline& line : moment.eyelines)
        if (const auto part = line.partAt(point.z); part && std::ranges::count(_heroes, self) == 0)
            gap = std::min(gap, distance(*part, point.position) - eyelineClearance - 0.02);
    return gap;
}

std::int64_t Traffic::indexOf(std::int64_t step) const {
    return _loops ? (step % steps() + steps()) % steps() : step < steps() ? step : -1;
}

} // namespace throng
