#include "ui/importing/layer_list.h"

#include "ui/document/text.h"

#include <QButtonGroup>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace throng::ui {
namespace {

enum Column : std::uint8_t { NameColumn, CountColumn, RoleColumn };

} // namespace

LayerList::LayerList() : _list(new QTreeWidget), _buttons(new QButtonGroup(this)) {
    _list->setObjectName("planLayers");
    _list->setAccessibleName(tr("Layers"));
    _list->setHeaderLabels({tr("Layer"), tr("Shapes"), tr("Becomes")});
    _list->setRootIsDecorated(false);
    _list->setUniformRowHeights(true);
    _list->setTextElideMode(Qt::ElideLeft); // long names differ at their ends
    _list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    _list->header()->setStretchLastSection(false);
    _list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    _list->header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(_list, 0, 0, 1, 3);
    layout->addWidget(new QLabel(tr("Make the selected layers:")), 1, 0, 1, 3);
    const auto addButton = [&](LayerRole role, const QString& text, const QString& tip) {
        const int place = static_cast<int>(_buttons->buttons().size());
        auto* button = new QPushButton(text);
        button->setObjectName(toQt(roleName(role)) + "Role");
        button->setToolTip(tip);
        button->setAutoDefault(false);
        _buttons->addButton(button, static_cast<int>(role));
        layout->addWidget(button, 2 + place / 3, place % 3);
    };
    addButton(LayerRole::Obstacles, tr("&Obstacles"),
              tr("Closed shapes are solid, and open lines are walls."));
    addButton(LayerRole::Walls, tr("&Walls"), tr("Closed shapes too are walls, round rooms."));
    addButton(LayerRole::Area, tr("&Area"), tr("Closed shapes are where people may be."));
    addButton(LayerRole::Underlay, tr("&Underlay"), tr("Shown, but people walk over it."));
    addButton(LayerRole::Nothing, tr("&Nothing"), tr("Left out."));

    connect(_buttons, &QButtonGroup::idClicked, this, [this](int role) {
        for (const std::size_t layer : selection())
            _roles[layer] = static_cast<LayerRole>(role);
        showRoles();
        emit rolesChanged();
    });
    const auto enableButtons = [this] {
        for (QAbstractButton* button : _buttons->buttons())
            button->setEnabled(_list->selectionModel()->hasSelection());
    };
    connect(_list, &QTreeWidget::itemSelectionChanged, this, enableButtons);
    connect(_list, &QTreeWidget::itemSelectionChanged, this, &LayerList::selectionChanged);
    enableButtons();
}

void LayerList::fill(const Plan& plan, std::vector<LayerRole> roles) {
    _list->clear();
    _roles = std::move(roles);
    for (const Layer& layer : plan.layers) {
        const QString name = layer.hidden ? tr("%1 (hidden)").arg(toQt(layer.name)) : toQt(layer.name);
        auto* item =
            new QTreeWidgetItem(_list, {name, QString::number(layer.strokes.size() + layer.fills.size())});
        item->setToolTip(NameColumn, plainTip(name));
        item->setTextAlignment(CountColumn, Qt::AlignRight | Qt::AlignVCenter);
    }
    showRoles();
}

std::vector<std::size_t> LayerList::selection() const {
    std::vector<std::size_t> layers;
    for (const QModelIndex& index : _list->selectionModel()->selectedRows())
        layers.push_back(index.row());
    return layers;
}

void LayerList::select(std::optional<std::size_t> layer) {
    if (layer)
        _list->setCurrentItem(_list->topLevelItem(static_cast<int>(*layer)));
    else
        _list->clearSelection();
}

void LayerList::showRoles() {
    for (int row = 0; row < _list->topLevelItemCount(); ++row) {
        QTreeWidgetItem& item = *_list->topLevelItem(row);
        item.setText(RoleColumn, _buttons->button(static_cast<int>(_roles[row]))->text().remove('&'));
        for (const Column column : {NameColumn, CountColumn, RoleColumn})
            item.setData(column, Qt::ForegroundRole,
                         _roles[row] == LayerRole::Nothing
                             ? palette().brush(QPalette::Disabled, QPalette::Text)
                             : QVariant());
    }
}

} // namespace throng::ui
