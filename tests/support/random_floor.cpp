#include "tests/support/random_floor.h"

#include "core/scene/random_stream.h"
#include "geometry/portable_math.h"
#include "tests/support/sketch.h"

#include <numeric>

namespace throng {
namespace {

double distanceBetween(const Polygon& one, const Polygon& other) {
    double least = contains(one, other.outline[0]) || contains(other, one.outline[0]) ? 0 : infinity;
    forEachSide(one, [&](const Segment& a) {
        forEachSide(other, [&](const Segment& b) { least = std::min(least, distance(a, b)); });
    });
    return least;
}

class Generator {
public:
    explicit Generator(std::uint64_t seed) : _dice(seed), _largest(_dice.uniform(0.2, 0.32)) {
        _sketch.scene.settings.seed = static_cast<std::uint32_t>(seed);
        _sketch.scene.settings.keepTo = chance(0.5) ? Side::Left : Side::Right;
    }

    Scene scene() && {
        layRooms();
        for (const Box& room : _rooms)
            furnish(room);
        addClutter();
        addPeople();
        const double radians = _dice.uniform(0, 2 * pi);
        const Vec2 origin = chance(0.2) ? Vec2{512345.6, 5412345.7} : Vec2{};
        return transformed(std::move(_sketch.scene), chance(0.2) ? 0 : radians, origin);
    }

private:
    bool chance(double share) { return _dice.uniform() < share; }
    int upTo(std::size_t count) { return static_cast<int>(_dice.bits() % count); }

    /// Where the rooms along one axis begin and end. A thick wall makes its doors passages.
    std::vector<double> partition(int rooms) {
        std::vector<double> marks{0};
        for (int room = 0; room < rooms; ++room) {
            if (room > 0)
                marks.push_back(marks.back() +
                                (chance(0.25) ? _dice.uniform(1, 4) : _dice.uniform(0.02, 0.4)));
            marks.push_back(marks.back() + _dice.uniform(3.5, 9));
        }
        return marks;
    }

    void addSolid(const Polygon& shape) {
        _solids.push_back(shape);
        _sketch.obstacle(shape);
    }

    void addWall(const Box& wall, bool upright, bool hasDoor) {
        if (!hasDoor) {
            addSolid(rectangle(wall));
            return;
        }
        double Vec2::*along = upright ? &Vec2::y : &Vec2::x;
        const double width =
            2 * _largest + (chance(0.4) ? _dice.uniform(0.05, 0.3) : _dice.uniform(0.3, 1.4));
        Box door = wall;
        door.low.*along = _dice.uniform(wall.low.*along + 0.05, wall.high.*along - width - 0.05);
        door.high.*along = door.low.*along + width;
        Box before = wall;
        Box after = wall;
        before.high.*along = door.low.*along;
        after.low.*along = door.high.*along;
        addSolid(rectangle(before));
        addSolid(rectangle(after));
        _doors.push_back(rectangle(door));
        if (chance(0.15)) {
            Segment span{door.centre(), door.centre()};
            span.from.*along = door.low.*along;
            span.to.*along = door.high.*along;
            Door leaf{.span = span, .thickness = 0.02, .open = chance(0.5)};
            for (int switches = (leaf.open ? 2 : 1) + 2 * upTo(2); switches > 0;
                 --switches) // it ends up open
                leaf.switches.push_back(_dice.uniform(1, 20) +
                                        (leaf.switches.empty() ? 0 : leaf.switches.back()));
            _sketch.add(leaf);
        }
    }

    void layRooms() {
        const int columns = 1 + upTo(4);
        const int floors = 1 + upTo(3);
        const std::vector<double> x = partition(columns);
        const std::vector<double> y = partition(floors);
        const Polygon area = box(0, 0, x.back(), y.back());
        _sketch.area(area);
        forEachSide(area, [&](const Segment& side) { _solids.push_back({{side.from, side.to}}); });
        std::vector<int> part(columns * floors);
        std::iota(part.begin(), part.end(), 0);
        const auto join = [&](int room, int other) { // always if they are not yet connected
            const int here = part[room];
            const int there = part[other];
            std::replace(part.begin(), part.end(), there, here);
            return here != there || chance(0.5);
        };
        for (int room = 0; room < columns * floors; ++room) {
            const int i = 2 * (room % columns);
            const int j = 2 * (room / columns);
            _rooms.push_back({{x[i], y[j]}, {x[i + 1], y[j + 1]}});
            if (i > 0)
                addWall({{x[i - 1], y[j]}, {x[i], y[j + 1]}}, true, join(room, room - 1));
            if (j > 0)
                addWall({{x[i], y[j - 1]}, {x[i + 1], y[j]}}, false, join(room, room - columns));
            if (i > 0 && j > 0)
                addSolid(box(x[i - 1], y[j - 1], x[i], y[j]));
        }
    }

