#include "core/sets/stages.h"
#include "geometry/relief.h"
#include "geometry/triangulation.h"

namespace throng::survey {
namespace {

constexpr std::size_t mostSpots = 50'000;

/// In metres. Within this, the ground goes over from its own height to that of a link's edge.
constexpr double mouthBlend = 0.3;

struct Sample {
    SpotHeight spot;
    double tolerance;
};

/// Nobody's centre comes nearer to a border than the outermost of them.
std::vector<Sample> samplesOf(std::span<const Cell> members, const Cells& cells, const EvenGround& ground,
                              std::span<const std::uint8_t> depths, std::span<const Mouth> mouths) {
    const Grid& grid = cells.grid();
    const int margin = grid.cellsIn(0.125);
    const int stride = std::max(2, grid.cellsIn(0.17));
    const double tolerance = std::max(0.015, 0.15 * grid.size);
    std::vector<Cell> chosen;
    for (const Cell cell : members)
        if (const int column = cells.columnOf(cell);
            depths[cell] == margin ||
            (depths[cell] > margin && column % grid.width % stride == 0 && column / grid.width % stride == 0))
            chosen.push_back(cell);
    std::erase_if(chosen, [&](Cell cell) {
        return std::ranges::any_of(mouths, [&](const Mouth& mouth) {
            return distance(mouth.edge, cells.placeOf(cell)) < mouthBlend &&
                   std::abs(cells.z(cell) - mouth.z()) < 1;
        });
    });
    if (chosen.empty())
        chosen.push_back(members.front());
    std::ranges::sort(chosen); // so that each lies near the one before
    std::vector<Sample> samples;
    samples.reserve(chosen.size());
    for (const Cell cell : chosen)
        samples.push_back({{grid.toScene(cells.placeOf(cell)), ground.z[cell]},
                           ground.isNearStep[cell] ? tolerance + 0.025 : tolerance});
    return samples;
}

/// For each triangle between the spots, adds the sample that is furthest off it. False if none is off.
bool refine(std::vector<SpotHeight>& spots, std::span<const Sample> samples) {
    std::vector<Vec2> points;
    std::vector<double> heights;
    std::vector<Ring> dots;
    for (const SpotHeight& spot : spots) {
        points.push_back(spot.position);
        heights.push_back(spot.height);
        dots.emplace_back(1, onMeshGrid(spot.position));
    }
    const Relief relief(points, heights);
    const Mesh mesh = triangulate(dots);
    const MeshHints hints(mesh, boundsOf(points).grown(1));
    std::vector<std::pair<double, const Sample*>> worst(mesh.edgeCount() / 3, {1.0, nullptr});
    double most = 0;
    for (const Sample& sample : samples) {
        const Vec2 point = sample.spot.position;
        const double off = std::abs(relief.heightAt(point) - sample.spot.height) / sample.tolerance;
        if (off <= 1)
            continue;
        if (auto& entry = worst[mesh.locate(point, hints.near(point)) / 3]; off > entry.first)
            entry = {off, &sample};
        most = std::max(most, off);
    }
    // Mending the large faults first makes many of the small ones go away.
    for (const auto& [off, sample] : worst)
        if (sample != nullptr && off > most / 8)
            spots.push_back(sample->spot);
    return most > 0;
}

} // namespace

EvenGround evenGroundOf(const Cells& cells) {
    constexpr double blur = 0.1;
    const Grid& grid = cells.grid();
    const double riser = lowestRiserIn(grid);
    const int reach = grid.cellsIn(2.5 * blur) + 1;
    const std::vector<std::uint8_t> steps = stepsFrom(
        cells,
        [&](Cell cell) {
            return std::ranges::any_of(cells.beside(cell), [&](Cell next) {
                return next != noCell &&
                       std::abs(cells.z(next) - cells.z(cell)) >= riser / 2 + 0.4 * grid.size;
            });
        },
        reach);
    EvenGround ground{std::vector<float>(cells.count()), std::vector<bool>(cells.count())};
    std::vector<Cell> near;
    for (const Cell cell : cells.all()) {
        ground.z[cell] = cells.z(cell);
        ground.isNearStep[cell] = steps[cell] < reach;
        if (steps[cell] < reach)
            near.push_back(cell);
    }
    // Each round adds 0.4 square cells to the variance.
    std::vector<float> means(near.size());
    for (int round = 0; round * 0.4 < squared(blur / grid.size); ++round) {
        for (std::size_t i = 0; i < near.size(); ++i) {
            means[i] = ground.z[near[i]] / 5;
            for (const Cell next : cells.beside(near[i]))
                means[i] += ground.z[next != noCell ? next : near[i]] / 5;
        }
        for (std::size_t i = 0; i < near.size(); ++i)
            ground.z[near[i]] = means[i];
    }
    return ground;
}

Lie lieOf(std::span<const Cell> members, const Cells& cells, const EvenGround& ground,
          std::span<const std::uint8_t> depths, std::span<const Mouth> mouths) {
    const std::vector<Sample> samples = samplesOf(members, cells, ground, depths, mouths);
    std::vector<SpotHeight> fixed;
    for (const Mouth& mouth : mouths)
        for (int i = 0, parts = 1 + static_cast<int>(length(mouth.edge) / (2 * mouthBlend)); i <= parts;
             ++i) {
            const double share = 1.0 * i / parts;
            fixed.push_back({cells.grid().toScene(lerp(mouth.edge.from, mouth.edge.to, share)),
                             std::lerp(mouth.heights[0], mouth.heights[1], share)});
        }
    std::vector<double> heights;
    Box bounds;
    for (const Sample& sample : samples) {
        heights.push_back(sample.spot.height);
        bounds.add(sample.spot.position);
    }
    const auto median = heights.begin() + std::ssize(heights) / 2;
    std::ranges::nth_element(heights, median);
    Lie lie{std::round(*median * 1000) / 1000 + 0.0, {}};
    const auto isLevel = [&](const SpotHeight& spot) { return std::abs(spot.height - lie.elevation) < 0.02; };
    if (std::ranges::all_of(samples, isLevel, &Sample::spot) && std::ranges::all_of(fixed, isLevel))
        return lie;

    lie.spots = std::move(fixed);
    const Polygon frame = rectangle(bounds.grown(1 + length(bounds.size()) / 10));
    for (const Vec2 corner : frame.outline)
        lie.spots.push_back({corner, std::ranges::min(samples, {}, [&](const Sample& sample) {
                                         return lengthSquared(sample.spot.position - corner);
                                     }).spot.height});
    for (int round = 0; round < 60 && lie.spots.size() < mostSpots && refine(lie.spots, samples); ++round) {
    }
    for (SpotHeight& spot : lie.spots)
        spot.height -= lie.elevation;
    return lie;
}

} // namespace throng::survey
