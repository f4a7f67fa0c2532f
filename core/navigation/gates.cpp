#include "core/navigation/gates.h"

#include "core/levels/pace.h"

namespace throng {
namespace {

/// A wider seam is cut into several gates, so that people cross it where it suits them.
constexpr double widestGate = 3;
constexpr int mostGatesInSeam = 8;

/// In persons a second for each metre of width: the IMO's figures for stairs, and EN 115's for belts.
constexpr double flowUpstairs = 0.88;
constexpr double flowDownstairs = 1.1;
constexpr double flowOnBelt = 1.67;
constexpr double flowOnRamp = 1.4;

/// For each metre of height, people accept a delay of so many seconds to be spared a stair.
constexpr double sparedClimb = 3.5;
constexpr double sparedDescent = 2;

/// A trip in a lift has to be quicker than walking by this share of its time.
constexpr double sparedRide = 0.7;

/// Seconds that a lift spends at its stops in one round trip.
constexpr double dwellingInRound = 35;

GoalShape stripBeyond(const Segment& span) {
    return bandBeside(span, 0.15, 0.7);
}

double flowOn(const Linkway& link, bool isForward) {
    if (link.speed > 0)
        return flowOnBelt;
    if (link.kind != LinkKind::Stair)
        return flowOnRamp;
    return (link.shape.rise() > 0) == isForward ? flowUpstairs : flowDownstairs;
}

/// For a gate that leads off a flight.
void weighFlight(Gate& gate, const Building& building, bool isForward) {
    const Linkway& link = *building.linkOf(gate.patch);
    const Rung& first = link.shape.rungs()[building.flightOf(gate.patch).firstRung];
    const Rung& last = link.shape.rungs()[building.flightOf(gate.patch).lastRung];
    const double slope =
        (last.z() - first.z()) / std::max(0.01, last.along - first.along) * (isForward ? 1 : -1);
    const double carried = link.speed / std::sqrt(1 + squared(slope)) / usualWalkingSpeed;
    gate.slowness =
        1 / (carried + (link.kind == LinkKind::Escalator ? 0 : paceOnSlope(slope, link.hasSteps())));
    if (link.kind == LinkKind::Stair)
        gate.effort = usualWalkingSpeed * slope * (slope > 0 ? sparedClimb : -sparedDescent);
}

void addGatesOfSeam(const Building& building, std::size_t index, std::vector<Gate>& gates) {
    const Seam& seam = building.seams()[index];
    const Linkway& link = building.links()[seam.link];
    const bool isForward = index % 2 == 0;
    if (link.speed > 0 && !isForward)
        return;
    const int parts =
        std::clamp(static_cast<int>(std::ceil(length(seam.span) / widestGate)), 1, mostGatesInSeam);
    const auto pointAt = [&](double part) { return lerp(seam.span.from, seam.span.to, part / parts); };
    for (int part = 0; part < parts; ++part) {
        Gate gate{Gate::Kind::Seam, {pointAt(part), pointAt(part + 1)}, seam.patch, seam.beyond, index};
        gate.flow = flowOn(link, isForward) * length(gate.span);
        gate.strip = stripBeyond(gate.span);
        if (!building.isLevel(seam.patch))
            weighFlight(gate, building, isForward);
        gates.push_back(std::move(gate));
    }
}

void addGatesOfShaft(const Building& building, std::size_t index, std::vector<Gate>& gates) {
    const Shaft& shaft = building.shafts()[index];
    const auto car = static_cast<PatchIndex>(building.patchCount() + index);
    const double round = 2 * (shaft.stops.back().z - shaft.stops.front().z) / shaft.speed + dwellingInRound;
    for (int stop = 0; stop < std::ssize(shaft.stops); ++stop) {
        const PatchIndex level = shaft.stops[stop].level;
        gates.push_back({Gate::Kind::Boarding, shaft.door, level, car, index, stop, shaft.capacity / round});
        gates.push_back({Gate::Kind::Alighting, reversed(shaft.door), car, level, index, stop, infinity});
        gates.back().strip = gates.rbegin()[1].strip = stripBeyond(shaft.door);
        gates.back().effort = sparedRide;
    }
}

} // namespace

std::vector<Gate> gatesOf(const Building& building) {
    std::vector<Gate> gates;
    for (std::size_t seam = 0; seam < building.seams().size(); ++seam)
        addGatesOfSeam(building, seam, gates);
    for (std::size_t shaft = 0; shaft < building.shafts().size(); ++shaft)
        addGatesOfShaft(building, shaft, gates);
    return gates;
}

bool isThrough(const Gate& gate, const Building& building, Vec2 spot) {
    return gate.kind == Gate::Kind::Seam ? building.patchUnder(gate.patch, spot) != gate.patch
                                         : contains(building.shafts()[gate.owner].outline, spot);
}

bool canEnter(const Gate& gate, const Building& building, Mobility mobility) {
    if (gate.kind != Gate::Kind::Seam)
        return mobility.lifts;
    return mobility.steps || !building.isLevel(gate.patch) || !building.linkOf(gate.beyond)->hasSteps();
}

} // namespace throng