    /// Rows of seats or a roped queue, in the middle of a room that has space all round them.
    void furnish(const Box& room) {
        const Box space = room.grown(-1.5);
        const double lane = 2 * _largest + _dice.uniform(0.15, 0.5);
        if (space.size().x < 3 || space.size().y < lane + 0.8 || chance(0.5))
            return;
        const Vec2 low = space.low;
        const double east = space.high.x;
        Goal goal{rectangle(space)};
        if (chance(0.4)) {
            for (const double y : {low.y, low.y + lane + 0.04})
                _sketch.obstacle(box(low.x + 1, y, east, y + 0.04));
            const double y = low.y + 0.04 + lane / 2;
            goal = {.shape = Circle{{low.x - 0.4, y}, 0.3},
                    .capacity = 1,
                    .queue = {{low.x + 1.3, y}, {east, y}}};
        } else {
            const bool onBench = chance(0.4);
            const int rows = std::min(3, static_cast<int>((space.size().y - 0.4) / (lane + 0.4)));
            const double pitch = 2 * _largest + 0.1;
            for (int row = 0; row <= rows; ++row) {
                const double y = low.y + row * (lane + 0.4);
                _sketch.obstacle(box(low.x, y, east, y + 0.4));
                for (int seat = 0; row < rows && (seat + 1) * pitch < space.size().x; ++seat)
                    goal.places.push_back(
                        {{low.x + (seat + 0.5) * pitch, y + (onBench ? 0.2 : 0.42 + _largest)}, 90});
            }
            goal.seats = true;
        }
        _services.push_back(_sketch.add(goal));
        _solids.push_back(rectangle(space));
        _doors.push_back(rectangle(space)); // which keeps the clutter off
    }

    Vec2 anywhere() { return _dice.within(_rooms[upTo(_rooms.size())]); }

    /// A convex piece that comes close to just one other can close no way.
    void addClutter() {
        for (int tries = upTo(8 * _rooms.size()); tries > 0; --tries) {
            const Vec2 centre = anywhere();
            const Vec2 turn = directionAt(_dice.uniform(0, 2 * pi));
            const Vec2 size{_dice.uniform(0.1, 1.2), _dice.uniform(0.1, 0.7)};
            Polygon piece = regularPolygon({}, 1, chance(0.2) ? 16 : 3 + upTo(3));
            for (Vec2& corner : piece.outline)
                corner = centre + rotated({corner.x * size.x, corner.y * size.y}, turn);
            const auto within = [&](double gap) {
                return [&piece, gap](const Polygon& other) { return distanceBetween(piece, other) < gap; };
            };
            if (std::ranges::count_if(_solids, within(2 * _largest + 0.05)) <= 1 &&
                std::ranges::none_of(_doors, within(1.2)))
                addSolid(piece);
        }
    }

    Vec2 freePlace(double clearance) {
        for (;;) {
            const Polygon place{{anywhere()}};
            if (std::ranges::none_of(
                    _solids, [&](const Polygon& solid) { return distanceBetween(solid, place) < clearance; }))
                return place.outline[0];
        }
    }

    ActorId addGoal(bool exit) {
        const Vec2 centre = freePlace(_largest + 0.05);
        const double reach = _dice.uniform(0.3, 0.9);
        return _sketch.add(chance(0.5) ? Goal{Circle{centre, reach}, exit}
                                       : Goal{rectangle(boxAround(centre, reach)), exit});
    }

    void addPeople() {
        double ground = 0;
        for (const Box& room : _rooms)
            ground += room.size().x * room.size().y;
        const std::vector<ActorId> exits{addGoal(true), addGoal(true)};
        const std::vector<ActorId> haunts{addGoal(false), addGoal(false), addGoal(false)};
        const double leaving = _dice.uniform();
        const auto count = static_cast<int>(2 + _dice.uniform(0, std::min(100.0, 0.6 * ground)));
        std::vector<Vec2> places;
        for (int tries = 0; tries < count; ++tries) {
            const Vec2 place = freePlace(_largest + 0.01);
            if (std::ranges::any_of(places,
                                    [&](Vec2 other) { return distance(place, other) < 2 * _largest; }))
                continue;
            places.push_back(place);
            Agent agent{place, {}, _dice.uniform(0.13, _largest), _dice.uniform(0.6, 2)};
            agent.intent.navigation = chance(0.1) ? Navigation::Reactive : Navigation::Planned;
            agent.intent.edgeChoice = chance(0.5) ? EdgeChoice::Angle : EdgeChoice::Distance;
            agent.kind = chance(0.6) ? "adult" : "person";
            auto& goals = agent.intent.goals;
            for (int errands = upTo(3); errands > 0; --errands)
                goals.push_back({{chance(0.5) ? haunts[upTo(3)] : addGoal(false)}, chance(0.2) ? 3.0 : 0.0});
            const bool isServed = !_services.empty() && chance(0.3);
            if (isServed)
                goals.push_back({{_services[upTo(_services.size())]}, _dice.uniform(1, 8)});
            if (isServed || chance(leaving))
                goals.push_back({chance(0.3) ? exits : std::vector{exits[upTo(2)]}});
            _sketch.add(agent);
        }
    }

    RandomStream _dice;
    double _largest; ///< Radius.
    Sketch _sketch;
    std::vector<Box> _rooms;
    std::vector<Polygon> _solids;
    std::vector<Polygon> _doors;
    std::vector<ActorId> _services;
};

} // namespace

Scene randomFloor(std::uint64_t seed) {
    return Generator(seed).scene();
}

} // namespace throng
