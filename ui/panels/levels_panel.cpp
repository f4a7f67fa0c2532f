#include "ui/panels/levels_panel.h"

#include "core/formats/property_text.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/level_edits.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QToolButton>
#include <QTreeView>

namespace throng::ui {

class LevelsPanel::Model : public QAbstractTableModel {
public:
    enum Part : std::uint8_t { Name, Elevation, Eye, PartCount };

    Model(Document& document, std::function<void(const QString&)> say, QObject* parent)
        : QAbstractTableModel(parent), _document(document), _say(std::move(say)) {}

    /// A scene with no levels has a row for its ground, whose id is 0.
    ActorId levelAt(const QModelIndex& index) const { return index.isValid() ? _ids[index.row()] : 0; }
    int rowOf(ActorId level) const { return static_cast<int>(std::ranges::find(_ids, level) - _ids.begin()); }

    void refresh() {
        std::vector<ActorId> ids(_document.levels().rbegin(), _document.levels().rend());
        ids.resize(std::max<std::size_t>(ids.size(), 1));
        if (ids == _ids)
            return;
        beginResetModel();
        _ids = std::move(ids);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(_ids.size());
    }
    int columnCount(const QModelIndex& /*parent*/) const override { return PartCount; }

    Qt::ItemFlags flags(const QModelIndex& index) const override {
        return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, index.column() != Eye);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Actor* level = _document.find(levelAt(index));
        const bool isText = role == Qt::DisplayRole || role == Qt::EditRole;
        const bool isTip = role == Qt::ToolTipRole;
        if (index.column() == Name)
            return isText  ? levelName(_document, levelAt(index))
                   : isTip ? LevelsPanel::tr("Double-click to rename it")
                           : QVariant();
        if (index.column() == Elevation) {
            const QString metres = numberText(elevationOf(_document, levelAt(index)), 3);
            if (role == Qt::TextAlignmentRole)
                return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
            if (isText)
                return role == Qt::EditRole ? metres : LevelsPanel::tr("%1 m").arg(metres);
            return isTip ? LevelsPanel::tr("Double-click to change its elevation") : QVariant();
        }
        if (level && role == Qt::DecorationRole)
            return iconNamed(level->hidden ? "hidden" : "shown", !level->hidden);
        if (level && (isTip || role == Qt::AccessibleTextRole))
            return level->hidden ? LevelsPanel::tr("Show Level") : LevelsPanel::tr("Hide Level");
        return {};
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        if (value == data(index, Qt::EditRole))
            return true;
        const Actor* found = _document.find(levelAt(index));
        Actor level = found ? *found : groundLevel(_document);
        const QString fault =
            (index.column() == Name ? rename : raise)(level, value.toString().trimmed(), _document);
        if (fault.isEmpty())
            _document.apply(index.column() == Name ? LevelsPanel::tr("Rename Level")
                                                   : LevelsPanel::tr("Change Elevation"),
                            putting({level}));
        else
            _say(fault);
        return fault.isEmpty();
    }

private:
    static QString rename(Actor& level, const QString& text, const Document& document) {
        level.name = text.toStdString();
        return faultInName(document.scene(), level, level.name);
    }

    static QString raise(Actor& level, const QString& text, const Document& /*document*/) {
        const Property<Actor>& property = *propertyOf(level, "elevation");
        const std::optional<double> metres = numberIn(text.endsWith('m') ? text.chopped(1) : text);
        if (!metres || faultIn(property, *metres))
            return LevelsPanel::tr("The elevation must be a number from %1 to %2.")
                .arg(numberText(property.least), metresText(property.most));
        property.set(level, *metres);
        return {};
    }

    Document& _document;
    std::function<void(const QString&)> _say;
    std::vector<ActorId> _ids;
};

LevelsPanel::LevelsPanel(Document& document, const QList<QAction*>& commands,
                         std::function<void(const QString&)> say)
    : _document(document), _model(new Model(document, std::move(say), this)), _list(new QTreeView) {
    _list->setObjectName("levelList");
    _list->setAccessibleName(tr("Levels"));
    _list->setModel(_model);
    _list->setEditTriggers(QAbstractItemView::DoubleClicked);
    _list->setMinimumHeight(2 * fontMetrics().lineSpacing());
    makePlainList(*_list);
    _list->header()->resizeSection(Model::Elevation, fontMetrics().horizontalAdvance("-000.00 m"));

    auto* buttons = new QHBoxLayout;
    for (QAction* command : commands) {
        auto* button = new QToolButton;
        button->setDefaultAction(command);
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::NoFocus);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 0, 6, 2);
    column->setSpacing(1);
    column->addLayout(buttons); // on top, where they stay under the pointer as the list grows
    column->addWidget(_list);

    connect(&document, &Document::changed, this, &LevelsPanel::follow);
    connect(&document, &Document::levelChanged, this, &LevelsPanel::follow);
    connect(_list, &QTreeView::pressed, this, &LevelsPanel::toggle);
    connect(_list->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& index) {
                if (!_isFollowing && index.column() != Model::Eye)
                    turnToLevel(_document, _model->levelAt(index));
            });
    follow();
}

void LevelsPanel::rename() {
    _list->edit(_model->index(_model->rowOf(_document.level()), Model::Name));
}

ActorId LevelsPanel::levelAt(QPoint globalPlace) const {
    const QPoint pixel = _list->viewport()->mapFromGlobal(globalPlace);
    return _list->viewport()->visibleRegion().contains(pixel) ? _model->levelAt(_list->indexAt(pixel)) : 0;
}

QSize LevelsPanel::sizeHint() const {
    const int rows = std::clamp(_model->rowCount({}), 3, 8);
    return {220, minimumSizeHint().height() - _list->minimumHeight() + rows * _list->sizeHintForRow(0) + 4};
}

void LevelsPanel::follow() {
    const QScopedValueRollback following(_isFollowing, true);
    _model->refresh();
    const int row = _model->rowOf(_document.level());
    if (_list->currentIndex().row() != row || _list->currentIndex().column() == Model::Eye)
        _list->setCurrentIndex(_model->index(row, Model::Name));
    _list->viewport()->update();
}

void LevelsPanel::toggle(const QModelIndex& index) {
    const Actor* found = _document.find(_model->levelAt(index));
    if (!found || index.column() != Model::Eye)
        return;
    Actor level = *found;
    level.hidden = !level.hidden;
    _document.apply(index.data(Qt::ToolTipRole).toString(), putting({level}));
    for (const Toward way : {Toward::Down, Toward::Up})
        if (level.hidden && _document.level() == level.id)
            turnToLevel(_document, nextShownLevel(_document, way));
}

} // namespace throng::ui
