#include "ui/importing/last_choices.h"

#include "ui/document/text.h"

#include <QPointF>
#include <QSettings>

namespace throng::ui {
namespace {

constexpr const char* key = "lastImport";

/// In degrees. A map that lies further off is of another place.
constexpr double furthestRevision = 0.05;

} // namespace

void rememberChoices(const Plan& plan, const PlanChoices& choices) {
    QVariantMap roles;
    for (std::size_t i = 0; i < plan.layers.size(); ++i)
        roles[toQt(plan.layers[i].name)] = static_cast<int>(choices.roles[i]);
    const Vec2 origin = choices.origin.value_or(plan.centre.value_or(Vec2{}));
    QSettings().setValue(key, QVariantMap{{"roles", roles},
                                          {"declared", plan.unit.value_or(0)},
                                          {"unit", choices.unit.value_or(0)},
                                          {"thickness", choices.thickness},
                                          {"origin", QPointF(origin.x, origin.y)}});
}

bool recallChoices(const Plan& plan, PlanChoices& choices) {
    const QVariantMap last = QSettings().value(key).toMap();
    const QVariantMap roles = last["roles"].toMap();
    const auto isKnown = [&](const Layer& layer) { return roles.contains(toQt(layer.name)); };
    const Vec2 origin{last["origin"].toPointF().x(), last["origin"].toPointF().y()};
    if (2 * std::ranges::count_if(plan.layers, isKnown) <= std::ssize(plan.layers) ||
        distance(origin, plan.centre.value_or(Vec2{})) > furthestRevision)
        return false;

    for (std::size_t i = 0; i < plan.layers.size(); ++i)
        if (isKnown(plan.layers[i]))
            choices.roles[i] = static_cast<LayerRole>(std::clamp(roles[toQt(plan.layers[i].name)].toInt(), 0,
                                                                 static_cast<int>(LayerRole::Underlay)));
    if (last["unit"].toDouble() > 0 && last["declared"].toDouble() == plan.unit.value_or(0))
        choices.unit = last["unit"].toDouble();
    choices.thickness = last["thickness"].toDouble();
    if (plan.centre)
        choices.origin = origin;
    return true;
}

} // namespace throng::ui
