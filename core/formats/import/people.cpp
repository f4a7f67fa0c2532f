#include "core/formats/import/people.h"

#include "core/formats/import/people_table.h"
#include "core/formats/json.h"
#include "core/formats/property_text.h"
#include "core/formats/scene/sections.h"
#include "core/formats/spelling.h"
#include "core/formats/unique_names.h"
#include "core/scene/actor_parts.h"

#include <QRegularExpression>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace throng {
namespace {

/// Exports put an apostrophe before a name that looks like a formula.
std::string textIn(QString cell) {
    static const QRegularExpression escape(R"(^'(?=\s*[-=+@]))");
    return cell.remove(escape).toStdString();
}

class PeopleReader {
public:
    PeopleReader(const ImportFile& file, const Scene& scene, ActorId firstId, double unit, ActorId level)
        : _file(file), _scene(scene), _table(file, unit), _nextId(firstId), _level(level),
          _firstLevel(firstLevelOf(scene)) {
        for (const Actor& actor : scene.actors)
            if (needsUniqueName(actor) && _names.take(actor.name))
                _known[actor.name] = &actor;
    }

    ImportedPeople read() {
        std::vector<std::pair<const SheetRow*, Actor>> people;
        for (const SheetRow& row : _table.rows())
            if (_table.isPerson(row))
                people.emplace_back(&row, Actor{});
        if (people.empty())
            _file.fail("the table is empty: it has a header, but no people");
        for (const auto& entry : people)
            _asked.insert(accentSpellingsOf(nameIn(*entry.first)).front());
        for (const Actor& actor : _scene.actors)
            if (const auto* agent = actor.as<Agent>();
                agent && !isAsked(actor.name) && isOn(actor, _level, _firstLevel))
                _othersByPlace.emplace(std::pair(agent->position.x, agent->position.y), &actor);
        for (auto& [row, person] : people)
            person = personIn(*row);

        // Free names come last, so that none takes what a later row asks for.
        for (auto& [row, person] : people) {
            if (person.name.empty())
                person.name = _names.takeNumbered("Person");
            _known[person.name] = &person;
        }
        for (auto& [row, person] : people) {
            readGoals(*row, person);
            _result.edit.put.push_back({person});
        }
        _result.warnings = _table.warnings();
        return std::move(_result);
    }

private:
    Actor added(std::string name, decltype(Actor::body) body) {
        return {.id = _nextId++, .name = std::move(name), .body = std::move(body), .level = _level};
    }

    void set(Actor& actor, std::string_view key, const PropertyValue& value, const SheetRow& row) const {
        const Property<Actor>& property = *findProperty(propertiesOf(actor), key);
        if (const auto fault = faultIn(property, value))
            _file.failOnLine(row.line, inQuotes(key) + ' ' + *fault);
        property.set(actor, value);
    }

