#include "ui/widgets/widgets.h"

#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>
#include <QTreeView>

namespace throng::ui {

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

QWidget* textButton(const char* name, const QString& text, const std::function<void()>& act) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, button, act);
    return button;
}

void makePlainList(QTreeView& list) {
    list.setHeaderHidden(true);
    list.setRootIsDecorated(false);
    list.setUniformRowHeights(true);
    list.setFrameShape(QFrame::NoFrame);
    list.header()->setStretchLastSection(false);
    list.header()->setMinimumSectionSize(24);
    list.header()->setDefaultSectionSize(24);
    list.header()->setSectionResizeMode(0, QHeaderView::Stretch);
}

QFont bolder(QFont font) {
    font.setBold(true);
    return font;
}

QFont smaller(QFont font) {
    font.setPointSizeF(font.pointSizeF() * 0.85);
    return font;
}

const Colours& colours() {
    return QGuiApplication::palette().color(QPalette::Window).lightness() < 128 ? darkColours()
                                                                                : lightColours();
}

} // namespace throng::ui
