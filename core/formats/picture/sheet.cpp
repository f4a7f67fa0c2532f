#include "core/formats/picture/sheet.h"

namespace throng::picture {
namespace {

constexpr PixelSize usualSize{1600, 1200};
constexpr PixelSize leastUsualSize{640, 240};
constexpr double footerPoints = 32;
constexpr double leastGround = 0.01;

} // namespace

View::View(const Box& ground, std::optional<PixelSize> size) : _size(size.value_or(usualSize)) {
    const Vec2 span{std::max(ground.size().x, leastGround), std::max(ground.size().y, leastGround)};
    const auto fit = [&] { _scale = std::min(_size.width / span.x, (_size.height - footer()) / span.y); };
    fit();
    if (!size) {
        const Vec2 needed = span * _scale + Vec2{0, footer()};
        _size = {std::max(leastUsualSize.width, static_cast<int>(std::lround(needed.x))),
                 std::max(leastUsualSize.height, static_cast<int>(std::lround(needed.y)))};
        fit();
    }
    _corner = ground.centre() + Vec2{-_size.width / 2.0, (_size.height - footer()) / 2} / _scale;
}

double View::point() const {
    return std::max(0.8, std::max(_size.width, _size.height) / 1200.0);
}

double View::footer() const {
    const double height = footerPoints * point();
    return _size.height >= 5 * height ? height : 0;
}

} // namespace throng::picture
