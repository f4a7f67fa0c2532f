#include "ui/properties/actor_picker.h"

#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

#include <QKeyEvent>
#include <QListView>
#include <QStylePainter>

namespace throng::ui {

class ActorPicker::Model : public QAbstractListModel {
public:
    Model(const Document& listed, QObject* parent) : QAbstractListModel(parent), document(listed) {}

    void list(std::vector<ActorId> actors) {
        beginResetModel();
        ids = std::move(actors);
        endResetModel();
    }

    int rowCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(ids.size()); }

    QVariant data(const QModelIndex& index, int role) const override {
        const Actor* actor = document.find(ids[index.row()]);
        if (role == Qt::DisplayRole)
            return actor ? labelOf(*actor) : none;
        if (role == Qt::DecorationRole)
            return actor ? iconNamed(iconNameOf(*actor, document.scene())) : QIcon();
        if (role == Qt::CheckStateRole && !ticked.empty())
            return std::count(ticked.begin(), ticked.end(), ids[index.row()]) > 0 ? Qt::Checked
                                                                                  : Qt::Unchecked;
        return {};
    }

    const Document& document;
    std::vector<ActorId> ids;
    std::vector<ActorId> ticked;
    QString none;
};

ActorPicker::ActorPicker(const Document& document, const QString& caption, ActorTest offers,
                         std::function<void(ActorId)> picked)
    : _model(new Model(document, this)), _offers(std::move(offers)) {
    auto* list = new QListView;
    list->setUniformItemSizes(true);
    list->setMinimumWidth(180);
    setView(list);
    list->setIconSize({16, 16});
    setModel(_model);
    setPlaceholderText(caption);
    setAccessibleName(caption);
    setMaxVisibleItems(20);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFocusPolicy(Qt::TabFocus);
    connect(this, &QComboBox::activated, this,
            [this, picked = std::move(picked)](int row) { picked(_model->ids[row]); });
}

void ActorPicker::offerNone(const QString& text) {
    _model->none = text;
}

void ActorPicker::setTicked(std::vector<ActorId> actors) {
    _model->ticked = std::move(actors);
}

void ActorPicker::showPopup() {
    std::vector<ActorId> ids = listOf(_model->document.scene(), _offers);
    if (!_model->none.isEmpty())
        ids.insert(ids.begin(), 0);
    else // Where a goal is wanted, goals are likelier than people.
        std::stable_partition(ids.begin(), ids.end(),
                              [&](ActorId id) { return _model->document.find(id)->as<Goal>(); });
    _model->list(std::move(ids));
    QComboBox::showPopup();
}

/// A closed combo box would take these keys, and the wheel, as a choice.
void ActorPicker::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up || event->key() == Qt::Key_Space ||
        event->key() == Qt::Key_Return)
        showPopup();
    else
        event->ignore();
}

void ActorPicker::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

void ActorPicker::paintEvent(QPaintEvent* /*event*/) {
    QStylePainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    option.currentText = fontMetrics().elidedText(placeholderText(), Qt::ElideRight, width() - 24);
    option.currentIcon = {};
    painter.setPen(palette().color(QPalette::ButtonText));
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
}

} // namespace throng::ui
