#include "core/formats/import/svg_shapes.h"

#include "core/formats/import/clipping.h"
#include "core/formats/import/outlines.h"
#include "core/formats/import/svg_links.h"
#include "core/formats/import/svg_outline.h"

#include <QRegularExpression>

namespace throng {
namespace {

/// More groups than this that only a program has named are no use as layers.
constexpr std::ptrdiff_t mostNumberedGroups = 40;

using Region = std::vector<Polygon>;

/// Empty if only a program has named it, such as "g1696".
QString givenNameOf(const SvgElement& group) {
    static const QRegularExpression numbered(R"(^(g|svg|surface|path|use)?[-_\d]*$)");
    for (const char* key : {"inkscape:label", "data-name", "serif:id"})
        if (!group[key].isEmpty())
            return group[key];
    return group["id"].contains(numbered) ? QString() : group["id"];
}

bool holdsPicture(const SvgElement& element, const SvgLinks& links) {
    const SvgElement* used = element.name == "use" ? links.targetOf(element["href"]) : nullptr;
    return element.name == "image" || (used && used->name == "image") ||
           std::ranges::any_of(element.children,
                               [&](const SvgElement& child) { return holdsPicture(child, links); });
}

/// Light paint lets show, and black paint over that hides again.
Region regionOfMask(std::span<const SvgShape> shapes, bool goesByAlpha) {
    Layer region;
    const auto paint = [&](const SvgPaint& colour, Region area) {
        if (goesByAlpha || qGray(colour.colour.rgb()) > 10)
            std::ranges::move(area, std::back_inserter(region.fills));
        else if (colour.isOpaque())
            Erasers(std::move(area)).erase(region);
    };
    for (const SvgShape& shape : shapes) {
        if (!shape.drawing.hidden) {
            paint(shape.fill, shape.drawing.fills);
            paint(shape.stroke, shape.strokeArea());
        }
    }
    return std::move(region.fills);
}

class Walker {
public:
    Walker(const SvgElement& root, const SvgPage& page, const ImportFile& file, Plan& plan)
        : _page(page), _file(file), _plan(plan), _sheet(root), _links(root), _lineage{&root} {
        _links.sizeOf(root).check(file);
        _paths = pathsIn(root);
        const auto numbered = std::ranges::count_if(root.children, [](const SvgElement& child) {
            return child.name == "g" && givenNameOf(child).isEmpty();
        });
        _takesNumberedGroups = numbered <= mostNumberedGroups;
    }

    std::vector<SvgShape> shapes() {
        std::vector<SvgShape> all;
        addChildren(*_lineage.front(), {.viewport = _page.viewport,
                                        .toPlan = _page.toPlan,
                                        .style = _sheet.styleOf(_lineage, {}),
                                        .shapes = &all});
        _plan.skipped["damaged ends of paths"] = _paths.damaged;
        _plan.skipped["style rules that select by position"] = _sheet.unreadRules();
        if (_unreadClips > 0)
            _plan.warnings.push_back("elements that are masked by a picture or clipped by a CSS shape (" +
                                     std::to_string(_unreadClips) + ") are taken whole");
        return all;
    }

private:
    enum class Purpose : std::uint8_t { Painting, Masking, Clipping, Measuring };

    struct Context {
        QSizeF viewport;
        QTransform toPlan = {};
        SvgStyle style = {};
        Purpose purpose = Purpose::Painting;
        std::vector<SvgShape>* shapes = nullptr;
        QRectF* bounds = nullptr; ///< When measuring.
        QString group = {};
        bool isUsed = false; ///< Within a use, whose layer it shares.
        QList<std::shared_ptr<const Region>> clips = {};

        double length(const char* name, double otherwise = 0) const {
            return lengthIn(viewport, name, style[name]).value_or(otherwise);
        }
    };

    void skip(const char* what, const Context& context) {
        _plan.skipped[what] += context.purpose == Purpose::Painting ? 1 : 0;
    }

    void addChildren(const SvgElement& element, const Context& context) {
        for (const SvgElement& child : element.children) {
            // A switch shows its first choice that needs no other program.
            const bool isChoice = element.name == "switch" && child.name != "title" && child.name != "desc";
            if (isChoice && child.attributes.contains("requiredExtensions"))
                continue;
            add(child, context);
            if (isChoice)
                return;
        }
    }

