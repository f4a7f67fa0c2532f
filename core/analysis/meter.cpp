#include "core/analysis/meter.h"

#include "core/analysis/overlaps.h"
#include "core/scene/shapes.h"

#include <tbb/parallel_invoke.h>

namespace throng {

Meter::Meter(const Scene& scene, std::optional<double> cellSize) : _journeys(scene), _heat(cellSize) {
    std::optional<std::vector<Polygon>> obstacles;
    for (const Actor& actor : scene.actors) {
        if (!actor.as<Gauge>())
            continue;
        if (!obstacles)
            obstacles = obstaclePieces(scene);
        _gauges.emplace_back(actor, *obstacles, areaIn(scene));
    }
    if (_heat || !_gauges.empty())
        _strides.emplace(scene);
}

void Meter::add(const Frame& frame) {
    addImpacts(frame);
    if (!isBare(frame) && isDue(frame.time, shortestPeriod()))
        look(frame, isDue(frame.time, stepsBetweenLooks));
}

void Meter::add(const Simulation& simulation) {
    add(isDue(simulation.time(), shortestPeriod()) ? simulation.frame() : bareFrameOf(simulation));
}

void Meter::catchUp(const Frame& frame) {
    if (_from && !isBare(frame) && frame.time > _peopleSeenAt + sameMoment)
        look(frame, true);
}

Measures Meter::measures() const {
    Measures measures{_from.value_or(0), _to, _journeys.outcomes(),      _impactsBySecond,
                      _worstOverlap,     {},  _heat.value_or(HeatGrid())};
    for (const GaugeMeter& gauge : _gauges) {
        measures.gauges.push_back(gauge.reading());
        for (double& time : measures.gauges.back().passings)
            time += measures.from;
    }
    return measures;
}

bool Meter::isDue(double time, std::int64_t period) const {
    return isKeyStep(std::llround(time * Simulation::stepsPerSecond), _present, period);
}

void Meter::addImpacts(const Frame& frame) {
    if (!_from)
        return; // those came before the measuring began
    _impactsBySecond.resize(secondOf(frame.time - *_from) + 1);
    _impactsBySecond.back() += frame.impacts.size();
    if (_heat)
        _heat->addImpacts(frame.impacts);
}

void Meter::look(const Frame& frame, bool atPeople) {
    const auto findOverlaps = [&] { noteOverlaps(frame, _worstOverlap); };
    const auto follow = [&] {
        _journeys.follow(frame);
        addStrides(frame);
    };
    if (!atPeople) {
        addStrides(frame);
    } else if (frame.poses.size() > largeCrowd) {
        tbb::parallel_invoke(findOverlaps, follow);
    } else {
        findOverlaps();
        follow();
    }
    _from = _from.value_or(frame.time);
    _to = frame.time;
    if (atPeople) {
        _peopleSeenAt = frame.time;
        _present = frame.poses.size();
    }
}

void Meter::addStrides(const Frame& frame) {
    if (!_strides || (_from && frame.time <= _to + sameMoment))
        return;
    const std::span<const Stride> strides = _strides->follow(frame);
    if (!_from)
        return;
    for (GaugeMeter& gauge : _gauges)
        gauge.add(strides, _to - *_from, frame.time - *_from);
    if (_heat)
        _heat->add(strides, frame.time - _to);
}

} // namespace throng
