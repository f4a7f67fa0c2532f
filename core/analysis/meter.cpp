#include "core/analysis/meter.h"

#include "core/scene/shapes.h"
#include "core/simulation/simulation.h"

#include <tbb/parallel_invoke.h>

namespace throng {

static_assert(Simulation::stepsPerSecond % Meter::stepsBetweenLooks == 0, "no stride may span two seconds");

Meter::Meter(const Scene& scene, std::optional<double> cellSize) : _journeys(scene), _heat(cellSize) {
    std::optional<std::vector<Polygon>> obstacles;
    for (const Actor& actor : scene.actors) {
        if (!actor.as<Gauge>())
            continue;
        if (!obstacles)
            obstacles = obstaclePieces(scene);
        _gauges.emplace_back(actor, *obstacles, areaIn(scene));
    }
}

void Meter::add(const Frame& frame) {
    addImpacts(frame.time, frame.impacts);
    if (isLookDue())
        look(frame);
    ++_steps;
}

void Meter::add(const Simulation& simulation) {
    add(isLookDue()
            ? simulation.frame()
            : Frame{.time = simulation.time(), .cast = {}, .poses = {}, .impacts = simulation.lastImpacts()});
}

void Meter::catchUp(const Frame& frame) {
    if (_steps > 0 && frame.time > _to + Simulation::stepSeconds / 2)
        look(frame);
}

Measures Meter::measures() const {
    Measures measures{_from,
                      _to,
                      _journeys.outcomes(),
                      _impactsBySecond,
                      _overlaps.worst(),
                      {},
                      _heat.value_or(HeatGrid())};
    for (const GaugeMeter& gauge : _gauges) {
        measures.gauges.push_back(gauge.reading());
        for (double& time : measures.gauges.back().passings)
            time += _from;
    }
    return measures;
}

bool Meter::isLookDue() const {
    return _journeys.present() <= largeCrowd || _steps % stepsBetweenLooks == 0;
}

void Meter::addImpacts(double time, std::span<const Vec2> places) {
    if (_steps == 0)
        return; // those came before the measuring began
    _impactsBySecond.resize(secondOf(time - _from) + 1);
    _impactsBySecond.back() += places.size();
    if (_heat)
        _heat->addImpacts(places);
}

void Meter::look(const Frame& frame) {
    if (_steps == 0)
        _from = _to = frame.time;
    const auto findOverlaps = [&] { _overlaps.look(frame); };
    if (frame.poses.size() > largeCrowd) {
        tbb::parallel_invoke(findOverlaps, [&] { addStrides(frame); });
    } else {
        findOverlaps();
        addStrides(frame);
    }
    _to = frame.time;
}

void Meter::addStrides(const Frame& frame) {
    const std::span<const Stride> strides = _journeys.follow(frame);
    if (_steps == 0)
        return;
    for (GaugeMeter& gauge : _gauges)
        gauge.add(strides, _to - _from, frame.time - _from);
    if (_heat)
        _heat->add(strides, frame.time - _to);
}

} // namespace throng
