#include "core/formats/heat_map_file.h"

#include "core/formats/heat_picture.h"
#include "core/formats/picture/image_sheet.h"
#include "core/formats/report_file.h"

#include <fmt/format.h>

namespace throng {
namespace {

bool isPicture(const std::filesystem::path& path) {
    const QString suffix = QString::fromStdString(path.extension().string()).toLower();
    if (suffix != ".png" && suffix != ".csv")
        throw InputError(fmt::format("the name of a heat map must end in .png or .csv, and \"{}\" does not",
                                     path.string()));
    return suffix == ".png";
}

std::string tableOf(const HeatMap& map) {
    std::string text = fmt::format("x,y,{}\n", map.kind->key);
    for (int row = 0; row < map.rows; ++row)
        for (int column = 0; column < map.columns; ++column)
            if (const float value = map.at(column, row); !std::isnan(value)) {
                const Vec2 centre = map.centreOf(column, row);
                text += fmt::format("{},{},{:.6g}\n", figureText(centre.x), figureText(centre.y), value);
            }
    return text;
}

} // namespace

HeatMapFile::HeatMapFile(const std::filesystem::path& path) : _isPicture(isPicture(path)), _file(path) {}

void HeatMapFile::write(const Measures& measures, const HeatKind& kind, const Scene& scene,
                        const ExportOptions& options) {
    if (_isPicture)
        picture::writePng(heatPictureOf(measures, kind, scene, options), _file);
    else
        _file.write(tableOf(heatMapOf(measures, kind)));
    _file.commit();
}

} // namespace throng