    const Profile& kindIn(const SheetRow& row) const {
        const std::string name = textIn(_table.cell(row, "kind"));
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

    std::string nameIn(const SheetRow& row) const { return textIn(_table.cell(row, "name")); }

    bool isAsked(const std::string& name) const { return _asked.contains(accentSpellingsOf(name).front()); }

    /// The scene's person of that name or a new one, unless an earlier row or something else has the name.
    std::optional<Actor> claim(const std::string& name) {
        if (const auto known = findByName(_known, name); known != _known.end())
            return claim(*known->second);
        if (!_added.insert(accentSpellingsOf(name).front()).second || !_names.take(name))
            return {};
        ++_result.added;
        return added(name, Agent{});
    }

    std::optional<Actor> claim(const Actor& known) {
        if (!known.as<Agent>() || !_updated.insert(known.id).second)
            return {};
        ++_result.updated;
        return known;
    }

    /// Whoever starts at the row's place, or a new person who has no name yet.
    Actor namelessPersonFor(const SheetRow& row) {
        const Vec2 place = *_table.point(row, "x", "y");
        while (const auto other = _othersByPlace.extract({place.x, place.y}))
            if (std::optional<Actor> person = claim(*other.mapped()))
                return *person;
        ++_result.added;
        return added("", Agent{});
    }

    /// Rows that share a name are numbered in their order, so a table finds the same people each time.
    Actor personFor(const SheetRow& row) {
        const std::string name = nameIn(row);
        if (name.empty())
            return namelessPersonFor(row);
        std::optional<Actor> person = claim(name);
        if (person)
            return *person;
        for (std::size_t& number = _lastNumbers.try_emplace(name, 1).first->second; !person;)
            if (const std::string numbered = fmt::format("{} {}", name, ++number); !isAsked(numbered))
                person = claim(numbered);
        _table.warn(row,
                    fmt::format("the name {} is taken, so this is {}", excerpt(name), excerpt(person->name)));
        return *person;
    }

    Actor personIn(const SheetRow& row) {
        Actor person = personFor(row);
        if (Agent& agent = *person.as<Agent>(); !_table.cell(row, "kind").isEmpty()) {
            const Agent usual = agentOfKind(kindIn(row), {});
            if (usual.kind != agent.kind)
                std::tie(agent.kind, agent.radius, agent.maxSpeed, agent.mass) =
                    std::tie(usual.kind, usual.radius, usual.maxSpeed, usual.mass);
        }
        set(person, "position", *_table.point(row, "x", "y"), row);
        if (const auto velocity = _table.point(row, "vx", "vy"))
            set(person, "velocity", *velocity, row);
        for (const auto& [index, column] : _table.columns()) {
            const Property<Actor>* property = propertyOf(column);
            const QString text = row.cells.value(index);
            if (!property || text.isEmpty() || column.key == "name" || column.key == "kind")
                continue;
            const bool isText = property->type == PropertyType::Text;
            set(person, column.key,
                holdsNumbers(column) ? _table.number(row, column.key)
                                     : valueFromText(*property, textIn(isText ? text : text.toLower())),
                row);
        }
        return person;
    }

    /// One for all who share the place, and the scene's own if it has one there.
    ActorId goalAt(Vec2 place, const SheetRow& row) {
        if (_goalsByPlace.empty())
            for (const Actor& actor : _scene.actors)
                if (const auto* goal = actor.as<Goal>(); goal && isOn(actor, _level, _firstLevel))
                    if (const auto* circle = std::get_if<Circle>(&goal->shape))
                        _goalsByPlace[{circle->centre.x, circle->centre.y}] = actor.id;
        ActorId& id = _goalsByPlace[{place.x, place.y}];
        if (id == 0) {
            Actor goal = added(_names.takeNumbered("Goal"), Goal{});
            id = goal.id;
            set(goal, "position", place, row);
            _result.edit.put.push_back({goal});
        }
        return id;
    }

    /// 0, with one warning for each name, if there is none.
    ActorId targetNamed(const std::string& name, const SheetRow& row) {

        if (const auto known = findByName(_known, name); known != _known.end() && canBeGoal(*known->second))
            return known->second->id;
        if (_unknownGoals.insert(name).second) {
            std::vector<std::string_view> names;
            for (const auto& known : _known)
                if (_table.keepsWarnings() && canBeGoal(*known.second))
                    names.push_back(known.first);
            _table.warn(row, "the scene has no goal or person " + excerpt(name) + ", so nobody goes there" +
                                 suggestionFor(name, names));
        }
        return 0;
    }

    void readGoals(const SheetRow& row, Actor& person) {
        static const QRegularExpression separator(R"(\s*(-?>|[|;,])\s*)");
        const QString text = _table.cell(row, "goals");
        std::vector<StackEntry> stack;
        for (const QString& name :
             _known.contains(textIn(text)) ? QStringList{text} : text.split(separator, Qt::SkipEmptyParts))
            if (const ActorId target = targetNamed(textIn(name), row); target != 0 && target != person.id)
                stack.push_back({{target}});
        if (const auto place = _table.point(row, "goal_x", "goal_y"))
            stack.push_back({{goalAt(*place, row)}});
        if (!stack.empty())
            person.as<Agent>()->intent.goals = std::move(stack);
    }

    const ImportFile& _file;
    const Scene& _scene;
    PeopleTable _table;
    ActorId _nextId;
    ActorId _level;
    ActorId _firstLevel;
    UniqueNames _names;
    std::map<std::string, const Actor*> _known;
    std::set<std::string> _asked; ///< The names in the table, with their accents composed.
    std::set<std::string> _added; ///< Likewise.
    std::multimap<std::pair<double, double>, const Actor*> _othersByPlace;
    std::map<std::string, std::size_t> _lastNumbers;
    std::set<ActorId> _updated;
    std::set<std::string> _unknownGoals;
    std::map<std::pair<double, double>, ActorId> _goalsByPlace;
    ImportedPeople _result;
};

} // namespace

ImportedPeople readPeople(const std::filesystem::path& path, const Scene& scene, ActorId firstId, double unit,
                          ActorId level) {
    const ImportFile file = ImportFile::read(path);
    return PeopleReader(file, scene, firstId, unit, level).read();
}

bool isTableOfPeople(const std::filesystem::path& path) {
    const std::string suffix = suffixOf(path);
    return suffix == ".csv" || suffix == ".tsv" || suffix == ".xlsx" || suffix == ".xls" || suffix == ".ods";
}

} // namespace throng
