#include "core/direction/gateways.h"

#include "core/levels/occluders.h"
#include "core/scene/actor_parts.h"
#include "core/scene/shapes.h"

namespace throng {
namespace {

// In metres.
constexpr double borderStep = 0.2;
constexpr double widestGateway = 7;
constexpr double gatewayDepth = 1.2;
constexpr double passingRadius = 0.25;

constexpr std::size_t mostGateways = 8;

/// The band so far to the left of a line.
Polygon groundBeside(const Segment& line, double out) {
    return bandBeside(length(line) < 1 ? extended(line, (1 - length(line)) / 2) : line, out,
                      out + gatewayDepth);
}

/// The parts of a line along which a body can pass, as `isOpen` says for its centre.
std::vector<Segment> stretchesOf(const Segment& side, const std::function<bool(Vec2)>& isOpen) {
    const int count = static_cast<int>(std::min(length(side) / borderStep, 1e4)) + 1;
    const auto pointAt = [&](int i) { return lerp(side.from, side.to, (i + 0.5) / count); };
    std::vector<Segment> stretches;
    for (int first = 0; first < count; ++first) {
        int end = first;
        while (end < count && (end - first) * borderStep < widestGateway && isOpen(pointAt(end)))
            ++end;
        if (end > first)
            stretches.push_back(extended(
                {pointAt(first), pointAt(end - 1) + unit(side.to - side.from) * 0.01}, passingRadius));
        first = end;
    }
    return stretches;
}

class GatewayFinder {
public:
    GatewayFinder(const Polygon& region, ActorId level, const Scene& scene, const RouteMap& map)
        : _region(region), _scene(scene), _map(map), _patch(map.building().patchOf(level)),
          _walls(obstaclePieces(scene, idOf(_patch))), _camera(mainCameraOf(scene)) {
        if (_camera != nullptr)
            _occluders.emplace(scene, map.building());
    }

    std::vector<Gateway> find() {
        addExits();
        addLinks();
        Ring border = _region.outline;
        if (signedArea(border) > 0) // the outside is to be on the left
            std::ranges::reverse(border);
        forEachSide(border, [&](const Segment& side) { addGapsIn(side); });
        addOuterDoorways();
        // Where a hall is cut off with no wall, the set goes on.
        double width = 0;
        for (const Gateway& gateway : _gateways)
            width += gateway.level == idOf(_patch) ? gateway.width : 0;
        if (width < 4 && !_map.building().storeys()[_patch].isSurveyed)
            addEnds(border, _gateways.size() + 2, true);
        addEnds(border, 2, false);
        // Those in view are a last resort.
        const auto seen =
            std::stable_partition(_gateways.begin(), _gateways.end(), [&](const Gateway& gateway) {
                return gateway.exit != 0 || !isSeen(gateway.ground, _map.building().patchOf(gateway.level));
            });
        if (seen - _gateways.begin() >= 2)
            _gateways.erase(seen, _gateways.end());
        thinOut();
        return std::move(_gateways);
    }

private:
    ActorId idOf(PatchIndex level) const { return _map.building().storeys()[level].id; }

    bool isSeen(const Polygon& ground, PatchIndex level) const {
        if (_camera == nullptr)
            return false;
        const Camera& camera = *_camera->as<Camera>();
        const Vec2 middle = boundsOf(ground.outline).centre();
        const Vec3d feet{middle, _map.building().heightAt(level, middle)};
        const auto showsAt = [&](double time) {
            return _occluders->shows(viewpointAt(camera, time), camera.aspect, feet);
        };
        return showsAt(0) || std::ranges::any_of(camera.keys, showsAt, &CameraKey::time);
    }

