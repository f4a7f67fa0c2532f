#include "core/analysis/meter.h"

#include "core/analysis/overlaps.h"
#include "core/threads/parallel.h"

namespace throng {

Meter::Meter(const Scene& scene, std::optional<double> cellSize)
    : _journeys(scene), _keepsHeat(cellSize.has_value()), _building(std::make_shared<Building>(scene)) {
    for (const Storey& storey : _building->storeys())
        _levels.push_back(
            {storey.id, storey.name, 0, {}, HeatGrid(cellSize.value_or(HeatGrid::usualCellSize))});
    std::vector<std::shared_ptr<const LevelGround>> grounds(_levels.size());
    for (const Actor& actor : scene.actors) {
        if (!actor.as<Gauge>())
            continue;
        auto& ground = grounds[_building->patchOf(actor.level)];
        if (!ground)
            ground = std::make_shared<LevelGround>(scene, _building, actor.level);
        _gauges.emplace_back(actor, ground);
    }
    if (_keepsHeat || !_gauges.empty())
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
    Measures measures{
        _from.value_or(0), _to, _journeys.outcomes(), _impactsBySecond, _worstOverlap, {}, _levels};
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
    for (std::size_t i = 0; _keepsHeat && i < frame.impacts.size(); ++i)
        _levels[frame.impactLevels.empty() ? 0 : _building->patchOf(frame.impactLevels[i])].heat.addImpacts(
            {&frame.impacts[i], 1});
}

void Meter::look(const Frame& frame, bool atPeople) {
    const auto findOverlaps = [&] { noteOverlaps(frame, _worstOverlap); };
    const auto follow = [&] {
        _journeys.follow(frame);
        countPeople(frame);
        addStrides(frame);
    };
    if (!atPeople) {
        addStrides(frame);
    } else if (frame.poses.size() > largeCrowd) {
        forEachJob(2, true, [&](std::size_t job) { job == 0 ? findOverlaps() : follow(); });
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

void Meter::countPeople(const Frame& frame) {
    std::vector<std::size_t> counts(_levels.size());
    if (_levels.size() == 1)
        counts[0] = frame.poses.size();
    else
        for (const Pose& pose : frame.poses)
            ++counts[_building->patchOf(pose.level)];
    for (std::size_t i = 0; i < _levels.size(); ++i) {
        LevelMeasures& level = _levels[i];
        level.mostPeople = std::max(level.mostPeople, counts[i]);
        level.emptyFrom = counts[i] == 0 ? std::optional(level.emptyFrom.value_or(frame.time)) : std::nullopt;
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
    if (_keepsHeat)
        addHeat(strides, frame.time - _to);
}

void Meter::addHeat(std::span<const Stride> strides, double seconds) {
    if (_levels.size() == 1)
        return _levels[0].heat.add(strides, seconds);
    std::vector<std::vector<Stride>> byLevel(_levels.size());
    for (const Stride& stride : strides)
        byLevel[_building->patchOf(stride.level)].push_back(stride);
    for (std::size_t i = 0; i < _levels.size(); ++i)
        _levels[i].heat.add(byLevel[i], seconds);
}

} // namespace throng
