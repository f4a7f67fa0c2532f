#include "core/formats/import/people_table.h"

#include "core/formats/json.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace throng {
namespace {

bool isHeader(const QStringList& cells) {
    const auto has = [&](std::string_view key) {
        return std::ranges::any_of(cells,
                                   [&](const QString& cell) { return peopleColumnHeaded(cell).key == key; });
    };
    return has("x") && has("y");
}

/// Name, x and y, or x and y alone.
bool isPlainRow(const QStringList& cells) {
    const auto isNumber = [&](qsizetype i) { return SheetNumbers::valueOf(cells[i]).has_value(); };
    return (cells.size() == 2 && isNumber(0) && isNumber(1)) ||
           (cells.size() == 3 && !isNumber(0) && isNumber(1) && isNumber(2));
}

/// Moves a second row of units, such as "-, cm, cm", into the headings.
void takeRowOfUnits(Sheet& sheet) {
    static const QRegularExpression unit(R"(^[([]?(-?|[cm]?m|in|ft|s|min|kg|m/s|km/h)[)\]]?$)");
    if (sheet.rows.size() < 2 || sheet.rows[1].cells.filter(unit) != sheet.rows[1].cells)
        return;
    QStringList& headings = sheet.rows[0].cells;
    for (qsizetype i = 0; i < headings.size(); ++i)
        if (const QString name = unit.match(sheet.rows[1].cells.value(i)).captured(1);
            name.size() > name.count('-') && peopleColumnHeaded(headings[i]).unit.empty())
            headings[i] += " (" + name + ')';
    sheet.rows.erase(sheet.rows.begin() + 1);
}

Sheet sheetIn(const ImportFile& file) {
    if (std::optional<Sheet> sheet = readSheet(file, isHeader)) {
        takeRowOfUnits(*sheet);
        return std::move(*sheet);
    }
    std::optional<Sheet> sheet = readSheet(file, isPlainRow);
    if (!sheet || sheet->rows.front().line > 1)
        file.fail("no row names the columns x and y; a table of people needs a header such as name,x,y");
    const QStringList header = QStringList{"name", "x", "y"}.last(sheet->rows.front().cells.size());
    sheet->rows.insert(sheet->rows.begin(), {0, header});
    return std::move(*sheet);
}

} // namespace

PeopleTable::PeopleTable(const ImportFile& file, double unit)
    : _file(file), _sheet(sheetIn(file)), _numbers(_sheet.separator), _unit(unit) {
    readHeader();
    for (const SheetRow& row : _sheet.rows)
        for (const auto& [index, column] : _columns)
            if (holdsNumbers(column))
                _numbers.learnFrom(row.cells.value(index));
}

std::vector<std::string> PeopleTable::warnings() const {
    std::vector<std::string> all = _warnings;
    if (_warningCount > mostWarnings)
        all.push_back(fmt::format("{}: and {} more", _file.name, _warningCount - mostWarnings));
    return all;
}

void PeopleTable::warn(const SheetRow& row, const std::string& text) {
    if (++_warningCount <= mostWarnings)
        _warnings.push_back(fmt::format("{}, line {}: {}", _file.name, row.line, text));
}

void PeopleTable::readHeader() {
    const SheetRow& header = _sheet.rows.front();
    std::vector<PeopleColumn> all;
    for (const QString& heading : header.cells)
        all.push_back(peopleColumnHeaded(heading));
    const bool hasNames = std::ranges::count(all, "name", &PeopleColumn::key) > 0;
    for (qsizetype i = 0; i < header.cells.size(); ++i) {
        PeopleColumn& column = all[i];
        const std::string heading = excerpt(column.heading.toStdString());
        if (!hasNames && column.heading.toLower() == "id")
            column.key = "name";
        if (column.key.empty()) {
            if (!column.heading.isEmpty())
                warn(header, "the column " + heading + " is unknown and is skipped" +
                                 columnSuggestionFor(column.heading));
            continue;
        }
        if (!_indices.emplace(column.key, i).second)
            _file.failOnLine(header.line, "two columns give " + inQuotes(column.key));
        if (!factorOf(column, _unit))
            _file.failOnLine(header.line, "the unit of the column " + heading + " is unknown");
        _columns[i] = column;
    }
}

QString PeopleTable::cell(const SheetRow& row, const std::string& key) const {
    const auto index = _indices.find(key);
    return index == _indices.end() ? QString() : row.cells.value(index->second);
}

bool PeopleTable::isPerson(const SheetRow& row) {
    const QStringList& header = _sheet.rows.front().cells;
    if (const QString x = cell(row, "x");
        !x.isEmpty() && header[_indices.at("x")].startsWith(x)) // the header, on another page
        return false;
    static const QRegularExpression sum("^(grand )?(totals?|sum|summe|gesamt|average|mean):?$");
    const QString first = row.cells.front().toLower();
    if ((cell(row, "x").isEmpty() && cell(row, "y").isEmpty()) || first.contains(sum) ||
        (row.cells.size() == 1 && !SheetNumbers::valueOf(first))) {
        warn(row, "this row gives no person's position, and is skipped");
        return false;
    }
    if (row.cells.size() > header.size())
        _file.failOnLine(row.line, fmt::format("the row has {} cells and the header {}; put quotes round "
                                               "a name or a number that holds the separator",
                                               row.cells.size(), header.size()));
    return true;
}

double PeopleTable::number(const SheetRow& row, const std::string& key) const {
    const QString text = cell(row, key);
    if (text.isEmpty())
        _file.failOnLine(row.line, inQuotes(key) + " is missing");
    const std::optional<double> value = SheetNumbers::valueOf(text);
    const auto refuse = [&](const char* cause) {
        _file.failOnLine(row.line, inQuotes(key) + " is " + excerpt(text.toStdString()) + cause);
    };
    if (!value)
        refuse(", which is no number");
    if (_numbers.isAmbiguous(text))
        refuse(", which may be thousands or decimals; write thousands with no mark, or add a decimal");
    return *value * *factorOf(_columns.at(_indices.at(key)), _unit);
}

std::optional<Vec2> PeopleTable::point(const SheetRow& row, const std::string& x,
                                       const std::string& y) const {
    if (cell(row, x).isEmpty() && cell(row, y).isEmpty())
        return {};
    return Vec2{number(row, x), number(row, y)};
}

} // namespace throng
