#include "ui/properties/sections.h"

#include "core/formats/property_text.h"
#include "ui/document/actor_edits.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/profiles.h"
#include "ui/document/text.h"
#include "ui/properties/actor_picker.h"
#include "ui/properties/form.h"
#include "ui/properties/selection_binding.h"
#include "ui/widgets/widgets.h"

#include <QLabel>

namespace throng::ui {
namespace {

using Stack = std::vector<StackEntry>;

const Stack& firstStack(const Document& document) {
    return *stackOf(*document.find(document.selection().front()));
}

ActorPicker* goalPicker(Document& document, const QString& caption, std::function<void(ActorId)> picked) {
    const auto offers = [&document](const Actor& actor) {
        return canBeGoal(actor) && !document.isSelected(actor.id);
    };
    return new ActorPicker(document, caption, offers, std::move(picked));
}

/// One entry of the stacks of all selected actors, which name the same goals.
class EntryRows {
public:
    EntryRows(Form& form, FormState& state, std::size_t index)
        : _form(&form), _document(&form.document()), _state(&state), _index(index),
          _goals(firstStack(form.document())[index].anyOf) {}

    void add() const {
        const bool isUnfolded = _form->watch([*this] { return _state->unfolded.contains(_index); });
        addGoals();
        _form->addRow({}, {indented(translated(property("wait").label)), _form->field(bind("wait")),
                           indented(translated(property("face").label)), _form->field(bind("face")),
                           folder(isUnfolded)});
        // What is set is always shown.
        if (isUnfolded || isSet([](const StackEntry& entry) { return entry.longestWait.has_value(); }))
            _form->addRow(indent(translated(property("longest_wait").label)),
                          {_form->field(bind("longest_wait"))});
        if (isUnfolded || isSet([](const StackEntry& entry) { return entry.arriveAt.has_value(); }))
            _form->addTime(bind("arrive_at"), indent(translated(property("arrive_at").label)));
        if (isSet([](const StackEntry& entry) { return entry.arriveAt.has_value(); }) &&
            watchAll(*_form, [](const Actor& actor) { return actor.as<Agent>() != nullptr; }))
            _form->add(bind("own_pace"));
        if (isUnfolded || isSet([](const StackEntry& entry) { return entry.faceToward != 0; }))
            addReference(&StackEntry::faceToward, "lookAt", Text::tr("Look at"), Text::tr("Nothing"),
                         Text::tr("A goal or a person to face while there."), canBeGoal);
        if (isUnfolded || isSet([](const StackEntry& entry) { return entry.until != 0; }))
            addReference(&StackEntry::until, "until", Text::tr("Until"), Text::tr("No cue"),
                         Text::tr("They stay until this cue, and go on at once when it sounds."),
                         [](const Actor& actor) { return actor.as<Cue>() != nullptr; });
        const bool hasWeights = isSet([](const StackEntry& entry) { return !entry.weights.empty(); });
        if (_goals.size() > 1 && (isUnfolded || hasWeights))
            addWeights(hasWeights);
    }

private:
    static QString indent(const QString& label) { return "   " + label; }

    static QWidget* indented(const QString& text) {
        QLabel* label = plainLabel(text);
        label->setContentsMargins(10, 0, 0, 0);
        return label;
    }

    static const Property<StackEntry>& property(std::string_view key) {
        return *findProperty(stackEntryProperties(), key);
    }

    /// Null while a form that is out of date is still being typed in.
    template <class Owner>
    auto* entryOf(Owner& actor) const {
        auto* stack = stackOf(actor);
        return stack && _index < stack->size() && (*stack)[_index].anyOf == _goals ? &(*stack)[_index]
                                                                                   : nullptr;
    }

    bool isSet(bool (*test)(const StackEntry&)) const {
        return _form->watch([*this, test] {
            return anySelected(*_document, [&](const Actor& actor) { return test(*entryOf(actor)); });
        });
    }

    Binding bind(const PropertyInfo& info, const std::function<PropertyValue(const StackEntry&)>& get,
                 const std::function<void(StackEntry&, const PropertyValue&)>& set) const {
        return selectionBinding(
            *_document, info,
            [*this, get](const Actor& actor) {
                return entryOf(actor) ? std::optional(get(*entryOf(actor))) : std::nullopt;
            },
            [*this, set](Actor& actor, const PropertyValue& value) {
                StackEntry* entry = entryOf(actor);
                if (!entry)
                    return;
                const bool wasTimed = entry->arriveAt.has_value();
                set(*entry, value);
                if (wasTimed != entry->arriveAt.has_value())
                    entry->ownPace = !wasTimed && actor.as<Agent>();
            });
    }

