#pragma once

// The geometry of SVG elements.

#include "core/formats/import/svg_style.h"
#include "geometry/polygon.h"

#include <QHash>
#include <QPainterPath>

#include <functional>

namespace throng {

/// The length that an attribute of this name gives. A percentage is of the side that the name implies.
std::optional<double> lengthIn(QSizeF viewport, const QString& attribute, const QString& text);

/// Of a rect, circle, ellipse or line. Nothing for other elements.
std::optional<QPainterPath> basicShapeOf(const QString& name, const SvgStyle& style, QSizeF viewport);

/// Curves are as fine as suits a page of this size. A closed line ends where it began.
std::vector<Ring> linesOf(const QPainterPath& path, const QTransform& toPlan, double pageSize);

/// From an element's coordinates to its parent's, by its attribute or by CSS. `boundsOfShapes` gives its
/// bounding box, and is called only if the transform refers to that.
QTransform transformOf(const SvgStyle& style, QSizeF viewport, const std::function<QRectF()>& boundsOfShapes);

/// The curves of a document's paths, polylines and polygons. Qt SVG makes them from a copy that holds nothing
/// but their numbers.
struct SvgPaths {
    QHash<const SvgElement*, QPainterPath> byElement; ///< In their own coordinates.
    std::size_t damaged = 0;                          ///< These are read up to the fault.
};

SvgPaths pathsIn(const SvgElement& root);

} // namespace throng
