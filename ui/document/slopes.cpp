#include "ui/document/slopes.h"

#include "geometry/portable_math.h"
#include "geometry/relief.h"
#include "ui/document/actor_edits.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/goal_edits.h"
#include "ui/document/level_edits.h"
#include "ui/document/text.h"

namespace throng::ui {
namespace {

constexpr double rowDepth = 1;
constexpr double seatWidth = 0.55;

/// A seat's middle is this share of a row from its front, which leaves room to pass.
constexpr double seatDepth = 0.7;

/// After so many seats, two are left out for an aisle.
constexpr int seatsBetweenAisles = 14;

constexpr double mostTerraceRows = 100;
constexpr double mostSeatsInRow = 200;

} // namespace

Actor groundInHand(const Document& document, Box room) {
    if (const Actor* area = areaOn(document, document.level()))
        return *area;
    for (const Actor& actor : document.scene().actors)
        if (document.isInHand(actor))
            room.add(extentOf(actor));
    room = room.grown(5);
    const Box whole{tidied({std::floor(room.low.x), std::floor(room.low.y)}),
                    tidied({std::ceil(room.high.x), std::ceil(room.high.y)})};
    return newActor(document, Text::tr("Area"), Area{rectangle(whole)});
}

double heightOn(const Area& area, Vec2 point) {
    Ring points;
    std::vector<double> heights;
    for (const SpotHeight& spot : area.heights) {
        points.push_back(spot.position);
        heights.push_back(spot.height);
    }
    return Relief(points, heights).heightAt(point);
}

void setHeight(Area& area, Vec2 point, double height) {
    std::erase_if(area.heights,
                  [&](const SpotHeight& spot) { return distance(spot.position, point) < leastSize; });
    const PropertyInfo& range = spotHeightProperty();
    area.heights.push_back(
        {tidied(point), std::clamp(std::round(height * 1e3) / 1e3, range.least, range.most)});
}

SeatRows::SeatRows(const Segment& front, Vec2 back, double riser)
    : _front(sideOf(front.from, front.to, back) < 0 ? reversed(front) : front), _riser(riser),
      _rows(static_cast<int>(std::clamp(std::round(dot(back - front.from, normalOf(_front)) / rowDepth), 1.0,
                                        mostTerraceRows))) {}

Goal SeatRows::seats() const {
    const double width = length(_front);
    const int across = static_cast<int>(std::clamp(width / seatWidth, 1.0, mostSeatsInRow));
    const int blocks = (across + seatsBetweenAisles + 3) / (seatsBetweenAisles + 2);
    const int inBlock = (across + 2) / blocks - 2;
    const int taken = blocks * (inBlock + 2) - 2;
    const double face = std::round(toDegrees(angleOf(-normalOf(_front))) * 10) / 10;
    Goal goal{.shape = Polygon{{at(0, 0), at(width, 0), at(width, _rows), at(0, _rows)}}, .seats = true};
    for (int row = 0; row < _rows; ++row)
        for (int seat = 0; seat < taken; ++seat)
            if (seat % (inBlock + 2) < inBlock)
                goal.places.push_back(
                    {at(width / 2 + (seat - (taken - 1) / 2.0) * seatWidth, row + seatDepth), face});
    return goal;
}

void SeatRows::raise(Area& area) const {
    if (rise() == 0)
        return;
    const double width = length(_front);
    const double base = std::min(heightOn(area, _front.from), heightOn(area, _front.to));
    const double foot = _riser * std::round(base / _riser);
    const Polygon covered = bandBeside(_front, 0, _rows * rowDepth);
    std::erase_if(area.heights, [&](const SpotHeight& spot) { return contains(covered, spot.position); });
    for (const double along : {0.0, width}) {
        setHeight(area, at(along, 0.5), foot);
        setHeight(area, at(along, _rows - 0.5), foot + rise());
    }
    area.riser = _riser;
}

Vec2 SeatRows::at(double along, double row) const {
    return tidied(_front.from + unit(_front.to - _front.from) * along + normalOf(_front) * (row * rowDepth));
}

} // namespace throng::ui
