#include "core/formats/import/people_table.h"
#include "core/formats/import/units.h"
#include "core/formats/property_text.h"
#include "core/formats/spelling.h"

#include <QRegularExpression>

namespace throng {
namespace {

constexpr qsizetype longestHeading = 200;

std::span<const Property<Actor>> agentProperties() {
    return propertiesOf({0, {}, Agent{}});
}

/// The columns that are no plain property, and their units.
const std::map<std::string_view, std::string_view>& ownColumns() {
    static const std::map<std::string_view, std::string_view> units{
        {"x", "m"},      {"y", "m"},      {"vx", "m/s"}, {"vy", "m/s"},
        {"goal_x", "m"}, {"goal_y", "m"}, {"goals", ""}};
    return units;
}

std::vector<std::string_view> allKeys() {
    std::vector<std::string_view> keys;
    for (const auto& column : ownColumns())
        keys.push_back(column.first);
    for (const Property<Actor>& property : agentProperties())
        if (property.type != PropertyType::Point)
            keys.push_back(property.key);
    return keys;
}

/// So that "Max Speed", "max_speed" and "maxSpeed" are one.
std::string lettersOf(const QString& text) {
    static const QRegularExpression others(R"([^\pL\d])");
    return text.toLower().remove(others).toStdString();
}

std::string keyFor(const QString& heading) {
    static const std::map<std::string, std::string> aliases{
        {"person", "name"},      {"agent", "name"},   {"posx", "x"},          {"posy", "y"},
        {"xpos", "x"},           {"ypos", "y"},       {"positionx", "x"},     {"positiony", "y"},
        {"xposition", "x"},      {"yposition", "y"},  {"startx", "x"},        {"starty", "y"},
        {"easting", "x"},        {"northing", "y"},   {"speed", "max_speed"}, {"maximumspeed", "max_speed"},
        {"start", "start_time"}, {"color", "colour"}, {"goal", "goals"},      {"profile", "kind"}};
    static const std::vector<std::string_view> keys = allKeys();
    const std::string letters = lettersOf(heading);
    for (const std::string_view key : keys)
        if (lettersOf(QString::fromUtf8(key)) == letters)
            return std::string(key);
    const auto alias = aliases.find(letters);
    return alias == aliases.end() ? std::string() : alias->second;
}

} // namespace

PeopleColumn peopleColumnHeaded(const QString& heading) {
    // With the wrong separator a cell is a whole line, which may take long to match.
    if (heading.size() > longestHeading)
        return {heading, {}, {}};
    if (const std::string key = keyFor(heading); !key.empty())
        return {heading, key, {}};
    static const QRegularExpression withUnit(
        R"(^(.+?)\s*(?|[([](?:in )?(.*)[)\]]|(?:/| in |[_ ])\s*(m|cm|mm|in|ft|s|min|kg|m/s|km/h))$)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = withUnit.match(heading);
    return {heading, keyFor(match.captured(1)), match.captured(2).trimmed().toLower().toStdString()};
}

const Property<Actor>* propertyOf(const PeopleColumn& column) {
    return findProperty(agentProperties(), column.key);
}

bool holdsNumbers(const PeopleColumn& column) {
    if (const Property<Actor>* property = propertyOf(column))
        return property->type == PropertyType::Number || property->type == PropertyType::Integer;
    return !column.key.empty() && column.key != "goals";
}

std::optional<double> factorOf(const PeopleColumn& column, double usualLength) {
    const Property<Actor>* property = propertyOf(column);
    const std::string_view wanted = property ? property->unit : ownColumns().at(column.key);
    if (column.unit.empty())
        return !property && wanted == "m" ? usualLength : 1;
    if (const LengthUnit* length = drawingUnitNamed(column.unit); length && wanted == "m")
        return length->metres;
    static const std::map<std::pair<std::string_view, std::string_view>, double> others{
        {{"km/h", "m/s"}, 1 / 3.6}, {{"min", "s"}, 60}, {{"sec", "s"}, 1}, {{"seconds", "s"}, 1}};
    if (const auto other = others.find({column.unit, wanted}); other != others.end())
        return other->second;
    return column.unit == wanted || wanted.empty() ? std::optional(1.0) : std::nullopt;
}

std::string columnSuggestionFor(const QString& heading) {
    // Any letter is but one slip from x.
    return heading.size() > 3 ? suggestionFor(heading.toStdString(), allKeys()) : std::string();
}

} // namespace throng
