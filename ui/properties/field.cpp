#include "ui/properties/field.h"

#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPushButton>

namespace throng::ui {
namespace {

using ShowFault = std::function<void(const QString&)>;

QString rangeOf(const PropertyInfo& info) {
    return Text::tr("from %1 to %2 %3")
        .arg(numberText(info.least, 4), numberText(info.most, 4), toQt(info.unit))
        .trimmed();
}

/// The property's help with its range.
QString helpFor(const PropertyInfo& info) {
    const bool isNumber = info.type == PropertyType::Number || info.type == PropertyType::Integer;
    return isNumber ? Text::tr("%1\nA number %2.").arg(translated(info.help), rangeOf(info))
                    : translated(info.help);
}

/// What it means that a property is not set.
QString unsetTextFor(std::string_view key) {
    if (key == "arrive_at" || key == "arrive_at.frame")
        return Text::tr("Any");
    if (key == "end_time" || key == "end_time.frame" || key == "rounds")
        return Text::tr("Endless");
    if (key == "every")
        return Text::tr("Only once");
    if (key == "loop" || key == "loop.frame")
        return Text::tr("Off");
    if (key == "clear_until" || key == "clear_until.frame")
        return Text::tr("The end");
    return key == "longest_wait" ? Text::tr("The same") : Text::tr("Auto");
}

/// For texts and numbers. The unit is drawn inside, after the number.
class TypedField : public QLineEdit {
public:
    TypedField(Binding binding, Document& document, ShowFault showFault)
        : _binding(std::move(binding)), _document(document), _showFault(std::move(showFault)) {
        setMinimumWidth(44);
        if (!_binding.info.unit.empty())
            setTextMargins(0, 0, fontMetrics().horizontalAdvance(toQt(_binding.info.unit)) + 3, 0);
        connect(this, &QLineEdit::textEdited, this, [this] {
            // On the way to 0.5 the field passed 0, which was never meant and must leave no trace.
            _isTyping ? takeBack() : begin();
            setFault(take());
        });
        connect(this, &QLineEdit::editingFinished, this, [this] {
            if (_isTyping)
                finish(_fault.isEmpty());
        });
    }

    void refresh() {
        if (_isTyping)
            return;
        const std::optional<PropertyValue> value = _binding.get();
        const auto* number = value ? std::get_if<double>(&*value) : nullptr;
        const auto* words = value ? std::get_if<std::string>(&*value) : nullptr;
        setPlaceholderText(!value                   ? Text::tr("Mixed")
                           : _binding.info.optional ? unsetTextFor(_binding.info.key)
                                                    : QString());
        if (const QString shown = number  ? numberText(*number, 4)
                                  : words ? toQt(*words)
                                          : QString();
            shown != text()) {
            setText(shown);
            setCursorPosition(0);
        }
    }

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::ShortcutOverride) {
            // Until something has been typed, Undo is the scene's.
            const auto* key = static_cast<QKeyEvent*>(event);
            if ((!_isTyping && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) ||
                (key->key() == Qt::Key_Space && !takesSpace()))
                return false;
        }
        return QLineEdit::event(event);
    }

    void focusInEvent(QFocusEvent* event) override {
        QLineEdit::focusInEvent(event);
        _isEntered = event->reason() == Qt::MouseFocusReason;
    }

    /// A click into a number is to replace it.
    void mouseReleaseEvent(QMouseEvent* event) override {
        QLineEdit::mouseReleaseEvent(event);
        if (std::exchange(_isEntered, false) && _binding.info.type != PropertyType::Text &&
            !hasSelectedText())
            selectAll();
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Escape || !_isTyping) {
            QLineEdit::keyPressEvent(event);
            return;
        }
        finish(false);
        setFault({});
    }

    void paintEvent(QPaintEvent* event) override {
        QLineEdit::paintEvent(event);
        QPainter painter(this);
        painter.setPen(palette().placeholderText().color());
        painter.drawText(rect().adjusted(0, 0, -5, 0), Qt::AlignRight | Qt::AlignVCenter,
                         toQt(_binding.info.unit));
        if (_isTyping && !_fault.isEmpty()) {
            painter.setPen(QPen(colours().trouble, 3));
            painter.drawRect(rect());
        }
    }