    /// A symbol or a nested svg, at the size that `user` gives it, or else at its own.
    void addViewport(const SvgElement& element, const SvgElement& user, Context context) {
        const auto side = [&](const char* name, double whole) {
            return lengthIn(context.viewport, name, user[name]).value_or(context.length(name, whole));
        };
        const QSizeF size(side("width", context.viewport.width()), side("height", context.viewport.height()));
        context.toPlan.translate(context.length("x"), context.length("y"));
        if (const QString overflow = context.style["overflow"];
            overflow != "visible" && overflow != "auto" && !size.isEmpty()) {
            QPainterPath edge;
            edge.addRect({{}, size});
            context.clips.append(
                std::make_shared<const Region>(nested(linesOf(edge, context.toPlan, 0), FillRule::NonZero)));
        }
        context.toPlan = fittedInto(size, element) * context.toPlan;
        context.viewport = viewBoxOf(element).value_or(QRectF({}, size)).size();
        addChildren(element, context);
    }

    void addUse(const SvgElement& use, Context context) {
        const SvgElement* target = _links.targetOf(use["href"]);
        if (!target || std::ranges::count(_lineage, target) > 0)
            return skip("links to other files or to nothing", context);
        context.isUsed = true;
        context.toPlan.translate(context.length("x"), context.length("y"));
        add(*target, context, &use);
    }

    /// In the element's own coordinates.
    QRectF boundsOfShapes(const SvgElement& element, const Context& context, const SvgElement* user) {
        if (!_bounds.contains(&element)) {
            QRectF bounds;
            addContent(element,
                       {.viewport = context.viewport,
                        .style = context.style,
                        .purpose = Purpose::Measuring,
                        .bounds = &bounds},
                       user);
            _bounds.insert(&element, bounds);
        }
        return _bounds.value(&element);
    }

    /// Puts the context under the element's clipping path or mask.
    void addClip(Purpose purpose, const SvgElement& element, Context& context, const SvgElement* user) {
        const bool isMask = purpose == Purpose::Masking;
        const QString value = context.style[isMask ? "mask" : "clip-path"];
        if (value.isEmpty() || value == "none" || context.purpose == Purpose::Measuring)
            return;
        const SvgElement* source = _links.targetOfUrl(value, isMask ? "mask" : "clipPath");
        const bool isUnread = source ? isMask && holdsPicture(*source, _links) : !value.startsWith("url");
        _unreadClips += isUnread ? 1 : 0;
        if (!source || isUnread || std::ranges::count(_lineage, source) > 0)
            return;

        std::vector<SvgShape> parts;
        Context inner{
            .viewport = context.viewport, .toPlan = context.toPlan, .purpose = purpose, .shapes = &parts};
        if ((*source)[isMask ? "maskContentUnits" : "clipPathUnits"] == "objectBoundingBox") {
            const QRectF box = boundsOfShapes(element, context, user);
            inner.toPlan.translate(box.x(), box.y()).scale(box.width(), box.height());
        } else if (element.name == "use") {
            inner.toPlan.translate(context.length("x"), context.length("y"));
        }
        add(*source, inner, &element);
        const bool goesByAlpha = !isMask || ((*source)["mask-type"] + (*source)["style"]).contains("alpha");
        context.clips.append(std::make_shared<const Region>(regionOfMask(parts, goesByAlpha)));
    }

    SvgShape painted(const QPainterPath& path, const Context& context) {
        const SvgStyle& style = context.style;
        const bool isClip = context.purpose == Purpose::Clipping; // whatever its paint, that counts as filled
        SvgShape shape{.drawing = {.name = context.group.toStdString(), .hidden = style.isHidden()},
                       .fill = isClip ? SvgPaint{Qt::black} : style.paint("fill"),
                       .stroke = isClip ? SvgPaint{} : style.paint("stroke")};
        const std::optional<double> width = lengthIn(context.viewport, {}, style.passedOn("stroke-width"));
        const bool scales = style["vector-effect"] != "non-scaling-stroke";
        const bool isStroked = shape.stroke.shows() && width.value_or(1) > 0;
        shape.strokeWidth =
            isStroked && scales ? width.value_or(1) * std::sqrt(std::abs(context.toPlan.determinant())) : 0;

        std::vector<Ring> rings;
        for (Ring& line :
             linesOf(path, context.toPlan, _page.bounds.empty() ? 0 : length(_page.bounds.size()))) {
            _size.add({0, 4.0 * static_cast<double>(line.size())});
            Stroke stroke{std::move(line), width ? shape.strokeWidth : 0};
            // Black is the default fill, so many an open line has one by oversight.
            const bool isFilled =
                shape.fill.shows() && stroke.points.size() > 2 && (stroke.isClosed() || !isStroked);
            if (isFilled)
                rings.push_back(stroke.points);
            if (isStroked)
                (isFilled ? shape.rim : shape.drawing).strokes.push_back(std::move(stroke));
        }
        const bool isEvenOdd = style.passedOn(isClip ? "clip-rule" : "fill-rule") == "evenodd";
        shape.drawing.fills = nested(rings, isEvenOdd ? FillRule::EvenOdd : FillRule::NonZero);
        return shape;
    }

