#include "ui/properties/properties_panel.h"

#include "core/scene/visiting.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/document.h"
#include "ui/properties/actor_picker.h"
#include "ui/properties/sections.h"

#include <QApplication>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QVBoxLayout>

namespace throng::ui {
namespace {

/// What every section takes for granted: who is selected, and what sort of actor each is.
std::vector<std::pair<ActorId, const void*>> sortsOf(const Document& document) {
    std::vector<std::pair<ActorId, const void*>> sorts;
    for (const ActorId id : document.selection())
        sorts.emplace_back(id, propertiesOf(*document.find(id)).data());
    return sorts;
}

/// What is more than plain properties. It goes by the first selected actor, since all must have a section.
void addSectionsOfKind(Form& form, FormState& state) {
    const Document& document = form.document();
    byKind(
        *document.find(document.selection().front()),
        [&](const OneOf<Agent, Crowd, Source> auto&) {
            addGoalStack(form, state);
            addKnownPeople(form);
            addBehaviour(form);
            addMix(form);
            addCasting(form);
        },
        [&](const Goal&) {
            addQueue(form);
            addPlaces(form);
        },
        [&](const Cue&) { addGoalStack(form, state); }, [&](const Door&) { addSwitches(form); },
        [&](const Link&) { addLink(form); }, [&](const Lift&) { addStops(form); },
        [&](const Area&) { addSpotHeights(form); }, [&](const Camera&) { addCamera(form, state); },
        [](const OneOf<Obstacle, Underlay, Gauge, Level, Zone> auto&) {});
}

} // namespace

PropertiesPanel::PropertiesPanel(Document& document)
    : _document(document), _selector(new ActorPicker(
                               document, {}, [](const Actor& actor) { return !actor.as<Level>(); },
                               [&document](ActorId id) { document.select({id}); })),
      _scroller(new QScrollArea) {
    _selector->setObjectName("selector");
    _selector->setAccessibleName(tr("Actor"));
    _selector->offerNone(tr("Scene"));
    _scroller->setWidgetResizable(true);
    _scroller->setFrameShape(QFrame::NoFrame);
    _scroller->setFocusPolicy(Qt::NoFocus);
    auto* column = new QVBoxLayout(this);
    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 4, 8, 0);
    top->addWidget(_selector);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(_scroller);
    setMinimumWidth(290);

    _state.changed = [this] { _following.start(); };
    connect(&document, &Document::replaced, this, [this] { _state.profile.reset(); });
    _following.setSingleShot(true);
    connect(&_following, &QTimer::timeout, this, &PropertiesPanel::follow);
    connect(&document, &Document::statusChanged, &_following, qOverload<>(&QTimer::start));
    connect(&document, &Document::selectionChanged, &_following, qOverload<>(&QTimer::start));
    follow();
}

void PropertiesPanel::enter() {
    follow();
    if (auto* first = _form->findChild<QLineEdit*>())
        first->setFocus(Qt::TabFocusReason);
}

void PropertiesPanel::follow() {
    const std::vector<ActorId>& selection = _document.selection();
    _selector->setPlaceholderText(selection.empty()       ? tr("Scene")
                                  : selection.size() == 1 ? labelOf(*_document.find(selection.front()))
                                                          : tr("%1 actors").arg(selection.size()));
    _selector->update();
    // Typing may change the rows, but the field has to outlast the typing.
    const auto* typed = qobject_cast<QLineEdit*>(focusWidget());
    const bool isSame = std::exchange(_selection, selection) == selection;
    if (!isSame)
        _state.unfolded.clear();
    if (!_form || (!(isSame && typed && typed->isModified()) && _form->isStale()))
        rebuild();
    else
        _form->refresh();
}

void PropertiesPanel::rebuild() {
    // Someone who works by keyboard keeps their place, as far as the new form has it.
    const QWidget* focused = QApplication::focusWidget();
    const QString place = _form && _form->isAncestorOf(focused) ? focused->objectName() : QString();
    if (!place.isEmpty())
        _selector->setFocus();
    const int scrolled = _scroller->verticalScrollBar()->value();

    _form = new Form(_document);
    if (_form->watch([this] { return sortsOf(_document); }).empty()) {
        addSettings(*_form, _state);
        addProfiles(*_form, _state);
    } else {
        addEssentials(*_form);
        addLevelChoice(*_form);
        addPinning(*_form);
        addSectionsOfKind(*_form, _state);
        addPlainProperties(*_form);
    }
    _scroller->setWidget(_form);
    _scroller->verticalScrollBar()->setValue(scrolled);
    QWidget* previous = _selector;
    for (QWidget* widget : _form->findChildren<QWidget*>())
        if (widget->window() == window() && (widget->focusPolicy() & Qt::TabFocus) != 0)
            setTabOrder(std::exchange(previous, widget), widget);
    if (auto* same = place.isEmpty() ? nullptr : _form->findChild<QWidget*>(place))
        same->setFocus();
}

} // namespace throng::ui
