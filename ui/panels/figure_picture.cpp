#include "ui/panels/figure_picture.h"

#include "core/formats/spatial/bodies.h"

namespace throng::ui {
namespace {

using animation::Vec3;

struct LitCorner {
    Vec3 pixel;
    std::array<float, 2> uv;
    float light;
};

QImage paintOf(const animation::Role& role, std::size_t number) {
    constexpr int mostPixels = 256;
    const animation::Material& material = role.figure->materials[number];
    QImage picture;
    if (material.colourImage)
        picture = QImage::fromData(QByteArrayView(role.figure->images[*material.colourImage].bytes));
    if (picture.isNull()) {
        picture = QImage(1, 1, QImage::Format_RGB32);
        picture.fill(Qt::white);
    } else {
        picture = picture.scaled(mostPixels, mostPixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }
    picture.convertTo(QImage::Format_ARGB32);
    std::array<double, 3> tint = spatial::colourOf(role, number);
    for (double& part : tint)
        part = std::pow(part, 1 / 2.2);
    const auto tinted = [](int value, double by) { return static_cast<int>(value * by); };
    const bool isOpaque = material.alpha == animation::Material::Alpha::Opaque;
    for (QRgb& pixel :
         std::span(reinterpret_cast<QRgb*>(picture.bits()), picture.sizeInBytes() / sizeof(QRgb)))
        pixel = qRgba(tinted(qRed(pixel), tint[0]), tinted(qGreen(pixel), tint[1]),
                      tinted(qBlue(pixel), tint[2]), isOpaque ? 255 : qAlpha(pixel));
    return picture;
}

/// A picture that keeps the nearest of what is drawn at each pixel.
class DepthCanvas {
public:
    explicit DepthCanvas(QSize size)
        : _image(size, QImage::Format_ARGB32_Premultiplied),
          _nearest(static_cast<std::size_t>(size.width()) * size.height(), -1e9F) {
        _image.fill(Qt::transparent);
    }

    const QImage& image() const { return _image; }

    void fill(const LitCorner& a, const LitCorner& b, const LitCorner& c, const QImage& paint) {
        const auto areaOf = [](Vec3 p, Vec3 q, Vec3 r) { return cross(q - p, r - p).z; };
        const float area = areaOf(a.pixel, b.pixel, c.pixel);
        if (!std::isnormal(area))
            return;
        const auto rangeOf = [&](float Vec3::*axis, int size) {
            const auto [low, high] = std::minmax({a.pixel.*axis, b.pixel.*axis, c.pixel.*axis});
            const auto within = [&](float at) { return static_cast<int>(std::clamp<float>(at, 0, size)); };
            return std::pair(within(std::ceil(low)), within(high + 1));
        };
        const int width = _image.width();
        const auto [left, right] = rangeOf(&Vec3::x, width);
        const auto [top, bottom] = rangeOf(&Vec3::y, _image.height());
        auto* pixels = reinterpret_cast<QRgb*>(_image.bits());
        for (int y = top; y < bottom; ++y)
            for (int x = left; x < right; ++x) {
                const Vec3 point = animation::vec3(x, y, 0);
                const float ofA = areaOf(point, b.pixel, c.pixel) / area;
                const float ofB = areaOf(a.pixel, point, c.pixel) / area;
                const auto mixed = [&](float p, float q, float r) {
                    return r + (p - r) * ofA + (q - r) * ofB;
                };
                const float nearness = mixed(a.pixel.z, b.pixel.z, c.pixel.z);
                const int place = y * width + x;
                if (ofA < 0 || ofB < 0 || ofA + ofB > 1.0001F || nearness <= _nearest[place])
                    continue;
                const QRgb colour =
                    colourAt(paint, mixed(a.uv[0], b.uv[0], c.uv[0]), mixed(a.uv[1], b.uv[1], c.uv[1]));
                if (qAlpha(colour) < 128)
                    continue;
                const auto lit = [light = mixed(a.light, b.light, c.light)](int part) {
                    return static_cast<int>(static_cast<float>(part) * light);
                };
                _nearest[place] = nearness;
                pixels[place] = qRgb(lit(qRed(colour)), lit(qGreen(colour)), lit(qBlue(colour)));
            }
    }

private:
    static QRgb colourAt(const QImage& paint, float u, float v) {
        const auto along = [](float share, int size) {
            return std::min(static_cast<int>((share - std::floor(share)) * static_cast<float>(size)),
                            size - 1);
        };
        return paint.pixel(along(u, paint.width()), along(v, paint.height()));
    }

    QImage _image;
    std::vector<float> _nearest;
};

} // namespace

animation::Quat FigureView::turn() const {
    return animation::pitchBy(0.14F) * animation::yawBy(yaw);
}

Vec3 FigureView::pixelOf(Vec3 point) const {
    const Vec3 seen = turn() * point * scale;
    return animation::vec3(size.width() / 2.0 + seen.x, 0.92 * size.height() - seen.y, seen.z);
}

FigurePicture::FigurePicture(animation::Role role) : _role(std::move(role)) {
    for (std::size_t material = 0; material < _role.figure->materials.size(); ++material)
        _paints.push_back(paintOf(_role, material));
}

QImage FigurePicture::draw(const animation::JointPose& pose, const FigureView& view) const {
    const animation::Figure& figure = *_role.figure;
    const auto rest = inFigureSpace(figure.joints, restPoseOf(figure.joints));
    const auto posed = inFigureSpace(figure.joints, pose);
    const Vec3 lamp = inverse(view.turn()) * unit(Vec3{-0.4F, 0.6F, 0.8F});
    const std::vector<Vec3> places = skinned(figure, pose);
    auto place = places.begin();
    DepthCanvas canvas(view.size);
    for (const animation::SkinnedMesh& mesh : figure.meshes) {
        std::vector<LitCorner> corners;
        corners.reserve(mesh.vertices.size());
        for (const animation::Vertex& vertex : mesh.vertices) {
            const int joint = vertex.joints[0];
            const Vec3 normal = posed[joint].rotation * (inverse(rest[joint].rotation) * vertex.normal);
            corners.push_back({view.pixelOf(*place++), vertex.uv,
                               std::clamp(0.62F + 0.38F * dot(normal, lamp), 0.4F, 1.F)});
        }
        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3)
            canvas.fill(corners[mesh.indices[i]], corners[mesh.indices[i + 1]], corners[mesh.indices[i + 2]],
                        _paints[mesh.material]);
    }
    return canvas.image();
}

} // namespace throng::ui
