#pragma once

#include "ui/canvas/stage.h"

#include <QDeadlineTimer>
#include <QGraphicsView>

namespace throng::ui {

class FloorPainter;
class PeoplePainter;
class Tool;
struct Pointer;

/// The view of the floor. It zooms and pans, and hands the left button and the keys to a tool.
/// Its QGraphicsScene is in metres and holds one item for each layer: one for each actor is too slow.
class Canvas : public QGraphicsView {
    Q_OBJECT

public:
    explicit Canvas(Document& document, QWidget* parent = nullptr);
    ~Canvas() override;

    /// Adds to every picture, in pixels. Call `viewport()->update()` when it has something new to show.
    enum class Depth { UnderPeople, OverEverything };
    void addPainter(Depth depth, std::function<void(QPainter&, const Stage&)> paint);

    Stage& stage() { return _stage; }
    void setTool(Tool* tool);
    void setMoment(const Moment& moment);
    void setProblems(const std::vector<Problem>& problems);
    void setOptions(const ViewOptions& options);

    void look(Vec2 centre, double scale);
    void zoom(double factor, QPointF fixedPixel);
    void zoom(double factor);
    void closeInOn(Vec2 place);

    /// Pans no further than it takes to have the place well within the view.
    void keepInView(Vec2 place);

    /// The box stays in view as the canvas is resized, until the view is moved.
    void fit(throng::Box box);
    void fitAll();

    /// The middle of the view stands in for the pointer of someone who uses the keyboard.
    void clickAtCentre();
    void markCentre(bool isMarked);

    /// Whether the tool is in a drag, or between the corners of a shape.
    bool isInGesture() const;

    /// Where the pointer is, if it is over the canvas.
    std::optional<Vec2> pointerPlace() const;
    ActorId hovered() const { return _hovered; }

signals:
    /// The pointer or the framing has moved, or what is under the pointer has changed.
    void pointerChanged();
    void propertiesRequested();
    void menuRequested(QPoint globalPlace);
    /// Esc was pressed while the tool had nothing to cancel.
    void escaped();
    /// The pointer has taken a drag that can change level out of the canvas.
    void carriedTo(QPoint globalPlace);

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    class Layer;

    Pointer track(const QMouseEvent& event);
    void pan(QPointF pixels);
    void turnToSelection();
    void invalidate();
    void refresh();
    void paintOverlay(QPainter& painter) const;

    Stage _stage;
    std::unique_ptr<FloorPainter> _floor;
    std::unique_ptr<PeoplePainter> _people;
    std::vector<Layer*> _layers;
    throng::Box _fitted;
    Tool* _tool = nullptr;
    std::optional<QPointF> _pointer;
    bool _isPanning = false;
    bool _marksCentre = false;
    QDeadlineTimer _touchpadStroke;
    ActorId _hovered = 0;
};

} // namespace throng::ui
