#pragma once

// Draws one posed figure in software, so that it needs no OpenGL.

#include "core/animation/role.h"

#include <QImage>

namespace throng::ui {

/// A view with no perspective, from a little above.
struct FigureView {
    QSize size;
    float yaw = 0;   ///< Radians by which the figure is turned from facing the viewer.
    float scale = 1; ///< Pixels to the figure's metre.

    /// Pixels to the right and down, and how near it is.
    animation::Vec3 pixelOf(animation::Vec3 point) const;
    animation::Quat turn() const;
};

class FigurePicture {
public:
    explicit FigurePicture(animation::Role role);

    const animation::Role& role() const { return _role; }

    /// Clear where the figure is not.
    QImage draw(const animation::JointPose& pose, const FigureView& view) const;

private:
    animation::Role _role;
    std::vector<QImage> _paints; ///< By material: its colour, or its picture in that colour.
};

} // namespace throng::ui
