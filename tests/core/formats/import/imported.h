#pragma once

// What the tests of plans share.

#include "core/formats/import/conversion.h"
#include "core/formats/import/replacement.h"
#include "core/scene/shapes.h"
#include "tests/support/assertions.h"
#include "tests/support/plan_text.h"
#include "tests/support/scratch_folder.h"

#define VERIFY_BOX(box, west, south, east, north)                                                            \
    do {                                                                                                     \
        const Box checkedBox = (box);                                                                        \
        VERIFY_NEAR(checkedBox.low.x, west, 0.004);                                                          \
        VERIFY_NEAR(checkedBox.low.y, south, 0.004);                                                         \
        VERIFY_NEAR(checkedBox.high.x, east, 0.004);                                                         \
        VERIFY_NEAR(checkedBox.high.y, north, 0.004);                                                        \
    } while (false)

namespace throng {

inline Plan planOf(const std::string& suffix, const std::string& content, const std::stop_token& stop = {}) {
    return readPlan(ScratchFolder().write("plan" + suffix, content), stop);
}

inline const Layer& layerOf(const Plan& plan, const std::string& name) {
    return plan.layers.at(layersNamed(plan, name).at(0));
}

inline QString layersOf(const Plan& plan, const std::vector<LayerRole>& roles) {
    QStringList all;
    for (std::size_t i = 0; i < roles.size(); ++i)
        all.append(QString::fromStdString(plan.layers[i].name + ": " + std::string(roleName(roles[i]))));
    return all.join(", ");
}

/// What a plan becomes.
struct Imported {
    explicit Imported(const Plan& plan) : Imported(plan, {usualRoles(plan)}) {}

    Imported(const Plan& plan, const PlanChoices& choices) : converted(convertPlan(plan, choices)) {
        applyEdit(scene, replacingPlan(scene, converted.actors, 1));
        for (const Remark& remark : converted.remarks)
            remarks += QString::fromStdString(remark.text) + '\n';
    }

    bool isFree(Vec2 point) const {
        const std::vector<Polygon> pieces = obstaclePieces(scene, level);
        return (!areaIn(scene, level) || contains(*areaIn(scene, level), point)) &&
               std::ranges::none_of(pieces, [&](const Polygon& piece) { return contains(piece, point); });
    }

    /// Along the straight way.
    bool isFree(Vec2 from, Vec2 to) const {
        bool meets = false;
        for (const Polygon& piece : obstaclePieces(scene, level))
            forEachSide(piece, [&](const Segment& side) { meets = meets || crosses(side, {from, to}); });
        return isFree(from) && isFree(to) && !meets;
    }

    const Wall& wall(std::size_t index) const {
        return std::get<Wall>(scene.actors.at(index).as<Obstacle>()->shape);
    }

    ConvertedPlan converted;
    Scene scene;
    ActorId level = 0; ///< That `isFree` asks about.
    QString remarks;
};

inline Imported guessed(const Plan& plan) {
    return {plan, {guessedRoles(plan)}};
}

inline std::string geoJsonLine(const std::string& coordinates, const std::string& system = {}) {
    const std::string crs = R"("crs": {"type": "name", "properties": {"name": ")" + system + R"("}}, )";
    return '{' + (system.empty() ? "" : crs) + R"("type": "LineString", "coordinates": )" + coordinates + '}';
}

} // namespace throng