    void addExits() {
        for (const Actor& actor : _scene.actors) {
            const auto* goal = actor.as<Goal>();
            if (goal == nullptr || !goal->exit || _map.building().patchOf(actor.level) != _patch)
                continue;
            const Box box = boundsOf(goal->shape);
            const auto* polygon = std::get_if<Polygon>(&goal->shape);
            if (contains(_region, box.centre()) ||
                distance(nearestPointOnBorder(_region, box.centre()), box.centre()) < 4)
                _gateways.push_back({polygon != nullptr ? *polygon : rectangle(box.grown(0.5)), idOf(_patch),
                                     box.centre(), std::max({box.size().x, box.size().y, 1.0}), actor.id});
        }
    }

    void addLinks() {
        for (const Linkway& link : _map.building().links())
            for (const int end : {0, 1}) {
                const auto& rungs = link.shape.rungs();
                const Segment near = (end == 0 ? rungs.front() : rungs.back()).edge;
                const Vec2 threshold = middleOf(near);
                if (link.levels[end] != _patch || link.levels[1 - end] == _patch ||
                    (!contains(_region, threshold) &&
                     distance(nearestPointOnBorder(_region, threshold), threshold) > 0.5))
                    continue;
                const PatchIndex beyond = link.levels[1 - end];
                const Segment far = (end == 0 ? rungs.back() : rungs.front()).edge;
                const Vec2 inward = middleOf((end == 0 ? rungs.rbegin()[1] : rungs[1]).edge);
                if (const auto ground =
                        groundBeyond(sideOf(far.from, far.to, inward) < 0 ? far : reversed(far), beyond, 2))
                    _gateways.push_back({*ground, idOf(beyond), threshold, 0.6 * length(near), 0,
                                         link.speed == 0 || end == 1, link.speed == 0 || end == 0});
            }
    }

    /// Free ground to the left of a line: the nearest that is out of view, or else the first.
    std::optional<Polygon> groundBeyond(const Segment& line, PatchIndex level, double least) const {
        const Floor& floor = _map.closedFloorOf(level);
        const Vec2 start = middleOf(line) + normalOf(line) * 0.3;
        if (!floor.isFree(start))
            return std::nullopt;
        std::optional<Polygon> first;
        for (const Vec2 turn : {Vec2{1, 0}, Vec2{0.7, 0.7}, Vec2{0.7, -0.7}, Vec2{0.2, 1}, Vec2{0.2, -1}})
            for (int halves = 0; halves < 40; ++halves) {
                const Vec2 shift = unit(rotated(normalOf(line), turn)) * (least + halves / 2.0);
                const Vec2 middle = middleOf(line) + shift + normalOf(line) * (gatewayDepth / 2);
                if (!floor.hasRoom(middle, passingRadius) || !floor.isOpen(start, middle, 2 * passingRadius))
                    break;
                Polygon ground = groundBeside({line.from + shift, line.to + shift}, 0);
                if (!isSeen(ground, level))
                    return ground;
                first = first.value_or(std::move(ground));
            }
        return first || least == 0 ? first : groundBeyond(line, level, 0);
    }

    bool hasGatewayAt(const Segment& gap) const {
        return std::ranges::any_of(_gateways, [&](const Gateway& other) {
            return distance(gap, other.threshold) < (other.exit != 0 ? 4 : 1.5) &&
                   other.level == idOf(_patch);
        });
    }

    bool isWalled(Vec2 point) const {
        return std::ranges::any_of(_walls, [&](const Polygon& wall) {
            return distance(nearestPointOnBorder(wall, point), point) < 0.5;
        });
    }

    void addGapsIn(const Segment& side) {
        const Floor& floor = _map.closedFloorOf(_patch);
        const auto isGap = [&](Vec2 point) {
            const Vec2 inside = point - normalOf(side) * 0.3;
            const Vec2 outside = point + normalOf(side) * 0.9;
            return floor.hasRoom(inside, passingRadius) && floor.hasRoom(outside, passingRadius) &&
                   floor.isOpen(inside, outside, 2 * passingRadius) && !contains(_region, outside);
        };
        for (const Segment& gap : stretchesOf(side, isGap))
            if (const auto ground = hasGatewayAt(gap) ? std::nullopt : groundBeyond(gap, _patch, 1.5))
                _gateways.push_back({*ground, idOf(_patch), middleOf(gap), length(gap)});
    }

