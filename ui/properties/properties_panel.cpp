#include "ui/properties/properties_panel.h"

#include "ui/document/actor_kinds.h"
#include "ui/document/document.h"
#include "ui/properties/actor_picker.h"
#include "ui/properties/form.h"
#include "ui/properties/sections.h"

#include <QApplication>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QVBoxLayout>

namespace throng::ui {
namespace {

std::vector<std::size_t> layoutOf(const Document& document) {
    std::vector<std::size_t> layout{document.scene().profiles.size()};
    for (const ActorId id : document.selection()) {
        const Actor& actor = *document.find(id);
        layout.insert(layout.end(),
                      {id, static_cast<std::size_t>(kindOf(actor)), propertiesOf(actor).size()});
        if (const Intent* intent = intentOf(actor))
            for (const StackEntry& entry : intent->goals)
                layout.push_back(entry.anyOf.size());
        forEachReference(actor, [&](ActorId other) {
            layout.insert(layout.end(), {other, qHash(document.nameOf(other))});
        });
        if (actor.as<Crowd>())
            for (const Profile& profile : document.scene().profiles)
                layout.push_back(std::hash<std::string>()(profile.name));
    }
    return layout;
}

} // namespace

PropertiesPanel::PropertiesPanel(Document& document)
    : _document(document), _selector(new ActorPicker(
                               document, {}, [](const Actor& /*actor*/) { return true; },
                               [&document](ActorId id) { document.select({id}); })),
      _scroller(new QScrollArea) {
    _selector->setObjectName("selector");
    _selector->setAccessibleName(tr("Actor"));
    _selector->offerScene();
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
    const bool isTyping = std::exchange(_selection, selection) == selection && typed && typed->isModified();
    const std::vector<std::size_t> layout = layoutOf(_document);
    if (!isTyping && std::exchange(_layout, layout) != layout)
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
    if (_document.selection().empty()) {
        addSettings(*_form, SettingsPart::Rest);
        addProfiles(*_form);
    } else {
        addEssentials(*_form);
        addGoalStack(*_form);
        addKnownPeople(*_form);
        addMix(*_form);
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