    Binding bind(std::string_view key) const {
        return bind(property(key), property(key).get,
                    [set = property(key).set](StackEntry& entry, const PropertyValue& value) {
                        set(entry, value);
                        if (entry.longestWait)
                            entry.longestWait = std::max(*entry.longestWait, entry.wait);
                    });
    }

    void change(const QString& step, const std::function<void(Stack&, StackEntry&)>& how) const {
        changeSelection(*_document, step, [&](Actor& actor) {
            if (StackEntry* entry = entryOf(actor))
                how(*stackOf(actor), *entry);
        });
    }

    static void toggle(StackEntry& entry, ActorId goal) {
        const auto place = std::ranges::find(entry.anyOf, goal) - entry.anyOf.begin();
        const bool isNew = place == std::ssize(entry.anyOf);
        if (isNew)
            entry.anyOf.push_back(goal);
        else if (entry.anyOf.size() > 1)
            entry.anyOf.erase(entry.anyOf.begin() + place);
        if (entry.weights.empty() || entry.anyOf.size() == 1)
            entry.weights.clear();
        else if (isNew)
            entry.weights.push_back(1);
        else
            entry.weights.erase(entry.weights.begin() + place);
    }

    void addGoals() const {
        const QString names = _form->watch([*this] {
            QStringList all;
            for (const ActorId id : _goals)
                all.append(_document->nameOf(id));
            return all.join(Text::tr(" or "));
        });
        ActorPicker* goal = goalPicker(*_document, names, [*this](ActorId id) {
            change(Text::tr("Change Goal"), [&](Stack& /*stack*/, StackEntry& entry) {
                entry.anyOf = {id};
                entry.weights.clear();
            });
        });
        goal->setObjectName("goal");
        goal->setToolTip(plainTip(names));
        ActorPicker* others = goalPicker(*_document, Text::tr("or"), [*this](ActorId id) {
            change(Text::tr("Change Goal"), [&](Stack& /*stack*/, StackEntry& entry) { toggle(entry, id); });
        });
        others->setObjectName("anyOf");
        others->setTicked(_goals);
        others->setFixedWidth(others->fontMetrics().horizontalAdvance(others->placeholderText()) + 30);
        others->setToolTip(
            Text::tr("Any of these goals: the one that they expect to reach soonest, or one drawn by lot."));
        QWidget* remove = iconButton("remove", Text::tr("Remove this goal"), [*this] {
            change(Text::tr("Remove Goal"), [&](Stack& stack, StackEntry& /*entry*/) {
                stack.erase(stack.begin() + static_cast<std::ptrdiff_t>(_index));
            });
        });
        _form->addRow({}, {plainLabel(QString::number(_index + 1)), goal, others,
                           swapper("up", Text::tr("Earlier"), _index - 1),
                           swapper("down", Text::tr("Later"), _index + 1), remove});
    }

    QWidget* swapper(const char* icon, const QString& tip, std::size_t other) const {
        QWidget* button = iconButton(icon, tip, [*this, other] {
            change(Text::tr("Reorder Goals"), [&](Stack& stack, StackEntry& entry) {
                if (other < stack.size())
                    std::swap(entry, stack[other]);
            });
        });
        button->setEnabled(other < firstStack(*_document).size());
        return button;
    }

    QWidget* folder(bool isUnfolded) const {
        const QString tip = isUnfolded ? Text::tr("Show only what is set")
                                       : Text::tr("More: a time to arrive, a cue, whom to face, weights");
        QWidget* button = iconButton(isUnfolded ? "less" : "more", tip, [*this] {
            if (_state->unfolded.erase(_index) == 0)
                _state->unfolded.insert(_index);
            _state->changed();
        });
        button->setObjectName(QString("more.%1").arg(_index + 1));
        return button;
    }

    void addReference(ActorId StackEntry::*member, const char* name, const QString& label,
                      const QString& none, const QString& help, bool (*offers)(const Actor&)) const {
        const QString caption = _form->watch([*this, member, none] {
            return commonName(*_document, none, [&](const Actor& actor) { return entryOf(actor)->*member; });
        });
        auto* picker = new ActorPicker(
            *_document, caption,
            [*this, offers](const Actor& actor) { return offers(actor) && !_document->isSelected(actor.id); },
            [*this, member, label](ActorId id) {
                change(Text::tr("Change %1").arg(label),
                       [&](Stack& /*stack*/, StackEntry& entry) { entry.*member = id; });
            });
        picker->offerNone(none);
        picker->setObjectName(name);
        picker->setAccessibleName(label);
        picker->setToolTip(help);
        _form->addRow(indent(label), {picker});
    }

