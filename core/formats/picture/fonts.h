#pragma once

namespace throng::picture {

/// Qt draws text only within a QGuiApplication. If there is no application yet, this makes one that needs no
/// display, so call it on the main thread. False if text cannot be drawn.
bool provideFonts();

} // namespace throng::picture
