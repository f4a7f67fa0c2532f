#include "tests/support/building_scenes.h"

#include "core/scene/random_stream.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

/// From the west, heading east along the south side, and back along the north.
Link switchback(ActorId from, ActorId to, Vec2 foot, double width, double flight) {
    const double far = foot.x + flight + width / 2;
    const double north = foot.y + 2 * width + 0.1;
    return {.from = {from, {{foot.x, foot.y + width}, foot}},
            .to = {to, {{foot.x, north - width}, {foot.x, north}}},
            .landings = {{far, foot.y + width / 2}, {far, north - width / 2}}};
}

/// The halls are bays in a row. Each bay has room for one link or lift in its middle, and strips to the north
/// and south of that for people and goals.
class Architect {
public:
    explicit Architect(std::uint64_t seed) : _dice(seed), _largest(_dice.uniform(0.2, 0.28)) {
        _sketch.scene.settings.seed = static_cast<std::uint32_t>(seed);
        _sketch.scene.settings.keepTo = chance(0.5) ? Side::Left : Side::Right;
    }

    Scene scene() && {
        const int count = 2 + upTo(3);
        _rise = _dice.uniform(2.8, 3.6);
        const double ground = chance(0.3) ? _dice.uniform(-8, 3) : 0;
        for (int level = 0; level < count; ++level)
            _levels.push_back(_sketch.add(Level{ground + level * _rise}));
        for (int ways = 1 + upTo(3); ways > 0; --ways)
            joinLevels();
        for (const ActorId level : _levels) {
            _sketch.level = level;
            _sketch.area(box(0, -5, bayWidth * _bays, bayDepth + 5));
            furnish();
        }
        addPeople();
        const double radians = _dice.uniform(0, 2 * pi);
        const Vec2 origin = chance(0.2) ? Vec2{512345.6, 5412345.7} : Vec2{};
        return transformed(std::move(_sketch.scene), chance(0.2) ? 0 : radians, origin);
    }

private:
    static constexpr double bayWidth = 13;
    static constexpr double bayDepth = 8;

    bool chance(double share) { return _dice.uniform() < share; }
    int upTo(std::size_t count) { return static_cast<int>(_dice.bits() % count); }
    Vec2 nextBay() { return {bayWidth * _bays++ + 2, 1.5}; }

    /// All of them, both ways, by one kind of link.
    void joinLevels() {
        const int kind = upTo(7);
        const double width = 2 * _largest + (chance(0.3) ? _dice.uniform(0.1, 0.4) : _dice.uniform(0.4, 1.6));
        const bool isStacked = chance(0.6);
        Vec2 corner = nextBay();
        if (kind == 6)
            return addLift(corner);
        for (std::size_t level = 1; level < _levels.size(); ++level) {
            addLink(kind, _levels[level - 1], _levels[level], corner, width);
            if (!isStacked && level + 1 < _levels.size())
                corner = nextBay();
        }
    }

    void addLink(int kind, ActorId low, ActorId high, Vec2 corner, double width) {
        const auto [x, y] = corner;
        const double run = _rise / 0.6;
        if (kind == 0) {
            _sketch.add(linkAlongX(low, x, high, x + run, y, y + width));
        } else if (kind == 1) {
            _sketch.add(linkAlongX(high, x, low, x + 9, y, y + width, LinkKind::Ramp));
        } else if (kind == 2) {
            _sketch.add(linkAlongX(low, x, high, x + run, y, y + 1, LinkKind::Escalator));
            _sketch.add(linkAlongX(high, x + run, low, x, y + 1.5, y + 2.5, LinkKind::Escalator));
        } else if (kind == 3) {
            _sketch.add(switchback(low, high, corner, width, run / 2));
        } else if (kind == 4) {
            const double turn = x + 0.7 * run;
            const double top = y + width + 0.3 * run;
            _sketch.add(Link{.from = {low, {{x, y + width}, corner}},
                             .to = {high, {{turn, top}, {turn + width, top}}},
                             .landings = {{turn + width / 2, y + width / 2}}});
        } else {
            const Vec2 centre = corner + Vec2{4, 2.5};
            const auto edgeAt = [&](double degrees) {
                return Segment{centre + directionAt(toRadians(degrees)) * 0.7,
                               centre + directionAt(toRadians(degrees)) * (0.7 + width)};
            };
            _sketch.add(
                Link{.from = {low, edgeAt(0)}, .to = {high, edgeAt(270)}, .spiral = Spiral{centre, 270}});
        }
    }

    void addLift(Vec2 corner) {
        _hasLift = true;
        const Vec2 size{_dice.uniform(1.4, 2.4), _dice.uniform(1.3, 2.2)};
        for (int lifts = 1 + upTo(2); lifts > 0; --lifts, corner.x += size.x + 0.4) {
            const Vec2 middle = corner + Vec2{size.x / 2, 0};
            _sketch.add(Lift{rectangle({corner, corner + size}),
                             {middle - Vec2{0.5, 0}, middle + Vec2{0.5, 0}},
                             {},
                             4 + upTo(6),
                             _dice.uniform(1, 2.5)});
        }
    }

