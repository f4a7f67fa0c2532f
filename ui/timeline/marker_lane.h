#pragma once

#include "ui/timeline/time_ruler.h"

#include <functional>

namespace throng::ui {

class Document;

/// The lane above the ruler: cues, the switches of doors, and the times of whoever is selected.
/// They are dragged to retime them, and a double-click adds one or opens its Properties.
QWidget* markerLane(Document& document, Player& player, TimeRuler& ruler,
                    std::function<void()> openProperties);

} // namespace throng::ui