    void addWeights(bool hasWeights) const {
        const PropertyInfo byLot{"by_lot", QT_TRANSLATE_NOOP("Properties", "Choose by weight"),
                                 QT_TRANSLATE_NOOP("Properties", "Each draws a goal by lot, near or far."),
                                 PropertyType::Flag};
        _form->add(bind(
            byLot, [](const StackEntry& entry) { return !entry.weights.empty(); },
            [](StackEntry& entry, const PropertyValue& isOn) {
                entry.weights.resize(std::get<bool>(isOn) ? entry.anyOf.size() : 0, 1);
            }));
        PropertyInfo weight = weightProperty();
        weight.help = QT_TRANSLATE_NOOP("Properties", "This goal's chance, against the others.");
        for (std::size_t i = 0; hasWeights && i < std::min(_goals.size(), mostRows); ++i) {
            QWidget* field = _form->field(bind(
                weight,
                [i](const StackEntry& entry) { return i < entry.weights.size() ? entry.weights[i] : 1.0; },
                [i](StackEntry& entry, const PropertyValue& value) {
                    entry.weights.resize(entry.anyOf.size(), 1);
                    entry.weights[i] = std::get<double>(value);
                    // One goal at least must have a chance.
                    if (std::ranges::max(entry.weights) == 0)
                        entry.weights[i] = 1;
                }));
            _form->addRow(indent(_document->nameOf(_goals[i])), {field});
        }
    }

    Form* _form;
    Document* _document;
    FormState* _state;
    std::size_t _index;
    std::vector<ActorId> _goals;
};

/// The goals of each entry, or nothing if the selected actors differ in them.
std::optional<std::vector<std::vector<ActorId>>> commonGoals(const Document& document) {
    const Stack& first = firstStack(document);
    if (anySelected(document, [&](const Actor& actor) {
            return !std::ranges::equal(*stackOf(actor), first, {}, &StackEntry::anyOf, &StackEntry::anyOf);
        }))
        return {};
    std::vector<std::vector<ActorId>> goals;
    for (const StackEntry& entry : first)
        goals.push_back(entry.anyOf);
    return goals;
}

void addRepetition(Form& form) {
    Document& document = form.document();
    if (!watchAll(form,
                  [](const Actor& actor) { return intentOf(actor) && !intentOf(actor)->goals.empty(); }))
        return;
    std::vector<QWidget*> row{form.field(tableBinding(document, "repeat"))};
    if (watchAll(form, [](const Actor& actor) { return intentOf(actor)->repeat; })) {
        const Binding rounds = tableBinding(document, "rounds");
        row.insert(row.end(), {plainLabel(translated(rounds.info.label)), form.field(rounds)});
    }
    form.addRow({}, row);
}

} // namespace

void addGoalStack(Form& form, FormState& state) {
    Document& document = form.document();
    const auto takesGoals = [&document](const Actor& actor) {
        return stackOf(actor) && !pathOf(actor) &&
               (!stackOf(actor)->empty() || !isBouncing(actor, document.scene()));
    };
    if (!watchAll(form, takesGoals))
        return;
    if (document.find(document.selection().front())->as<Cue>())
        form.addHeading(Text::tr("New goals for everyone"),
                        Text::tr("If there are any, they replace everyone's when the cue sounds."));
    else
        form.addHeading(Text::tr("Goal stack"), Text::tr("Where they go, from the top down."));
    const auto goals = form.watch([&document] { return commonGoals(document); });
    if (!goals) {
        form.addRow({}, {plainLabel(Text::tr("Mixed")), new QWidget,
                         iconButton("remove", Text::tr("Remove all goals"), [&document] {
                             changeSelection(document, Text::tr("Remove Goals"), [](Actor& actor) {
                                 if (Stack* stack = stackOf(actor))
                                     stack->clear();
                             });
                         })});
    }
    for (std::size_t i = 0; goals && i < std::min(goals->size(), mostRows); ++i)
        EntryRows(form, state, i).add();
    if (goals)
        noteRowsLeftOut(form, goals->size());
    const auto adder = [&](const QString& caption, const char* name, StackEnd end) {
        ActorPicker* picker = goalPicker(document, caption, [&document, end](ActorId id) {
            document.apply(Text::tr("Give Goal"), sentTo(document.selectedActors(), id, end));
        });
        picker->setObjectName(name);
        return picker;
    };
    form.addRow({}, {adder(Text::tr("Push Goal"), "pushGoal", StackEnd::Top),
                     adder(Text::tr("Add Last"), "addLast", StackEnd::Bottom)});
    addRepetition(form);
}

} // namespace throng::ui
