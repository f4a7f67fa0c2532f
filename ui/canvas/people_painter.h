#pragma once

#include "ui/canvas/figure_stamps.h"
#include "ui/canvas/stage.h"

namespace throng::ui {

/// Draws everyone on the level in hand: in full detail when few are in view, as stamps when many are.
class PeoplePainter {
public:
    void paint(QPainter& painter, const Stage& stage);

    /// To be called when the scene, the selection or the colours change.
    void invalidate();

private:
    /// What the cast and the document say of someone, laid out to be read quickly.
    struct Look {
        std::uint32_t member = UINT32_MAX;
        float radius = 0;
        QRgb colour = 0; ///< Transparent if it follows their activity.
        Likeness likeness = Likeness::Person;
        bool hidden = false;
        bool selected = false;
        bool pinned = false;
    };

    void gather(const Stage& stage);
    const Look& lookOf(const Pose& pose) const { return _looks[&pose - _firstPose]; }
    void drawThoseBelow(QPainter& painter, const Stage& stage) const;
    void drawVectors(QPainter& painter, const Stage& stage, bool withHeads) const;
    void drawBodies(QPainter& painter, const Stage& stage, bool inDetail);
    void drawNames(QPainter& painter, const Stage& stage) const;

    std::shared_ptr<const Cast> _cast;
    std::vector<Look> _looks; ///< One for each pose of the frame.
    const Pose* _firstPose = nullptr;
    std::vector<const Pose*> _inView;
    std::vector<const Pose*> _below; ///< In view, on the level that is drawn faintly.
    FigureStamps _stamps;
};

} // namespace throng::ui
