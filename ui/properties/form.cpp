#include "ui/properties/form.h"

#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

#include <QAction>
#include <QFormLayout>
#include <QLabel>
#include <QToolButton>

namespace throng::ui {

Form::Form(Document& document) : _document(document), _rows(new QFormLayout(this)) {
    _rows->setContentsMargins(8, 6, 8, 6);
    _rows->setVerticalSpacing(4);
    _rows->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
}

void Form::addHeading(const QString& title, const QString& help) {
    QLabel* label = plainLabel(title);
    label->setFont(bolder(label->font()));
    label->setContentsMargins(0, 8, 0, 0);
    label->setToolTip(plainTip(help));
    _rows->addRow(label);
}

bool Form::addFold(const char* name, const QString& title, const QString& help, FormState& state,
                   bool isUsuallyOpen) {
    const bool isOpen = watch([&state, name] { return state.turnedFolds.contains(name); }) != isUsuallyOpen;
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(title);
    button->setToolTip(plainTip(help));
    button->setFont(bolder(button->font()));
    button->setIcon(iconNamed(isOpen ? "less" : "more"));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setAutoRaise(true);
    connect(button, &QToolButton::clicked, this, [&state, name] {
        if (state.turnedFolds.erase(name) == 0)
            state.turnedFolds.insert(name);
        state.changed();
    });
    _rows->addRow(button);
    return isOpen;
}

void Form::addNote(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setWordWrap(true);
    label->setForegroundRole(QPalette::PlaceholderText);
    _rows->addRow(label);
}

void Form::addRow(const QString& label, const std::vector<QWidget*>& widgets) {
    auto* row = new QWidget;
    auto* line = new QHBoxLayout(row);
    line->setContentsMargins({});
    line->setSpacing(4);
    for (QWidget* widget : widgets)
        line->addWidget(widget, widget->inherits("QLabel") ? 0 : 1);
    if (label.isEmpty()) {
        _rows->addRow(row);
        return;
    }
    QLabel* caption = plainLabel(fontMetrics().elidedText(label, Qt::ElideRight, 150));
    caption->setToolTip(widgets.front()->toolTip());
    _rows->addRow(caption, row);
}

void Form::add(const Binding& binding) {
    addRow(binding.info.type == PropertyType::Flag ? " " : translated(binding.info.label), {field(binding)});
}

void Form::addTime(const Binding& binding, const QString& label, QWidget* button) {
    const auto fps = [&document = _document] { return document.scene().settings.frameRate; };
    Binding frame{binding.info,
                  [fps, get = binding.get] {
                      std::optional<PropertyValue> value = get();
                      if (auto* seconds = value ? std::get_if<double>(&*value) : nullptr)
                          *seconds = std::round(*seconds * fps() * 10) / 10;
                      return value;
                  },
                  [fps, set = binding.set](const PropertyValue& value) {
                      const auto* frames = std::get_if<double>(&value);
                      return set(frames ? *frames / fps() : value);
                  }};
    if (binding.shift)
        frame.shift = [fps, shift = binding.shift](double frames) { return shift(frames / fps()); };
    frame.info.key = _keys.emplace_back(std::string(binding.info.key) + ".frame");
    frame.info.label = QT_TRANSLATE_NOOP("Properties", "Frame");
    frame.info.unit = "fr";
    const double rate = watch(fps);
    frame.info.least *= rate;
    frame.info.most *= rate;
    std::vector<QWidget*> row{field(binding), field(frame)};
    if (button)
        row.push_back(button);
    addRow(label.isEmpty() ? translated(binding.info.label) : label, row);
}

bool Form::isStale() const {
    return std::ranges::any_of(_changes, [](const auto& hasChanged) { return hasChanged(); });
}

QWidget* Form::field(const Binding& binding) {
    const auto widget = std::make_shared<QWidget*>();
    const Field made =
        fieldFor(binding, _document, [this, widget](const QString& fault) { showFault(*widget, fault); });
    _refreshers.push_back(made.refresh);
    return *widget = made.widget;
}

void Form::refresh() {
    for (const auto& refresher : _refreshers)
        refresher();
}

void Form::showFault(QWidget* field, const QString& fault) {
    if (_fault)
        _rows->removeRow(std::exchange(_fault, nullptr));
    if (fault.isEmpty())
        return;
    _fault = plainLabel(fault);
    _fault->setObjectName("fault");
    _fault->setWordWrap(true);
    QPalette alarm;
    alarm.setColor(QPalette::WindowText, colours().trouble);
    _fault->setPalette(alarm);
    int row = 0;
    QFormLayout::ItemRole role{};
    _rows->getWidgetPosition(field->parentWidget(), &row, &role);
    _rows->insertRow(row + 1, _fault);
}

QWidget* commandButton(const Form& form, const char* command, const QString& text) {
    return textButton(command, text, [&form, command] {
        // A dock that floats is a window of its own, but still the child of the one with the commands.
        for (const QObject* owner = &form; owner; owner = owner->parent())
            if (auto* action = owner->findChild<QAction*>(command, Qt::FindDirectChildrenOnly))
                action->trigger();
    });
}

} // namespace throng::ui
