#include "ui/properties/sections.h"

#include "ui/document/level_edits.h"
#include "ui/document/links.h"
#include "ui/document/text.h"
#include "ui/properties/form.h"
#include "ui/properties/selection_binding.h"
#include "ui/widgets/widgets.h"

#include <ranges>

namespace throng::ui {
namespace {

/// Chooses a level by name, from the highest down.
void addLevelRow(Form& form, const PropertyInfo& info, const std::function<ActorId(const Actor&)>& get,
                 const std::function<void(Actor&, ActorId)>& set) {
    Document& document = form.document();
    Binding binding = selectionBinding(
        document, info,
        [&document, get](const Actor& actor) { return levelName(document, get(actor)).toStdString(); },
        [&document, set](Actor& actor, const PropertyValue& name) {
            for (const ActorId level : document.levels())
                if (document.find(level)->name == std::get<std::string>(name))
                    set(actor, level);
        });
    binding.names = [&document] {
        std::vector<std::string> names;
        for (const ActorId level : std::views::reverse(document.levels()))
            names.push_back(document.find(level)->name);
        return names;
    };
    binding.set = [&document, get, change = binding.set](const PropertyValue& name) {
        const QString fault = change(name);
        // What is being edited stays in sight.
        if (!document.selection().empty())
            if (const Actor& actor = *document.find(document.selection().front()); !document.isInHand(actor))
                document.setLevel(get(actor));
        return fault;
    };
    form.add(binding);
}

/// A number of the selected actors that are of one kind.
template <class Body>
Binding numberBinding(Document& document, const PropertyInfo& info,
                      const std::function<std::optional<double>(const Body&)>& get,
                      const std::function<void(Body&, double)>& set) {
    const auto valueOf = [get](const Actor& actor) -> std::optional<PropertyValue> {
        const std::optional<double> value = actor.as<Body>() ? get(*actor.as<Body>()) : std::nullopt;
        return value ? std::optional<PropertyValue>(std::round(*value * 1e4) / 1e4) : std::nullopt;
    };
    return selectionBinding(document, info, valueOf,
                            [valueOf, set](Actor& actor, const PropertyValue& value) {
                                if (valueOf(actor))
                                    set(*actor.as<Body>(), std::get<double>(value));
                            });
}

void addVerdict(Form& form) {
    const Document& document = form.document();
    if (document.selection().size() == 1)
        form.addNote(form.watch([&document] {
            const Verdict verdict = verdictOn(document, *document.find(document.selection().front()));
            return verdict.fault.isEmpty() ? verdict.summary : "⚠ " + verdict.fault;
        }));
}

void addStop(Form& form, ActorId level) {
    Document& document = form.document();
    const auto stopsOf = [&document](const Lift& lift) {
        return lift.levels.empty() ? document.levels() : lift.levels;
    };
    const Binding binding = selectionBinding(
        document,
        {"stop", QT_TRANSLATE_NOOP("Properties", "Stop"),
         QT_TRANSLATE_NOOP("Properties", "Whether the lift stops at this level."), PropertyType::Flag},
        [=](const Actor& actor) {
            return actor.as<Lift>() && std::ranges::count(stopsOf(*actor.as<Lift>()), level) > 0;
        },
        [=, &document](Actor& actor, const PropertyValue& stopsThere) {
            auto* lift = actor.as<Lift>();
            if (!lift)
                return;
            std::vector<ActorId> stops = stopsOf(*lift);
            std::erase(stops, level);
            if (std::get<bool>(stopsThere))
                stops.push_back(level);
            // With none listed it stops at all, those to come included.
            if (!stops.empty())
                lift->levels = stops.size() < document.levels().size() ? stops : std::vector<ActorId>();
        });
    QWidget* box = form.field(binding);
    box->setProperty("text",
                     plainMenuText(form.watch([&document, level] { return document.nameOf(level); })));
    box->setAccessibleName(document.nameOf(level));
    form.addRow({}, {box});
}

void addSpotHeight(Form& form, std::size_t index) {
    Document& document = form.document();
    const auto field = [&](const PropertyInfo& info, double& (*part)(SpotHeight&)) {
        return form.field(numberBinding<Area>(
            document, info,
            [=](const Area& area) -> std::optional<double> {
                if (index >= area.heights.size())
                    return {};
                SpotHeight spot = area.heights[index];
                return part(spot);
            },
            [=](Area& area, double value) { part(area.heights[index]) = value; }));
    };
    const auto coordinate = [](std::string_view key) {
        return PropertyInfo{key,
                            QT_TRANSLATE_NOOP("Properties", "Spot height"),
                            QT_TRANSLATE_NOOP("Properties", "Where it is: x, then y."),
                            PropertyType::Number,
                            "m",
                            -largestCoordinate,
                            largestCoordinate};
    };
    QWidget* remove = iconButton("remove", Text::tr("Remove this spot height"), [&document, index] {
        changeSelection(document, Text::tr("Delete Spot Height"), [&](Actor& actor) {
            if (auto* area = actor.as<Area>(); area && index < area->heights.size())
                area->heights.erase(area->heights.begin() + static_cast<std::ptrdiff_t>(index));
        });
    });
    form.addRow({}, {field(coordinate("spot.x"), [](SpotHeight& spot) -> double& { return spot.position.x; }),
                     field(coordinate("spot.y"), [](SpotHeight& spot) -> double& { return spot.position.y; }),
                     field(spotHeightProperty(), [](SpotHeight& spot) -> double& { return spot.height; }),
                     remove});
}

bool watchForLevels(Form& form) {
    return form.watch([&document = form.document()] { return document.levels().size() > 1; });
}

} // namespace

void addLevelChoice(Form& form) {
    const auto mayMove = [](const Actor& actor) { return isOnOneLevel(actor) && !actor.as<Area>(); };
    if (!watchForLevels(form) || !watchAll(form, mayMove))
        return;
    addLevelRow(form,
                {"level", QT_TRANSLATE_NOOP("Properties", "Level"),
                 QT_TRANSLATE_NOOP("Properties", "The one that it is on, or that they start on."),
                 PropertyType::Text},
                &Actor::level, [&document = form.document(), mayMove](Actor& actor, ActorId level) {
                    if (mayMove(actor))
                        putOnLevel(actor, level,
                                   elevationOf(document, level) - elevationOf(document, actor.level));
                });
}

void addLink(Form& form) {
    Document& document = form.document();
    if (!watchAll(form, [](const Actor& actor) { return actor.as<Link>() != nullptr; }))
        return;
    const auto addEnd = [&](std::string_view key, std::string_view label, LinkEnd Link::*end) {
        addLevelRow(
            form, {key, label, QT_TRANSLATE_NOOP("Properties", "The level at this end."), PropertyType::Text},
            [end](const Actor& actor) { return actor.as<Link>() ? (actor.as<Link>()->*end).level : 0; },
            [end](Actor& actor, ActorId level) {
                if (auto* link = actor.as<Link>())
                    (link->*end).level = level;
            });
    };
    if (watchForLevels(form)) {
        addEnd("from.level", QT_TRANSLATE_NOOP("Properties", "From"), &Link::from);
        addEnd("to.level", QT_TRANSLATE_NOOP("Properties", "To"), &Link::to);
    }
    form.add(numberBinding<Link>(
        document,
        {"width", QT_TRANSLATE_NOOP("Properties", "Width"),
         QT_TRANSLATE_NOOP("Properties", "Between its railings."), PropertyType::Number, "m", 0.1, 100},
        [](const Link& link) { return length(link.from.edge); }, setWidth));
    if (watchAll(form, [](const Actor& actor) { return actor.as<Link>()->spiral.has_value(); }))
        form.add(numberBinding<Link>(
            document, sweepProperty(),
            [](const Link& link) { return link.spiral ? std::optional(link.spiral->sweep) : std::nullopt; },
            setSweep));
    if (watchAll(form, [](const Actor& actor) { return actor.as<Link>()->moves(); }))
        form.addRow(" ", {textButton("reverse", Text::tr("Run the Other Way"), [&document] {
                        changeSelection(document, Text::tr("Reverse"), [](Actor& actor) {
                            if (auto* link = actor.as<Link>())
                                reverse(*link);
                        });
                    })});
    addVerdict(form);
}

void addStops(Form& form) {
    Document& document = form.document();
    if (!watchAll(form, [](const Actor& actor) { return actor.as<Lift>() != nullptr; }))
        return;
    form.addHeading(Text::tr("Stops"));
    const std::vector<ActorId> levels = form.watch([&document] { return document.levels(); });
    for (const ActorId level : std::views::reverse(levels))
        addStop(form, level);
    addVerdict(form);
}

void addSpotHeights(Form& form) {
    Document& document = form.document();
    if (document.selection().size() != 1)
        return;
    const std::size_t count = form.watch(
        [&document] { return document.find(document.selection()[0])->as<Area>()->heights.size(); });
    if (count > 0)
        form.addHeading(Text::tr("Spot heights"),
                        Text::tr("Each has x, y and a height. The ground slopes evenly between them."));
    for (std::size_t i = 0; i < std::min(count, mostRows); ++i)
        addSpotHeight(form, i);
    noteRowsLeftOut(form, count);
}

} // namespace throng::ui
