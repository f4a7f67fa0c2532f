#include "core/formats/import/roles.h"

#include "core/formats/errors.h"
#include "core/formats/json.h"
#include "core/formats/spelling.h"

#include <QRegularExpression>

#include <array>
#include <functional>

namespace throng {
namespace {

/// Whole words of layers' names, in the AIA's abbreviations and a few languages.
class Words {
public:
    explicit Words(const QString& words)
        : _pattern(R"((?<!\pL)()" + words + R"()s?(?!\pL))", QRegularExpression::CaseInsensitiveOption) {}

    bool areIn(const Layer& layer) const {
        static const QRegularExpression hump(R"((?<=\p{Ll})(?=\p{Lu}))");
        // What comes before the last $ or | is the name of another drawing.
        const std::string own = layer.name.substr(layer.name.find_last_of("$|") + 1);
        return QString::fromStdString(own).replace(hump, " ").contains(_pattern);
    }

private:
    QRegularExpression _pattern;
};

bool isAnnotation(const Layer& layer) {
    static const Words words("dim|dimension|anno|annotation|anntext|text|texte|note|label|defpoint|"
                             "bemassung|bemaßung|beschriftung|cota|cotation");
    return words.areIn(layer);
}

bool isSolidByName(const Layer& layer) {
    static const Words words(
        "wall|wand|wände|waende|mur|muro|pared|obstacle|col|column|pillar|stütze|stützen|"
        "glaz|window|fenster|furn|furniture|möbel|case|building|barrier|fence");
    return words.areIn(layer);
}

bool isWallByName(const Layer& layer) {
    static const Words words("wall|wand|wände|waende|mur|muro|pared|obstacle|building");
    return words.areIn(layer);
}

bool isPassableByName(const Layer& layer) {
    static const Words words("door|opening|tür|türen|tuer|tueren|porte|puerta|portal|grid|axis|achse|achsen|"
                             "path|route|highway|landuse|scale|stem");
    return words.areIn(layer);
}

bool isFloorByName(const Layer& layer) {
    static const Words words("walkable|walkablearea");
    return words.areIn(layer);
}

bool hasClosedShape(const Layer& layer) {
    return !layer.fills.empty() || std::ranges::any_of(layer.strokes, &Stroke::isClosed);
}

/// A point on each of a few hundred of the lines and rings that people would meet.
std::vector<Vec2> samplesOf(const Plan& plan, std::span<const LayerRole> roles) {
    std::vector<Vec2> all;
    for (std::size_t i = 0; i < roles.size(); ++i)
        if (roles[i] == LayerRole::Obstacles || roles[i] == LayerRole::Walls)
            forEachOutline(plan.layers[i],
                           [&](const Ring& line) { all.push_back(lerp(line[0], line[1], 0.5)); });
    std::vector<Vec2> samples;
    for (std::size_t i = 0; i < all.size(); i += all.size() / 300 + 1)
        samples.push_back(all[i]);
    return samples;
}

void forEachClosedShape(const Layer& layer, const std::function<void(const Polygon&)>& visit) {
    std::ranges::for_each(layer.fills, visit);
    for (const Stroke& stroke : layer.strokes)
        if (stroke.isClosed())
            visit({stroke.points});
}

Polygon largestShapeOf(const Layer& layer) {
    Polygon largest;
    double most = 0;
    forEachClosedShape(layer, [&](const Polygon& shape) {
        if (const double area = areaOf(shape); area > most) {
            most = area;
            largest = shape;
        }
    });
    return largest;
}

} // namespace

std::string_view roleName(LayerRole role) {
    constexpr std::array names{"nothing", "obstacles", "walls", "area", "underlay"};
    return names.at(static_cast<std::size_t>(role));
}

std::vector<LayerRole> usualRoles(const Plan& plan) {
    const auto isLeftOut = [](const Layer& layer) { return layer.hidden || isAnnotation(layer); };
    const bool wouldLeaveNothing = std::ranges::all_of(plan.layers, isLeftOut);
    std::vector<LayerRole> roles;
    roles.reserve(plan.layers.size());
    for (const Layer& layer : plan.layers)
        roles.push_back((wouldLeaveNothing ? layer.hidden : isLeftOut(layer)) ? LayerRole::Nothing
                        : layer.isFloor                                       ? LayerRole::Area
                                                                              : LayerRole::Obstacles);
    return roles;
}

std::vector<LayerRole> guessedRoles(const Plan& plan) {
    std::vector<LayerRole> roles = usualRoles(plan);
    const bool namesItsWalls = std::ranges::any_of(
        plan.layers, [](const Layer& layer) { return !layer.hidden && isWallByName(layer); });
    for (std::size_t i = 0; i < roles.size(); ++i) {
        const Layer& layer = plan.layers[i];
        if (roles[i] != LayerRole::Obstacles)
            continue;
        if (isFloorByName(layer) && hasClosedShape(layer))
            roles[i] = LayerRole::Area;
        else if (isPassableByName(layer) || (namesItsWalls && !isSolidByName(layer)))
            roles[i] = LayerRole::Underlay;
    }
    for (const Enclosure& enclosure : enclosuresIn(plan, roles)) {
        const Layer& layer = plan.layers[enclosure.layer];
        const bool isFloor = enclosure.holdsAll && layer.strokes.size() + layer.fills.size() == 1 &&
                             std::ranges::count(roles, LayerRole::Area) == 0;
        roles[enclosure.layer] = isFloor ? LayerRole::Area : LayerRole::Walls;
    }
    if (std::ranges::count(roles, LayerRole::Area) == 0 && isMostlySolid(plan, roles)) {
        const Vec2 size = boundsOfChosen(plan, roles).size();
        for (std::size_t i = 0; i < roles.size(); ++i)
            if (roles[i] == LayerRole::Obstacles &&
                areaOf(largestShapeOf(plan.layers[i])) > size.x * size.y / 100)
                roles[i] = LayerRole::Area;
    }
    return roles;
}

std::vector<std::size_t> layersNamed(const Plan& plan, const std::string& name) {
    const auto composed = [](const std::string& text) {
        return QString::fromStdString(text).normalized(QString::NormalizationForm_C);
    };
    const QString pattern = QRegularExpression::escape(composed(name)).replace("\\*", ".*");
    const QRegularExpression wanted("(?i)(^|/)" + pattern + "(?<within>/|$)");
    std::vector<std::size_t> found;
    std::vector<std::size_t> hiddenWithin;
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < plan.layers.size(); ++i) {
        names.push_back(plan.layers[i].name);
        const QRegularExpressionMatch match = wanted.match(composed(plan.layers[i].name));
        const bool isItsOwnName = match.captured("within").isEmpty() && name.find('*') == name.npos;
        if (match.hasMatch())
            (plan.layers[i].hidden && !isItsOwnName ? hiddenWithin : found).push_back(i);
    }
    if (found.empty() && hiddenWithin.empty())
        throw InputError("no layer with lines or shapes is called " + inQuotes(name) +
                         suggestionFor(name, names));
    return found.empty() ? hiddenWithin : found;
}

