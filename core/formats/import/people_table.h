#pragma once

// The rows of a table of people, with cells by the keys of their columns and numbers in the scene's units.

#include "core/formats/import/sheet.h"
#include "core/scene/properties.h"

#include <QString>

#include <map>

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

/// All throw InputError.
class PeopleTable {
public:
    /// `unit` is that of positions whose column names none, in metres.
    PeopleTable(const ImportFile& file, double unit);

    const std::vector<SheetRow>& rows() const { return _sheet.rows; }

    /// Those that are known, by their index in a row.
    const std::map<qsizetype, PeopleColumn>& columns() const { return _columns; }

    /// False for a header, and with a warning for a total or a note.
    bool isPerson(const SheetRow& row);

    /// Empty if there is no such column.
    QString cell(const SheetRow& row, const std::string& key) const;
    double number(const SheetRow& row, const std::string& key) const;

    /// Nothing if both cells are empty.
    std::optional<Vec2> point(const SheetRow& row, const std::string& x, const std::string& y) const;

    /// Only the first few are kept, and the rest counted.
    void warn(const SheetRow& row, const std::string& text);
    bool keepsWarnings() const { return _warningCount < mostWarnings; }
    std::vector<std::string> warnings() const;

private:
    static constexpr std::size_t mostWarnings = 20;

    void readHeader();

    const ImportFile& _file;
    Sheet _sheet;
    SheetNumbers _numbers;
    double _unit;
    std::map<qsizetype, PeopleColumn> _columns;
    std::map<std::string, qsizetype> _indices; ///< By key.
    std::vector<std::string> _warnings;
    std::size_t _warningCount = 0;
};

} // namespace throng
