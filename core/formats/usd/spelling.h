#pragma once

// Values as a .usda file spells them.

#include "core/formats/export_options.h"
#include "core/formats/spatial/figures.h"
#include "core/formats/spatial/steps.h"

#include <unordered_map>

namespace throng::usd {

/// Where the figures' meshes are, for references to them.
std::string pathOf(spatial::Figure figure);

std::string stringOf(std::string_view text);

/// Hands out prim names that differ from each other.
class PrimNames {
public:
    /// ASCII letters, digits and underscores, with no digit first.
    std::string takeLike(std::string_view text);

private:
    std::unordered_map<std::string, int> _uses;
};

/// The attribute that hides a prim while it is absent. Nothing if it never is.
std::string visibilityOf(const spatial::Presence& presence, std::string_view indent);

std::string colourText(Colour colour);

/// Turns the scene's metres, and meshes with y up, into the stage's unit and axes.
class Space {
public:
    /// Places are measured from `origin`.
    Space(const ExportOptions& options, Vec2 origin);

    Vec2 origin() const { return _origin; }

    std::string length(double metres) const;
    std::string place(Vec2 point, double z = 0) const;
    std::string size(const CastMember& member) const;

    /// The operation that turns a prim about the up axis, and its angle for a heading.
    std::string_view turnOperation() const {
        return _up == UpAxis::Y ? "xformOp:rotateY" : "xformOp:rotateZ";
    }
    static double turnFor(double heading) { return heading + 90; }
    std::string quaternion(double heading) const;

    /// The attributes of a Mesh prim. With no colour it inherits one.
    std::string mesh(const spatial::Mesh& mesh, std::optional<Colour> colour, std::string_view indent) const;

private:
    std::array<double, 3> inAxes(const spatial::Float3& vector, double scale) const;

    Vec2 _origin;
    double _scale;
    UpAxis _up;
};

} // namespace throng::usd
