#include "core/sets/survey.h"

#include "core/scene/limits.h"
#include "core/sets/stages.h"
#include "geometry/boolean.h"

#include <fmt/format.h>

#include <map>

namespace throng {
namespace {

using namespace survey;

constexpr double narrowestJoint = 0.3;
constexpr double largestLanding = 25;

double toMillimetre(double value) {
    return std::round(value * 1000) / 1000 + 0.0;
}

/// Makes the actors.
class Drafter {
public:
    Drafter(const SetModel& model, const SetSurfaces& surfaces, const Cells& cells, const EvenGround& ground,
            const Sheets& sheets)
        : _model(model), _surfaces(surfaces), _cells(cells), _ground(ground), _sheets(sheets) {}

    Survey draft(std::span<const Passage> stairs, const std::function<void(double)>& progress) {
        for (const auto passages : {stairs, std::span(_sheets.joints)})
            for (const Passage& passage : passages)
                addWay(passage);
        _decks = decksOf(_cells, _sheets, wantedSheets());
        if (_decks.empty())
            throw SurveyError(
                "it has no ground that people can stand on; check its unit and which axis is up");
        for (std::size_t deck = 0; deck < _decks.size(); ++deck)
            for (const int sheet : _decks[deck].sheets)
                _deckOf[sheet] = deck;

        const std::vector<std::uint8_t> depths = depthsOf(_cells, 8);
        std::vector<Storey> storeys;
        for (std::size_t deck = 0; deck < _decks.size(); ++deck) {
            progress(static_cast<double>(deck) / static_cast<double>(_decks.size()));
            storeys.push_back(storeyOf(deck, depths));
        }
        // The main one is the nearest to height 0 among the large ones.
        const double most = std::ranges::max(storeys, {}, &Storey::walkable).walkable;
        std::ranges::rotate(storeys, std::ranges::min_element(storeys, {}, [&](const Storey& storey) {
                                return storey.walkable > most / 4 ? std::abs(storey.lie.elevation) : infinity;
                            }));
        std::ranges::stable_sort(storeys.begin() + 1, storeys.end(), {},
                                 [](const Storey& storey) { return storey.lie.elevation; });
        const std::vector<Cell>& main = _sheets.regions.members[_decks[storeys.front().deck].sheets.front()];
        _survey.isIndoors =
            2 * std::ranges::count_if(main, [&](Cell cell) { return _cells.isRoofed(cell); }) >
            std::ssize(main);
        std::vector<ActorId> levels(_decks.size());
        for (const Storey& storey : storeys)
            levels[storey.deck] =
                add(nameFor(storey, &storey == storeys.data()), Level{storey.lie.elevation});
        for (const Storey& storey : storeys)
            addGround(storey, levels[storey.deck]);
        for (const Way& way : _ways)
            addLink(way.passage, levels[_deckOf[way.sheets[0]]], levels[_deckOf[way.sheets[1]]]);
        for (const Actor& camera : _model.cameras)
            add(camera.name, camera.body);
        _survey.cell = _cells.grid().size;
        return std::move(_survey);
    }

private:
    struct Way {
        Passage passage;
        std::array<int, 2> sheets;
    };

    struct Storey {
        std::size_t deck;
        Lie lie = {};
        double walkable = 0;
        bool hasLinks = false;

        std::vector<Polygon> sills = {};      ///< Ground that its links need.
        std::vector<Polygon> footprints = {}; ///< Of its links, as far as they leave no headroom.
    };

    Vec2 inScene(Vec2 place) const { return rounded(_cells.grid().toScene(place)); }
    static Vec2 rounded(Vec2 point) { return {toMillimetre(point.x), toMillimetre(point.y)}; }

    Polygon inScene(Polygon shape) const {
        const auto move = [&](Ring& ring) {
            for (Vec2& corner : ring)
                corner = inScene(corner);
            dropRepeats(ring);
        };
        move(shape.outline);
        std::ranges::for_each(shape.holes, move);
        std::erase_if(shape.holes, [](const Ring& hole) { return hole.size() < 3; });
        return shape;
    }

