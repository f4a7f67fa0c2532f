#include "tests/benchmarks/detour_crowd.h"

#include "core/scene/shapes.h"
#include "core/simulation/simulation.h"
#include "geometry/floor.h"

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include <array>
#include <stdexcept>

namespace throng {
namespace {

constexpr float height = 2;
constexpr float gridStep = 0.01F;
constexpr int longestCorridor = 255;

using Point = std::array<float, 3>;

void require(bool condition, const char* what) {
    if (!condition)
        throw std::runtime_error(std::string("DetourCrowd could not ") + what);
}

/// Detour has y up, and z to the south.
Point inDetour(Vec2 point, const Box& bounds) {
    return {static_cast<float>(point.x - bounds.low.x), 0, static_cast<float>(bounds.high.y - point.y)};
}

Vec2 positionOf(const dtCrowdAgent& agent, const Box& bounds) {
    return {bounds.low.x + agent.npos[0], bounds.high.y - agent.npos[2]};
}

Box groundOf(const Frame& frame) {
    if (const Polygon* area = areaIn(*frame.scene))
        return boundsOf(area->outline);
    Box ground;
    for (const Pose& pose : frame.poses)
        ground.add(pose.position);
    for (const Polygon& piece : obstaclePieces(*frame.scene))
        ground.add(boundsOf(piece.outline));
    return ground.grown(5);
}

/// Detour's meshes cover where a centre may be.
Floor floorForCentres(const Scene& scene, const Box& bounds, double radius) {
    std::vector<Polygon> obstacles = obstaclePieces(scene);
    for (Polygon& obstacle : obstacles)
        obstacle = rectangle(boundsOf(obstacle.outline).grown(radius));
    const Polygon area = rectangle(bounds.grown(-radius));
    return {&area, obstacles, 0};
}

void lay(dtNavMesh& navMesh, const Floor& floor, const Box& bounds) {
    constexpr unsigned short noNeighbour = 0xffff;
    const Mesh& mesh = floor.mesh();
    std::vector<Mesh::Edge> triangles;
    std::vector<unsigned short> numbers(mesh.edgeCount() / 3, noNeighbour);
    for (Mesh::Edge edge = 0; edge < mesh.edgeCount(); edge += 3)
        if (floor.isFree(edge)) {
            numbers[edge / 3] = static_cast<unsigned short>(triangles.size());
            triangles.push_back(edge);
        }
    std::vector<unsigned short> corners;
    std::vector<unsigned short> polygons; // three corners, then three neighbours
    for (const Mesh::Edge first : triangles) {
        for (Mesh::Edge edge = first; edge < first + 3; ++edge)
            polygons.push_back(static_cast<unsigned short>(mesh.origin(edge)));
        for (Mesh::Edge edge = first; edge < first + 3; ++edge)
            polygons.push_back(numbers[mesh.twin(edge) / 3]);
    }
    for (const Vec2 point : mesh.points)
        for (const float coordinate : inDetour(bounds.contains(point) ? point : bounds.low, bounds))
            corners.push_back(static_cast<unsigned short>(std::lround(coordinate / gridStep)));
    const std::vector<unsigned short> flags(triangles.size(), 1);
    const std::vector<unsigned char> areas(triangles.size(), 0);

    dtNavMeshCreateParams tile{};
    tile.verts = corners.data();
    tile.vertCount = static_cast<int>(mesh.points.size());
    tile.polys = polygons.data();
    tile.polyFlags = flags.data();
    tile.polyAreas = areas.data();
    tile.polyCount = static_cast<int>(triangles.size());
    tile.nvp = 3;
    tile.bmax[0] = static_cast<float>(bounds.size().x);
    tile.bmax[1] = tile.walkableHeight = height;
    tile.bmax[2] = static_cast<float>(bounds.size().y);
    tile.cs = tile.ch = gridStep;
    tile.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&tile, &data, &size) &&
                dtStatusSucceed(navMesh.init(data, size, DT_TILE_FREE_DATA)),
            "lay its mesh");
}