Box boundsOfChosen(const Plan& plan, std::span<const LayerRole> roles) {
    Box bounds;
    for (std::size_t i = 0; i < roles.size(); ++i)
        if (roles[i] != LayerRole::Nothing)
            bounds.add(boundsOf(plan.layers[i]));
    return bounds;
}

std::vector<Enclosure> enclosuresIn(const Plan& plan, std::span<const LayerRole> roles) {
    const std::vector<Vec2> samples = samplesOf(plan, roles);
    std::multimap<double, Enclosure> bySize;
    for (std::size_t i = 0; i < roles.size(); ++i) {
        const Polygon shape = roles[i] == LayerRole::Obstacles ? largestShapeOf(plan.layers[i]) : Polygon{};
        const Box bounds = boundsOf(shape.outline);
        std::size_t inside = 0;
        std::size_t outside = 0;
        for (const Vec2 point : samples) {
            if (!bounds.contains(point))
                ++outside;
            else if (distance(nearestPointOnBorder(shape, point), point) > 1e-3 * length(bounds.size()))
                ++(contains(shape, point) ? inside : outside);
        }
        if (inside > 0 && 3 * inside >= outside)
            bySize.emplace(-areaOf(shape), Enclosure{i, inside > 20 * outside});
    }
    std::vector<Enclosure> enclosures;
    enclosures.reserve(bySize.size());
    for (const auto& entry : bySize)
        enclosures.push_back(entry.second);
    return enclosures;
}

bool isMostlySolid(const Plan& plan, std::span<const LayerRole> roles) {
    constexpr int side = 16;
    const Box bounds = boundsOfChosen(plan, roles);
    std::vector<Vec2> free;
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column)
            free.push_back(bounds.low +
                           Vec2{bounds.size().x * (column + 0.5), bounds.size().y * (row + 0.5)} / side);
    const auto cover = [&](const Polygon& shape) {
        const Box box = boundsOf(shape.outline);
        std::erase_if(free, [&](Vec2 point) { return box.contains(point) && contains(shape, point); });
    };
    for (std::size_t i = 0; i < roles.size(); ++i)
        if (roles[i] == LayerRole::Obstacles)
            forEachClosedShape(plan.layers[i], cover);
    return free.size() < side * side / 4;
}

} // namespace throng
