#include "ui/view/steering.h"

#include "geometry/portable_math.h"
#include "ui/view/navigation.h"

#include <QMouseEvent>

namespace throng::ui {
namespace {

constexpr double turnForPixel = toRadians(0.4);
constexpr double turnForKey = toRadians(15);
constexpr double zoomForNotch = 1.2;

// In milliseconds.
constexpr int strideTime = 16;
constexpr int wheelRest = 400;

double notchesOf(const QWheelEvent& event) {
    return event.angleDelta().y() / 120.0;
}

} // namespace

Steering::Steering(QWidget& view, Vantage& vantage, Document& document)
    : _view(view), _vantage(vantage), _document(document) {
    view.installEventFilter(this);
    _turnOfWheel.setSingleShot(true);
    _turnOfWheel.setInterval(wheelRest);
    connect(&_turnOfWheel, &QTimer::timeout, this, [this] {
        if (!_pointer && !isWalking())
            _document.commit();
    });
    connect(&_strides, &QTimer::timeout, this, &Steering::stride);
}

void Steering::startWalking() {
    if (isWalking())
        return;
    _document.commit();
    _beforeWalk = {_vantage.mode(), _vantage.subject(), _vantage.viewpoint()};
    _pointer.reset();
    _view.setFocus();
    _view.setCursor(Qt::BlankCursor);
    _sinceStride.start();
    _strides.start(strideTime);
    emit moved();
}

bool Steering::eventFilter(QObject* /*view*/, QEvent* event) {
    if (isWalking())
        return takeWhileWalking(*event);
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        return takePress(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease:
        return takeMove(*static_cast<QMouseEvent*>(event));
    case QEvent::Wheel:
        takeWheel(*static_cast<QWheelEvent*>(event));
        return true;
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
        if (const auto action = actionFor(*static_cast<QKeyEvent*>(event))) {
            event->accept();
            if (event->type() == QEvent::KeyPress) {
                action();
                _document.commit();
                emit moved();
            }
            return true;
        }
        return false;
    default:
        return false;
    }
}

void Steering::steer(const std::function<void(Viewpoint&)>& change) {
    _vantage.steer(change);
    emit moved();
}

bool Steering::takePress(const QMouseEvent& event) {
    if (event.button() != Qt::MiddleButton &&
        !(event.button() == Qt::LeftButton && event.modifiers().testFlag(Qt::AltModifier)))
        return false;
    _pointer = event.position();
    return true;
}

bool Steering::takeMove(const QMouseEvent& event) {
    if (!_pointer)
        return false;
    if (event.buttons() == Qt::NoButton) {
        _pointer.reset();
        _document.commit();
    } else {
        drag(event.position() - *std::exchange(_pointer, event.position()), event.modifiers());
    }
    return true;
}

void Steering::takeWheel(const QWheelEvent& event) {
    // Two fingers on a touchpad do what the middle button does.
    if (event.phase() != Qt::NoScrollPhase)
        drag(event.pixelDelta(), event.modifiers());
    else
        steer([&](Viewpoint& view) { dolly(view, std::pow(zoomForNotch, -notchesOf(event))); });
    if (_vantage.camera())
        _turnOfWheel.start();
}

void Steering::drag(QPointF pixels, Qt::KeyboardModifiers held) {
    if (pixels.isNull())
        return;
    steer([&](Viewpoint& view) {
        if (held.testFlag(Qt::ShiftModifier))
            pan(view, -pixels.x() / _view.width(), pixels.y() / _view.width());
        else if (held.testFlag(Qt::ControlModifier))
            dolly(view, std::pow(zoomForNotch, pixels.y() / 30));
        else
            orbit(view, -pixels.x() * turnForPixel, -pixels.y() * turnForPixel);
    });
}

std::function<void()> Steering::actionFor(const QKeyEvent& key) {
    const double aspect = static_cast<double>(_view.width()) / _view.height();
    const auto steering = [this](const std::function<void(Viewpoint&)>& change) {
        return [this, change] { _vantage.steer(change); };
    };
    const auto turning = [&](double left, double up) {
        return steering([=](Viewpoint& view) { orbit(view, left * turnForKey, up * turnForKey); });
    };
    const bool isOpposite = key.modifiers().testFlag(Qt::ControlModifier);
    const auto facing = [&](double bearing, double pitch) {
        return steering([=](Viewpoint& view) { orbitTo(view, bearing + (isOpposite ? pi : 0), pitch); });
    };
    const bool isKeypad = key.modifiers().testFlag(Qt::KeypadModifier);
    const int code = key.key();
    if ((code == Qt::Key_F && key.modifiers() == Qt::ShiftModifier) ||
        (isKeypad && (code == Qt::Key_Period || code == Qt::Key_Comma)))
        return [this, aspect] { _vantage.frameSelection(aspect); };
    if ((code == Qt::Key_F || code == Qt::Key_Home) && key.modifiers() == Qt::NoModifier)
        return [this, aspect] { _vantage.frameAll(aspect); };
    if (code == Qt::Key_Plus || code == Qt::Key_Equal || code == Qt::Key_Minus)
        return steering([code](Viewpoint& view) {
            dolly(view, code == Qt::Key_Minus ? zoomForNotch : 1 / zoomForNotch);
        });
    if (code == Qt::Key_AsciiTilde)
        return [this] { startWalking(); };
    if (!isKeypad || key.modifiers().testFlag(Qt::AltModifier))
        return {};
    const std::map<int, std::function<void()>> keypad{{Qt::Key_0, [this] { emit cameraToggled(); }},
                                                      {Qt::Key_1, facing(pi / 2, 0)},
                                                      {Qt::Key_3, facing(pi, 0)},
                                                      {Qt::Key_7, facing(pi / 2, -pi / 2)},
                                                      {Qt::Key_4, turning(-1, 0)},
                                                      {Qt::Key_6, turning(1, 0)},
                                                      {Qt::Key_8, turning(0, -1)},
                                                      {Qt::Key_2, turning(0, 1)}};
    return keypad.contains(code) ? keypad.at(code) : nullptr;
}

bool Steering::takeWhileWalking(QEvent& event) {
    switch (event.type()) {
    case QEvent::ShortcutOverride:
        event.accept();
        return true;
    case QEvent::KeyPress:
        if (const int key = static_cast<QKeyEvent&>(event).key();
            key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter)
            stopWalking(key != Qt::Key_Escape);
        else
            _keysDown.insert(key);
        return true;
    case QEvent::KeyRelease:
        if (const auto& key = static_cast<QKeyEvent&>(event); !key.isAutoRepeat())
            _keysDown.erase(key.key());
        return true;
    case QEvent::MouseMove: {
        const QPointF place = static_cast<QMouseEvent&>(event).position();
        const QPointF pixels = place - std::exchange(_pointer, place).value_or(place);
        steer([&](Viewpoint& view) {
            lookRound(view, -pixels.x() * turnForPixel / 2, -pixels.y() * turnForPixel / 2);
        });
        // The pointer must not run out of the view.
        const QPoint middle = _view.rect().center();
        if (std::abs(place.x() - middle.x()) > middle.x() / 2.0 ||
            std::abs(place.y() - middle.y()) > middle.y() / 2.0) {
            QCursor::setPos(_view.mapToGlobal(middle));
            if (QCursor::pos() == _view.mapToGlobal(middle)) // not every desktop lets it be moved
                _pointer.reset();
        }
        return true;
    }
    case QEvent::MouseButtonPress:
        stopWalking(static_cast<QMouseEvent&>(event).button() != Qt::RightButton);
        return true;
    case QEvent::Wheel:
        _pace = std::clamp(_pace * std::pow(zoomForNotch, notchesOf(static_cast<QWheelEvent&>(event))), 0.2,
                           100.0);
        return true;
    case QEvent::FocusOut:
    case QEvent::Hide:
        stopWalking(true);
        return false;
    default:
        return false;
    }
}

void Steering::stride() {
    const auto isDown = [&](int key, int other = 0) {
        return _keysDown.contains(key) || _keysDown.contains(other) ? 1 : 0;
    };
    const double metres = _pace * (isDown(Qt::Key_Shift) != 0 ? 4 : 1) *
                          std::min(static_cast<double>(_sinceStride.restart()) / 1000, 0.2);
    const int ahead = isDown(Qt::Key_W, Qt::Key_Up) - isDown(Qt::Key_S, Qt::Key_Down);
    const int right = isDown(Qt::Key_D, Qt::Key_Right) - isDown(Qt::Key_A, Qt::Key_Left);
    const int up = isDown(Qt::Key_E) - isDown(Qt::Key_Q);
    if (ahead != 0 || right != 0 || up != 0)
        steer([&](Viewpoint& view) { walk(view, ahead * metres, right * metres, up * metres); });
}

void Steering::stopWalking(bool keeps) {
    const std::optional<Start> start = std::exchange(_beforeWalk, {});
    _strides.stop();
    _keysDown.clear();
    _pointer.reset();
    _view.unsetCursor();
    if (!keeps && start) {
        _vantage.steer([&](Viewpoint& view) { view = start->view; });
        _document.cancel();
        _vantage.setMode(start->mode, start->subject);
    }
    _document.commit();
    emit moved();
}

} // namespace throng::ui