dtCrowdAgentParams paramsOf(const Agent& agent) {
    dtCrowdAgentParams params{};
    params.radius = static_cast<float>(agent.radius);
    params.height = height;
    params.maxAcceleration = 8;
    params.maxSpeed = static_cast<float>(agent.maxSpeed);
    params.collisionQueryRange = 12 * params.radius;
    params.pathOptimizationRange = 30 * params.radius;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                         DT_CROWD_OPTIMIZE_TOPO;
    return params;
}

void useMediumAvoidance(dtCrowd& crowd) {
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 2;
    crowd.setObstacleAvoidanceParams(0, &avoidance);
}

/// Plans before the start, as Throng does. The crowd's own queue plans only a few routes in each step.
void send(dtCrowd& crowd, int index, const Point& target, const dtNavMeshQuery& query) {
    dtCrowdAgent& agent = *crowd.getEditableAgent(index);
    dtPolyRef goal = 0;
    Point end{};
    query.findNearestPoly(target.data(), crowd.getQueryHalfExtents(), crowd.getFilter(0), &goal, end.data());
    std::array<dtPolyRef, longestCorridor> path{};
    int count = 0;
    query.findPath(agent.corridor.getFirstPoly(), goal, agent.npos, end.data(), crowd.getFilter(0),
                   path.data(), &count, longestCorridor);
    require(count > 0 && crowd.requestMoveTarget(index, goal, end.data()), "find a route");
    Point reached{};
    query.closestPointOnPoly(path[count - 1], end.data(), reached.data(), nullptr);
    agent.corridor.setCorridor(reached.data(), path.data(), count);
    agent.targetState = DT_CROWDAGENT_TARGET_VALID;
}

} // namespace

DetourCrowd::DetourCrowd(const Frame& start, const std::vector<Vec2>& targets)
    : _start(start), _bounds(groundOf(start)), _mesh(dtAllocNavMesh(), dtFreeNavMesh),
      _crowd(dtAllocCrowd(), dtFreeCrowd) {
    const Scene& scene = *start.scene;
    const double radius = (*start.cast)[0].radius;
    lay(*_mesh, floorForCentres(scene, _bounds, radius), _bounds);
    dtNavMeshQuery query;
    require(dtStatusSucceed(query.init(_mesh.get(), 0xffff)) &&
                _crowd->init(static_cast<int>(targets.size()), static_cast<float>(radius), _mesh.get()),
            "start");
    useMediumAvoidance(*_crowd);
    for (const Actor& actor : scene.actors)
        if (const auto* agent = actor.as<Agent>()) {
            const dtCrowdAgentParams params = paramsOf(*agent);
            const int index = _crowd->addAgent(inDetour(agent->position, _bounds).data(), &params);
            send(*_crowd, index, inDetour(targets[index], _bounds), query);
            const Goal& goal = *scene.actors[start.poses[index].goal - 1].as<Goal>();
            _exits.push_back(goal.exit ? &std::get<Polygon>(goal.shape) : nullptr);
        }
}

void DetourCrowd::step() {
    _crowd->update(static_cast<float>(Simulation::stepSeconds), nullptr);
    for (int index = 0; index < std::ssize(_exits); ++index)
        if (_exits[index] != nullptr &&
            contains(*_exits[index], positionOf(*_crowd->getAgent(index), _bounds)))
            _crowd->removeAgent(index);
}

Frame DetourCrowd::frame() const {
    Frame frame = _start;
    frame.poses.clear();
    for (int index = 0; index < std::ssize(_exits); ++index)
        if (const dtCrowdAgent& agent = *_crowd->getAgent(index); agent.active)
            frame.poses.emplace_back(_start.poses[index]).position = positionOf(agent, _bounds);
    return frame;
}

} // namespace throng
