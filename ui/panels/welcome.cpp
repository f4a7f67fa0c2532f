#include "ui/panels/welcome.h"

#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QListWidget>
#include <QToolButton>

namespace throng::ui {
namespace {

constexpr QSize pictureSize{120, 68};
constexpr int mostRecentShown = 4;

QLabel* partHeading(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setFont(bolder(label->font()));
    return label;
}

/// A single click is enough, and so is Enter.
void actOnItems(QListWidget* list, const std::function<void(int row)>& act) {
    list->setFrameShape(QFrame::NoFrame);
    list->setFocusPolicy(Qt::TabFocus);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->viewport()->setAutoFillBackground(false);
    list->viewport()->setCursor(Qt::PointingHandCursor);
    const auto take = [list, act](const QListWidgetItem* item) {
        if (list->isVisible()) // some styles activate on a click too
            act(list->row(item));
    };
    QObject::connect(list, &QListWidget::itemClicked, list, take);
    QObject::connect(list, &QListWidget::itemActivated, list, take);
}

} // namespace

Welcome::Welcome(Offers offers)
    : _offers(std::move(offers)),
      _steps(plainLabel(tr("Draw a place or import one, choose Populate and click in it, and press Start.\n"
                           "Or add a Person and a Goal, and drag from one to the other."))),
      _recentPart(new QWidget), _recent(new QListWidget) {
    setObjectName("welcome");
    setFrameShape(QFrame::StyledPanel);
    setAutoFillBackground(true);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Maximum);
    QLabel* title = plainLabel(tr("Get people walking"));
    QFont large = title->font();
    large.setPointSizeF(large.pointSizeF() * 1.6);
    title->setFont(large);

    _recent->setObjectName("recentFiles");
    _recent->setAccessibleName(tr("Recent files"));
    _recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    _recent->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    actOnItems(_recent, [this](int row) { _offers.open(_recent->item(row)->data(Qt::UserRole).toString()); });
    auto* recentColumn = new QVBoxLayout(_recentPart);
    recentColumn->setContentsMargins({});
    recentColumn->addWidget(partHeading(tr("Recent")));
    recentColumn->addWidget(_recent);

    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    column->setContentsMargins(18, 12, 18, 12);
    for (QWidget* part :
         std::array<QWidget*, 5>{title, _steps, startButtons(), _recentPart, partHeading(tr("Examples"))})
        column->addWidget(part);
    column->addWidget(exampleList(), 1);
}

QSize Welcome::sizeHint() const {
    return {5 * (pictureSize.width() + 12) + 60,
            3 * (pictureSize.height() + 30) + (_recent->count() > 0 ? 300 : 200)};
}

void Welcome::showEvent(QShowEvent* /*event*/) {
    _recent->clear();
    for (const QString& file : _offers.recentFiles().mid(0, mostRecentShown))
        (new QListWidgetItem(iconNamed("open"), QDir::toNativeSeparators(file), _recent))
            ->setData(Qt::UserRole, file);
    _recent->setFixedHeight(_recent->count() * std::max(_recent->sizeHintForRow(0), 0));
    updateGeometry();
    arrange();
}

void Welcome::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

/// On a small canvas the examples get the room.
void Welcome::arrange() {
    const bool isSmall = height() < 24 * fontMetrics().height() || width() < _steps->sizeHint().width() + 40;
    _steps->setVisible(!isSmall);
    _recentPart->setVisible(!isSmall && _recent->count() > 0);
}

QWidget* Welcome::startButtons() {
    auto* buttons = new QWidget;
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins({});
    for (QAction* action : std::as_const(_offers.starts)) {
        auto* button = new QToolButton;
        button->setText(action->iconText());
        button->setIcon(action->icon());
        button->setToolTip(action->toolTip());
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(button, &QToolButton::clicked, action, &QAction::trigger);
        row->addWidget(button);
    }
    return buttons;
}

QListWidget* Welcome::exampleList() const {
    auto* list = new QListWidget;
    list->setObjectName("examples");
    list->setAccessibleName(tr("Examples"));
    list->setViewMode(QListView::IconMode);
    list->setMovement(QListView::Static);
    list->setResizeMode(QListView::Adjust);
    list->setIconSize(pictureSize);
    list->setGridSize(pictureSize + QSize(12, 30));
    for (const QAction* example : _offers.examples)
        list->addItem(new QListWidgetItem(QIcon(example->data().toString()), example->text()));
    actOnItems(list, [examples = _offers.examples](int row) { examples[row]->trigger(); });
    return list;
}

} // namespace throng::ui
