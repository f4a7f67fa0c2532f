#include "core/formats/picture/svg_sheet.h"

#include "core/formats/decimals.h"

#include <QString>
#include <fmt/format.h>

namespace throng::picture {
namespace {

std::string asXmlText(std::string_view words) {
    QString text = QString::fromStdString(std::string(words));
    // XML has no way at all to hold these.
    for (QChar& letter : text)
        if (letter.unicode() < 0x20 || letter.unicode() >= 0xfffe)
            letter = ' ';
    return text.toHtmlEscaped().toStdString();
}

} // namespace

SvgSheet::SvgSheet(AtomicFile& file, const View& shown) : Sheet(shown), _file(file) {
    const Vec2 corner = view.toGround({});
    _file.write(fmt::format(
        R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" fill="none" fill-rule="evenodd" )"
        R"(stroke-linejoin="round" font-family="sans-serif" font-size="{2:.1f}">
<desc>{3:.9g} pixels to the metre. The top left corner is at x {4:.4f}, y {5:.4f}.</desc>
<g id="paper">
<rect width="{0}" height="{1}" fill="#{6:06x}"/>
)",
        view.size().width, view.size().height, letterHeight * view.point(), view.pixelsPerMetre(), corner.x,
        corner.y, paper));
}

void SvgSheet::beginLayer(std::string_view name) {
    _file.write(fmt::format("</g>\n<g id=\"{}\">\n", name));
}

void SvgSheet::shape(std::span<const Ring> rings, const Style& style, std::string_view title) {
    std::string steps;
    for (const Ring& ring : rings)
        if (!ring.empty())
            steps += stepsThrough(ring) + 'Z';
    path(steps, style, title);
}

void SvgSheet::line(std::span<const Vec2> points, const Style& style, std::string_view title) {
    path(stepsThrough(points), style, title);
}

void SvgSheet::disc(Vec2 centre, double radius, const Style& style) {
    const Vec2 pixel = view.toPixel(centre);
    _file.write(fmt::format("<circle cx=\"{:.2f}\" cy=\"{:.2f}\" r=\"{:.2f}\"{}/>\n", pixel.x, pixel.y,
                            radius * view.pixelsPerMetre(), attributesOf(style)));
}

void SvgSheet::text(Vec2 place, std::string_view words, Align align) {
    static constexpr std::array anchors{"start", "middle", "end"};
    const Vec2 pixel = view.toPixel(place) + Vec2{0, 0.35 * letterHeight * view.point()};
    _file.write(fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\" fill=\"#{:06x}\">{}</text>\n",
                            pixel.x, pixel.y, anchors.at(static_cast<std::size_t>(align)), ink,
                            asXmlText(words)));
}

void SvgSheet::finish() {
    _file.write("</g>\n</svg>\n");
}

void SvgSheet::path(const std::string& steps, const Style& style, std::string_view title) {
    if (!steps.empty())
        _file.write(fmt::format("<path d=\"{}\"{}{}\n", steps, attributesOf(style),
                                title.empty() ? "/>" : "><title>" + asXmlText(title) + "</title></path>"));
}

std::string SvgSheet::stepsThrough(std::span<const Vec2> points) const {
    std::string steps;
    for (const Vec2 point : points) {
        const Vec2 pixel = view.toPixel(point);
        steps += steps.empty() ? 'M' : 'L';
        appendDecimal<2>(steps, pixel.x);
        steps += ' ';
        appendDecimal<2>(steps, pixel.y);
    }
    return steps;
}

std::string SvgSheet::attributesOf(const Style& style) const {
    const double width = style.width * view.point();
    std::string text;
    if (style.fill)
        text += fmt::format(" fill=\"#{:06x}\"", *style.fill);
    if (style.ink)
        text += fmt::format(R"( stroke="#{:06x}" stroke-width="{:.2f}")", *style.ink, width);
    if (style.dashed)
        text += fmt::format(" stroke-dasharray=\"{:.1f} {:.1f}\"", 4 * width, 2 * width);
    if (style.opacity < 1)
        text += fmt::format(" opacity=\"{:.2f}\"", style.opacity);
    return text;
}

} // namespace throng::picture