    /// In the strips, between the two rows of posts.
    Vec2 anywhere() {
        return {_dice.uniform(0.8, bayWidth * _bays - 0.8),
                chance(0.5) ? _dice.uniform(-4.2, -2.2) : bayDepth + _dice.uniform(2.2, 4.2)};
    }

    void furnish() {
        for (int post = 0; post < 6 * _bays; ++post)
            if (chance(0.2)) {
                const int sides = 3 + upTo(4);
                _sketch.obstacle(
                    regularPolygon({1 + 2.1 * post, chance(0.5) ? -1.4 : bayDepth + 1.4}, 0.35, sides));
            }
    }

    ActorId addGoal(bool exit) {
        _sketch.level = _levels[upTo(_levels.size())];
        const Vec2 centre = anywhere();
        const double reach = _dice.uniform(0.3, 0.8);
        return _sketch.add(chance(0.5) ? Goal{Circle{centre, reach}, exit}
                                       : Goal{rectangle(boxAround(centre, reach)), exit});
    }

    void addPeople() {
        Profile wheelchair{"wheelchair"};
        wheelchair.behaviour.avoidsStairs = true;
        _sketch.scene.profiles.push_back(wheelchair);
        const std::vector<ActorId> exits{addGoal(true), addGoal(true)};
        const std::vector<ActorId> haunts{addGoal(false), addGoal(false), addGoal(false), addGoal(false)};
        Goal& counter = *_sketch.actor(haunts[0]).as<Goal>();
        if (std::holds_alternative<Circle>(counter.shape))
            counter.capacity = 1 + upTo(2);
        const double leaving = _dice.uniform(0.3, 1);
        Agent last;
        for (int people = 5 + upTo(60); people > 0; --people) {
            Agent agent{anywhere(), {}, _dice.uniform(0.15, _largest), _dice.uniform(0.7, 1.9)};
            agent.kind = _hasLift && chance(0.05) ? "wheelchair" : chance(0.6) ? "adult" : "person";
            if (!last.group.empty() && chance(0.6)) {
                agent.group = last.group;
                agent.intent = last.intent;
                agent.position = last.position + Vec2{0.1, 0};
            } else {
                _sketch.level = _levels[upTo(_levels.size())];
                agent.group = chance(0.2) ? std::to_string(people) : "";
                agent.intent.navigation = chance(0.1) ? Navigation::Reactive : Navigation::Planned;
                const bool leaves = chance(leaving);
                for (int errands = upTo(3); errands > 0; --errands)
                    agent.intent.goals.push_back(
                        {{haunts[leaves ? upTo(4) : 1 + upTo(3)]}, chance(0.3) ? 2.0 : 0.0});
                if (leaves)
                    agent.intent.goals.push_back({chance(0.3) ? exits : std::vector{exits[upTo(2)]}});
            }
            _sketch.add(last = agent);
        }
    }

    RandomStream _dice;
    double _largest; ///< Radius.
    double _rise = 0;
    Sketch _sketch;
    std::vector<ActorId> _levels;
    int _bays = 0;
    bool _hasLift = false;
};

} // namespace

Link linkAlongX(ActorId from, double x0, ActorId to, double x1, double south, double north, LinkKind kind) {
    return {{from, {{x0, south}, {x0, north}}}, {to, {{x1, south}, {x1, north}}}, kind};
}

TwoFloors crowdOnStair(double width, bool up) {
    TwoFloors floors;
    floors.link(-width / 2, width / 2);
    const ActorId exit =
        floors.on(up ? floors.high : floors.low).exit(up ? box(16, -6, 18, 6) : box(-12, -6, -10, 6));
    const double west = up ? -11 : 8;
    floors.on(up ? floors.low : floors.high).people(scatter(150, {{west, -5}, {west + 9, 5}}), {exit});
    return floors;
}

Sketch tower(int storeys, std::size_t peopleOnEach, int stairwells, double stairWidth) {
    const Polygon ground = box(-24, 0, 0, 14);
    Sketch sketch;
    sketch.addLevel(0, ground);
    const ActorId exit = sketch.exit(box(-24, 0, -23, 14));
    for (int storey = 1; storey <= storeys; ++storey) {
        const ActorId below = sketch.level;
        sketch.addLevel(3 * storey, ground);
        for (int well = 0; well < stairwells; ++well)
            sketch.add(switchback(below, sketch.level, {0, 1 + 8.0 * well}, stairWidth, 2.6));
        sketch.people(scatter(peopleOnEach, {{-23, 0.5}, {-2, 13.5}}, storey), {exit});
    }
    return sketch;
}

Scene randomBuilding(std::uint64_t seed) {
    return Architect(seed).scene();
}

} // namespace throng
