#pragma once

// The look of the widgets, in light and dark, and the icons that follow it.

#include <QIcon>

namespace throng::ui {

enum class Theme { System, Light, Dark };

/// For the whole application.
void applyTheme(Theme theme);

/// One of resources/icons, drawn in the palette's colour at whatever resolution it is asked for.
QIcon iconNamed(const char* name, bool isFaint = false);

} // namespace throng::ui
