#pragma once

// What the links within an SVG document lead to.

#include "core/formats/import/import_file.h"
#include "core/formats/import/svg_tree.h"

#include <QHash>

namespace throng {

/// How deep elements may nest, counting through uses.
inline constexpr std::size_t deepestSvgUse = 400;

class SvgLinks {
public:
    explicit SvgLinks(const SvgElement& root);

    /// For a link such as "#door". Null if it leads to nothing, or out of the document.
    const SvgElement* targetOf(const QString& link) const { return _targets.value(link); }

    /// For a value such as "url(#door)". Null unless it leads to an element of this name.
    const SvgElement* targetOfUrl(const QString& value, const char* name) const;

    /// What the element would come to with its uses spelt out. Clipping paths are not counted.
    DrawingSize sizeOf(const SvgElement& element, std::size_t depth = 0);

private:
    void index(const SvgElement& element);
    DrawingSize sizeOfChildren(const SvgElement& parent, std::size_t depth);
    DrawingSize sizeOfUsed(const SvgElement& target, std::size_t depth);

    QHash<QString, const SvgElement*> _targets;
    QHash<const SvgElement*, DrawingSize> _sizes; ///< 0 while it is measured, so that a loop ends there.
};

} // namespace throng
