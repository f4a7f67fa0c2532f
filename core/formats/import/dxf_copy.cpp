#include "core/formats/import/dxf_copy.h"

#include "core/formats/import/dxf_records.h"
#include "core/formats/import/import_file.h"

#include <QRegularExpression>

#include <fmt/format.h>

#include <set>

namespace throng {
namespace {

constexpr int deepestBlocks = 48;

constexpr int frozenFlag = 1;
constexpr int externalFlag = 4;
constexpr int meshFlags = 16 | 64;
constexpr int whollyTransparent = 0x02000000;

/// What to count an entity as if it is no part of a floor plan. Empty if it is.
std::string reasonToSkip(const DxfRecord& entity) {
    static const std::vector<std::pair<std::string, std::set<std::string_view>>> kinds{
        {"",
         {"LINE", "LWPOLYLINE", "POLYLINE", "MLINE", "ARC", "CIRCLE", "ELLIPSE", "SPLINE", "HATCH", "SOLID",
          "TRACE", "3DFACE", "INSERT", "WIPEOUT"}},
        {"texts", {"TEXT", "MTEXT", "RTEXT", "ATTRIB", "ATTDEF", "ACAD_TABLE"}},
        {"dimensions",
         {"DIMENSION", "ARC_DIMENSION", "LARGE_RADIAL_DIMENSION", "LEADER", "MLEADER", "MULTILEADER",
          "TOLERANCE"}},
        {"points", {"POINT"}},
        {"construction lines", {"XLINE", "RAY"}},
        {"pictures", {"IMAGE", "OLE2FRAME", "PDFUNDERLAY"}},
    };
    if (entity.number(67) == 1 || entity.type == "VIEWPORT")
        return "entities in paper space";
    if (entity.number(60) == 1 || entity.number(440) == whollyTransparent)
        return "invisible entities";
    if (entity.type == "POLYLINE" && entity.hasFlag(meshFlags))
        return "3-D meshes";
    for (const auto& [reason, types] : kinds)
        if (types.contains(entity.type))
            return reason;
    return "entities of the unsupported type " + excerpt(entity.type);
}

/// Older files spell what their code page lacks as \U+00E4.
std::string unescaped(std::string_view name) {
    static const QRegularExpression escape(R"(\\U\+([[:xdigit:]]{4}))");
    QString text = QString::fromUtf8(name);
    for (QRegularExpressionMatch match; text.contains(escape, &match);)
        text.replace(match.captured(), QChar(match.captured(1).toUShort(nullptr, 16)));
    return text.toStdString();
}

double widthOf(const DxfRecord& entity) {
    if (!entity.type.ends_with("POLYLINE"))
        return 0;
    return std::max(entity.number(43), std::min(entity.number(40), entity.number(41)));
}

std::string markerText(std::string_view marker, std::span<const Vec2> points) {
    return fmt::format("0\nLWPOLYLINE\n8\n0\n6\n{}\n{}", marker, polylineGroups(points));
}

std::string insertText(std::size_t block, Vec2 place = {}) {
    return fmt::format("0\nINSERT\n8\n0\n2\nB{}\n10\n{}\n20\n{}\n", block, place.x, place.y);
}

class Copier {
public:
    Copier(const DxfDocument& document, const ImportFile& file) : _document(document), _file(file) {
        layerNamed("0"); // in a block, it stands for the layer of the insert
        for (const DxfRecord& record : document.layers) {
            const std::size_t layer = layerNamed(record.text(2));
            _isFrozen[layer] = record.hasFlag(frozenFlag);
            _copy.plan.layers[layer].hidden = record.hasFlag(frozenFlag) || record.number(62) < 0;
        }
    }

    DxfCopy copy() {
        const Shapes model = shapesIn(_document.entities, {});
        const auto section = [](const std::string& name, const std::string& content) {
            return "0\nSECTION\n2\n" + name + '\n' + content + "0\nENDSEC\n";
        };
        _copy.text = section("HEADER", "") + section("TABLES", "") + section("BLOCKS", _blockText) +
                     section("ENTITIES", model.text) + "0\nEOF\n";
        return std::move(_copy);
    }

private:
    struct Shapes {
        std::string text;
        DrawingSize size;
    };

    struct Block {
        std::size_t number = 0; ///< With its base point at the origin.
        std::size_t asDrawn = 0;
        Vec2 base = {};
        DrawingSize size = {}; ///< 0 while it is being copied, so that one that holds itself ends there.
    };

    struct Nesting {
        int depth = 0;
        std::optional<std::size_t> frozenLayer =
            {}; ///< Freezing the layer of an insert hides the whole block.
    };

    std::size_t layerNamed(std::string_view spelling) {
        if (const auto known = _spellings.find(spelling); known != _spellings.end())
            return known->second;
        const std::string name = spelling.empty() ? "0" : unescaped(spelling);
        const auto entry = _layers.try_emplace(lowerCase(name), _layers.size());
        if (entry.second) {
            _copy.plan.layers.push_back({name});
            _isFrozen.push_back(false);
        }
        return _spellings[spelling] = entry.first->second;
    }

    /// Returns its number.
    std::size_t addBlock(const std::string& shapes) {
        _blockText += fmt::format("0\nBLOCK\n2\nB{}\n{}0\nENDBLK\n", _blockCount, shapes);
        return _blockCount++;
    }

