#include "core/direction/populating.h"

#include "core/direction/gateways.h"
#include "core/scene/actor_parts.h"
#include "core/scene/random_stream.h"
#include "core/scene/shapes.h"
#include "core/scene/viewpoint.h"
#include "geometry/boolean.h"
#include "geometry/portable_math.h"

#include <fmt/format.h>

#include <numeric>

namespace throng {
namespace {

constexpr double packedDensity = 0.6;
constexpr double packedOverQuiet = 3.6888794541139363; ///< The logarithm of 40.

/// In metres. Beyond it, people are too small to matter.
constexpr double furthestSeen = 40;

/// People a second who can enter by each metre of a gateway, while as many leave by it.
constexpr double gatewayFlow = 0.3;

/// Of those who pass. With the knots, about half of all are in company, as on filmed streets.
constexpr double companyShare = 0.47;

constexpr double passingSpeed = 1.2;
constexpr std::string_view strollerKind = "stroller";
constexpr double strollingSpeed = 0.85;
constexpr int spotsStrolledTo = 4;

constexpr double mostPeople = 20'000;
constexpr double longestPreRoll = 150;

std::optional<Polygon> largestOf(std::span<const Polygon> pieces) {
    return pieces.empty() ? std::nullopt
                          : std::optional(std::ranges::max(
                                pieces, {}, [](const Polygon& piece) { return areaOf(piece); }));
}

double areaOfAll(std::span<const Polygon> pieces) {
    return std::transform_reduce(pieces.begin(), pieces.end(), 0.0, std::plus(),
                                 [](const Polygon& piece) { return areaOf(piece); });
}

class Populator {
public:
    Populator(const Scene& scene, const Filling& filling, ActorId firstId)
        : _scene(scene), _filling(filling), _preset(filling.preset), _map(bareMapOf(scene)),
          _patch(_map->building().patchOf(filling.level)), _nextId(firstId), _ground(walkedGround()),
          _gateways(gatewaysOf(filling.region, filling.level, scene, *_map)) {}

    Edit populate() {
        const double people = std::min(densityOf(_filling.busyness) * areaOfAll(_ground), mostPeople);
        if (_ground.empty())
            return {};
        const std::optional<Polygon> standingRoom = findStandingRoom();
        const double seated = addSitters(people / 3);
        const double moving =
            addWalkers((people - seated) * (_preset.passing + _preset.strolling), standingRoom);
        // Whoever the gateways cannot pass stands instead.
        const double standing = people - seated - moving;
        const double chatting = standing * _preset.chatting / (1 - _preset.passing - _preset.strolling);
        if (standingRoom) {
            addCrowd("knots", *standingRoom, 3 * std::lround(0.6 * chatting / 3), 3);
            addCrowd("pairs", *standingRoom, 2 * std::lround(0.4 * chatting / 2), 2);
            addCrowd("waiting", *standingRoom, std::lround(standing - chatting), 1);
        }
        if (_preRoll > _scene.settings.preRoll && std::ranges::none_of(_scene.actors, isApproved)) {
            _edit.settings = _scene.settings;
            _edit.settings->preRoll = std::ceil(std::min(_preRoll, longestPreRoll));
            if (_scene.settings.preRoll == 0)
                holdThoseWhoAreThere();
        }
        return std::move(_edit);
    }

private:
    /// Or they would be gone before the shot opens.
    void holdThoseWhoAreThere() {
        for (const Actor& actor : _scene.actors)
            if (const Intent* intent = intentOf(actor);
                intent != nullptr && !intent->goals.empty() && !actor.as<Source>())
                intentOf(_edit.put.emplace_back(Edit::Put{actor}).actor)->waitsForShot = true;
    }

    bool isHere(const Actor& actor) const {
        return isOnOneLevel(actor) && _map->building().patchOf(actor.level) == _patch;
    }

    std::vector<Polygon> zonesOf(Zone::Rule rule) const {
        std::vector<Polygon> regions;
        for (const Actor& actor : _scene.actors)
            if (const auto* zone = actor.as<Zone>(); zone != nullptr && zone->rule == rule && isHere(actor))
                regions.push_back(zone->region);
        return regions;
    }

