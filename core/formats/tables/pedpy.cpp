#include "core/formats/atomic_file.h"
#include "core/formats/decimals.h"
#include "core/formats/pose_words.h"
#include "core/formats/writers.h"

#include <fmt/format.h>

namespace throng {
namespace {

class PedPyWriter : public FrameWriter {
public:
    PedPyWriter(const std::filesystem::path& path, ExportOptions options)
        : _file(path), _options(std::move(options)) {
        // PedPy looks for the unit anywhere in the header, so the header must hold nothing else.
        _file.write(fmt::format("# framerate: {0}\n# id frame x/{1} y/{1} z/{1}\n", _options.fps,
                                exportUnits[_options.unit].symbol));
    }

    void add(std::int64_t number, const Frame& frame) override {
        const std::string moment = '\t' + std::to_string(number) + '\t';
        _rows.clear();
        for (const Pose& pose : frame.poses) {
            const Vec2 place = _options.placed(pose.position);
            _rows.append(std::to_string(exportIdOf(pose.member))).append(moment);
            appendDecimal<5>(_rows, place.x);
            _rows += '\t';
            appendDecimal<5>(_rows, place.y);
            _rows += '\t';
            appendDecimal<5>(_rows, pose.z * _options.unitsPerMetre());
            _rows += '\n';
        }
        _file.write(_rows);
    }

    void commit() override { _file.commit(); }

private:
    AtomicFile _file;
    ExportOptions _options;
    std::string _rows;
};

} // namespace

std::unique_ptr<FrameWriter> makePedPyWriter(const std::filesystem::path& path,
                                             const ExportOptions& options) {
    return std::make_unique<PedPyWriter>(path, options);
}

} // namespace throng