    void addWay(const Passage& passage) {
        const std::array ends{passage.mouths[0].cellIn(_cells), passage.mouths[1].cellIn(_cells)};
        if (std::ranges::count(ends, noCell) == 0 && length(passage.mouths[0].edge) > narrowestJoint)
            _ways.push_back({passage, {_sheets.regions.of[ends[0]], _sheets.regions.of[ends[1]]}});
    }

    double areaOfSheet(int sheet) const {
        return static_cast<double>(_sheets.regions.members[sheet].size()) * squared(_cells.grid().size);
    }

    /// Not the crumbs that stairs and cuts leave.
    std::vector<int> wantedSheets() const {
        std::set<int> wanted;
        for (const Way& way : _ways)
            wanted.insert(way.sheets.begin(), way.sheets.end());
        for (int sheet = 0; sheet < std::ssize(_sheets.overlaps); ++sheet)
            if (areaOfSheet(sheet) > (_cells.isMarkedAsFloor(_sheets.regions.members[sheet].front()) ? 0.2
                                      : _sheets.overlaps.size() > 1                                  ? 4
                                                                                                     : 1))
                wanted.insert(sheet);
        return {wanted.begin(), wanted.end()};
    }

    Storey storeyOf(std::size_t deck, std::span<const std::uint8_t> depths) {
        Storey storey{deck};
        std::vector<Cell> members;
        for (const int sheet : _decks[deck].sheets) {
            std::ranges::copy(_sheets.regions.members[sheet], std::back_inserter(members));
            storey.walkable += areaOfSheet(sheet);
        }

        std::vector<Mouth> mouths;
        for (const Way& way : _ways)
            for (std::size_t end = 0; end < 2; ++end) {
                if (_deckOf[way.sheets[end]] != deck)
                    continue;
                const Mouth& mouth = way.passage.mouths[end];
                const Mouth& other = way.passage.mouths[1 - end];
                mouths.push_back(mouth);
                const double low =
                    std::min(1.0, _cells.headroom() / (std::abs(other.z() - mouth.z()) + 1e-9));
                storey.hasLinks = true;
                storey.sills.push_back(bandBeside(mouth.edge, -0.06 - _cells.grid().size, 0));
                storey.footprints.push_back(
                    bandBeside(mouth.edge, 0, low * distance(other.edge, middleOf(mouth.edge))));
            }
        storey.lie = lieOf(members, _cells, _ground, depths, mouths);
        return storey;
    }

    std::string nameFor(const Storey& storey, bool isMain) {
        const auto offset = [&](const NamedStorey& named) {
            return std::abs(named.elevation - storey.lie.elevation);
        };
        const auto named = std::ranges::min_element(_model.storeys, {}, offset);
        if (named != _model.storeys.end() && offset(*named) < 0.6 && !named->name.empty())
            return named->name;
        if (isMain && !_model.storeys.empty())
            _survey.warnings.emplace_back("its main ground is at the height of none of its storeys, so its "
                                          "floors may be in another file");
        return isMain                                                ? "Ground"
               : storey.hasLinks && storey.walkable < largestLanding ? numbered("Landing")
                                                                     : numbered("Level");
    }

    /// Walls run into each other and into what they carry, so only furniture has the name of one object.
    std::string nameFor(const Deck::Solid& solid) {
        if (solid.height > _cells.headroom())
            return numbered("Wall");
        const Vec2 point = _cells.grid().toScene(solid.place);
        const SetFacet* top = _surfaces.below(point, solid.z + 0.02);
        return top != nullptr && _model.objects.size() > 1 && top->heightAt(point) > solid.z - 0.1
                   ? _model.objects[top->object].name
                   : numbered("Solid");
    }

    std::string numbered(const std::string& stem) { return fmt::format("{} {}", stem, ++_numbers[stem]); }

    ActorId add(const std::string& name, decltype(Actor::body) body, ActorId level = 0) {
        std::string unique = name;
        for (int& copies = _copies[name]; !_names.insert(unique).second;)
            unique = fmt::format("{} ({})", name, ++copies + 1);
        std::vector<Actor>& actors = _survey.scene.actors;
        const bool isLevel = std::holds_alternative<Level>(body);
        return actors
            .emplace_back(Actor{.id = static_cast<ActorId>(actors.size() + 1),
                                .name = std::move(unique),
                                .body = std::move(body),
                                .imported = !isLevel,
                                .level = level})
            .id;
    }

