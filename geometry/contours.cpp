#include "geometry/contours.h"

#include <array>
#include <unordered_set>
#include <utility>

namespace throng {
namespace {

/// Counter-clockwise from east.
constexpr std::array<Vec2, 4> compass{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

std::array<int, 4> stridesIn(const Mask& mask) {
    return {1, mask.width, -1, -mask.width};
}

/// A straight part of a border, with the blob on its left.
struct Run {
    Vec2 start;
    int heading;
    int length;
};

/// Follows the border from one side of a pixel, and notes each side that it passes.
std::vector<Run> runsFrom(const Mask& mask, int pixel, int heading,
                          std::unordered_set<std::int64_t>& passed) {
    const std::array strides = stridesIn(mask);
    std::vector<Run> runs;
    while (passed.insert(std::int64_t{pixel} * 4 + heading).second) {
        const int right = (heading + 3) % 4;
        const int row = pixel / mask.width;
        const Vec2 middle{pixel % mask.width + 0.5, row + 0.5};
        // Where two pixels touch only by their corners, the border must not touch itself.
        const bool isPinched = mask.pixels[pixel - strides[heading]] == 0 &&
                               mask.pixels[pixel - strides[heading] + strides[right]] != 0;
        if (runs.empty() || runs.back().heading != heading)
            runs.push_back(
                {middle + (compass[right] - compass[heading]) * (isPinched ? 0.4 : 0.5), heading, 0});
        ++runs.back().length;
        if (mask.pixels[pixel + strides[heading]] == 0) {
            heading = (heading + 1) % 4;
        } else if (pixel += strides[heading]; mask.pixels[pixel + strides[right]] != 0) {
            pixel += strides[right];
            heading = right;
        }
    }
    if (runs.back().heading == runs.front().heading) {
        runs.back().length += runs.front().length;
        runs.erase(runs.begin());
    }
    return runs;
}

/// A slanting line is a staircase of pixels, and passes through the middle of each of its risers.
Ring smoothed(std::span<const Run> runs) {
    const auto isRiser = [&](std::size_t i) {
        const std::size_t count = runs.size();
        return runs[i % count].length == 1 &&
               runs[(i + count - 1) % count].heading == runs[(i + 1) % count].heading;
    };
    Ring ring;
    for (std::size_t i = 0; i < runs.size(); ++i)
        if (isRiser(i))
            ring.push_back(runs[i].start + compass[runs[i].heading] / 2);
        else if (!isRiser(i + runs.size() - 1))
            ring.push_back(runs[i].start);
    std::ranges::rotate(ring,
                        std::ranges::min_element(ring, {}, [](Vec2 point) { return point.x + point.y; }));
    ring.push_back(ring.front());
    Ring fewer = simplified(ring, 0.48);
    if (fewer.size() > 3)
        ring = std::move(fewer);
    ring.pop_back();
    return ring;
}

} // namespace

std::vector<Vec2> simplified(std::span<const Vec2> line, double tolerance) {
    // Douglas and Peucker's method, with a stack of the points that are still to be reached.
    std::vector<Vec2> kept{line.front()};
    std::vector<std::size_t> ahead{line.size() - 1};
    for (std::size_t from = 0; !ahead.empty();) {
        const Segment chord{line[from], line[ahead.back()]};
        std::size_t furthest = from;
        double most = tolerance;
        for (std::size_t i = from + 1; i < ahead.back(); ++i) {
            if (const double off = distance(chord, line[i]); off > most) {
                most = off;
                furthest = i;
            }
        }
        if (furthest != from) {
            ahead.push_back(furthest);
        } else {
            kept.push_back(chord.to);
            from = ahead.back();
            ahead.pop_back();
        }
    }
    return kept;
}

std::vector<Blob> blobsOf(const Mask& mask) {
    std::vector<std::uint8_t> left = mask.pixels;
    std::vector<Blob> blobs;
    for (int seed = 0; seed < std::ssize(left); ++seed) {
        if (std::exchange(left[seed], 0) == 0)
            continue;
        std::vector<int>& pixels = blobs.emplace_back(Blob{{seed}}).pixels;
        for (std::size_t i = 0; i < pixels.size(); ++i)
            for (const int stride : stridesIn(mask))
                if (const int next = pixels[i] + stride; std::exchange(left[next], 0) != 0)
                    pixels.push_back(next);
    }
    return blobs;
}

Polygon contourOf(const Blob& blob, const Mask& mask) {
    const std::array strides = stridesIn(mask);
    std::unordered_set<std::int64_t> passed;
    Polygon polygon;
    // The first pixel is in the lowest row, so its first side is on the outline.
    for (const int pixel : blob.pixels)
        for (int heading = 0; heading < 4; ++heading)
            if (mask.pixels[pixel + strides[(heading + 3) % 4]] == 0 &&
                !passed.contains(std::int64_t{pixel} * 4 + heading))
                (polygon.outline.empty() ? polygon.outline : polygon.holes.emplace_back()) =
                    smoothed(runsFrom(mask, pixel, heading, passed));
    return polygon;
}

} // namespace throng
