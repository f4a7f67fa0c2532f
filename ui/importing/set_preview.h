#pragma once

#include "ui/importing/errand.h"
#include "ui/importing/set_picture.h"

#include <QWidget>

namespace throng::ui {

/// Shows a set and its ground. A drag orbits, with Shift it pans, and the wheel zooms.
class SetPreview : public QWidget {
    Q_OBJECT

public:
    SetPreview();

    const SetView& view() const { return _view; }
    void change(const std::function<void(SetView&)>& how);

    /// Takes in the open level, or else all the ground, or else the whole set.
    void frame();

    bool isSettled() const { return !_isDrawing; }

signals:
    /// -1 for none.
    void objectClicked(int object);

private:
    void draw();
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

    SetView _view;
    SetPicture _picture;
    QPointF _pressed;
    QPointF _pointer;
    bool _isDrawing = false;
    bool _isStale = false;
    Errand _errand;
};

} // namespace throng::ui
