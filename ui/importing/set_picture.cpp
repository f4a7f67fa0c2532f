#include "ui/importing/set_picture.h"

#include "core/animation/role.h"
#include "core/levels/floors.h"

namespace throng::ui {
namespace {

/// In metres over a level: under most ceilings, and over a head.
constexpr double cutHeight = 1.95;

shot::Block personBlock() {
    const animation::Role role = animation::builtInRole({}, 0);
    shot::Block block;
    for (const animation::SkinnedMesh& mesh : role.figure->meshes) {
        for (const std::uint32_t index : mesh.indices)
            block.indices.push_back(index + static_cast<std::uint32_t>(block.positions.size()));
        for (const animation::Vertex& vertex : mesh.vertices) {
            block.bounds.add(
                block.positions.emplace_back(vertex.position * (1.75F / heightOf(*role.figure))));
            block.normals.push_back(vertex.normal);
        }
    }
    return block;
}

/// Without the material's hue, which could be taken for the green of the ground.
raster::Rgba shadeOf(std::optional<ObjectRole> role, const animation::Material& material) {
    const float light =
        std::min(0.15F + (material.colour[0] + material.colour[1] + material.colour[2]) / 3, 0.7F);
    return role == ObjectRole::Solid   ? raster::linearOf(0xffc98f86)
           : role == ObjectRole::Floor ? raster::linearOf(0xff9db8d9)
                                       : raster::Rgba{light, light, light, 1};
}

void paintWalkable(SetPicture& picture, const shot::Shot& shot, const Walkable& walkable) {
    const int grain = shot.quality == raster::Quality::Final ? 1 : 2;
    const Vec3d eye{shot.view.position, shot.view.height};
    for (int top = 0; top + grain <= shot.height; top += grain)
        for (int left = 0; left + grain <= shot.width; left += grain) {
            const Vec2 middle{left + grain / 2.0, top + grain / 2.0};
            const raster::PickMap::Hit hit =
                picture.objects.at(middle.x / shot.width, middle.y / shot.height);
            const Vec3d ray = shot.rayThrough(middle);
            if (hit.owner == 0 ||
                !walkable.holds({eye.plan + ray.plan * hit.depth, eye.z + ray.z * hit.depth}))
                continue;
            for (int y = top; y < top + grain; ++y)
                for (QRgb& pixel :
                     std::span(reinterpret_cast<QRgb*>(picture.image.scanLine(y)) + left, grain))
                    pixel = qRgb(qRed(pixel) / 2, qGreen(pixel) * 9 / 10, qBlue(pixel) * 3 / 5);
        }
}

} // namespace

SetBlocks::SetBlocks(std::shared_ptr<const SetModel> read) : model(std::move(read)) {
    for (const SetMesh& mesh : model->meshes)
        for (shot::Block& block : shot::blocksOf({mesh.positions, mesh.normals, {}, mesh.indices, {}})) {
            bounds.add(block.bounds.low);
            bounds.add(block.bounds.high);
            blocks.emplace_back(std::move(block), &mesh);
        }
}

Walkable::Walkable(Survey found) : _survey(std::move(found)), _building(_survey.scene) {
    const Obstacles obstacles = obstaclesIn(_survey.scene, _building);
    for (PatchIndex patch = 0; patch < _building.patchCount(); ++patch) {
        const Linkway* link = _building.linkOf(patch);
        const Polygon shape = link != nullptr ? link->shape.outline(0, link->shape.length())
                                              : _building.storeys()[patch].area.value_or(Polygon());
        _floors.push_back(link != nullptr ? Floor(&shape, {})
                                          : closedFloorOf(patch, _building, obstacles, 1));
        _bounds.push_back(boundsOf(shape.outline));
    }
}

bool Walkable::holds(const Vec3d& point) const {
    for (PatchIndex patch = 0; patch < _floors.size(); ++patch)
        if (_bounds[patch].contains(point.plan) && _floors[patch].isFree(point.plan) &&
            std::abs(_building.heightAt(patch, point.plan) - point.z) < 0.25)
            return true;
    return false;
}

Vec3d Walkable::placeOn(PatchIndex level) const {
    constexpr int probes = 40;
    const Box& bounds = _bounds[level];
    std::pair best(3, infinity);
    Vec2 place = bounds.centre();
    for (int row = 0; row < probes; ++row)
        for (int column = 0; column < probes; ++column) {
            const Vec2 point =
                bounds.low + Vec2{bounds.size().x * (column + 0.5), bounds.size().y * (row + 0.5)} / probes;
            const std::pair rank(_floors[level].hasRoom(point, 1)     ? 0
                                 : _floors[level].hasRoom(point, 0.2) ? 1
                                                                      : 2,
                                 distance(point, bounds.centre()));
            if (rank < best) {
                best = rank;
                place = point;
            }
        }
    return {place, _building.heightAt(level, place)};
}

SetPicture pictureOf(const SetView& view) {
    static const shot::Block person = personBlock();
    const shot::Shot& shot = view.shot;
    const Vec3d feet = view.walkable ? view.walkable->placeOn(view.openLevel.value_or(0))
                                     : Vec3d{shot.view.aim, view.set->bounds.low.y};
    raster::Subject subject;
    std::vector<raster::Piece>& pieces = subject.pieces;
    for (const auto& [block, mesh] : view.set->blocks) {
        const int object = mesh->object;
        const bool isSelected = shot.selected.contains(object + 1);
        if (view.roles[object] == ObjectRole::Ignored && !isSelected)
            continue;
        raster::Piece& piece = pieces.emplace_back(block.piece());
        piece.shift = shot.placeOf({});
        piece.ceiling = view.openLevel ? static_cast<float>(feet.z + cutHeight) : raster::endless;
        piece.surface = {.colour = shadeOf(view.roles[object], view.set->model->materials[mesh->material]),
                         .back = raster::Surface::Back::Seen};
        shot::assignTo(piece, object + 1, isSelected);
    }
    raster::Piece& figure = pieces.emplace_back(person.piece());
    figure.shift = shot.placeOf(feet);
    figure.surface.colour = raster::linearOf(0xffe8590c);

    raster::Renderer renderer;
    const raster::Picture drawn = renderer.draw(subject, shot.projection(), shot.quality, false);
    SetPicture picture{QImage(reinterpret_cast<const uchar*>(drawn.pixels.data()), drawn.width, drawn.height,
                              QImage::Format_RGB32)
                           .copy(),
                       renderer.pickMap(pieces)};
    if (view.walkable)
        paintWalkable(picture, shot, *view.walkable);
    return picture;
}

} // namespace throng::ui
