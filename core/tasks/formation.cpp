#include "core/tasks/formation.h"

namespace throng {
namespace {

constexpr double shoulderGap = 0.25;
constexpr double looseGap = 0.1;
constexpr double rowDepth = 0.95;
constexpr std::size_t widestRow = 3;

/// A friend further off than this walks on their own until they meet.
constexpr double closeFriend = 4;

/// The cosine of the widest angle between two ways that friends walk as one: 20°.
constexpr double sameWay = 0.94;

/// Whether the two end by the same corners, though one may have more of them left.
bool runTogether(const Route& one, const Route& other) {
    const auto shared = static_cast<std::ptrdiff_t>(std::min(one.stack.size(), other.stack.size()));
    return std::equal(one.stack.begin(), one.stack.begin() + shared, other.stack.begin(),
                      [](const Subgoal& a, const Subgoal& b) { return a.turn == b.turn; });
}

bool haveSameGoal(TaskReader world, BodyIndex one, BodyIndex other) {
    return world.taskOf(one).target.id == world.taskOf(other).target.id;
}

/// Whether a friend who is close by is bound the same way for now, whatever their goal. Both ways are judged
/// from one spot, from which they only spread as the two walk on, so that friends part once and for all.
bool goesSameWay(TaskReader world, BodyIndex leader, BodyIndex other) {
    const Vec2 here = world.positionOf(leader);
    const auto wayOf = [&](BodyIndex body) {
        return targetOf(world.routeOf(body), world.graphOf(body), 0) - here;
    };
    const Turn turn = world.stanceOf(leader).turn;
    return distance(here, world.positionOf(other)) < closeFriend &&
           ((turn.exists() && turn == world.stanceOf(other).turn) ||
            dot(unit(wayOf(leader)), unit(wayOf(other))) > sameWay) &&
           world.floorOf(leader).isOpen(here, world.positionOf(other), 1e-3);
}

void shareRoute(TaskWriter world, BodyIndex leader, BodyIndex follower) {
    const Route& theirs = world.routeOf(leader);
    Route& own = world.routeOf(follower);
    const Disk walker = world.diskOf(follower);
    if (runTogether(theirs, own) || theirs.guessed || theirs.gate != own.gate ||
        (theirs.gate == noGate && theirs.beyond + own.beyond > 0) || theirs.narrowest < walker.width() ||
        distance(walker.centre, world.positionOf(leader)) > closeFriend ||
        !world.graphOf(leader).isOpen(walker.centre, theirs.stack.back().turn, walker.width()))
        return;
    own = theirs;
    world.steeringOf(follower).patience.forgetRecord();
}

/// The width that someone takes up in a row. The lively keep a looser one where there is room.
double roomFor(TaskReader world, BodyIndex body) {
    const double room = 2 * world.radiusOf(body) + shoulderGap;
    if (!world.steeringOf(body).lively)
        return room;
    return room + looseGap * world.mannerOf(body).liveliness * world.mannerOf(body).ease;
}

/// Where each stands in the group, and should.
struct Station {
    BodyIndex body;
    double ahead;
    double left;
    double wantedLeft = 0;
};

/// Fills rows from the front, in which nobody has to cross another's way. Makes `ahead` relative to the row.
void formRows(TaskReader world, std::vector<Station>& stations, std::size_t perRow) {
    std::ranges::stable_sort(stations, std::greater{}, &Station::ahead);
    for (std::size_t first = 0, row = 0; first < stations.size(); first += perRow, ++row) {
        const std::span<Station> abreast(&stations[first], std::min(perRow, stations.size() - first));
        std::ranges::stable_sort(abreast, {}, &Station::left);
        double width = 0;
        for (Station& station : abreast) {
            const double room = roomFor(world, station.body);
            station.wantedLeft = width + room / 2;
            station.ahead += static_cast<double>(row) * rowDepth;
            width += room;
        }
        for (Station& station : abreast)
            station.wantedLeft -= width / 2;
    }
}

void walkInFormation(TaskWriter world, std::vector<BodyIndex> walkers) {
    const auto toGo = [&](BodyIndex body) { return world.stanceOf(body).toGo; };
    bool oneGoal = true;
    for (const BodyIndex body : walkers) {
        const BodyIndex leader =
            *std::ranges::find_if(walkers, [&](BodyIndex other) { return haveSameGoal(world, body, other); });
        oneGoal = oneGoal && leader == walkers.front();
        if (body != leader && world.isTurnOf(body, 4))
            shareRoute(world, leader, body);
    }

    double pace = infinity;
    for (const BodyIndex body : walkers)
        pace = std::min(pace, world.steeringOf(body).maxSpeed);
    const BodyIndex first = std::ranges::min(walkers, {}, toGo);
    const Vec2 front = world.positionOf(first);
    const double reach = closeFriend + 0.5 * static_cast<double>(walkers.size());
    const bool allHere = 0 == std::erase_if(walkers, [&](BodyIndex body) {
                             return distance(world.positionOf(body), front) > reach;
                         });

    Vec2 way;
    Vec2 middle;
    double widest = 0;
    bool oneTurn = true;
    for (const BodyIndex body : walkers) {
        way += world.stanceOf(body).wish;
        middle += (world.positionOf(body) - front) / static_cast<double>(walkers.size());
        widest = std::max(widest, roomFor(world, body));
        oneTurn = oneTurn && world.stanceOf(body).turn == world.stanceOf(first).turn;
    }
    way = unit(way);
    oneTurn = oneTurn || !oneGoal; // distances to different goals do not tell who is ahead
    std::size_t perRow = walkers.size() == 4 ? 2 : std::min(widestRow, walkers.size());
    while (perRow > 1 && !std::ranges::all_of(walkers, [&](BodyIndex body) {
               return hasRoomAbreast(world, body, widest * static_cast<double>(perRow) + 0.3);
           }))
        --perRow;

    std::vector<Station> stations;
    for (const BodyIndex body : walkers) {
        const Vec2 offset = world.positionOf(body) - front - middle;
        stations.push_back({body, oneTurn ? dot(offset, way) : -toGo(body), cross(way, offset)});
    }
    formRows(world, stations, perRow);
    const double hindmost = std::ranges::min(stations, {}, &Station::ahead).ahead;
    const double foremost = std::ranges::max(stations, {}, &Station::ahead).ahead;
    for (const Station& station : stations) {
        Task& task = world.taskOf(station.body);
        // Those ahead slow down more than those behind hurry, and never so much that they block a crowd.
        const double lead = station.ahead - (0.7 * hindmost + 0.3 * foremost);
        if (task.visit.appointment->goal == 0)
            task.way.pacing.limit =
                static_cast<float>(pace * std::clamp((allHere ? 1 : 0.7) - 0.6 * lead, 0.4, 1.25));
        const double sidestep = std::clamp(0.6 * (station.wantedLeft - station.left), -0.35, 0.35);
        const Disk disk = world.diskOf(station.body);
        const Vec2 wish = world.stanceOf(station.body).wish;
        if (perRow > 1 && oneTurn && toGo(station.body) > 1.5 &&
            world.floorOf(station.body)
                .hasRoom(disk.centre + (wish + leftOf(wish) * sidestep) * 0.6, disk.radius + 0.1))
            task.way.pacing.sidestep = static_cast<float>(sidestep);
    }
}

} // namespace

bool hasRoomAbreast(TaskReader world, BodyIndex body, double width) {
    constexpr double foresight = 3.5;
    const Route& route = world.routeOf(body);
    const Vec2 position = world.positionOf(body);
    const Corner* corner =
        route.stack.empty() ? nullptr : &world.graphOf(body).cornerOf(route.stack.back().turn);
    const double reach = distance(position, corner != nullptr ? corner->position : route.end);
    if (corner != nullptr && reach < foresight && corner->room < width)
        return false;
    const Vec2 way = unit(world.stanceOf(body).wish, world.postureOf(body).heading);
    const auto isWide = [&](double ahead) {
        const double gap = world.floorOf(body).passage(position, position + way * ahead, 0).width;
        return gap == 0 || gap >= width; // a wall across the line says nothing of the way round it
    };
    return isWide(std::min(foresight, reach)) && isWide(-0.7);
}

void walkTogether(TaskWriter world, std::vector<BodyIndex> walking) {
    while (walking.size() > 1) {
        const BodyIndex leader = walking.front();
        const auto rest = std::stable_partition(walking.begin(), walking.end(), [&](BodyIndex body) {
            return world.patchOf(body) == world.patchOf(leader) &&
                   (haveSameGoal(world, leader, body) || goesSameWay(world, leader, body));
        });
        walkInFormation(world, {walking.begin(), rest});
        walking.erase(walking.begin(), rest);
    }
}

} // namespace throng
