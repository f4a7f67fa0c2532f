#include "core/formats/heat_map_file.h"

#include "core/formats/picture/image_sheet.h"
#include "core/formats/report_file.h"
#include "core/formats/tables/workbook.h"
#include "core/formats/text_file.h"

#include <fmt/format.h>

namespace throng {
namespace {

/// Calls `visit(centre, value)` for each cell that anyone came to.
template <class Visit>
void forEachCell(const HeatMap& map, Visit&& visit) {
    for (int row = 0; row < map.rows; ++row)
        for (int column = 0; column < map.columns; ++column)
            if (const float value = map.at(column, row); !std::isnan(value))
                visit(map.centreOf(column, row), value);
}

std::string csvOf(const HeatMap& map) {
    std::string text = fmt::format("x,y,{}\n", map.kind->key);
    forEachCell(map, [&](Vec2 centre, float value) {
        text += fmt::format("{},{},{:.6g}\n", figureText(centre.x), figureText(centre.y), value);
    });
    return text;
}

void writeWorkbook(const HeatMap& map, const std::filesystem::path& path) {
    Workbook book(path);
    book.beginTable("Heat map", {"x", "y", std::string(map.kind->key)});
    forEachCell(map, [&](Vec2 centre, float value) {
        book.addRow(std::array<Workbook::Cell, 3>{centre.x, centre.y, value});
    });
    book.commit();
}

} // namespace

HeatMapFile::HeatMapFile(const std::filesystem::path& path) : _path(path), _suffix(suffixOf(path)) {
    if (_suffix != ".png" && _suffix != ".csv" && _suffix != ".xlsx")
        throw InputError(fmt::format(
            "the name of a heat map must end in .xlsx, .png or .csv, and \"{}\" does not", path.string()));
    const AtomicFile trial(path); // a path that cannot be written costs no run
}

void HeatMapFile::write(const Measures& measures, const HeatKind& kind, const Scene& scene,
                        const ExportOptions& options) {
    if (_suffix == ".xlsx") {
        writeWorkbook(heatMapOf(measures, kind, options.level.value_or(0)), _path);
        return;
    }
    AtomicFile file(_path);
    if (_suffix == ".png")
        picture::writePng(heatPictureOf(measures, kind, scene, options), file);
    else
        file.write(csvOf(heatMapOf(measures, kind, options.level.value_or(0))));
    file.commit();
}

} // namespace throng
