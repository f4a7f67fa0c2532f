#include "ui/widgets/widgets.h"

#include <QFile>
#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace throng::ui {
namespace {

class PaletteIcon : public QIconEngine {
public:
    PaletteIcon(QString name, bool isFaint) : _name(std::move(name)), _isFaint(isFaint) {}

    QIconEngine* clone() const override { return new PaletteIcon(_name, _isFaint); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor ink = QGuiApplication::palette().color(
            mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::WindowText);
        const double opacity = mode == QIcon::Disabled || _isFaint ? 0.3 : 0.9;
        const int side = std::min(size.width(), size.height());
        const QString key = QString("icon %1 %2 %3 %4").arg(_name, ink.name()).arg(side).arg(opacity);
        QPixmap picture;
        if (QFile file(":/icons/" + _name + ".svg");
            !QPixmapCache::find(key, &picture) && file.open(QIODevice::ReadOnly)) {
            picture = QPixmap(side, side);
            picture.fill(Qt::transparent);
            QPainter painter(&picture);
            QSvgRenderer(file.readAll().replace("currentColor", ink.name().toLatin1())).render(&painter);
            painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
            painter.fillRect(picture.rect(), faded(Qt::black, opacity));
            painter.end();
            QPixmapCache::insert(key, picture);
        }
        return picture;
    }

private:
    QString _name;
    bool _isFaint;
};

} // namespace

QIcon iconNamed(const char* name, bool isFaint) {
    return QIcon(new PaletteIcon(name, isFaint));
}

} // namespace throng::ui
