#include "core/formats/picture/sheet.h"

namespace throng::picture {
namespace {

constexpr PixelSize usualSize{1600, 1200};
constexpr PixelSize leastUsualSize{640, 240};
constexpr double footerPoints = 32;
constexpr double leastGround = 0.01;

} // namespace

View::View(const Box& ground, std::optional<PixelSize> wanted) : size(wanted.value_or(usualSize)) {
    const Vec2 span{std::max(ground.size().x, leastGround), std::max(ground.size().y, leastGround)};
    const auto fit = [&] {
        point = std::max(0.8, std::max(size.width, size.height) / 1200.0);
        framing.size = QSizeF(size.width, size.height) / point;
        footer = framing.size.height() >= 5 * footerPoints ? footerPoints : 0;
        framing.scale = std::min(framing.size.width() / span.x, (framing.size.height() - footer) / span.y);
    };
    fit();
    if (!wanted) {
        const Vec2 needed = (span * framing.scale + Vec2{0, footer}) * point;
        size = {std::max(leastUsualSize.width, qRound(needed.x)),
                std::max(leastUsualSize.height, qRound(needed.y))};
        fit();
    }
    framing.leastRadius = 1 / point;
    framing.centre = ground.centre() - Vec2{0, footer / 2 / framing.scale};
}

void Sheet::begin(QPaintDevice& device) {
    painter.begin(&device);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(view.point, view.point);
}

} // namespace throng::picture
