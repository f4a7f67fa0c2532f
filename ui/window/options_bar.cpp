#include "ui/window/options_bar.h"

#include "ui/document/obstacle_edits.h"
#include "ui/document/profiles.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QToolBar>

namespace throng::ui {
namespace {

constexpr const char* forNext = QT_TRANSLATE_NOOP("Properties", "For what you draw next.");

template <class Value>
Binding bindingTo(const PropertyInfo& info, Value& value) {
    return {info, [&value] { return value; },
            [&value](const PropertyValue& chosen) {
                value = std::get<Value>(chosen);
                return QString();
            }};
}

} // namespace

QAction* OptionsBar::addNumber(const char* label, const char* key, const char* unit, double least,
                               double most, double& value) {
    const PropertyType type = *unit == 0 ? PropertyType::Integer : PropertyType::Number;
    return add(bindingTo({key, label, forNext, type, unit, least, most}, value));
}

QAction* OptionsBar::addFlag(const char* label, const char* key, const char* help, bool& value) {
    return add(bindingTo({key, label, help, PropertyType::Flag}, value));
}

QAction* OptionsBar::addChoice(const PropertyInfo& info, std::string& value,
                               const std::function<void()>& changed) {
    Binding binding = bindingTo(info, value);
    binding.set = [set = binding.set, changed](const PropertyValue& chosen) {
        QString fault = set(chosen);
        if (changed)
            changed();
        return fault;
    };
    return add(binding);
}

QAction* OptionsBar::addSlider(const char* key, const QString& low, const QString& high, double& value,
                               const std::function<void()>& changed) {
    constexpr int notches = 20;
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(key);
    slider->setAccessibleName(Text::tr("From %1 to %2").arg(low, high));
    slider->setRange(0, notches);
    slider->setPageStep(2);
    slider->setValue(qRound(value * notches));
    slider->setTracking(false);
    slider->setFixedWidth(110);
    slider->setFocusPolicy(Qt::TabFocus);
    QObject::connect(slider, &QSlider::valueChanged, slider, [&value, changed](int notch) {
        value = static_cast<double>(notch) / notches;
        changed();
    });
    auto* option = new QWidget;
    auto* row = new QHBoxLayout(option);
    row->setContentsMargins(8, 0, 4, 0);
    for (QWidget* widget : std::array<QWidget*, 3>{plainLabel(low), slider, plainLabel(high)})
        row->addWidget(widget);
    option->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    return _options.emplace_back(_bar->addWidget(option));
}

QAction* OptionsBar::addKind(std::string& kind) {
    QObject::connect(&_w.document, &Document::changed, _bar, [this, &kind, first = kind] {
        if (!findProfile(kind, _w.document.scene().profiles))
            kind = first;
    });
    Binding binding =
        bindingTo({"creature", QT_TRANSLATE_NOOP("Properties", "Kind"), forNext, PropertyType::Text}, kind);
    binding.names = [this] { return profileNames(_w.document.scene()); };
    return add(binding);
}

QAction* OptionsBar::addMix(std::vector<ProfileShare>& mix) {
    const std::vector<ProfileShare> everyday = mix;
    QObject::connect(&_w.document, &Document::changed, _bar, [this, &mix, everyday] {
        if (!findProfile(mix.front().profile, _w.document.scene().profiles))
            mix = everyday;
    });
    return add({{"mix", QT_TRANSLATE_NOOP("Properties", "Profile"),
                 QT_TRANSLATE_NOOP("Properties", "Properties sets the share of each profile in a mix."),
                 PropertyType::Text},
                [&mix] { return mix.size() == 1 ? mix.front().profile : std::string(); },
                [&mix, everyday](const PropertyValue& chosen) {
                    const auto& name = std::get<std::string>(chosen);
                    mix = name.empty() ? everyday : std::vector(1, ProfileShare{name});
                    return QString();
                },
                [this] { return profileNames(_w.document.scene()); },
                Text::tr("Everyday mix")});
}

void OptionsBar::show(const QList<QAction*>& options) const {
    for (QAction* option : _options)
        option->setVisible(options.contains(option));
}

void OptionsBar::addLayoutChoice() {
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    _bar->addWidget(gap);
    Document& document = _w.document;
    QAction* choice =
        place({{"layoutChoice", QT_TRANSLATE_NOOP("Properties", "Layout"),
                QT_TRANSLATE_NOOP("Properties", "Which obstacles are there. It can change during a run."),
                PropertyType::Text},
               [&document] { return document.scene().settings.layout; },
               [&document](const PropertyValue& name) {
                   chooseLayout(document, std::get<std::string>(name));
                   return QString();
               },
               [&document] { return layoutsOf(document.scene()); },
               Text::tr("None")});
    choice->setVisible(false);
    QObject::connect(&document, &Document::changed, choice,
                     [&document, choice] { choice->setVisible(!layoutsOf(document.scene()).empty()); });
}

QAction* OptionsBar::add(const Binding& binding) {
    return _options.emplace_back(place(binding));
}

QAction* OptionsBar::place(const Binding& binding) {
    const Field field = fieldFor(binding, _w.document, [this](const QString& fault) { _w.say(fault); });
    auto* option = new QWidget;
    auto* row = new QHBoxLayout(option);
    row->setContentsMargins(8, 0, 4, 0);
    if (binding.info.type != PropertyType::Flag)
        row->addWidget(plainLabel(translated(binding.info.label)));
    if (binding.names) {
        field.widget->setFixedWidth(130);
        QObject::connect(&_w.document, &Document::changed, option, field.refresh);
    } else if (binding.info.type != PropertyType::Flag) {
        field.widget->setFixedWidth(76);
    }
    row->addWidget(field.widget);
    option->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    return _bar->addWidget(option);
}

} // namespace throng::ui
