#include "ui/results/heat_views.h"

#include "core/formats/heat_map_file.h"
#include "core/render/shapes.h"
#include "core/scene/shapes.h"
#include "ui/canvas/canvas.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

#include <QPointer>

namespace throng::ui {
namespace {

constexpr double legendWidth = 230;
constexpr double margin = 8;

/// Enough to tell the colours by, while goals and walls still show through.
constexpr double overlayOpacity = 0.85;

double legendHeight(const QPainter& painter) {
    return 3 * painter.fontMetrics().height();
}

void paintLegend(QPainter& painter, const QRectF& box, std::size_t kind, double top) {
    const double line = box.height() / 3;
    const QRectF bar(box.left(), box.top() + 1.15 * line, box.width(), 0.7 * line);
    painter.drawImage(bar, heatScaleImage());
    painter.setPen(colours().ink);
    painter.drawText(box, Qt::AlignTop | Qt::AlignLeft,
                     labelWithUnit(heatKinds()[kind].label, heatKinds()[kind].unit));
    painter.drawText(box, Qt::AlignBottom | Qt::AlignLeft, numberText(0));
    painter.drawText(box, Qt::AlignBottom | Qt::AlignHCenter, numberText(top / 2, 5));
    painter.drawText(box, Qt::AlignBottom | Qt::AlignRight, "≥ " + numberText(top, 5));
}

void paintCanvasLegend(QPainter& painter, const Framing& framing, const Comparison& comparison) {
    const QRectF box(framing.size.width() - legendWidth - 2 * margin, 2 * margin, legendWidth,
                     legendHeight(painter));
    painter.setPen(faded(colours().ink, 0.25));
    painter.setBrush(colours().paper);
    painter.drawRoundedRect(box.adjusted(-margin, -margin, margin, margin), 4, 4);
    if (comparison.current()) {
        paintLegend(painter, box, *comparison.overlay(), comparison.topOfScale(*comparison.overlay()));
    } else {
        painter.setPen(colours().ink);
        painter.drawText(box, Qt::AlignCenter | Qt::TextWordWrap,
                         Text::tr("Play the scene to see its heat map."));
    }
}

/// The picture of one map. It is coloured anew only when the map or its scale is another.
class HeatLayer {
public:
    void paint(QPainter& painter, const Framing& framing, const std::shared_ptr<const Results>& results,
               std::size_t kind, double top) {
        const HeatMap& map = results->maps[kind];
        if (_map.get() != &map || _top != top) {
            _map = {results, &map};
            _top = top;
            _image = heatImageOf(map, top);
        }
        paintCells(painter, map, _image, framing);
    }

private:
    std::shared_ptr<const HeatMap> _map;
    double _top = 0;
    QImage _image;
};

class MapPair : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::MapPair)

public:
    explicit MapPair(const Comparison& comparison) : _comparison(comparison) {
        setAccessibleName(tr("Heat maps side by side"));
        connect(&comparison, &Comparison::changed, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const int line = fontMetrics().height() + 4;
        const int each = (width() - 3 * static_cast<int>(margin)) / 2;
        const int mapHeight = height() - line - static_cast<int>(legendHeight(painter) + margin);
        const QRect left(static_cast<int>(margin), line, each, mapHeight);
        const QRect right = left.translated(each + static_cast<int>(margin), 0);
        painter.drawText(left.adjusted(0, -line, 0, -mapHeight), Qt::AlignCenter, tr("This run"));
        painter.drawText(right.adjusted(0, -line, 0, -mapHeight), Qt::AlignCenter, tr("Baseline"));
        paintMap(painter, left, _comparison.current(), _current);
        paintMap(painter, right, _comparison.baseline(), _baseline);
        const std::size_t kind = _comparison.overlay().value_or(0);
        if (const double top = _comparison.topOfScale(kind); top > 0)
            paintLegend(
                painter,
                {(width() - legendWidth) / 2, left.bottom() + margin / 2, legendWidth, legendHeight(painter)},
                kind, top);
    }

private:
    void paintMap(QPainter& painter, const QRect& room, const std::shared_ptr<const Results>& results,
                  HeatLayer& layer) {
        painter.fillRect(room, colours().paper);
        Box bounds;
        for (const auto& either : {_comparison.current(), _comparison.baseline()})
            if (either)
                bounds.add(either->maps.front().bounds());
        if (!results || bounds.empty() || room.isEmpty())
            return;
        bounds = bounds.grown(1);
        const Framing framing{bounds.centre(),
                              std::min(room.width() / bounds.size().x, room.height() / bounds.size().y),
                              room.size()};
        const std::size_t kind = _comparison.overlay().value_or(0);
        painter.save();
        painter.setClipRect(room);
        painter.translate(room.topLeft());
        layer.paint(painter, framing, results, kind, _comparison.topOfScale(kind));
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(colours().wall);
        if (const Polygon* area = areaIn(*results->scene, results->level))
            drawShape(painter, framing, *area);
        painter.setBrush(colours().wall);
        for (const Polygon& piece : *results->obstacles)
            drawShape(painter, framing, piece);
        painter.restore();
    }

    const Comparison& _comparison;
    HeatLayer _current;
    HeatLayer _baseline;
};

} // namespace

void addOverlay(Canvas& canvas, Comparison& comparison) {
    const QPointer<Comparison> source = &comparison;
    canvas.addPainter(Canvas::Depth::UnderPeople,
                      [source, layer = HeatLayer()](QPainter& painter, const Stage& stage) mutable {
                          if (!source || !source->overlay() || !source->current())
                              return;
                          painter.save();
                          painter.setOpacity(overlayOpacity);
                          layer.paint(painter, stage.framing, source->current(), *source->overlay(),
                                      source->topOfScale(*source->overlay()));
                          painter.restore();
                      });
    canvas.addPainter(Canvas::Depth::OverEverything, [source](QPainter& painter, const Stage& stage) {
        if (!source || !source->overlay())
            return;
        painter.save();
        paintCanvasLegend(painter, stage.framing, *source);
        painter.restore();
    });
    QObject::connect(&comparison, &Comparison::changed, &canvas,
                     [source, &canvas, wasShown = false]() mutable {
                         if (std::exchange(wasShown, source->overlay().has_value()) || wasShown)
                             canvas.viewport()->update();
                     });
}

QWidget* mapPair(const Comparison& comparison) {
    return new MapPair(comparison);
}

} // namespace throng::ui
