#include "core/formats/export.h"

#include "core/formats/atomic_file.h"
#include "core/formats/csv.h"
#include "core/formats/glb/glb.h"

#include <QString>

#include <array>

namespace throng {

std::span<const ExportFormat> exportFormats() {
    static constexpr std::array formats{
        ExportFormat{".glb", "Binary glTF", glb::makeWriter},
        ExportFormat{".csv", "CSV table", makeCsvWriter},
    };
    return formats;
}

const ExportFormat& exportFormatOf(const std::filesystem::path& path) {
    const std::string suffix = QString::fromStdString(path.extension().string()).toLower().toStdString();
    std::string known;
    for (const ExportFormat& format : exportFormats()) {
        if (format.suffix == suffix)
            return format;
        known.append(known.empty() ? "" : " or ").append(format.suffix);
    }
    throw InputError("cannot export " + path.string() + ": the name must end in " + known);
}

Export::Export(const std::filesystem::path& path, const Scene& scene, double fps) {
    const ExportFormat& format = exportFormatOf(path);
    _file = std::make_unique<AtomicFile>(path);
    _writer = format.makeWriter(*_file, scene, fps);
}

Export::Export(Export&& other) noexcept = default;
Export::~Export() = default;

void Export::add(const Frame& frame) {
    _writer->add(_frames++, frame);
}

void Export::commit() {
    _writer->finish();
    _file->commit();
}

} // namespace throng