    std::vector<Polygon> walkedGround() const {
        const Storey& storey = _map->building().storeys()[_patch];
        std::vector<Polygon> ground = zonesOf(Zone::Rule::Prefer);
        ground = ground.empty() ? std::vector{_filling.region} : clipped(ground, _filling.region);
        if (storey.area)
            ground = clipped(ground, *storey.area);
        std::vector<Polygon> barred = obstaclePieces(_scene, _filling.level);
        for (const std::vector<Polygon>& more : {zonesOf(Zone::Rule::Avoid), storey.wells, storey.solids})
            barred.insert(barred.end(), more.begin(), more.end());
        return subtracted(ground, barred);
    }

    /// Off the thresholds and the lanes, and not between a camera and its heroes.
    std::optional<Polygon> findStandingRoom() const {
        std::vector<Polygon> barred = zonesOf(Zone::Rule::Lane);
        for (const Gateway& gateway : _gateways)
            barred.push_back(regularPolygon(gateway.threshold, std::min(gateway.width, 2.0) + 1, 8));
        for (const Actor& actor : _scene.actors)
            if (const auto* camera = actor.as<Camera>())
                addSweptGround(*camera, barred);
        return largestOf(subtracted(_ground, barred));
    }

    void addSweptGround(const Camera& camera, std::vector<Polygon>& swept) const {
        const Vec2 eye = viewpointAt(camera, 0).position;
        swept.push_back(regularPolygon(eye, 3, 8));
        for (const ActorId id : camera.keepClear) {
            const Agent& hero = *std::ranges::find(_scene.actors, id, &Actor::id)->as<Agent>();
            Ring way{hero.position};
            for (const StackEntry& entry : hero.intent.goals)
                if (const auto goal = std::ranges::find(_scene.actors, entry.anyOf.front(), &Actor::id);
                    goal->as<Goal>())
                    way.push_back(boundsOf(goal->as<Goal>()->shape).centre());
            for (std::size_t i = 0; i < way.size(); ++i) {
                const Ring triangle{eye, way[i > 0 ? i - 1 : 0], way[i]};
                swept.push_back({triangle});
                forEachSide(triangle, [&](const Segment& side) {
                    swept.push_back(bandBeside(extended(side, 1), -1.5, 1.5));
                });
            }
        }
    }

    ActorId add(const std::string& role, decltype(Actor::body) body, ActorId level) {
        std::string name = fmt::format("{} {}", _preset.name, role);
        name[0] = static_cast<char>(std::toupper(name[0]));
        _edit.put.push_back(
            {{.id = _nextId, .name = std::move(name), .body = std::move(body), .level = level}});
        return _nextId++;
    }

    void addCrowd(const std::string& role, const Polygon& region, std::int64_t count, int groupSize,
                  Intent intent = {}) {
        if (count > 0)
            add(role,
                Crowd{.region = region,
                      .count = static_cast<int>(count),
                      .mix = {{"adult", 6}, {"elderly", 1}},
                      .intent = std::move(intent),
                      .groupSize = groupSize},
                _filling.level);
    }

    /// Returns how many there are.
    double addSitters(double most) {
        StackEntry seats;
        double places = 0;
        for (const Actor& actor : _scene.actors)
            if (const auto* goal = actor.as<Goal>();
                goal != nullptr && goal->seats && isHere(actor) && !goal->places.empty() &&
                contains(_filling.region, goal->places.front().position) && !isTaken(actor.id)) {
                seats.anyOf.push_back(actor.id);
                places += static_cast<double>(goal->places.size());
            }
        const double share = std::min(_preset.seatsTaken * (0.4 + 1.2 * _filling.busyness), 0.95);
        const std::int64_t count = std::lround(std::min(share * places, std::max(most, 2.0)));
        addCrowd("sitting", *largestOf(_ground), count, 1, {.goals = {seats}});
        if (count > 0)
            _preRoll =
                std::max(_preRoll, 15 + length(boundsOf(_filling.region.outline).size()) / passingSpeed);
        return static_cast<double>(count);
    }

