#pragma once

#include "ui/view/ground_tool.h"
#include "ui/view/steering.h"

namespace throng::ui {

/// The scene in 3-D, with the plan's own selection and playhead. It shows drafts while anything moves, and a
/// final picture once all is at rest. While it is hidden it costs nothing.
class ShotView : public QWidget {
    Q_OBJECT

public:
    ShotView(Stage& stage, const Player& player);

    const Vantage& vantage() const { return _vantage; }
    void lookFrom(Vantage::Mode mode, ActorId subject = 0);
    void setMovesCamera(bool moves) { _vantage.movesCamera = moves; }

    /// Between the free view and the selected camera, or else the last or the first. False if there is none.
    bool toggleCamera();

    /// Whether all that is above the level in hand is cut away. A camera and a person always see all.
    void setCutsAway(bool cuts);
    void startWalking() { _steering.startWalking(); }

    /// The selected person who was last clicked on, or else the first who is present. 0 if there is none.
    ActorId chosenPerson() const;

    /// The viewpoint of a camera with this aspect whose frame would fit the view.
    Viewpoint viewpointFor(double aspect) const;

    /// Whether it shows the final picture of how things are.
    bool isSettled() const;
    const Rendering& rendering() const { return _worker.latest(); }

    /// Of the picture that is shown, but in the view's own pixels.
    shot::Shot shownShot() const;

signals:
    void vantageChanged();
    void propertiesRequested();
    void menuRequested(QPoint globalPlace);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Many calls in a row make one picture.
    void invalidate();
    void askFor(raster::Quality quality);
    QRectF frameFor(double aspect) const;
    Pointer track(const QMouseEvent& event);

    Stage& _stage;
    const Player& _player;
    Vantage _vantage;
    Steering _steering;
    ShotWorker _worker;
    GroundTool _tool;
    QTimer _drafting;
    QTimer _refining;
    QPointF _pointer;
    ActorId _lastCamera = 0;
    std::pair<Vantage::Mode, ActorId> _told; ///< The vantage of the last `vantageChanged`.
    bool _cutsAway = false;
    bool _needsFraming = true;
};

} // namespace throng::ui
