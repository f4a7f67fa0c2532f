#pragma once

#include "core/formats/atomic_file.h"
#include "core/formats/picture/sheet.h"

namespace throng::picture {

/// Writes SVG as it is drawn, with a group for each layer. All throw WriteError.
class SvgSheet : public Sheet {
public:
    SvgSheet(AtomicFile& file, const View& shown);

    void beginLayer(std::string_view name) override;
    void shape(std::span<const Ring> rings, const Style& style, std::string_view title) override;
    void line(std::span<const Vec2> points, const Style& style, std::string_view title) override;
    void disc(Vec2 centre, double radius, const Style& style) override;
    void text(Vec2 place, std::string_view words, Align align) override;

    void finish();

private:
    void path(const std::string& steps, const Style& style, std::string_view title);
    std::string stepsThrough(std::span<const Vec2> points) const;
    std::string attributesOf(const Style& style) const;

    AtomicFile& _file;
};

} // namespace throng::picture