    /// Whether a crowd is bound for these seats already.
    bool isTaken(ActorId seats) const {
        return std::ranges::any_of(_scene.actors, [&](const Actor& actor) {
            const auto* crowd = actor.as<Crowd>();
            return crowd != nullptr && !crowd->intent.goals.empty() &&
                   std::ranges::count(crowd->intent.goals.back().anyOf, seats) > 0;
        });
    }

    /// People enter and leave out of view, from where their shortest way may miss a region in the open.
    bool bypassesRegion(const Gateway& from, const Gateway& to) const {
        if (_map->building().patchOf(from.level) != _patch || _map->building().patchOf(to.level) != _patch)
            return false;
        const Chart& chart = _map->chart(_patch);
        Vec2 last = offWalls(chart.floor(), boundsOf(from.ground.outline).centre(), 0.2);
        const auto route = chart.planner->plan({last, 0.2}, to.ground);
        for (const Vec2 next : route ? pointsOf(*route, *chart.graph, 0.2) : std::vector<Vec2>()) {
            for (int tenth = 0; tenth <= 10; ++tenth)
                if (contains(_filling.region, lerp(last, next, tenth / 10.0)))
                    return false;
            last = next;
        }
        return route.has_value();
    }

    /// How much of the way between two gateways is worth seeing. 0 if there is none.
    double appealOf(const Gateway& from, const Gateway& to) const {
        if (&from == &to || !from.takesIn || !to.letsOut || bypassesRegion(from, to))
            return 0;
        const Chart& chart = _map->chart(_patch);
        const auto route =
            chart.planner->plan({offWalls(chart.floor(), from.threshold, 0.2), 0.2}, Circle{to.threshold, 1});
        const Vec2 middle = lerp(from.threshold, to.threshold, 0.5);
        const bool skirts = distance(nearestPointOnBorder(_filling.region, middle), middle) < 0.5;
        return route ? std::round((skirts ? 1 : 10) * std::min(to.width, 4.0) *
                                  std::min(distance(from.threshold, to.threshold), 20.0)) +
                           1
                     : 0;
    }

    /// Returns how many of so many there is a way for.
    double addWalkers(double people, const std::optional<Polygon>& standingRoom) {
        for (Gateway& gateway : _gateways)
            if (gateway.exit == 0 && gateway.letsOut && _gateways.size() > 1)
                gateway.exit = add("exit 1", Goal{.shape = gateway.ground, .exit = true}, gateway.level);
        const StackEntry stroll =
            standingRoom && _gateways.size() > 1 ? addSpots(*standingRoom) : StackEntry{};
        const double strollingShare =
            stroll.anyOf.empty() ? 0 : _preset.strolling / (_preset.passing + _preset.strolling);
        double widths = 0;
        for (const Gateway& gateway : _gateways)
            widths += gateway.takesIn ? std::min(gateway.width, 5.0) : 0;
        double walking = 0;
        for (const Gateway& from : _gateways) {
            StackEntry out;
            double way = 0;
            for (const Gateway& to : _gateways)
                if (const double appeal = appealOf(from, to); appeal > 0) {
                    out.anyOf.push_back(to.exit);
                    out.weights.push_back(appeal);
                    way += appeal * distance(from.threshold, to.threshold);
                }
            if (out.anyOf.empty())
                continue;
            way = std::max(way / std::reduce(out.weights.begin(), out.weights.end()), 3.0);
            // So many are there at a time as enter in the time that each takes.
            const double passingTime = way / passingSpeed;
            const double strollingTime = 1.8 * way / strollingSpeed + 6;
            const double wanted = people * std::min(from.width, 5.0) / widths;
            const double passingRate = wanted * (1 - strollingShare) / passingTime;
            const double strollingRate = wanted * strollingShare / strollingTime;
            const double share = std::min(1.0, gatewayFlow * from.width / (passingRate + strollingRate));
            walking += wanted * share;
            _preRoll = std::max({_preRoll, 1.5 * passingTime + 10, strollingShare > 0 ? strollingTime : 0});
            addSources(from, passingRate * share, strollingRate * share, out, stroll);
        }
        return walking;
    }

