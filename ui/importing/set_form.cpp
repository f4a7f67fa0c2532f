#include "ui/importing/set_form.h"

#include "core/formats/export_options.h"
#include "core/formats/property_text.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QTreeWidget>
#include <set>

namespace throng::ui {
namespace {

QString wordFor(const std::optional<ObjectRole>& role) {
    const std::array words{SetForm::tr("Ignored"), SetForm::tr("Solid"), SetForm::tr("Floor")};
    return role ? words.at(static_cast<std::size_t>(*role)) : QString();
}

QString unitText(double metres) {
    for (const ExportUnit& unit : exportUnits)
        if (std::abs(unit.metres / metres - 1) < 1e-6)
            return toQt(unit.symbol);
    return SetForm::tr("%1 m").arg(metres);
}

} // namespace

SetForm::SetForm(Set set)
    : _set(std::move(set)), _unit(new QComboBox), _up(new QComboBox), _objects(new QTreeWidget) {
    _unit->setObjectName("setUnit");
    _unit->addItem(tr("As the file says"));
    for (const ExportUnit& unit : exportUnits)
        _unit->addItem(unitText(unit.metres), unit.metres);
    if (_set.unit && _unit->findData(*_set.unit) < 0)
        _unit->addItem(unitText(*_set.unit), *_set.unit);
    _unit->setCurrentIndex(_set.unit ? _unit->findData(*_set.unit) : 0);
    connect(_unit, &QComboBox::activated, this, [this](int index) {
        _set.unit = index > 0 ? std::optional(_unit->currentData().toDouble()) : std::nullopt;
        emit changed();
    });
    _up->setObjectName("setUp");
    _up->addItems({tr("As the file says"), "Y", "Z"});
    _up->setCurrentIndex(_set.up ? static_cast<int>(*_set.up) + 1 : 0);
    connect(_up, &QComboBox::activated, this, [this](int index) {
        _set.up = index > 0 ? std::optional(static_cast<UpAxis>(index - 1)) : std::nullopt;
        emit changed();
    });

    _objects->setObjectName("setObjects");
    _objects->setAccessibleName(tr("Objects"));
    _objects->setHeaderLabels({tr("Object"), tr("Marked as")});
    _objects->setRootIsDecorated(false);
    _objects->setUniformRowHeights(true);
    _objects->setSelectionMode(QAbstractItemView::ExtendedSelection);
    _objects->header()->setStretchLastSection(false);
    _objects->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* filter = new QLineEdit;
    filter->setObjectName("setFilter");
    filter->setPlaceholderText(tr("Find objects"));
    filter->setClearButtonEnabled(true);
    connect(filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        for (int row = 0; row < _objects->topLevelItemCount(); ++row)
            _objects->topLevelItem(row)->setHidden(
                !_objects->topLevelItem(row)->text(0).contains(text, Qt::CaseInsensitive));
    });
    auto* marks = new QHBoxLayout;
    const auto addMark = [&](const char* name, const QString& text, const QString& tip,
                             std::optional<ObjectRole> role) {
        QWidget* button = textButton(name, text, [this, role] { mark(role); });
        button->setToolTip(tip);
        button->setEnabled(false);
        connect(this, &SetForm::selectionChanged, button,
                [this, button] { button->setEnabled(!selection().empty()); });
        marks->addWidget(button);
    };
    addMark("setIgnore", tr("I&gnore"), tr("People walk through it, as through a door or grass."),
            ObjectRole::Ignored);
    addMark("setSolid", tr("S&olid"), tr("Nobody walks on it, as on a lawn or a pond."), ObjectRole::Solid);
    addMark("setFloor", tr("&Floor"), tr("People walk on it, however steep or small it is."),
            ObjectRole::Floor);
    addMark("setUnmark", tr("Un&mark"), tr("Its shape decides."), std::nullopt);
    connect(_objects, &QTreeWidget::itemSelectionChanged, this, &SetForm::selectionChanged);

    auto* rows = new QFormLayout(this);
    rows->setContentsMargins({});
    rows->addRow(tr("&Unit"), _unit);
    rows->addRow(tr("U&p axis"), _up);
    rows->addRow(tr("Highest &step"), numberField("step", _set.step, 0.05));
    rows->addRow(tr("Steepest s&lope"), numberField("slope", _set.slope, 5));
    rows->addRow(tr("&Headroom"), numberField("headroom", _set.headroom, 0.1));
    rows->addRow(filter);
    rows->addRow(_objects);
    rows->addRow(marks);
}

QDoubleSpinBox* SetForm::numberField(const char* key, double& value, double step) {
    const Property<Set>& property = *findProperty(setProperties(), key);
    auto* field = new QDoubleSpinBox;
    field->setObjectName(key);
    field->setRange(property.least, property.most);
    field->setDecimals(step < 1 ? 2 : 0);
    field->setSingleStep(step);
    field->setSuffix((step < 1 ? " " : "") + toQt(property.unit));
    field->setKeyboardTracking(false);
    field->setValue(value);
    connect(field, &QDoubleSpinBox::valueChanged, this, [this, &value](double typed) {
        value = typed;
        emit changed();
    });
    return field;
}

void SetForm::show(const SetModel& model) {
    _unit->setItemText(0, tr("As the file says (%1)").arg(unitText(model.unit)));
    _up->setItemText(0, tr("As the file says (%1)").arg(model.up == UpAxis::Y ? "Y" : "Z"));
    _objects->clear();
    QList<QTreeWidgetItem*> items;
    for (const SetObject& object : model.objects)
        items.append(new QTreeWidgetItem({toQt(object.name)},
                                         static_cast<int>(QTreeWidgetItem::UserType + items.size())));
    _objects->addTopLevelItems(items);
    showMarks();
}

void SetForm::select(int object) {
    _objects->clearSelection();
    if (object >= 0)
        _objects->setCurrentItem(_objects->topLevelItem(object));
}

std::vector<int> SetForm::selection() const {
    std::vector<int> objects;
    for (const QTreeWidgetItem* item : _objects->selectedItems())
        objects.push_back(item->type() - QTreeWidgetItem::UserType);
    return objects;
}

void SetForm::mark(std::optional<ObjectRole> role) {
    std::set<std::string> names;
    for (const QTreeWidgetItem* item : _objects->selectedItems())
        names.insert(item->text(0).toStdString());
    std::erase_if(_set.objects, [&](const MarkedObject& marked) { return names.contains(marked.name); });
    for (const std::string& name : names)
        if (role)
            _set.objects.push_back({name, *role});
    std::ranges::stable_sort(_set.objects, {}, &MarkedObject::role); // as the scene file lists them
    _objects->clearSelection(); // or the highlight would hide what the mark does
    showMarks();
    emit changed();
}

void SetForm::showMarks() {
    QHash<QString, std::optional<ObjectRole>> roles;
    for (const MarkedObject& marked : _set.objects)
        roles[toQt(marked.name)] = marked.role;
    for (int row = 0; row < _objects->topLevelItemCount(); ++row)
        _objects->topLevelItem(row)->setText(1, wordFor(roles.value(_objects->topLevelItem(row)->text(0))));
}

} // namespace throng::ui
