#include "ui/panels/outline_panel.h"

#include "ui/document/actor_kinds.h"
#include "ui/document/level_edits.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

#include <QGuiApplication>
#include <QLineEdit>
#include <QTreeView>
#include <QVBoxLayout>

namespace throng::ui {
namespace {

enum Column { NameColumn, HiddenColumn, LockedColumn, ColumnCount };

/// In place of an actor's id: the one row that stands for all who are approved.
constexpr ActorId approvedRow = 0;

} // namespace

class OutlinePanel::Model : public QAbstractTableModel {
public:
    Model(Document& document, std::function<void(const QString&)> say, QObject* parent)
        : QAbstractTableModel(parent), _document(document), _say(std::move(say)) {}

    const std::vector<ActorId>& ids() const { return _ids; }

    void list(std::vector<ActorId> actors) {
        if (actors == _ids)
            return;
        beginResetModel();
        _ids = std::move(actors);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(_ids.size());
    }
    int columnCount(const QModelIndex& /*parent*/) const override { return ColumnCount; }

    Qt::ItemFlags flags(const QModelIndex& index) const override {
        return QAbstractTableModel::flags(index).setFlag(
            Qt::ItemIsEditable, index.column() == NameColumn && _ids[index.row()] != approvedRow);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Actor* actor = _document.find(_ids[index.row()]);
        if (!actor)
            return _ids[index.row()] == approvedRow && index.column() == NameColumn ? approvedData(role)
                                                                                    : QVariant();
        if (index.column() == NameColumn) {
            if (role == Qt::DisplayRole && isOnOneLevel(*actor) && !_document.isInHand(*actor))
                return OutlinePanel::tr("%1 (%2)").arg(labelOf(*actor), levelName(_document, actor->level));
            if (role == Qt::DisplayRole || role == Qt::EditRole)
                return role == Qt::EditRole ? toQt(actor->name) : labelOf(*actor);
            const bool isAbsent = !isInLayout(*actor, _document.scene().settings);
            if (role == Qt::ForegroundRole && isAbsent)
                return QGuiApplication::palette().color(QPalette::Disabled, QPalette::Text);
            if (role == Qt::ToolTipRole && isAbsent)
                return plainTip(
                    OutlinePanel::tr("Only in the layout “%1”").arg(toQt(actor->as<Obstacle>()->layout)));
            return role == Qt::DecorationRole ? iconNamed(iconNameOf(*actor, _document.scene()), isAbsent)
                                              : QVariant();
        }
        const bool hides = index.column() == HiddenColumn;
        const bool isOn = hides ? actor->hidden : actor->locked;
        if (role == Qt::DecorationRole)
            return hides ? iconNamed(isOn ? "hidden" : "shown", !isOn)
                         : iconNamed(isOn ? "locked" : "unlocked", !isOn);
        if (role == Qt::ToolTipRole || role == Qt::AccessibleTextRole)
            return hides ? (isOn ? OutlinePanel::tr("Show") : OutlinePanel::tr("Hide"))
                         : (isOn ? OutlinePanel::tr("Unlock") : OutlinePanel::tr("Lock"));
        return {};
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        const Actor* actor = _document.find(_ids[index.row()]);
        if (!actor)
            return false;
        Actor renamed = *actor;
        renamed.name = value.toString().trimmed().toStdString();
        const QString fault = faultInName(_document.scene(), *actor, renamed.name);
        if (fault.isEmpty())
            _document.apply(OutlinePanel::tr("Rename"), putting({renamed}));
        else
            _say(fault);
        return fault.isEmpty();
    }

private:
    QVariant approvedData(int role) const {
        if (role == Qt::DisplayRole)
            return OutlinePanel::tr("Approved take (%1)")
                .arg(std::ranges::count_if(_document.scene().actors, isApproved));
        return role == Qt::DecorationRole ? iconNamed("approve") : QVariant();
    }

    Document& _document;
    std::function<void(const QString&)> _say;
    std::vector<ActorId> _ids;
};

OutlinePanel::OutlinePanel(Document& document, std::function<void(const QString&)> say)
    : _document(document), _model(new Model(document, std::move(say), this)), _search(new QLineEdit),
      _list(new QTreeView) {
    _search->setObjectName("search");
    _search->setPlaceholderText(tr("Search"));
    _search->setClearButtonEnabled(true);
    _list->setAccessibleName(tr("Actors"));
    _list->setModel(_model);
    makePlainList(*_list);
    _list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    _list->setEditTriggers(QAbstractItemView::DoubleClicked);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 4, 6, 2);
    column->setSpacing(4);
    column->addWidget(_search);
    column->addWidget(_list);