    void addGround(const Storey& storey, ActorId level) {
        const Deck& deck = _decks[storey.deck];
        std::vector<Polygon> parts = storey.sills;
        parts.push_back(deck.area);
        Area area{inScene(std::ranges::max(merged(parts), {}, areaOf))};
        for (const SpotHeight& spot : storey.lie.spots)
            area.heights.push_back({rounded(spot.position), toMillimetre(spot.height)});
        add(numbered("Area"), std::move(area), level);
        _survey.walkable += storey.walkable;

        std::vector<Polygon> open = storey.sills;
        std::ranges::copy(storey.footprints, std::back_inserter(open));
        for (const Deck::Solid& solid : deck.solids) {
            std::vector<Polygon> near;
            std::ranges::copy_if(open, std::back_inserter(near),
                                 [bounds = boundsOf(solid.shape.outline)](const Polygon& piece) {
                                     return boundsOf(piece.outline).overlaps(bounds);
                                 });
            const std::string name = nameFor(solid);
            for (const Polygon& piece : subtracted({&solid.shape, 1}, near))
                if (Polygon shape = inScene(piece); shape.outline.size() > 2 && areaOf(shape) > 1e-4)
                    add(name, Obstacle{std::move(shape), std::round(solid.height * 100) / 100}, level);
        }
    }

    void addLink(const Passage& passage, ActorId from, ActorId to) {
        const auto& [first, last] = passage.mouths;
        Link link{{from, {inScene(first.edge.from), inScene(first.edge.to)}},
                  {to, {inScene(last.edge.to), inScene(last.edge.from)}},
                  passage.steps > 0 ? LinkKind::Stair : LinkKind::Ramp};
        if (passage.steps > 0)
            link.steps = passage.steps;
        add(numbered(passage.steps > 1 ? "Stair" : "Joint"), std::move(link));
    }

    const SetModel& _model;
    const SetSurfaces& _surfaces;
    const Cells& _cells;
    const EvenGround& _ground;
    const Sheets& _sheets;
    std::vector<Way> _ways;
    std::vector<Deck> _decks;
    std::map<int, std::size_t> _deckOf; ///< By sheet.
    std::map<std::string, int> _numbers;
    std::map<std::string, int> _copies;
    std::set<std::string> _names;
    Survey _survey;
};

} // namespace

Survey surveySet(const SetModel& model, const Set& set, const std::function<void(double)>& progress) {
    const auto within = [&](double from, double to) -> std::function<void(double)> {
        return [&progress, from, to](double share) {
            if (progress)
                progress(std::lerp(from, to, share));
        };
    };
    const auto report = within(0, 1);
    std::vector<SetFacet> facets = facetsOf(model, set);
    std::vector<std::string> warnings = model.warnings;
    for (const MarkedObject& marked : set.objects)
        if (std::ranges::count(model.objects, marked.name, &SetObject::name) == 0)
            warnings.push_back(fmt::format("it has no object \"{}\" to mark", marked.name));
    Cells cells(facets, rolesOf(model, set), set, gridFor(facets, warnings), within(0, 0.35));
    const SetSurfaces surfaces(std::move(facets));
    report(0.45);
    removeLedges(cells);
    removeIslands(cells, surfaces);
    report(0.5);
    const std::vector<Passage> stairs = extractStairs(cells);
    removeCliffEdges(cells);
    removeLedges(cells);
    report(0.6);
    const EvenGround ground = evenGroundOf(cells);
    const Sheets sheets = cutIntoSheets(cells, ground, [&] { report(0.65); });
    report(0.7);

    Survey survey = Drafter(model, surfaces, cells, ground, sheets).draft(stairs, within(0.75, 1));
    survey.warnings.insert(survey.warnings.begin(), warnings.begin(), warnings.end());
    survey.scene.set = set;
    survey.scene.set.digest = model.digest;
    if (const auto excess = excessIn(survey.scene))
        throw SurveyError(*excess);
    return survey;
}

} // namespace throng
