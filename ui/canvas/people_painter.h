#pragma once

#include "ui/canvas/figure.h"
#include "ui/canvas/stage.h"

namespace throng::ui {

/// Draws everyone at the playhead: in full detail when few are in view, as stamps when many are.
class PeoplePainter {
public:
    void paint(QPainter& painter, const Stage& stage);

    /// To be called when the scene, the selection or the colours change.
    void invalidate();

private:
    /// What the document says of a member of the cast, laid out to be read quickly.
    struct Look {
        float radius = 0;
        QRgb colour = 0; ///< Transparent if it follows their activity.
        bool hidden = false;
        bool selected = false;
    };

    void gather(const Stage& stage);
    void drawVectors(QPainter& painter, const Stage& stage, bool withHeads) const;
    void drawBodies(QPainter& painter, const Stage& stage, bool inDetail);
    void drawNames(QPainter& painter, const Stage& stage) const;

    std::shared_ptr<const Cast> _cast;
    std::vector<Look> _looks;
    std::vector<const Pose*> _inView;
    FigureStamps _stamps;
    QImage _sheet;
};

} // namespace throng::ui
