#pragma once

#include "core/scene/properties.h"

#include <QString>

class QWidget;

namespace throng::ui {

class Document;

/// Ties one plain value to where it is kept. A point is two bindings, one for each coordinate.
struct Binding {
    PropertyInfo info;
    /// Nothing if the value is mixed.
    std::function<std::optional<PropertyValue>()> get;
    /// Takes a value that is in range. Returns why it refuses it nonetheless, or an empty string.
    std::function<QString(const PropertyValue&)> set;
    /// If set, a text is picked from these. With a `noName` to show for it, it may also be empty.
    std::function<std::vector<std::string>()> names = {};
    QString noName = {};
    /// If set, a number can be typed as +1 or +-1. This adds it to each value, unless one would leave the
    /// range.
    std::function<bool(double)> shift = {};
};

/// A widget that edits a binding. Each valid keystroke acts at once, on the scene as it was before the
/// typing, and leaving the field ends the document's gesture.
struct Field {
    QWidget* widget = nullptr;
    std::function<void()> refresh;
};

/// `showFault` is told why an entry is refused, and is given an empty string when all is well again.
Field fieldFor(const Binding& binding, Document& document,
               const std::function<void(const QString&)>& showFault);

} // namespace throng::ui
