#include "ui/document/actor_kinds.h"

#include "core/formats/property_text.h"
#include "core/formats/scene/sections.h"
#include "ui/document/text.h"

namespace throng::ui {
namespace {

struct KindWords {
    Kind kind;
    QString singular;
    QString plural;
    const char* icon;
};

std::span<const KindWords> kindWords() {
    static const auto words = std::to_array<KindWords>({
        {Kind::Person, Text::tr("Person"), Text::tr("People"), "person"},
        {Kind::Crowd, Text::tr("Crowd"), Text::tr("Crowds"), "crowd"},
        {Kind::Source, Text::tr("Source"), Text::tr("Sources"), "source"},
        {Kind::Goal, Text::tr("Goal"), Text::tr("Goals"), "goal"},
        {Kind::Cue, Text::tr("Cue"), Text::tr("Cues"), "cue"},
        {Kind::Door, Text::tr("Door"), Text::tr("Doors"), "barrier"},
        {Kind::Obstacle, Text::tr("Obstacle"), Text::tr("Obstacles"), "polygon"},
        {Kind::Wall, Text::tr("Wall"), Text::tr("Walls"), "wall"},
        {Kind::Link, Text::tr("Link"), Text::tr("Stairs, Ramps and Escalators"), "stair"},
        {Kind::Lift, Text::tr("Lift"), Text::tr("Lifts"), "lift"},
        {Kind::Gauge, Text::tr("Gauge"), Text::tr("Gauges"), "gauge"},
        {Kind::Zone, Text::tr("Zone"), Text::tr("Zones"), "zone"},
        {Kind::Area, Text::tr("Walkable area"), Text::tr("Walkable area"), "area"},
        {Kind::Camera, Text::tr("Camera"), Text::tr("Cameras"), "camera"},
        {Kind::Underlay, Text::tr("Underlay"), Text::tr("Underlays"), "picture"},
        {Kind::Level, Text::tr("Level"), Text::tr("Levels"), "level"},
    });
    static_assert(words.size() == kindCount,
                  "Name the new kind of actor here, where the Outline is to list it.");
    return words;
}

const KindWords& wordsFor(Kind kind) {
    return *std::ranges::find(kindWords(), kind, &KindWords::kind);
}

} // namespace

std::vector<Kind> allKinds() {
    std::vector<Kind> kinds(kindCount);
    std::ranges::transform(kindWords(), kinds.begin(), &KindWords::kind);
    return kinds;
}

QString singularOf(Kind kind) {
    return wordsFor(kind).singular;
}

QString pluralOf(Kind kind) {
    return wordsFor(kind).plural;
}

const char* iconNameOf(const Actor& actor, const Scene& scene) {
    if (pathOf(actor))
        return "pin";
    if (const auto* agent = actor.as<Agent>())
        return std::array{
            "person", "ball", "beast",
            "bird"}[static_cast<std::size_t>(profileNamed(agent->kind, scene.profiles).likeness)];
    if (const auto* link = actor.as<Link>())
        return link->moves()                  ? "escalator"
               : link->kind == LinkKind::Ramp ? "ramp"
               : link->spiral                 ? "spiral"
                                              : "stair";
    const auto* goal = actor.as<Goal>();
    return goal && goal->exit ? "exit" : wordsFor(kindOf(actor)).icon;
}

QString labelOf(const Actor& actor) {
    return actor.name.empty() ? singularOf(kindOf(actor)) : toQt(actor.name);
}

const Property<Actor>* propertyOf(const Actor& actor, std::string_view key) {
    return findProperty(propertiesOf(actor), key);
}

const Path* pathOf(const Actor& actor) {
    const auto* agent = actor.as<Agent>();
    return agent && !agent->path.empty() ? &agent->path : nullptr;
}

QString nounFor(const std::string& kind) {
    return kind == plainKind || kind == usualMember ? singularOf(Kind::Person) : capitalised(toQt(kind));
}

QString singularOf(LinkKind kind) {
    return QStringList{Text::tr("Stair"), Text::tr("Ramp"), Text::tr("Escalator"),
                       Text::tr("Walkway")}[static_cast<int>(kind)];
}

std::vector<ActorId> listOf(const Scene& scene, const ActorTest& passes) {
    std::vector<ActorId> ids;
    for (const Kind kind : allKinds())
        for (const Actor& actor : scene.actors)
            if (kindOf(actor) == kind && passes(actor))
                ids.push_back(actor.id);
    return ids;
}

Namer::Namer(const Scene& scene) {
    for (const Actor& actor : scene.actors)
        _names.take(actor.name);
}

std::string Namer::take(const std::string& wish) {
    if (wish.empty() || _names.take(wish))
        return wish;
    const std::size_t gap = wish.find_last_not_of("0123456789");
    const bool numbered = gap != std::string::npos && wish[gap] == ' ';
    return _names.takeNumbered(numbered ? wish.substr(0, gap) : wish, 2);
}

QString faultInName(const Scene& scene, const Actor& actor, const std::string& name) {
    if (name.empty())
        return needsUniqueName(actor) || actor.as<Level>() ? Text::tr("A name is needed.") : QString();
    for (const Actor& other : scene.actors)
        if (other.name == name && other.id != actor.id)
            return Text::tr("Another actor is called “%1”.").arg(toQt(name));
    return {};
}

} // namespace throng::ui
