#include "core/formats/import/people.h"

#include "core/formats/import/people_columns.h"
#include "core/formats/import/sheet.h"
#include "core/formats/json.h"
#include "core/formats/property_text.h"
#include "core/formats/scene/sections.h"
#include "core/formats/spelling.h"
#include "core/formats/unique_names.h"
#include "core/scene/actor_parts.h"

#include <QRegularExpression>

#include <fmt/format.h>

#include <set>

namespace throng {
namespace {

constexpr std::size_t mostWarnings = 20;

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

/// Exports put an apostrophe before a name that looks like a formula.
std::string textIn(QString cell) {
    static const QRegularExpression escape(R"(^'(?=\s*[-=+@]))");
    return cell.remove(escape).toStdString();
}

class PeopleReader {
public:
    PeopleReader(const ImportFile& file, const Scene& scene, ActorId firstId, double unit)
        : _file(file), _scene(scene), _sheet(sheetIn(file)), _numbers(_sheet.separator), _nextId(firstId),
          _unit(unit) {
        readHeader();
        for (const SheetRow& row : _sheet.rows)
            for (const auto& [index, column] : _columns)
                if (holdsNumbers(column))
                    _numbers.learnFrom(row.cells.value(index));
        for (const Actor& actor : scene.actors)
            if (needsUniqueName(actor) && _names.take(actor.name))
                _known[actor.name] = &actor;
    }

    ImportedPeople read() {
        std::vector<std::pair<const SheetRow*, Actor>> people;
        for (const SheetRow& row : _sheet.rows)
            if (isPerson(row))
                people.emplace_back(&row, personIn(row));
        if (people.empty())
            _file.fail("the table is empty: it has a header, but no people");

        // Free names come last, so that none takes what a later row asks for.
        for (auto& [row, person] : people) {
            if (person.name.empty())
                person.name = freeNameFor(*row);
            _known[person.name] = &person;
        }
        for (auto& [row, person] : people) {
            readGoals(*row, person);
            _result.edit.put.push_back({person});
        }
        if (_warnings > mostWarnings)
            _result.warnings.push_back(fmt::format("{}: and {} more", _file.name, _warnings - mostWarnings));
        return std::move(_result);
    }

private:
    void warn(const SheetRow& row, const std::string& text) {
        if (++_warnings <= mostWarnings)
            _result.warnings.push_back(fmt::format("{}, line {}: {}", _file.name, row.line, text));
    }