private:
    /// Otherwise Space starts the run.
    bool takesSpace() const {
        const PropertyType type = _binding.info.type;
        return type == PropertyType::Text ? _isTyping || selectedText() != text()
                                          : _isTyping && type == PropertyType::Integer;
    }

    QString take() const {
        const PropertyInfo& info = _binding.info;
        if (info.type == PropertyType::Text)
            return _binding.set(text().trimmed().toStdString());
        if (info.optional && text().trimmed().isEmpty())
            return _binding.set({});
        const bool shifts = _binding.shift && text().trimmed().startsWith('+');
        const QString digits = text().trimmed().mid(shifts ? 1 : 0);
        const auto number = info.type == PropertyType::Integer ? countIn(digits) : numberIn(digits);
        if (number && shifts && _binding.shift(*number))
            return {};
        if (number && !shifts && !faultIn(info, *number))
            return _binding.set(*number);
        const QString fault = info.type == PropertyType::Integer ? Text::tr("%1 must be a whole number %2.")
                                                                 : Text::tr("%1 must be a number %2.");
        return fault.arg(translated(info.label), rangeOf(info));
    }

    void setFault(const QString& fault) {
        _fault = fault;
        _showFault(fault);
    }

    void begin() {
        _document.commit();
        _before = _binding.get();
        _isTyping = true;
    }

    void takeBack() {
        _document.cancel();
        // The options of tools are no part of the document.
        if (_before && _binding.get() != _before)
            _binding.set(*_before);
    }

    void finish(bool keeps) {
        setModified(false);
        _isTyping = false;
        if (!keeps)
            takeBack();
        _document.commit();
        refresh();
    }

    Binding _binding;
    Document& _document;
    ShowFault _showFault;
    QString _fault;
    bool _isEntered = false; ///< By the press of a button that is still held.
    bool _isTyping = false;
    std::optional<PropertyValue> _before; ///< The value when the typing began.
};

using Choose = std::function<void(const PropertyValue&)>;

Field flagField(const Binding& binding, const Choose& choose) {
    auto* box = new QCheckBox(translated(binding.info.label));
    box->setFocusPolicy(Qt::TabFocus);
    QObject::connect(box, &QCheckBox::clicked, box, [choose](bool isOn) { choose(isOn); });
    return {box, [box, binding] {
                const auto value = binding.get();
                box->setCheckState(!value                   ? Qt::PartiallyChecked
                                   : std::get<bool>(*value) ? Qt::Checked
                                                            : Qt::Unchecked);
                box->setTristate(!value);
            }};
}

