#pragma once

#include "core/formats/spatial/bodies.h"
#include "core/formats/usd/spelling.h"

namespace throng::usd {

/// Bodies as UsdSkel. Each person has an animation of their own, and an instance of a figure that takes their
/// colours from primvars.
class Skeletons {
public:
    /// `path` is the stage's. The figures' pictures go to a folder beside it.
    Skeletons(std::filesystem::path path, const ExportOptions& options, Spool& spool)
        : _path(std::move(path)), _options(options), _spool(spool), _bodies(spool, options) {}

    spatial::Bodies& bodies() { return _bodies; }
    const spatial::Bodies& bodies() const { return _bodies; }

    /// The prims under that of a person, whose name is given.
    void writeBody(const spatial::Appearance& appearance, const std::string& person, const ByteSink& write);

    /// The prims under /World/Figures, and the pictures.
    void writeFigures(AtomicFile& file) const;

private:
    /// A picture cannot be tinted by a primvar, so each tint of one needs a figure of its own.
    using Look = std::pair<const animation::Figure*, std::vector<std::array<double, 3>>>;

    const std::string& figureOf(const animation::Role& role);

    std::filesystem::path _path;
    ExportOptions _options;
    Spool& _spool;
    spatial::Bodies _bodies;
    PrimNames _names;
    std::map<Look, std::string> _looks;
    std::map<std::string, animation::Role> _figures; ///< By the name of their prim.
};

} // namespace throng::usd