    void addShape(const QPainterPath& path, const Context& context) {
        if (context.purpose == Purpose::Measuring) {
            if (context.style.displayed)
                *context.bounds |= context.toPlan.map(path).boundingRect();
            return;
        }
        SvgShape shape = painted(path, context);
        if (!std::isnormal(lengthSquared(boundsOf(shape.drawing).size())))
            return skip("shapes that draw nothing", context);
        for (const auto& region : context.clips) {
            clip(shape.drawing, *region);
            clip(shape.rim, *region);
        }
        if (boundsOf(shape.drawing).empty())
            return skip("shapes that are clipped away", context);
        context.shapes->push_back(std::move(shape));
    }

    void enterGroup(const SvgElement& group, Context& context) const {
        QString name = givenNameOf(group);
        if (name.isEmpty() && _takesNumberedGroups && _lineage.size() == 2)
            name = group["id"];
        if (!name.isEmpty() && !context.isUsed)
            context.group += (context.group.isEmpty() ? "" : "/") + name;
    }

    /// `user` is the element that refers to this one, if any does.
    void addContent(const SvgElement& element, Context context, const SvgElement* user) {
        if (element.isText()) {
            skip("texts", context);
        } else if (element.name == "image") {
            skip("pictures", context);
        } else if (element.name == "use") {
            addUse(element, context);
        } else if (element.name == "svg" || (element.name == "symbol" && user)) {
            addViewport(element, user ? *user : element, context);
        } else if (element.isGroup() ||
                   ((element.name == "clipPath" || element.name == "mask") && user && !context.isUsed)) {
            if (element.name == "g")
                enterGroup(element, context);
            addChildren(element, context);
        } else if (const auto path = _paths.byElement.constFind(&element); path != _paths.byElement.cend()) {
            addShape(*path, context);
        } else if (const auto basic = basicShapeOf(element.name, context.style, context.viewport)) {
            addShape(*basic, context);
        }
    }

    void add(const SvgElement& element, Context context, const SvgElement* user = nullptr) {
        if (_lineage.size() > deepestSvgUse)
            _file.fail("the nesting of its groups is too deep");
        _size.add({1, 0});
        _size.check(_file);
        _lineage.push_back(&element);
        context.style = _sheet.styleOf(_lineage, std::move(context.style));
        context.toPlan = transformOf(context.style, context.viewport,
                                     [&] { return boundsOfShapes(element, context, user); }) *
                         context.toPlan;
        addClip(Purpose::Clipping, element, context, user);
        addClip(Purpose::Masking, element, context, user);
        addContent(element, std::move(context), user);
        _lineage.pop_back();
    }

    const SvgPage& _page;
    const ImportFile& _file;
    Plan& _plan;
    SvgStyleSheet _sheet;
    SvgLinks _links;
    SvgPaths _paths;
    std::vector<const SvgElement*> _lineage;
    QHash<const SvgElement*, QRectF> _bounds;
    DrawingSize _size;
    std::size_t _unreadClips = 0;
    bool _takesNumberedGroups = false;
};

} // namespace

std::vector<Polygon> SvgShape::strokeArea() const {
    std::vector<Polygon> pieces;
    for (const Layer* lines : {&drawing, &rim})
        for (const Stroke& line : lines->strokes)
            if (strokeWidth > 0)
                std::ranges::move(wallPieces(line.points, strokeWidth), std::back_inserter(pieces));
    return pieces;
}

std::vector<SvgShape> shapesIn(const SvgElement& root, const SvgPage& page, const ImportFile& file,
                               Plan& plan) {
    return Walker(root, page, file, plan).shapes();
}

} // namespace throng