    /// The shapes of a block, between markers if its name tells what it is.
    std::string captioned(const std::string& shapes, std::string_view name) {
        const std::optional<Thing> thing = thingOfBlock(unescaped(name));
        if (!thing)
            return shapes;
        const Ring anywhere{{}, {1, 0}};
        _copy.things.push_back(*thing);
        return markerText(fmt::format("{}{}", dxf_marker::thing, _copy.things.size() - 1), anywhere) +
               shapes + markerText(dxf_marker::thingEnd, anywhere);
    }

    /// GDAL misplaces mirrored inserts in a block with a base point, so an outer block makes that shift.
    std::size_t shifted(std::size_t block, Vec2 base) {
        return base == Vec2{} ? block : addBlock(insertText(block, -base));
    }

    /// The number of the block, or of one that holds it within the insert's clip.
    std::size_t clipped(const Block& block, const DxfRecord& insert) {
        const auto filter = _document.clips.find(insert.text(5));
        const Ring boundary =
            filter == _document.clips.end() ? Ring{} : clipBoundaryOf(filter->second, _file);
        if (boundary.empty())
            return block.number;
        return shifted(addBlock(markerText(dxf_marker::clip, boundary) + insertText(block.asDrawn) +
                                markerText(dxf_marker::clipEnd, std::span(boundary).first(2))),
                       block.base);
    }

    /// Copies the block when it is first inserted. Null, with a count of the cause, if it has no shapes.
    const Block* blockOf(const DxfRecord& insert, const Nesting& inner) {
        const std::string name = lowerCase(insert.text(2));
        const auto source = _document.blocks.find(name);
        const bool exists = source != _document.blocks.end();
        const auto entry = _blocks.try_emplace({name, inner.frozenLayer});
        Block& block = entry.first->second;
        if (entry.second && exists) {
            if (inner.depth > deepestBlocks)
                _file.fail("the nesting of its blocks is too deep");
            const Shapes shapes = shapesIn(source->second.entities, inner);
            block.size = shapes.size;
            block.base = {source->second.header.number(10), source->second.header.number(20)};
            block.asDrawn = addBlock(captioned(shapes.text, insert.text(2)));
            block.number = shifted(block.asDrawn, block.base);
        }
        if (block.size.shapes > 0)
            return &block;
        const bool isExternal = exists && source->second.header.hasFlag(externalFlag);
        ++_copy.plan.skipped[isExternal ? "references to other drawings, which need binding first"
                                        : "inserts of blocks with no shapes"];
        return nullptr;
    }

    void add(const DxfRecord& entity, Shapes& shapes, const Nesting& nesting) {
        if (const std::string reason = reasonToSkip(entity); !reason.empty()) {
            ++_copy.plan.skipped[reason];
            return;
        }
        const std::size_t layer = nesting.frozenLayer.value_or(layerNamed(entity.text(8)));
        // Within a block, layer 0 is that of the insert.
        const bool isFrozen = _isFrozen[layer] && (layer != 0 || nesting.depth == 0);
        const Nesting inner{nesting.depth + 1, isFrozen ? layer : nesting.frozenLayer};
        const Block* block = entity.type == "INSERT" ? blockOf(entity, inner) : nullptr;
        if (entity.type == "INSERT" && !block)
            return;

        if (const double width = widthOf(entity); width > 0)
            shapes.text += markerText(dxf_marker::width, Ring{{width, 0}, {}, {0, width}});
        const DxfShape shape = shapeForGdal(entity, _file);
        shapes.text += fmt::format("0\n{}\n8\n{}\n5\n{}\n", shape.type, layer, _copy.types.size());
        if (block)
            shapes.text += fmt::format("2\nB{}\n", clipped(*block, entity));
        if (entity.type == "WIPEOUT")
            shapes.text += fmt::format("6\n{}\n", dxf_marker::wipeout);
        shapes.text += shape.groups;
        if (nesting.depth == 0)
            _copy.types.push_back(entity.type);

        const double copies = std::max(entity.number(70), 1.0) * std::max(entity.number(71), 1.0);
        if (block)
            shapes.size.add(block->size, copies);
        else
            shapes.size.add({1, static_cast<double>(shape.groups.size())});
        shapes.size.check(_file);
    }

    Shapes shapesIn(std::span<const DxfRecord> entities, const Nesting& nesting) {
        Shapes shapes;
        for (const DxfRecord& entity : entities)
            add(entity, shapes, nesting);
        return shapes;
    }

    const DxfDocument& _document;
    const ImportFile& _file;
    DxfCopy _copy;
    std::map<std::string_view, std::size_t> _spellings;
    std::map<std::string, std::size_t> _layers; ///< By their names in lower case, as are the blocks.
    std::vector<bool> _isFrozen;
    std::map<std::pair<std::string, std::optional<std::size_t>>, Block>
        _blocks; ///< By name and frozen layer.
    std::size_t _blockCount = 0;
    std::string _blockText;
};

} // namespace

DxfCopy copyForGdal(const DxfDocument& document, const ImportFile& file) {
    return Copier(document, file).copy();
}

} // namespace throng
