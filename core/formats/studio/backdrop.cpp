#include "core/formats/studio/backdrop.h"

#include "core/formats/palette.h"
#include "core/formats/spatial/scenery.h"
#include "core/formats/studio/textures.h"
#include "core/scene/actor_parts.h"

namespace throng::studio {
namespace {

using raster::Vec3;

constexpr Colour surroundings = 0x969b99;

// In metres.
constexpr double setCutHeight = 2;     ///< Over a level's ground: under a set's ceiling, and over most heads.
constexpr double underNextLevel = 0.4; ///< More than a floor is thick.
constexpr double leastHazeStart = 60;

raster::Rgba lightOf(Colour colour) {
    return raster::linearOf(0xff000000 | colour);
}

/// Squares round the origin, each far larger than the last, so that the near ones have exact heights.
shot::Block endlessGround() {
    shot::Block ground;
    ground.indices = {0, 1, 2, 0, 2, 3};
    for (const float half : {16.0F, 256.0F, 4096.0F, 65'536.0F}) {
        const auto first = static_cast<std::uint32_t>(ground.positions.size());
        for (const Vec3 corner : {Vec3{-1, 0, -1}, Vec3{-1, 0, 1}, Vec3{1, 0, 1}, Vec3{1, 0, -1}})
            ground.bounds.add(ground.positions.emplace_back(corner * half));
        for (std::uint32_t side = 0; first > 0 && side < 4; ++side) {
            const std::uint32_t here = first + side;
            const std::uint32_t next = first + (side + 1) % 4;
            ground.indices.insert(ground.indices.end(), {here, next, next - 4, here, next - 4, here - 4});
        }
    }
    return ground;
}

std::vector<Vec3> vectorsOf(std::span<const spatial::Float3> triples) {
    std::vector<Vec3> vectors;
    vectors.reserve(triples.size());
    for (const auto& [x, y, z] : triples)
        vectors.push_back({x, y, z});
    return vectors;
}

} // namespace

ShownSet::ShownSet(std::shared_ptr<const SetModel> model)
    : _model(std::move(model)), _textures(texturesOf(_model->materials, _model->images)) {
    for (const SetMesh& mesh : _model->meshes) {
        if (_model->objects.at(mesh.object).isOpen)
            continue;
        raster::Surface surface = shot::surfaceOf(_model->materials.at(mesh.material), _textures);
        surface.back = raster::Surface::Back::Seen;
        for (shot::Block& block :
             shot::blocksOf({mesh.positions, mesh.normals, mesh.uvs, mesh.indices, {}})) {
            _bounds.add(block.bounds.low);
            _bounds.add(block.bounds.high);
            _blocks.emplace_back(std::move(block), surface);
        }
    }
}

void ShownSet::add(std::vector<raster::Piece>& pieces, const shot::Shot& shot, float ceiling) const {
    const Vec3 shift = shot.placeOf({});
    for (const auto& [block, surface] : _blocks) {
        raster::Piece& piece = pieces.emplace_back(block.piece());
        piece.shift = shift;
        piece.ceiling = ceiling;
        piece.surface = surface;
    }
}

Backdrop::Backdrop(const std::shared_ptr<const Scene>& scene, const ShownSet* set)
    : _building(std::make_shared<Building>(*scene)), _set(set) {
    Frame allShut{.cast = {}, .poses = {}, .scene = scene, .building = _building};
    std::unordered_map<ActorId, const Actor*> actors;
    for (const Actor& actor : scene->actors) {
        actors[actor.id] = &actor;
        if (actor.as<Door>())
            allShut.shutDoors.push_back(actor.id);
    }
    spatial::Scenery scenery;
    scenery.add(0, allShut);
    _extent = scenery.bounds();
    const Storey& lowest = *std::ranges::min_element(_building->storeys(), {}, &Storey::elevation);
    _isGroundWalked = !lowest.area;
    _groundHeight = lowest.elevation;
    for (const spatial::Prop& prop : scenery.takeProps()) {
        const Actor* owner = actors.contains(prop.owner) ? actors[prop.owner] : nullptr;
        const bool isEndless = _isGroundWalked && prop.owner == lowest.id;
        if (!isEndless && !(set && owner && owner->imported))
            addItem(prop, owner);
    }
    if (set && !set->bounds().empty()) {
        const auto [low, high] = set->bounds();
        _extent.add(Box{{low.x, -high.z}, {high.x, -low.z}});
        _groundHeight = std::min(_groundHeight, low.y - 0.01);
    }
}

void Backdrop::addItem(const spatial::Prop& prop, const Actor* owner) {
    const spatial::Mesh mesh = prop.mesh();
    const std::vector<Vec3> positions = vectorsOf(mesh.positions);
    const Item& item = _items.emplace_back(Item{shot::blocksOf({positions, {}, {}, mesh.indices, {}}),
                                                prop.colour, prop.centre.steps().front().value, prop.owner,
                                                prop.ride, owner && owner->as<Door>(), prop.isMark});
    if (!_isGroundWalked)
        for (const shot::Block& block : item.blocks)
            _groundHeight = std::min(_groundHeight, item.centre.height + block.bounds.low.y);
}

double Backdrop::ceilingIn(const shot::Shot& shot) const {
    if (!shot.cutAbove)
        return infinity;
    const Storey& level = _building->storeys()[_building->patchOf(*shot.cutAbove)];
    double top = level.elevation;
    for (const Vec2 corner : level.area ? level.area->outline : Ring())
        top = std::max(top, level.heightAt(corner));
    double ceiling = _set ? top + setCutHeight : infinity;
    for (const Storey& other : _building->storeys())
        if (other.elevation >= top + headroom)
            ceiling = std::min(ceiling, other.elevation - underNextLevel);
    return ceiling;
}

float Backdrop::hazeStartIn(const shot::Shot& shot) const {
    const Viewpoint& view = shot.view;
    const double furthest = std::max(distance(view.position, _extent.centre()) + length(_extent.size()) / 2,
                                     2 * distance(view.position, view.aim));
    return static_cast<float>(std::max({leastHazeStart, furthest, 4 * (view.height - _groundHeight)}));
}

void Backdrop::add(std::vector<raster::Piece>& pieces, const Frame& frame, const shot::Shot& shot) const {
    const auto ceiling = static_cast<float>(ceilingIn(shot));
    for (const Item& item : _items) {
        if ((item.isMark && !shot.marksGoals) || !shot.shows(item.owner) ||
            (item.isDoor && std::ranges::count(frame.shutDoors, item.owner) == 0))
            continue;
        const SpotHeight place = item.ride ? item.ride->moved(item.centre, frame.cars) : item.centre;
        for (const shot::Block& block : item.blocks) {
            raster::Piece& piece = pieces.emplace_back(block.piece());
            piece.shift = shot.placeOf({place.position, place.height});
            piece.ceiling = ceiling;
            piece.surface = {.colour = lightOf(item.colour),
                             .castsShadow = !item.isMark,
                             .isPaved = item.colour == palette::floor};
            if (piece.bounds.high.y + piece.shift.y > ceiling)
                piece.surface.back = raster::Surface::Back::Section;
            shot::assignTo(piece, item.owner, shot.isSelected(item.owner));
        }
    }
    if (_set)
        _set->add(pieces, shot, ceiling);
    static const shot::Block endless = endlessGround();
    raster::Piece& ground = pieces.emplace_back(endless.piece());
    ground.shift = shot.placeOf({shot.view.position, _groundHeight});
    ground.surface = {.colour = lightOf(_isGroundWalked ? palette::floor : surroundings),
                      .castsShadow = false,
                      .isPaved = _isGroundWalked};
}

} // namespace throng::studio