/// Scrolling a form must not change the choices that pass under the pointer.
class SteadyComboBox : public QComboBox {
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// Each item's data is the text that it stands for.
QComboBox* comboBoxFor(const Choose& choose) {
    auto* box = new SteadyComboBox;
    box->setFocusPolicy(Qt::TabFocus);
    box->setPlaceholderText(Text::tr("Mixed"));
    QObject::connect(box, &QComboBox::activated, box,
                     [box, choose](int index) { choose(box->itemData(index).toString().toStdString()); });
    return box;
}

void showChoice(QComboBox& box, const std::optional<PropertyValue>& value) {
    box.setCurrentIndex(value ? box.findData(toQt(std::get<std::string>(*value))) : -1);
}

Field choiceField(const Binding& binding, const Choose& choose) {
    QComboBox* box = comboBoxFor(choose);
    for (const std::string_view choice : binding.info.choices)
        box->addItem(capitalised(translated(choice)), toQt(choice));
    return {box, [box, binding] { showChoice(*box, binding.get()); }};
}

Field nameField(const Binding& binding, const Choose& choose) {
    QComboBox* box = comboBoxFor(choose);
    box->setMaxVisibleItems(20);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(5);
    return {box, [box, binding, listed = std::optional<std::vector<std::string>>()]() mutable {
                if (const std::vector<std::string> names = binding.names();
                    std::exchange(listed, names) != names) {
                    box->clear();
                    if (!binding.noName.isEmpty())
                        box->addItem(binding.noName, QString(""));
                    for (const std::string& name : names)
                        box->addItem(toQt(name), toQt(name));
                }
                showChoice(*box, binding.get());
            }};
}

QIcon swatchOf(QRgb colour) {
    QPixmap swatch(32, 32);
    swatch.fill(QColor::fromRgb(colour));
    return swatch;
}

Field colourField(const Binding& binding, const Choose& choose) {
    const std::vector<std::pair<QRgb, QString>> named{
        {0xe69f00, Text::tr("Orange")}, {0x56b4e9, Text::tr("Sky blue")}, {0x009e73, Text::tr("Green")},
        {0xf0e442, Text::tr("Yellow")}, {0x0072b2, Text::tr("Blue")},     {0xd55e00, Text::tr("Vermilion")},
        {0xcc79a7, Text::tr("Pink")},   {0x9c7a54, Text::tr("Wood")},     {0x808080, Text::tr("Grey")}};
    auto* button = new QPushButton;
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    button->setFocusPolicy(Qt::TabFocus);
    menu->addAction(Text::tr("Default"), button, [choose] { choose({}); });
    for (const auto& entry : named)
        menu->addAction(swatchOf(entry.first), entry.second, button,
                        [choose, colour = entry.first] { choose(static_cast<double>(colour)); });
    menu->addAction(Text::tr("Other…"), button, [button, choose] {
        auto* dialog = new QColorDialog(button->property("colour").value<QColor>(), button);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        QObject::connect(dialog, &QColorDialog::colorSelected, button, [choose](const QColor& colour) {
            choose(static_cast<double>(colour.rgb() & 0xffffffU));
        });
        dialog->open();
    });
    return {button, [button, binding, named] {
                const auto value = binding.get();
                const auto* number = value ? std::get_if<double>(&*value) : nullptr;
                const QRgb colour = number ? static_cast<QRgb>(*number) : 0xffffff;
                const auto known = std::find_if(named.begin(), named.end(),
                                                [&](const auto& e) { return e.first == colour; });
                button->setProperty("colour", QColor::fromRgb(colour));
                button->setIcon(number ? swatchOf(colour) : QIcon());
                button->setText(!value                 ? Text::tr("Mixed")
                                : !number              ? Text::tr("Default")
                                : known != named.end() ? known->second
                                                       : QColor::fromRgb(colour).name());
            }};
}

} // namespace

Field fieldFor(const Binding& binding, Document& document, const ShowFault& showFault) {
    const Choose choose = [set = binding.set, &document](const PropertyValue& value) {
        document.commit();
        set(value);
        document.commit();
    };
    Field field;
    if (binding.names) {
        field = nameField(binding, choose);
    } else if (binding.info.type == PropertyType::Flag) {
        field = flagField(binding, choose);
    } else if (binding.info.type == PropertyType::Choice) {
        field = choiceField(binding, choose);
    } else if (binding.info.type == PropertyType::Colour) {
        field = colourField(binding, choose);
    } else {
        auto* typed = new TypedField(binding, document, showFault);
        field = {typed, [typed] { typed->refresh(); }};
    }
    field.widget->setObjectName(toQt(binding.info.key));
    field.widget->setAccessibleName(translated(binding.info.label));
    field.widget->setToolTip(plainTip(helpFor(binding.info)));
    field.refresh();
    return field;
}

} // namespace throng::ui
