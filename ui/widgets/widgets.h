#pragma once

#include "core/render/colours.h"

#include <QFont>
#include <QIcon>
#include <QString>

#include <functional>

class QLabel;
class QTreeView;
class QWidget;

namespace throng::ui {

/// A label that shows its text as it is.
QLabel* plainLabel(const QString& text = {});

/// A small button with an icon alone.
QWidget* iconButton(const char* icon, const QString& tip, const std::function<void()>& act);

QWidget* textButton(const char* name, const QString& text, const std::function<void()>& act);

/// For a view that has its model: a wide first column, and others as wide as an icon.
void makePlainList(QTreeView& list);

QFont bolder(QFont font);
QFont smaller(QFont font);

/// Those that go with the application's palette.
const Colours& colours();

/// One of resources/icons, drawn in the palette's colour at whatever resolution it is asked for.
QIcon iconNamed(const char* name, bool isFaint = false);

} // namespace throng::ui
