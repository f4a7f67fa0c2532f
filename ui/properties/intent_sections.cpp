#include "ui/properties/sections.h"

#include "ui/document/actor_edits.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/text.h"
#include "ui/properties/actor_picker.h"
#include "ui/properties/form.h"
#include "ui/properties/selection_binding.h"

#include <QLabel>

namespace throng::ui {
namespace {

using Stack = std::vector<StackEntry>;

/// A longer list would make Properties slow to follow the selection.
constexpr std::size_t mostRows = 60;

ActorPicker* goalPicker(Document& document, const QString& caption, std::function<void(ActorId)> picked) {
    const auto offers = [&document](const Actor& actor) {
        return canBeGoal(actor) && !document.isSelected(actor.id);
    };
    return new ActorPicker(document, caption, offers, std::move(picked));
}

Binding entryBinding(Document& document, const Property<StackEntry>& property, std::size_t index) {
    const auto has = [index](const Actor& actor) {
        return intentOf(actor) && index < intentOf(actor)->goals.size();
    };
    return selectionBinding(
        document, property,
        [=, &property](const Actor& actor) {
            return has(actor) ? std::optional(property.get(intentOf(actor)->goals[index])) : std::nullopt;
        },
        [=, &property](Actor& actor, const PropertyValue& value) {
            if (has(actor))
                property.set(intentOf(actor)->goals[index], value);
        });
}

void addEntry(Form& form, const Stack& stack, std::size_t index) {
    Document& document = form.document();
    const auto change = [&document, size = stack.size()](const QString& step,
                                                         const std::function<void(Stack&)>& how) {
        changeSelection(document, step, [&](Actor& actor) {
            if (Intent* intent = intentOf(actor); intent && intent->goals.size() == size)
                how(intent->goals);
        });
    };
    QStringList names;
    for (const ActorId id : stack[index].anyOf)
        names.append(document.nameOf(id));
    ActorPicker* goal = goalPicker(document, names.join(Text::tr(" or ")), [=](ActorId id) {
        change(Text::tr("Change Goal"), [&](Stack& goals) { goals[index].anyOf = {id}; });
    });
    goal->setObjectName("goal");
    goal->setToolTip(plainTip(goal->placeholderText()));
    ActorPicker* others = goalPicker(document, Text::tr("or"), [=](ActorId id) {
        change(Text::tr("Change Goal"), [&](Stack& goals) {
            std::vector<ActorId>& anyOf = goals[index].anyOf;
            if (anyOf != std::vector{id} && std::erase(anyOf, id) == 0)
                anyOf.push_back(id);
        });
    });
    others->setObjectName("anyOf");
    others->setTicked(stack[index].anyOf);
    others->setFixedWidth(others->fontMetrics().horizontalAdvance(others->placeholderText()) + 30);
    others->setToolTip(Text::tr("Any of these goals: they take the one that they expect to reach soonest."));

    const auto swapButton = [&](const char* icon, const QString& tip, std::size_t other) {
        QWidget* button = iconButton(icon, tip, [=] {
            change(Text::tr("Reorder Goals"), [&](Stack& goals) { std::swap(goals[index], goals[other]); });
        });
        button->setEnabled(other < stack.size());
        return button;
    };
    QWidget* remove = iconButton("remove", Text::tr("Remove this goal"), [=] {
        change(Text::tr("Remove Goal"),
               [&](Stack& goals) { goals.erase(goals.begin() + static_cast<std::ptrdiff_t>(index)); });
    });
    form.addRow({}, {plainLabel(QString::number(index + 1)), goal, others,
                     swapButton("up", Text::tr("Earlier"), index - 1),
                     swapButton("down", Text::tr("Later"), index + 1), remove});

    std::vector<QWidget*> details;
    for (const Property<StackEntry>& property : stackEntryProperties()) {
        details.push_back(plainLabel(translated(property.label)));
        details.back()->setContentsMargins(12, 0, 0, 0);
        details.push_back(form.field(entryBinding(document, property, index)));
    }
    form.addRow({}, details);
}

void setAttraction(Actor& actor, ActorId person, double attraction) {
    auto* agent = actor.as<Agent>();
    if (!agent || actor.id == person)
        return;
    for (Acquaintance& known : agent->knows) {
        if (known.person == person) {
            known.attraction = attraction;
            return;
        }
    }
    agent->knows.push_back({person, attraction});
}

void addAcquaintance(Form& form, ActorId person) {
    Document& document = form.document();
    const auto get = [person](const Actor& actor) -> std::optional<PropertyValue> {
        if (const auto* agent = actor.as<Agent>())
            for (const Acquaintance& known : agent->knows)
                if (known.person == person)
                    return known.attraction;
        return {};
    };
    const auto set = [person](Actor& actor, const PropertyValue& value) {
        setAttraction(actor, person, std::get<double>(value));
    };
    QWidget* forget = iconButton("remove", Text::tr("Forget this person"), [&document, person] {
        changeSelection(document, Text::tr("Forget Person"), [&](Actor& actor) {
            if (auto* agent = actor.as<Agent>())
                std::erase_if(agent->knows,
                              [&](const Acquaintance& known) { return known.person == person; });
        });
    });
    forget->setObjectName("forget");
    form.addRow(document.nameOf(person),
                {form.field(selectionBinding(document, attractionProperty(), get, set, person)), forget});
}

} // namespace

void addGoalStack(Form& form) {
    Document& document = form.document();
    const Intent* first = intentOf(*document.find(document.selection().front()));
    bool isMixed = false;
    for (const ActorId id : document.selection()) {
        const Intent* intent = intentOf(*document.find(id));
        if (!intent)
            return;
        isMixed = isMixed || !std::equal(intent->goals.begin(), intent->goals.end(), first->goals.begin(),
                                         first->goals.end(), [](const StackEntry& a, const StackEntry& b) {
                                             return a.anyOf == b.anyOf;
                                         });
    }
    form.addHeading(Text::tr("Goal stack"), Text::tr("Where they go, from the top down."));
    if (isMixed) {
        form.addRow({}, {plainLabel(Text::tr("Mixed")), new QWidget,
                         iconButton("remove", Text::tr("Remove all goals"), [&document] {
                             changeSelection(document, Text::tr("Remove Goals"), [](Actor& actor) {
                                 if (Intent* intent = intentOf(actor))
                                     intent->goals.clear();
                             });
                         })});
    }
    for (std::size_t i = 0; !isMixed && i < std::min(first->goals.size(), mostRows); ++i)
        addEntry(form, first->goals, i);
    if (!isMixed && first->goals.size() > mostRows)
        form.addNote(Text::tr("And %1 more.").arg(first->goals.size() - mostRows));
    const auto adder = [&](const QString& caption, const char* name, StackEnd end) {
        ActorPicker* picker = goalPicker(document, caption, [&document, end](ActorId id) {
            document.apply(Text::tr("Give Goal"), sentTo(document.selectedActors(), id, end));
        });
        picker->setObjectName(name);
        return picker;
    };
    form.addRow({}, {adder(Text::tr("Push Goal"), "pushGoal", StackEnd::Top),
                     adder(Text::tr("Add Last"), "addLast", StackEnd::Bottom)});
}

void addKnownPeople(Form& form) {
    Document& document = form.document();
    std::vector<ActorId> known;
    std::unordered_set<ActorId> seen;
    for (const ActorId id : document.selection()) {
        const auto* agent = document.find(id)->as<Agent>();
        if (!agent)
            return;
        for (const Acquaintance& acquaintance : agent->knows)
            if (seen.insert(acquaintance.person).second)
                known.push_back(acquaintance.person);
    }
    form.addHeading(Text::tr("Known people"),
                    Text::tr("Each with an attraction factor: 1 is a friend, -1 a foe."));
    for (const ActorId person : std::span(known).first(std::min(known.size(), mostRows)))
        addAcquaintance(form, person);
    if (known.size() > mostRows)
        form.addNote(Text::tr("And %1 more.").arg(known.size() - mostRows));
    const auto offers = [&document, seen](const Actor& actor) {
        return actor.as<Agent>() && !seen.contains(actor.id) && !document.isSelected(actor.id);
    };
    auto* picker =
        new ActorPicker(document, Text::tr("New Known Person"), offers, [&document](ActorId person) {
            changeSelection(document, Text::tr("Introduce"),
                            [&](Actor& actor) { setAttraction(actor, person, 1); });
        });
    picker->setObjectName("newKnownPerson");
    form.addRow({}, {picker});
}

} // namespace throng::ui
