#include "ui/document/pictures.h"

#include <QCache>
#include <QImageReader>

namespace throng::ui {
namespace {

struct Picture {
    QImage image;
    QString fault;
};

QCache<QString, Picture>& pictures() {
    static QCache<QString, Picture> cache(8);
    return cache;
}

const Picture& pictureIn(const QString& file) {
    if (!pictures().contains(file)) {
        QImageReader reader(file);
        reader.setAutoTransform(true);
        const QImage image = reader.read().convertToFormat(QImage::Format_ARGB32_Premultiplied);
        pictures().insert(file, new Picture{image, image.isNull() ? reader.errorString() : QString()});
    }
    return *pictures().object(file);
}

} // namespace

QImage pictureOf(const Underlay& underlay) {
    return pictureIn(QString::fromStdString(underlay.file)).image;
}

QString faultInPicture(const QString& file) {
    pictures().remove(file);
    return pictureIn(file).fault;
}

Box boundsOf(const Underlay& underlay) {
    Box drawn;
    for (const Ring& line : underlay.lines)
        drawn.add(throng::boundsOf(line));
    if (!drawn.empty())
        return {underlay.position + drawn.low, underlay.position + drawn.high};
    const QImage image = pictureOf(underlay);
    const double height = image.isNull() ? underlay.width : underlay.width * image.height() / image.width();
    return {underlay.position, underlay.position + Vec2{underlay.width, height}};
}

} // namespace throng::ui
