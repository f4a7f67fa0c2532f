#include "core/formats/import/things.h"

#include "core/formats/import/words.h"

namespace throng {
namespace {

struct Sort {
    const char* noun;
    double height;
    QRegularExpression words;
};

/// The first that fits counts. They come before furniture, so "Walls and desks" is as tall as a wall.
const std::vector<Sort>& builtSorts() {
    static const std::vector<Sort> all{
        {"Low wall", 1.1, anyOf("(half|low|knee|dwarf|retaining).?wall|prht|parapet|brüstung|bruestung")},
        {"Wall", 2.5, anyOf("wall|wand|wände|waende|mur|muro|muri|muur|muren|pared|paredes|parede")},
        {"Partition", 2.5, anyOf("partition|prtn|trennwand|trennwände|cloison|tabique")},
        {"Railing", 1.1,
         anyOf("rail|railing|handrail|guardrail|hral|balustrade|geländer|gelaender|garde.corps|barandilla")},
        {"Window", 2.5, anyOf("window|glaz|glazing|fenster|fenêtre|fenetre|ventana")},
        {"Column", 2.5, anyOf("col|column|pillar|stütze|stützen|poteau|poteaux|pilar|pilares")},
        {"Fence", 1.5, anyOf("fence|fenc|zaun|zäune|clôture|valla")},
        {"Hedge", 1.5, anyOf("hedge|hecke|hecken|haie|seto|scrub|shrubbery")},
        {"Bollard", 0.9, anyOf("bollard|poller")},
        {"Barrier", 1.1, anyOf("barrier|barrière|gate|turnstile|stanchion")},
        {"Stage", 0.9, anyOf("stage|bühne|podium")},
    };
    return all;
}

const std::vector<Sort>& furnitureSorts() {
    static const std::vector<Sort> all{
        {"Fridge", 1.8, anyOf("fridge|refrigerator|freezer|kühlschrank|frigo|nevera")},
        {"Wardrobe", 2, anyOf("wardrobe|cupboard|closet|locker|schrank|schränke|armoire|armario")},
        {"Shelf", 1.8,
         anyOf("shelf|shelves|shelving|book.?case|rack|regal|regale|étagère|etagere|estantería|estanteria")},
        {"Shower", 2, anyOf("shower|dusche|duschen|douche|ducha")},
        {"Toilet", 0.45, anyOf("toilet|wc|bidet|inodoro")},
        {"Bath", 0.55, anyOf("bathtub|tub|badewanne|baignoire|bañera")},
        {"Sink", 0.9, anyOf("sink|basin|washbasin|waschbecken|spüle|lavabo|évier|fregadero")},
        {"Appliance", 0.9, anyOf("appliance|appl|washer|dryer|dishwasher|stove|oven|cooker|cooktop|herd")},
        {"Counter", 0.9,
         anyOf("counter|counter.?top|work.?top|work.?bench(es)?|reception.?desk|bar|theke|tresen|"
               "arbeitsplatte|comptoir|mostrador|encimera")},
        {"Cabinet", 0.9, anyOf("cabinet|casework|millwork|(?<!stair.)case")},
        {"Table", 0.75, anyOf("table|tisch|tische|mesa")},
        {"Desk", 0.75, anyOf("desk|schreibtisch|schreibtische|escritorio")},
        {"Sofa", 0.8, anyOf("sofa|couch|couches|armchair|sessel|canapé|fauteuil")},
        {"Seat", 0.45, anyOf("chair|seat|seating|stool|stuhl|stühle|chaise|silla")},
        {"Bench", 0.45, anyOf("bench|benches|bänke|sitzbank|banc")},
        {"Bed", 0.55, anyOf("(?<!flower.)bed(?!.?room)|bett|betten|cama")},
        {"Planter", 0.5, anyOf("planter|flower.?bed|fountain")},
        {"Fixture", 0.85, anyOf("fixture|fixt|pfix|sanitary|sanitär")},
        {"Equipment", 1.2, anyOf("equipment|eqpm|recycling|waste.disposal|bicycle.parking")},
        {"Furniture", 0.75, anyOf("furn|furniture|furnishing|möbel|moebel|mobilier|mobiliario")},
        {"Water", 0.05, anyOf("^water|waterway|pond|lake|pool|wasser|teich|étang|estanque")},
    };
    return all;
}

const Sort* sortOf(const QString& words, const std::vector<Sort>& sorts) {
    const auto found =
        std::ranges::find_if(sorts, [&](const Sort& sort) { return words.contains(sort.words); });
    return found == sorts.end() ? nullptr : &*found;
}

const Sort* sortOf(const QString& words) {
    const Sort* built = sortOf(words, builtSorts());
    return built ? built : sortOf(words, furnitureSorts());
}

/// Of a layer such as "building=garage", whose last word may mean another thing in a floor plan.
std::optional<double> heightOnMap(const QString& key, const QString& value) {
    static const std::vector<std::pair<QRegularExpression, double>> buildings{
        {anyOf("garage|shed|hut|cabin|kiosk|toilets|service|greenhouse|container|bungalow"), 3},
        {anyOf("house|detached|terrace|farm|barn|chapel"), 7},
        {anyOf("church|cathedral|castle|tower"), 18}};
    static const QRegularExpression flat = anyOf("railway|waterway|water|wetland|reservoir|basin|pond|pool");
    if (key == "building") {
        const auto found =
            std::ranges::find_if(buildings, [&](auto& sort) { return value.contains(sort.first); });
        return found == buildings.end() ? 10 : found->second;
    }
    if ((key + ' ' + value).contains(flat))
        return 0.05;
    const Sort* sort = sortOf(value);
    return sort ? std::optional(sort->height) : std::nullopt;
}

Thing thingOnMap(const Layer& layer) {
    const QString tag = QString::fromStdString(layer.name).section('/', 0, 0);
    const QString key = tag.section('=', 0, 0);
    QString name = tag.section('=', -1).replace('_', ' ');
    // The shell of a building that is mapped indoors stands on every level.
    const auto height = layer.levels ? heightOnMap(key, name) : std::nullopt;
    return {name.replace(0, 1, name.left(1).toUpper()).toStdString(), height};
}

} // namespace

Thing thingOn(const Layer& layer) {
    static const QRegularExpression tag("^(building(/|$)|[a-z_]+=)");
    static const QRegularExpression madeUp(
        R"(^(#[[:xdigit:]]{6}|0|(g|layer)\d+(_\d+_)?|ungrouped|lines|polygons)?$)");
    static const QRegularExpression code(R"(^[A-Z]{1,2}-[A-Z]{4})");
    if (layer.role && QString::fromStdString(layer.name).contains(tag))
        return thingOnMap(layer);

    Thing thing;
    const QStringList words = wordsIn(layer.name).split('/');
    const QStringList parts = ownNameIn(layer.name).split('/');
    // Of nested names, the innermost that says anything counts.
    for (qsizetype i = parts.size(); i-- > 0 && !thing.height;) {
        if (parts[i].contains(madeUp) || (layer.levels && i > 0 && parts[i].startsWith("level ")))
            continue;
        const Sort* sort = sortOf(words[i]);
        if (thing.name.empty())
            thing.name = sort && parts.front().contains(code) ? sort->noun : parts[i].toStdString();
        if (sort)
            thing.height = sort->height;
    }
    return thing;
}

std::optional<Thing> thingOfBlock(const std::string& name) {
    const QString words = wordsIn(name);
    const Sort* sort = sortOf(words, builtSorts()) ? nullptr : sortOf(words, furnitureSorts());
    return sort ? std::optional(Thing{sort->noun, sort->height}) : std::nullopt;
}

} // namespace throng
