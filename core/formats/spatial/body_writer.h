#pragma once

#include "core/formats/export.h"
#include "core/formats/spatial/bodies.h"

namespace throng::spatial {

/// For a format that holds bodies alone, however many there are, and writes them all when it commits.
class BodyWriter : public FrameWriter {
public:
    BodyWriter(const std::filesystem::path& path, ExportOptions options)
        : _file(path), _spool(path, _file), _options(withBodies(std::move(options))),
          _bodies(_spool, _options) {}

    bool needsSteps() const override { return true; }
    void follow(const Frame& frame) override { _bodies.follow(frame); }
    void foresee(const Frame& frame) override { _bodies.foresee(frame); }
    std::vector<std::string> warnings() const override { return _bodies.warnings(); }

    void add(std::int64_t number, const Frame& frame) override {
        _frames = number + 1;
        _bodies.add(number, frame);
    }

protected:
    AtomicFile _file;
    Spool _spool;
    ExportOptions _options;
    Bodies _bodies;
    std::int64_t _frames = 0;

private:
    static ExportOptions withBodies(ExportOptions options) {
        options.figures = Figures::Bodies;
        return options;
    }
};

} // namespace throng::spatial
