#include "core/formats/import/layer_names.h"

#include "core/formats/import/words.h"

#include <vector>

namespace throng {
namespace {

Subject subjectOfPart(const QString& part) {
    static const QString doors = "door|doorway|tür|türen|tuer|tueren|porte|puerta|porta|deur|deuren|portal";
    static const QString windows = "window|glaz|glazing|fenster|fenêtre|fenetre|ventana|finestre|janela";
    // The first that fits counts: a stem wall is under the floor, and a roof railing is in the way.
    static const std::vector<std::pair<QRegularExpression, Subject>> rules{
        {anyOf("(non|not|un).?walkable|restricted|blocked|keep.?out|no.?go"), Subject::Barriers},
        {anyOf("walkable|walkablearea"), Subject::WalkableArea},
        {anyOf(
             "grid|gridline|axis|axes|achse|achsen|raster|centerline|centreline|stem|footing|footer|"
             "foundation|fndn|fundament|header|lintel|sturz|(?<!to.)ceiling|clng|decke|plafond|overhead|ovhd|"
             "above|below|demolished|demolition|abbruch"),
         Subject::OutOfTheWay},
        {anyOf("wall.?(opening|opng)"), Subject::Openings},
        {anyOf("wall|wand|wände|waende|mur|muro|muri|muur|muren|pared|paredes|parede|obstacle|building"),
         Subject::Walls},
        {anyOf("(" + doors + R"()s?\PL.*(?<!\pL)()" + windows + ")|(" + windows + R"()s?\PL.*(?<!\pL)()" +
               doors + ")"),
         Subject::Openings},
        {anyOf(windows), Subject::Windows},
        {anyOf("furn|furniture|furnishing|möbel|moebel|mobilier|mobiliario|case|casework|cabinet|cupboard|"
               "wardrobe|counter|desk|table|chair|seat|seating|bench|benches|shelf|shelves|shelving|fixture|"
               "fixt|pfix|equipment|eqpm|appliance|sanitary|shower"),
         Subject::Furniture},
        {anyOf(doors), Subject::Doors},
        {anyOf(
             "partition|prtn|glass|col|column|pillar|post|pole|stütze|stützen|barrier|fence|rail|railing|"
             "handrail|hral|balustrade|parapet|bollard|hedge|planter|water|pond|lake|pool|stage|kiosk|stall|"
             "booth|gate|turnstile|void"),
         Subject::Barriers},
        {anyOf("opening|öffnung|öffnungen|ouverture"), Subject::Openings},
        {anyOf("roof|dach|overhang|canopy|beam|truss|trusses|joist|rafter|duct|hvac|lighting|lite|electrical|"
               "elec|wiring|sprinkler|slab|footprint|carpet|rug|tile|tiling|paving|flooring|finish|finishes|"
               "flor.patt|threshold|marking|lawn|grass|road|sidewalk|pavement|kerb|curb|contour|topo|path|"
               "footpath|route|journey|exit|distribution|highway|landuse|scale|legend|north.?arrow|"
               "title|titleblock|ttlb|viewport|vport|guide|guideline|iden"),
         Subject::OutOfTheWay},
        {anyOf("room|raum|räume|raeume|space|area|zone"), Subject::Rooms},
        {anyOf("^(floor|ground|boden|sol|suelo)s?$"), Subject::Floor},
    };
    // "Roof level" and "Exit floor" hold all that is on a storey.
    static const QRegularExpression storey = anyOf(R"(level|storey|story|floor(?=s?\PL*$)|hall|terrace)");
    for (const auto& [words, subject] : rules)
        if (part.contains(words))
            return (subject == Subject::OutOfTheWay || subject == Subject::Rooms) && part.contains(storey)
                       ? Subject::Unknown
                       : subject;
    return Subject::Unknown;
}

} // namespace

Subject subjectOf(const std::string& name) {
    const QStringList parts = wordsIn(name).split('/');
    for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
        const Subject subject = subjectOfPart(*part);
        // A group "Floor" with groups within it is a storey.
        if (subject != Subject::Unknown && (subject != Subject::Floor || part == parts.rbegin()))
            return subject;
    }
    return Subject::Unknown;
}

bool isAnnotation(const std::string& name) {
    static const QRegularExpression words =
        anyOf("dim|dimension|anno|annotation|anntext|text|texte|note|label|"
              "defpoint|bemassung|bemaßung|beschriftung|cota|cotation");
    return wordsIn(name).contains(words);
}

} // namespace throng