    void addSources(const Gateway& from, double passingRate, double strollingRate, const StackEntry& out,
                    const StackEntry& stroll) {
        const auto addSource = [&](const char* role, double rate, int groupSize,
                                   std::vector<ProfileShare> mix, std::vector<StackEntry> goals) {
            if (rate > 0)
                add(role,
                    Source{.region = from.ground,
                           .rate = std::ceil(rate * 1000) / 1000,
                           .mix = std::move(mix),
                           .intent = {std::move(goals)},
                           .groupSize = groupSize},
                    from.level);
        };
        const std::size_t number = &from - _gateways.data();
        addSource("walkers 1", passingRate * (1 - companyShare), 1,
                  {{"adult", 0.85 - _preset.hurried}, {"elderly", 0.15}, {"hurried", _preset.hurried}},
                  {out});
        addSource("friends 1", passingRate * companyShare, number % 3 == 1 ? 3 : 2,
                  {{"adult", 8}, {"child", 1}, {"elderly", 1}}, {out});
        addSource("strollers 1", strollingRate, number % 2 == 0 ? 2 : 1, {{std::string(strollerKind)}},
                  {stroll, stroll, out});
    }

    /// Spots to stroll to, each the best of some for its distance from the others.
    StackEntry addSpots(const Polygon& room) {
        RandomStream dice(_scene.settings.seed, _nextId);
        const Box box = boundsOf(room.outline);
        const double radius = std::clamp(std::sqrt(areaOf(room)) / 10, 0.8, 3.0);
        StackEntry entry{.anyOf = {}, .wait = 0.5, .longestWait = 3.5};
        std::vector<Vec2> spots;
        for (int spot = 0; spot < spotsStrolledTo; ++spot) {
            std::pair<double, Vec2> best{0, {}};
            for (int draw = 0; draw < 60; ++draw) {
                const Vec2 place = dice.within(box);
                double space =
                    contains(room, place)
                        ? 3 * std::min(distance(nearestPointOnBorder(room, place), place), 2 * radius)
                        : 0;
                for (const Vec2 other : spots)
                    space = std::min(space, distance(place, other));
                best = space > best.first ? std::pair(space, place) : best;
            }
            if (best.first < 1.5)
                break;
            spots.push_back(best.second);
            entry.anyOf.push_back(
                add("spot 1", Goal{regularPolygon(best.second, radius, 8)}, _filling.level));
            entry.weights.push_back(1);
        }
        if (!spots.empty() && findProfile(strollerKind, _scene.profiles) == nullptr) {
            Profile& stroller =
                (_edit.profiles = _scene.profiles)->emplace_back(profileNamed(usualMember, {}));
            stroller.name = strollerKind;
            stroller.maxSpeed = strollingSpeed;
            stroller.speedSpread = 0.1;
        }
        return entry;
    }

    const Scene& _scene;
    const Filling& _filling;
    const Preset& _preset;
    SharedMap _map;
    PatchIndex _patch;
    ActorId _nextId;
    std::vector<Polygon> _ground;
    std::vector<Gateway> _gateways;
    Edit _edit;
    double _preRoll = 10; ///< Knots take so long to form.
};

} // namespace

double densityOf(double busyness) {
    // Each step of the slider multiplies it alike.
    return packedDensity * decay((1 - std::clamp(busyness, 0.0, 1.0)) * packedOverQuiet);
}

std::optional<Polygon> groundSeenBy(const Camera& camera, ActorId level, const Scene& scene) {
    const Building building(scene);
    const Storey& storey = building.storeys()[building.patchOf(level)];
    std::vector<Polygon> seen;
    const auto addView = [&](const Viewpoint& view) {
        for (const double height : {0.0, headHeight})
            if (Ring ring = groundInView(view, camera.aspect, storey.elevation + height, furthestSeen);
                ring.size() > 2)
                seen.push_back({std::move(ring)});
    };
    addView(viewpointAt(camera, 0));
    for (std::size_t i = 0; i < camera.keys.size(); i += camera.keys.size() / 20 + 1)
        addView(camera.keys[i].view);
    return largestOf(storey.area ? clipped(seen, *storey.area) : merged(seen));
}

Edit populating(const Scene& scene, const Filling& filling, ActorId firstId) {
    return Populator(scene, filling, firstId).populate();
}

} // namespace throng
