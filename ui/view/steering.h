#pragma once

#include "ui/view/vantage.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include <set>

namespace throng::ui {

/// Takes those of the 3-D view's mouse and key events that move its vantage. They are Blender's.
class Steering : public QObject {
    Q_OBJECT

public:
    Steering(QWidget& view, Vantage& vantage, Document& document);

    /// The keys then move the view, and the mouse turns it, until a click or Enter keeps it or Esc takes it
    /// back.
    void startWalking();
    bool isWalking() const { return _beforeWalk.has_value(); }

signals:
    void moved();
    void cameraToggled();

protected:
    bool eventFilter(QObject* view, QEvent* event) override;

private:
    void steer(const std::function<void(Viewpoint&)>& change);
    bool takePress(const QMouseEvent& event);
    bool takeMove(const QMouseEvent& event);
    void takeWheel(const QWheelEvent& event);
    void drag(QPointF pixels, Qt::KeyboardModifiers held);

    /// Empty if the key is not one of its own.
    std::function<void()> actionFor(const QKeyEvent& key);
    bool takeWhileWalking(QEvent& event);
    void stride();
    void stopWalking(bool keeps);

    QWidget& _view;
    Vantage& _vantage;
    Document& _document;
    std::optional<QPointF> _pointer; ///< While it steers.
    QTimer _turnOfWheel;             ///< Runs until the wheel has rested, which ends an undo step.

    struct Start {
        Vantage::Mode mode;
        ActorId subject;
        Viewpoint view;
    };
    std::optional<Start> _beforeWalk;
    std::set<int> _keysDown;
    double _pace = 3;
    QTimer _strides;
    QElapsedTimer _sinceStride;
};

} // namespace throng::ui