    /// Where the area ends with the outer walls, as a plan's often does, there is no ground beyond a doorway.
    void addOuterDoorways() {
        const Storey& storey = _map.building().storeys()[_patch];
        if (!storey.area || storey.isSurveyed)
            return;
        const Floor& floor = _map.closedFloorOf(_patch);
        const bool hasInsideOnLeft = signedArea(storey.area->outline) > 0;
        forEachSide(storey.area->outline, [&](const Segment& drawn) {
            const Segment side = hasInsideOnLeft ? drawn : reversed(drawn);
            const auto isOpen = [&](Vec2 point) {
                const Vec2 inside = point + normalOf(side) * (passingRadius + 0.01);
                return floor.hasRoom(inside, passingRadius) && contains(_region, inside + normalOf(side));
            };
            for (const Segment& gap : stretchesOf(side, isOpen))
                if (isWalled(gap.from) && isWalled(gap.to) && !hasGatewayAt(gap))
                    _gateways.push_back({groundBeside(gap, 0), idOf(_patch),
                                         middleOf(gap) + normalOf(gap) * 0.5, length(gap)});
        });
    }

    /// Just inside the border, each as far as can be from the middle or from the one before it.
    void addEnds(const Ring& border, std::size_t upTo, bool needsOpenEdge) {
        const Floor& floor = _map.closedFloorOf(_patch);
        const Storey& storey = _map.building().storeys()[_patch];
        std::vector<Gateway> ends;
        forEachSide(border, [&](const Segment& side) {
            const Segment line =
                extended(reversed(side), -std::max(0.0, length(side) - 2 * widestGateway) / 2);
            const Vec2 middle = middleOf(line) + normalOf(line) * 0.8;
            if (floor.hasRoom(middle, passingRadius) &&
                (!needsOpenEdge ||
                 (length(line) > 2 && !storey.covers(middleOf(line) - normalOf(line) * 0.3) &&
                  !isWalled(middleOf(line)))))
                ends.push_back({groundBeside(line, 0.2), idOf(_patch), middle, length(line)});
        });
        for (Vec2 from = _gateways.size() == 1 ? _gateways.front().threshold : boundsOf(border).centre();
             _gateways.size() < upTo && !ends.empty(); from = _gateways.back().threshold) {
            const auto furthest = std::ranges::max_element(
                ends, {}, [&](const Gateway& end) { return distance(from, end.threshold); });
            _gateways.push_back(*furthest);
            ends.erase(furthest);
        }
    }

    /// Drops those that are narrow and have others near by.
    void thinOut() {
        const auto worthOf = [&](const Gateway& gateway) {
            double nearest = infinity;
            for (const Gateway& other : _gateways)
                nearest = &other != &gateway ? std::min(nearest, distance(gateway.threshold, other.threshold))
                                             : nearest;
            return nearest * std::min(gateway.width, 3.0) *
                   (gateway.exit != 0 || gateway.level != idOf(_patch) ? 10 : 1);
        };
        while (_gateways.size() > mostGateways)
            _gateways.erase(std::ranges::min_element(_gateways, {}, worthOf));
    }

    const Polygon& _region;
    const Scene& _scene;
    const RouteMap& _map;
    PatchIndex _patch;
    std::vector<Polygon> _walls;
    const Actor* _camera;
    std::optional<Occluders> _occluders;
    std::vector<Gateway> _gateways;
};

} // namespace

std::vector<Gateway> gatewaysOf(const Polygon& region, ActorId level, const Scene& scene,
                                const RouteMap& map) {
    return GatewayFinder(region, level, scene, map).find();
}

} // namespace throng
