#include "ui/properties/form.h"

#include "ui/canvas/colours.h"
#include "ui/document/text.h"
#include "ui/window/theme.h"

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
    QFont bold = label->font();
    bold.setBold(true);
    label->setFont(bold);
    label->setContentsMargins(0, 8, 0, 0);
    label->setToolTip(plainTip(help));
    _rows->addRow(label);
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

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QWidget* iconButton(const char* icon, const QString& tip, const std::function<void()>& act) {
    auto* button = new QToolButton;
    button->setObjectName(icon);
    button->setIcon(iconNamed(icon));
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    button->setAutoRaise(true);
    QObject::connect(button, &QToolButton::clicked, button, act);
    return button;
}

} // namespace throng::ui
