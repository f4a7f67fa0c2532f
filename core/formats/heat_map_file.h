#pragma once

#include "core/analysis/heat_map.h"
#include "core/formats/atomic_file.h"
#include "core/formats/export_options.h"

class QImage;
class QPainter;

namespace throng {

struct Framing;

/// A heat map on its way to a .png, a .csv or an .xlsx file. The old file stays as it was until `write`.
class HeatMapFile {
public:
    /// Throws InputError for any other suffix, and WriteError.
    explicit HeatMapFile(const std::filesystem::path& path);

    /// A picture shows the scene's walls and a legend. A table has a row for each cell that anyone came to.
    /// Throws WriteError.
    void write(const Measures& measures, const HeatKind& kind, const Scene& scene,
               const ExportOptions& options = {});

private:
    std::filesystem::path _path;
    std::string _suffix; ///< In lower case.
};

// Heat maps as images, for the canvas and for files.

/// One pixel for each cell, with north up, and clear where the map shows nothing.
QImage heatImageOf(const HeatMap& map, double topOfScale);

/// The colour scale, from left to right.
QImage heatScaleImage();

/// Draws the map's image as it lies on the floor.
void paintCells(QPainter& painter, const HeatMap& map, const QImage& image, const Framing& framing);

/// A map between the floor and the walls of the scene, above its legend. It heeds the options' level, size
/// and view.
QImage heatPictureOf(const Measures& measures, const HeatKind& kind, const Scene& scene,
                     const ExportOptions& options);

} // namespace throng
