#include "core/formats/import/legend.h"

namespace throng {
namespace {

std::vector<Box> placesOfCaptions(const Layer& layer, const ConvertedPlan& placing) {
    constexpr double rounding = 0.002;
    std::vector<Box> places;
    for (const Caption& caption : layer.captions) {
        Box& place = places.emplace_back();
        for (const Vec2 point : caption.outline)
            place.add(boxAround(point * placing.unit + placing.offset, rounding));
    }
    return places;
}

} // namespace

Legend::Legend(const Layer& layer, const ConvertedPlan& placing)
    : _usual(thingOn(layer)), _captions(layer.captions), _hasProperNames(layer.levels.has_value()),
      _places(placesOfCaptions(layer, placing)), _index(_places) {}

Actor Legend::actorOf(Obstacle obstacle, UniqueNames& names) const {
    const Wall* wall = std::get_if<Wall>(&obstacle.shape);
    const Caption caption =
        captionRound(boundsOf(wall ? wall->line : std::get<Polygon>(obstacle.shape).outline));
    obstacle.height = caption.height.value_or(_usual.height.value_or(obstacle.height));
    std::string name = caption.name.empty() ? _usual.name : caption.name;
    if (name.empty())
        name = wall ? "Wall" : "Obstacle";
    return {0, _hasProperNames && name == caption.name ? names.takeLike(name) : names.takeNumbered(name),
            std::move(obstacle)};
}

Caption Legend::captionRound(const Box& shape) const {
    std::vector<std::size_t> round = _index.overlapping(shape);
    std::erase_if(round, [&](std::size_t i) {
        return !_places[i].contains(shape.low) || !_places[i].contains(shape.high);
    });
    const auto sizeOf = [&](std::size_t i) { return std::pair(length(_places[i].size()), i); };
    return round.empty() ? Caption{} : _captions[std::ranges::min(round, {}, sizeOf)];
}

} // namespace throng
