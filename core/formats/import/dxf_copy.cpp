#include "core/formats/import/dxf_copy.h"

#include "core/formats/import/drawing_size.h"
#include "core/formats/import/dxf_shapes.h"

#include <QRegularExpression>

#include <fmt/format.h>

#include <set>

namespace throng {
namespace {

constexpr int deepestNesting = 48;

constexpr int frozenFlag = 1;
constexpr int externalFlag = 4;
constexpr int meshFlags = 16 | 64;

/// What to count an entity as if it is no part of a floor plan. Empty if it is.
std::string reasonToSkip(const DxfRecord& entity) {
    static const std::vector<std::pair<std::string, std::set<std::string_view>>> kinds{
        {"",
         {"LINE", "LWPOLYLINE", "POLYLINE", "MLINE", "ARC", "CIRCLE", "ELLIPSE", "SPLINE", "HATCH", "SOLID",
          "TRACE", "3DFACE", "INSERT"}},
        {"texts", {"TEXT", "MTEXT", "RTEXT", "ATTRIB", "ATTDEF", "ACAD_TABLE"}},
        {"dimensions",
         {"DIMENSION", "ARC_DIMENSION", "LARGE_RADIAL_DIMENSION", "LEADER", "MLEADER", "MULTILEADER",
          "TOLERANCE"}},
        {"points", {"POINT"}},
        {"construction lines", {"XLINE", "RAY"}},
        {"pictures", {"IMAGE", "WIPEOUT", "OLE2FRAME", "PDFUNDERLAY"}},
    };
    if (entity.number(67) == 1 || entity.type == "VIEWPORT")
        return "entities in paper space";
    if (entity.number(60) == 1)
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

class Copier {
public:
    Copier(const DxfDocument& document, const ImportFile& file) : _document(document), _file(file) {
        layerNamed("0"); // in a block, it stands for the layer of the insert
        for (const DxfRecord& record : document.layers) {
            const std::size_t layer = layerNamed(record.text(2));
            _copy.isFrozen[layer] = record.hasFlag(frozenFlag);
            _copy.plan.layers[layer].hidden = record.hasFlag(frozenFlag) || record.number(62) < 0;
        }
    }

    DxfCopy copy() {
        const Shapes model = shapesIn(_document.entities, 0);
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
        std::size_t number;
        DrawingSize size = {}; ///< 0 while it is being copied, so that one that holds itself ends there.
    };

    std::size_t layerNamed(std::string_view spelling) {
        if (const auto known = _spellings.find(spelling); known != _spellings.end())
            return known->second;
        const std::string name = spelling.empty() ? "0" : unescaped(spelling);
        const auto entry = _layers.try_emplace(lowerCase(name), _layers.size());
        if (entry.second) {
            _copy.plan.layers.push_back({name});
            _copy.isFrozen.push_back(false);
        }
        return _spellings[spelling] = entry.first->second;
    }

    /// GDAL misplaces mirrored inserts in a block with a base point, so an outer block makes that shift.
    void addBlock(std::size_t number, const DxfRecord& header, const std::string& shapes) {
        const auto add = [&](char prefix, const std::string& content) {
            _blockText += fmt::format("0\nBLOCK\n2\n{}{}\n{}0\nENDBLK\n", prefix, number, content);
        };
        const Vec2 base{header.number(10), header.number(20)};
        if (base == Vec2{})
            return add('B', shapes);
        add('C', shapes);
        add('B', fmt::format("0\nINSERT\n8\n0\n2\nC{}\n10\n{}\n20\n{}\n", number, -base.x, -base.y));
    }

    /// Copies the block when it is first inserted. Null, with a count of the cause, if it has no shapes.
    const Block* blockOf(const DxfRecord& insert, int depth) {
        const std::string name = lowerCase(insert.text(2));
        const auto source = _document.blocks.find(name);
        const bool exists = source != _document.blocks.end();
        const auto entry = _blocks.try_emplace(name, Block{_blocks.size()});
        Block& block = entry.first->second;
        if (entry.second && exists) {
            if (depth == deepestNesting)
                _file.fail("the nesting of its blocks is too deep");
            const Shapes shapes = shapesIn(source->second.entities, depth + 1);
            block.size = shapes.size;
            addBlock(block.number, source->second.header, shapes.text);
        }
        if (block.size.shapes > 0)
            return &block;
        const bool isExternal = exists && source->second.header.hasFlag(externalFlag);
        ++_copy.plan.skipped[isExternal ? "references to other drawings, which need binding first"
                                        : "inserts of blocks with no shapes"];
        return nullptr;
    }

    void add(const DxfRecord& entity, Shapes& shapes, int depth) {
        if (const std::string reason = reasonToSkip(entity); !reason.empty()) {
            ++_copy.plan.skipped[reason];
            return;
        }
        const Block* block = entity.type == "INSERT" ? blockOf(entity, depth) : nullptr;
        if (entity.type == "INSERT" && !block)
            return;

        const std::size_t layer = layerNamed(entity.text(8));
        const DxfShape shape = shapeForGdal(entity, _file);
        shapes.text += fmt::format("0\n{}\n8\n{}\n5\n{}\n", shape.type, layer, _copy.entities.size());
        if (block)
            shapes.text += fmt::format("2\nB{}\n", block->number);
        shapes.text += shape.groups;
        if (depth == 0)
            _copy.entities.push_back({layer, widthOf(entity), entity.type});

        const double copies = std::max(entity.number(70), 1.0) * std::max(entity.number(71), 1.0);
        if (block)
            shapes.size.add(block->size, copies);
        else
            shapes.size.add({1, static_cast<double>(shape.groups.size())});
        shapes.size.check(_file);
    }

    Shapes shapesIn(std::span<const DxfRecord> entities, int depth) {
        Shapes shapes;
        for (const DxfRecord& entity : entities)
            add(entity, shapes, depth);
        return shapes;
    }

    const DxfDocument& _document;
    const ImportFile& _file;
    DxfCopy _copy;
    std::map<std::string_view, std::size_t> _spellings;
    std::map<std::string, std::size_t> _layers; ///< By their names in lower case, as are the blocks.
    std::map<std::string, Block> _blocks;
    std::string _blockText;
};

} // namespace

DxfCopy copyForGdal(const DxfDocument& document, const ImportFile& file) {
    return Copier(document, file).copy();
}

} // namespace throng
