#pragma once

// From a plan to the actors of a scene.

#include "core/formats/import/roles.h"
#include "core/scene/scene.h"

namespace throng {

/// Thin, since architects draw both faces of a wall, and doorways must keep their width.
inline constexpr double usualLineThickness = 0.05;
inline constexpr double thinnestLine = 0.002;
inline constexpr double thickestLine = 1000;

struct PlanChoices {
    std::vector<LayerRole> roles;          ///< One for each layer.
    std::optional<double> unit = {};       ///< In metres. If unset, that of `assumedUnitOf`.
    double thickness = usualLineThickness; ///< Of walls, unless their lines are drawn wider.
    std::optional<Vec2> origin = {};       ///< The longitude and latitude of a map's (0, 0).
};

/// A warning, with what the user can do about it.
struct Remark {
    enum class Remedy : std::uint8_t { None, Scale, Roles };

    std::string text;
    Remedy remedy = Remedy::None;
};

struct ConvertedPlan {
    /// Marked as imported. Only levels have ids, which hold within this list.
    std::vector<Actor> actors;
    Box bounds = {}; ///< In metres.
    double unit = 1;
    Vec2 offset = {}; ///< A point of the plan lies at `unit` times its coordinates, plus this.
    std::vector<Remark> remarks = {};
    std::optional<Remark> fault = {}; ///< Why there are no actors.
};

ConvertedPlan convertPlan(const Plan& plan, const PlanChoices& choices);

/// "11.93, 48.47".
std::optional<Vec2> longitudeAndLatitudeIn(std::string_view text);

} // namespace throng
