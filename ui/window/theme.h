#pragma once

// The look of the widgets, in light and dark.

namespace throng::ui {

enum class Theme { System, Light, Dark };

/// For the whole application.
void applyTheme(Theme theme);

} // namespace throng::ui