    _following.setSingleShot(true);
    connect(&_following, &QTimer::timeout, this, &OutlinePanel::follow);
    connect(&document, &Document::changed, &_following, qOverload<>(&QTimer::start));
    connect(&document, &Document::selectionChanged, &_following, qOverload<>(&QTimer::start));
    connect(&document, &Document::levelChanged, &_following, qOverload<>(&QTimer::start));
    connect(_search, &QLineEdit::textChanged, this, &OutlinePanel::follow);
    connect(_search, &QLineEdit::returnPressed, this, [this] { _document.select(_model->ids()); });
    connect(_list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &OutlinePanel::selectInDocument);
    connect(_list, &QTreeView::pressed, this, &OutlinePanel::toggle);
}

void OutlinePanel::search() {
    _search->setFocus();
    _search->selectAll();
}

void OutlinePanel::renameSelected() {
    _search->clear();
    follow();
    _list->edit(_list->currentIndex().siblingAtColumn(NameColumn));
}

void OutlinePanel::follow() {
    _isFollowing = true;
    const QString wanted = _search->text().trimmed();
    const std::vector<ActorId> approved = listOf(_document.scene(), isApproved);
    const bool isTakeSelected =
        std::ranges::all_of(approved, [&](ActorId id) { return _document.isSelected(id); });
    std::vector<ActorId> listed = listOf(_document.scene(), [&](const Actor& actor) {
        if (!wanted.isEmpty() || actor.as<Level>())
            return !actor.as<Level>() && labelOf(actor).contains(wanted, Qt::CaseInsensitive);
        if (isApproved(actor) && actor.as<Agent>()->standsFor != 0)
            return _document.isMended(actor.id) || (_document.isSelected(actor.id) && !isTakeSelected);
        return _document.isInHand(actor) || _document.isSelected(actor.id);
    });
    if (wanted.isEmpty() && !approved.empty())
        listed.insert(listed.begin(), approvedRow);
    _model->list(std::move(listed));
    const std::vector<ActorId>& ids = _model->ids();
    QItemSelection rows;
    for (auto first = ids.begin(); first != ids.end();) {
        const auto isSelected = [&](ActorId id) {
            return id == approvedRow ? isTakeSelected : _document.isSelected(id);
        };
        first = std::find_if(first, ids.end(), isSelected);
        const auto end = std::find_if_not(first, ids.end(), isSelected);
        if (first != end)
            rows.select(_model->index(static_cast<int>(first - ids.begin()), 0),
                        _model->index(static_cast<int>(end - ids.begin()) - 1, ColumnCount - 1));
        first = end;
    }
    QItemSelectionModel* selection = _list->selectionModel();
    if (rows != selection->selection()) {
        // Clearing first spares Qt comparing every old range with every new one.
        selection->clearSelection();
        selection->select(rows, QItemSelectionModel::Select);
    }
    if (!rows.isEmpty() && !rows.contains(selection->currentIndex()))
        selection->setCurrentIndex(rows.first().topLeft(), QItemSelectionModel::NoUpdate);
    _list->viewport()->update();
    _isFollowing = false;
}

void OutlinePanel::selectInDocument() {
    if (_isFollowing)
        return;
    std::vector<ActorId> chosen;
    for (const QItemSelectionRange& range : _list->selectionModel()->selection())
        chosen.insert(chosen.end(), _model->ids().begin() + range.top(),
                      _model->ids().begin() + range.bottom() + 1);
    if (std::erase(chosen, approvedRow) > 0)
        std::ranges::copy(listOf(_document.scene(), isApproved), std::back_inserter(chosen));
    _document.select(chosen);
}

void OutlinePanel::toggle(const QModelIndex& index) {
    const Actor* found = _document.find(_model->ids()[index.row()]);
    if (!found || index.column() == NameColumn)
        return;
    Actor actor = *found;
    bool& flag = index.column() == HiddenColumn ? actor.hidden : actor.locked;
    flag = !flag;
    _document.apply(index.data(Qt::ToolTipRole).toString(), putting({actor}));
}

} // namespace throng::ui