    void readHeader() {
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

    QString cell(const SheetRow& row, const std::string& key) const {
        const auto index = _indices.find(key);
        return index == _indices.end() ? QString() : row.cells.value(index->second);
    }

    bool isPerson(const SheetRow& row) {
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

    double number(const SheetRow& row, const std::string& key) const {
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

    /// Nothing if both cells are empty.
    std::optional<Vec2> point(const SheetRow& row, const std::string& x, const std::string& y) const {
        if (cell(row, x).isEmpty() && cell(row, y).isEmpty())
            return {};
        return Vec2{number(row, x), number(row, y)};
    }

    void set(Actor& actor, std::string_view key, const PropertyValue& value, const SheetRow& row) const {
        const Property<Actor>& property = *std::ranges::find(propertiesOf(actor), key, &PropertyInfo::key);
        if (const auto fault = faultIn(property, value))
            _file.failOnLine(row.line, inQuotes(key) + ' ' + *fault);
        property.set(actor, value);
    }

    const Profile& kindIn(const SheetRow& row) const {
        const std::string name = textIn(cell(row, "kind"));
        for (const std::string& spelling : {name, lowerCase(name)})
            if (const Profile* profile = findProfile(spelling, _scene.profiles))
                return *profile;
        std::vector<std::string_view> kinds;
        for (const auto profiles : {std::span(_scene.profiles), builtInProfiles()})
            for (const Profile& profile : profiles)
                kinds.push_back(profile.name);
        _file.failOnLine(row.line, fmt::format("\"kind\" is {}, but the kinds are {}", excerpt(name),
                                               fmt::join(kinds, ", ")));
    }

    /// The scene's person of that name, or a new one, who has no name yet if theirs is taken.
    Actor personFor(const SheetRow& row) {
        const std::string name = textIn(cell(row, "name"));
        if (const auto known = _known.find(name);
            known != _known.end() && known->second->as<Agent>() && _updated.insert(name).second) {
            ++_result.updated;
            return *known->second;
        }
        ++_result.added;
        return {_nextId++, _names.take(name) ? name : "", Agent{}};
    }

    Actor personIn(const SheetRow& row) {
        Actor person = personFor(row);
        if (Agent& agent = *person.as<Agent>(); !cell(row, "kind").isEmpty()) {
            const Agent usual = agentOfKind(kindIn(row), {});
            if (usual.kind != agent.kind)
                std::tie(agent.kind, agent.radius, agent.maxSpeed, agent.mass) =
                    std::tie(usual.kind, usual.radius, usual.maxSpeed, usual.mass);
        }
        set(person, "position", *point(row, "x", "y"), row);
        if (const auto velocity = point(row, "vx", "vy"))
            set(person, "velocity", *velocity, row);
        for (const auto& [index, column] : _columns) {
            const Property<Actor>* property = propertyOf(column);
            const QString text = row.cells.value(index);
            if (!property || text.isEmpty() || column.key == "name" || column.key == "kind")
                continue;
            const bool isText = property->type == PropertyType::Text;
            set(person, column.key,
                holdsNumbers(column) ? number(row, column.key)
                                     : valueFromText(*property, textIn(isText ? text : text.toLower())),
                row);
        }
        return person;
    }

    std::string freeNameFor(const SheetRow& row) {
        const std::string wanted = textIn(cell(row, "name"));
        if (wanted.empty())
            return _names.takeNumbered("Person");
        std::string name = _names.takeLike(wanted);
        warn(row, fmt::format("the name {} is taken, so this is {}", excerpt(wanted), excerpt(name)));
        return name;
    }

    /// One for all who share the place, and the scene's own if it has one there.
    ActorId goalAt(Vec2 place, const SheetRow& row) {
        if (_goalsByPlace.empty())
            for (const Actor& actor : _scene.actors)
                if (const auto* goal = actor.as<Goal>())
                    if (const auto* circle = std::get_if<Circle>(&goal->shape))
                        _goalsByPlace[{circle->centre.x, circle->centre.y}] = actor.id;
        ActorId& id = _goalsByPlace[{place.x, place.y}];
        if (id == 0) {
            Actor goal{id = _nextId++, _names.takeNumbered("Goal"), Goal{}};
            set(goal, "position", place, row);
            _result.edit.put.push_back({goal});
        }
        return id;
    }

    /// 0, with one warning for each name, if there is none.
    ActorId targetNamed(const std::string& name, const SheetRow& row) {
        const auto canBeGoal = [](const Actor* actor) { return actor->as<Goal>() || actor->as<Agent>(); };
        if (const auto known = _known.find(name); known != _known.end() && canBeGoal(known->second))
            return known->second->id;
        if (_unknownGoals.insert(name).second) {
            std::vector<std::string_view> names;
            for (const auto& known : _known)
                if (_warnings < mostWarnings && canBeGoal(known.second))
                    names.push_back(known.first);
            warn(row, "the scene has no goal or person " + excerpt(name) + ", so nobody goes there" +
                          suggestionFor(name, names));
        }
        return 0;
    }

    void readGoals(const SheetRow& row, Actor& person) {
        static const QRegularExpression separator(R"(\s*(-?>|[|;,])\s*)");
        const QString text = cell(row, "goals");
        std::vector<StackEntry> stack;
        for (const QString& name :
             _known.contains(textIn(text)) ? QStringList{text} : text.split(separator, Qt::SkipEmptyParts))
            if (const ActorId target = targetNamed(textIn(name), row); target != 0 && target != person.id)
                stack.push_back({{target}});
        if (const auto place = point(row, "goal_x", "goal_y"))
            stack.push_back({{goalAt(*place, row)}});
        if (!stack.empty())
            person.as<Agent>()->intent.goals = std::move(stack);
    }

    const ImportFile& _file;
    const Scene& _scene;
    Sheet _sheet;
    SheetNumbers _numbers;
    ActorId _nextId;
    double _unit;
    std::map<qsizetype, PeopleColumn> _columns; ///< Those that are known.
    std::map<std::string, qsizetype> _indices;  ///< By key.
    UniqueNames _names;
    std::map<std::string, const Actor*> _known;
    std::set<std::string> _updated;
    std::set<std::string> _unknownGoals;
    std::map<std::pair<double, double>, ActorId> _goalsByPlace;
    std::size_t _warnings = 0;
    ImportedPeople _result;
};

} // namespace

ImportedPeople readPeople(const std::filesystem::path& path, const Scene& scene, ActorId firstId,
                          double unit) {
    const ImportFile file = ImportFile::read(path);
    return PeopleReader(file, scene, firstId, unit).read();
}

bool isTableOfPeople(const std::filesystem::path& path) {
    const std::string suffix = lowerCase(path.extension().string());
    return suffix == ".csv" || suffix == ".tsv" || suffix == ".xlsx" || suffix == ".xls" || suffix == ".ods";
}

} // namespace throng
