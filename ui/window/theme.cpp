#include "ui/window/theme.h"

#include "ui/canvas/colours.h"
#include "ui/window/style.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>
#include <QToolTip>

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
        const QColor ink = QApplication::palette().color(mode == QIcon::Selected ? QPalette::HighlightedText
                                                                                 : QPalette::WindowText);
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

QPalette paletteFor(bool isDark) {
    const Colours& look = isDark ? darkColours() : lightColours();
    const QColor window = isDark ? 0x2d3138 : 0xf1f2f4;
    const QColor base = isDark ? 0x22252b : 0xffffff;
    QPalette palette(isDark ? QColor(0x383d46) : QColor(0xf4f5f7), window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, look.ink);
        palette.setColor(QPalette::Disabled, role, isDark ? 0x808792 : 0x9298a2);
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, window);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::PlaceholderText, look.standing);
    palette.setColor(QPalette::Highlight, isDark ? QColor(0x3569c9) : look.accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, look.accent);
    return palette;
}

} // namespace

void applyTheme(Theme theme) {
    // Qt 6.4 tells the desktop's choice only by the palette that the application starts with.
    static const bool systemIsDark = [] {
        const bool isDark = &colours() == &darkColours();
        QApplication::setStyle(new Style);
        return isDark;
    }();
    const QPalette palette = paletteFor(theme == Theme::System ? systemIsDark : theme == Theme::Dark);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

QIcon iconNamed(const char* name, bool isFaint) {
    return QIcon(new PaletteIcon(name, isFaint));
}

} // namespace throng::ui
