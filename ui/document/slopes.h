#pragma once

// Sloping ground, and terraces of seats.

#include "ui/document/document.h"

namespace throng::ui {

/// The area of the level in hand. If it has none, a new one that holds `room` and all that is on the level.
Actor groundInHand(const Document& document, Box room);

/// Above the level's elevation.
double heightOn(const Area& area, Vec2 point);

/// Adds a spot height, in place of any that is at the same point.
void setHeight(Area& area, Vec2 point, double height);

/// Rows of seats that rise behind one another.
class SeatRows {
public:
    /// Its first row runs along `front`, and its last reaches to about `back`.
    SeatRows(const Segment& front, Vec2 back, double riser);

    int rows() const { return _rows; }
    double rise() const { return (_rows - 1) * _riser; }

    /// They face the front. A long row has aisles.
    Goal seats() const;

    /// Gives the ground a step for each row.
    void raise(Area& area) const;

private:
    Vec2 at(double along, double row) const;

    Segment _front; ///< The rows are on its left.
    double _riser;
    int _rows;
};

} // namespace throng::ui
