#pragma once

// What the headings of a table of people mean.

#include "core/scene/properties.h"

#include <QString>

namespace throng {

struct PeopleColumn {
    QString heading;
    std::string key;  ///< That of a property, or x, y, vx, vy, goals, goal_x or goal_y. Empty if unknown.
    std::string unit; ///< As in "x (cm)". Empty if it gives none.
};

PeopleColumn peopleColumnHeaded(const QString& heading);

/// Null for a column that stands for none.
const Property<Actor>* propertyOf(const PeopleColumn& column);

bool holdsNumbers(const PeopleColumn& column);

/// What turns the column's numbers into the scene's units. Nothing if its unit is unknown or does not suit.
std::optional<double> factorOf(const PeopleColumn& column, double usualLength);

/// `; did you mean "radius"?`, or nothing.
std::string columnSuggestionFor(const QString& heading);

} // namespace throng
