#include "app/argument.h"
#include "app/import_set.h"
#include "app/interruption.h"
#include "core/formats/assignment.h"
#include "core/formats/import/conversion.h"
#include "core/formats/import/doors.h"
#include "core/formats/import/import_file.h"
#include "core/formats/import/people.h"
#include "core/formats/import/replacement.h"
#include "core/formats/import/units.h"
#include "core/formats/json.h"
#include "core/formats/property_text.h"
#include "core/formats/scene_file.h"
#include "core/formats/sets/set_file.h"
#include "core/formats/text_file.h"
#include "core/scene/limits.h"
#include "core/scene/properties.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace throng {
namespace {

struct Arguments {
    std::string input;
    std::optional<std::string> output;
    std::optional<std::string> units;
    std::optional<std::string> scale;
    std::optional<std::string> thickness;
    std::optional<std::string> origin;
    std::optional<std::string> level;
    std::optional<std::string> into;
    std::optional<std::string> elevation;
    std::vector<std::string> layers;
    std::vector<std::string> wallLayers;
    std::vector<std::string> areaLayers;
    std::vector<std::string> underlayLayers;
    std::vector<std::string> skippedLayers;
    std::vector<std::string> assignments;
    bool hollow = false;
    bool guess = false;
    bool fresh = false;
    bool list = false;
    SetArguments forSet;
};

double scaleIn(std::string_view text) {
    const std::size_t colon = text.find(':');
    const double drawn = colon == text.npos ? 1 : plainNumber(text.substr(0, colon)).value_or(0);
    const double real = plainNumber(text.substr(colon + 1)).value_or(0);
    if (drawn <= 0 || real <= 0)
        throw InputError("--scale must be a factor such as 0.05 or a ratio such as 1:100, not " +
                         excerpt(text));
    return real / drawn;
}

/// In metres. Nothing if the user leaves it to the file.
std::optional<double> chosenUnit(const Arguments& arguments, std::optional<double> declared) {
    if (!arguments.units && !arguments.scale)
        return {};
    const LengthUnit* unit = arguments.units ? drawingUnitNamed(*arguments.units) : nullptr;
    if (arguments.units && !unit)
        throw InputError("--units must be m, cm, mm, in or ft, not " + excerpt(*arguments.units));
    return (unit ? unit->metres : declared.value_or(1)) * scaleIn(arguments.scale.value_or("1"));
}

std::vector<LayerRole> chosenRoles(const Arguments& arguments, const Plan& plan) {
    std::vector<LayerRole> roles = arguments.guess ? guessedRoles(plan) : usualRoles(plan);
    if (!arguments.layers.empty())
        std::ranges::fill(roles, LayerRole::Nothing);
    const auto give = [&](const std::vector<std::string>& names, LayerRole role) {
        try {
            for (const std::string& name : names)
                for (const std::size_t layer : layersNamed(plan, name)) {
                    const bool isUnasked =
                        isDoorSwings(plan.layers[layer]) && !lowerCase(name).ends_with(doorSwingsName);
                    roles[layer] = isUnasked && role != LayerRole::Nothing ? LayerRole::Underlay : role;
                }
        } catch (const InputError& error) {
            throw InputError(arguments.input + ": " + error.what() + " (--list shows them)");
        }
    };
    give(arguments.layers, LayerRole::Obstacles);
    if (arguments.hollow)
        std::ranges::replace(roles, LayerRole::Obstacles, LayerRole::Walls);
    give(arguments.areaLayers, LayerRole::Area);
    give(arguments.wallLayers, LayerRole::Walls);
    give(arguments.underlayLayers, LayerRole::Underlay);
    give(arguments.skippedLayers, LayerRole::Nothing);
    return roles;
}

void chooseLevel(Plan& plan, const std::string& text, const std::string& input) {
    const std::optional<double> level = plainNumber(text);
    if (!level)
        throw InputError("--level must be a number such as 0 or -1, not " + excerpt(text));
    if (!showLevel(plan, *level))
        throw InputError(input + ": nothing is tagged with the level " + text + " (--list shows the layers)");
}

/// The level that --into names.
Actor levelFor(const Arguments& arguments, const Scene& scene) {
    if (withoutMargins(*arguments.into).empty())
        throw InputError("--into needs the name of a level");
    const std::optional<double> elevation = plainNumber(arguments.elevation.value_or(""));
    Actor level = levelNamed(scene, *arguments.into, elevation, unusedId(scene));
    const Property<Actor>& range = *findProperty(propertiesOf(level), "elevation");
    if ((arguments.elevation && !elevation) || faultIn(range, range.get(level)))
        throw InputError(
            fmt::format("--elevation must be from {} to {} m, not {}", range.least, range.most,
                        excerpt(arguments.elevation.value_or(jsonNumber(level.as<Level>()->elevation)))));
    return level;
}

PlanChoices choicesFor(const Plan& plan, const Arguments& arguments) {
    PlanChoices choices{chosenRoles(arguments, plan), chosenUnit(arguments, plan.unit)};
    if (arguments.thickness) {
        choices.thickness = plainNumber(*arguments.thickness).value_or(0);
        if (choices.thickness < thinnestLine || choices.thickness > thickestLine)
            throw InputError("--thickness must be from 0.002 to 1000 m, not " +
                             excerpt(*arguments.thickness));
    }
    if (arguments.origin) {
        choices.origin = longitudeAndLatitudeIn(*arguments.origin);
        if (!choices.origin)
            throw InputError("--origin must be a longitude and a latitude such as 11.93,48.47, not " +
                             excerpt(*arguments.origin));
        if (!plan.centre)
            throw InputError("--origin is for plans in longitude and latitude, and this is none");
    }
    return choices;
}

std::string withRemedy(const Remark& remark, const Arguments& arguments) {
    constexpr std::array remedies{"", "; set the size with --units, or with --scale as in 1:100",
                                  "; see --list, and try --guess, --layer, --area-layer or --wall-layer"};
    return arguments.input + ": " + remark.text + remedies.at(static_cast<std::size_t>(remark.remedy));
}

void list(const Plan& plan, const PlanChoices& choices, const ConvertedPlan& converted, std::ostream& out) {
    out << "Declared unit: "
        << (plan.centre ? "longitude and latitude"
            : plan.unit ? drawingUnitText(*plan.unit)
                        : "none")
        << '\n';
    if (!converted.bounds.empty())
        out << "Size: " << extentText(converted.bounds.size()) << '\n';
    constexpr std::string_view row = "{:>7} {:>7}  {:<18} {:<10} {:<10} {}\n";
    out << '\n' << fmt::format(row, "Open", "Closed", "Size", "Becomes", "--guess", "Layer");
    const std::vector<LayerRole> guesses = guessedRoles(plan);
    for (std::size_t i = 0; i < plan.layers.size(); ++i) {
        const Layer& layer = plan.layers[i];
        const auto rings = static_cast<std::size_t>(std::ranges::count_if(layer.strokes, &Stroke::isClosed));
        out << fmt::format(row, layer.strokes.size() - rings, rings + layer.fills.size(),
                           extentText(boundsOf(layer).size() * converted.unit), roleName(choices.roles[i]),
                           roleName(guesses[i]), inQuotes(layer.name) + (layer.hidden ? " (hidden)" : ""));
    }
}

/// The scene that is in the output file already, so that an import loses nobody's work.
LoadedScene sceneToUpdate(const Arguments& arguments, Console& console) {
    const std::string& path = *arguments.output;
    std::error_code missing;
    if (std::filesystem::equivalent(arguments.input, path, missing))
        throw InputError("-o names the file that is being imported; give a .throng file");
    if (arguments.fresh || !std::filesystem::is_regular_file(path, missing))
        return {};
    const std::string content = readFile(path);
    if (content.empty())
        return {};
    if (decodeText(content).utf8.find("throng-scene") == std::string::npos)
        throw InputError(path +
                         " is no scene, and would be overwritten; choose another name, or add --fresh");
    try {
        LoadedScene loaded = parseScene(content, path);
        console.warnOf(loaded.warnings);
        return loaded;
    } catch (const InputError& error) {
        throw InputError(std::string(error.what()) + " (mend that scene, or replace it with --fresh)");
    }
}

/// Names each layer that people will walk through, unless the user asked for that.
void warnOfWalkableLayers(const Plan& plan, const PlanChoices& choices, const Arguments& arguments,
                          Console& console) {
    std::set<std::size_t> asked;
    for (const auto* names : {&arguments.areaLayers, &arguments.underlayLayers, &arguments.skippedLayers})
        for (const std::string& name : *names)
            std::ranges::copy(layersNamed(plan, name), std::inserter(asked, asked.end()));
    const auto warn = [&](LayerRole role, std::string_view verb, std::string_view how,
                          std::string_view remedy) {
        std::vector<std::string> names;
        for (std::size_t i = 0; i < plan.layers.size(); ++i)
            if (choices.roles[i] == role && !asked.contains(i) && plan.layers[i].role != LayerRole::Area)
                names.push_back(inQuotes(plan.layers[i].name));
        if (!names.empty())
            console.warning(fmt::format("{}: {} {} {}: {}; {}", arguments.input, verb,
                                        counted(names.size(), "layer", "layers"), how, fmt::join(names, ", "),
                                        remedy));
    };
    warn(LayerRole::Underlay, "left", "walkable", "--wall-layer makes walls of any");
    warn(LayerRole::Area, "took", "as the walkable area", "--wall-layer makes walls of any");
    if (arguments.layers.empty())
        warn(LayerRole::Nothing, "skipped", "as hidden or as annotation", "--layer reads any");
    else
        warn(LayerRole::Nothing, "skipped", "that no option names", "people walk through those");
}

/// Makes the edit and saves the scene, with its comments and unknown keys.
void saveEdited(LoadedScene& file, const Edit& edit, const Arguments& arguments, Console& console) {
    const std::string& path = *arguments.output;
    if (const std::size_t lost = followEdit(file.annotation, edit, applyEdit(file.scene, edit)))
        console.warning(path + ": the new plan lacks " + counted(lost, "shape", "shapes") +
                        " to which keys or comments had been added");
    for (const std::string& assignment : arguments.assignments)
        Argument("--set", assignment).blame([&] { applyAssignment(file.scene, assignment); });
    if (const auto excess = excessIn(file.scene))
        throw InputError(path + ": " + *excess);
    saveScene(file.scene, path, file.annotation);
}

std::string summaryOf(const ConvertedPlan& converted) {
    std::size_t obstacles = 0;
    std::size_t underlays = 0;
    std::size_t areas = 0;
    std::vector<std::string> levels;
    for (const Actor& actor : converted.actors) {
        obstacles += actor.as<Obstacle>() ? 1 : 0;
        underlays += actor.as<Underlay>() ? 1 : 0;
        areas += actor.as<Area>() ? 1 : 0;
        if (const auto* level = actor.as<Level>())
            levels.push_back(fmt::format("{} at {} m", inQuotes(actor.name), level->elevation));
    }
    return extentText(converted.bounds.size()) + ", " + counted(obstacles, "obstacle", "obstacles") +
           (areas == 0          ? ""
            : levels.size() > 1 ? ", " + counted(areas, "area", "areas")
                                : ", the area") +
           (underlays > 0 ? ", " + counted(underlays, "underlay", "underlays") : "") +
           (levels.empty() ? "" : fmt::format(", on {}", fmt::join(levels, ", ")));
}

void importPlan(const Arguments& arguments, Console& console) {
    Plan plan =
        unlessInterrupted([&](const std::stop_token& stop) { return readPlan(arguments.input, stop); });
    if (arguments.level)
        chooseLevel(plan, *arguments.level, arguments.input);
    else if (!arguments.into)
        showAllLevels(plan);
    const PlanChoices choices = choicesFor(plan, arguments);
    ConvertedPlan converted = convertPlan(plan, choices);
    if (arguments.list)
        list(plan, choices, converted, console.out());
    for (const Remark& remark : converted.remarks)
        console.warning(withRemedy(remark, arguments));
    if (!arguments.output)
        return;
    if (converted.fault)
        throw InputError(withRemedy(*converted.fault, arguments));
    warnOfWalkableLayers(plan, choices, arguments, console);

    LoadedScene file = sceneToUpdate(arguments, console);
    Scene scene = file.scene;
    if (arguments.into)
        converted.actors = onLevel(std::move(converted.actors), levelFor(arguments, scene));
    std::string summary = summaryOf(converted);
    if (replacesOwnArea(scene, converted.actors))
        console.warning(*arguments.output + ": the plan's area replaces the scene's own");
    Edit clearing; // frees the old plan's ids
    for (const Actor* actor : replacedBy(scene, converted.actors))
        clearing.remove.push_back(actor->id);
    applyEdit(scene, clearing);
    if (!scene.actors.empty())
        summary += "; kept " + counted(scene.actors.size(), "other actor", "other actors");
    if (const Vec2 origin = choices.origin.value_or(plan.centre.value_or(Vec2{})); plan.centre)
        summary += fmt::format("; a revision lines up with --origin {:.8f},{:.8f}", origin.x, origin.y);
    saveEdited(file, replacingPlan(file.scene, std::move(converted.actors), unusedId(scene)), arguments,
               console);
    console.out() << *arguments.output << ": " << summary << '\n';
}

void importSet(const Arguments& arguments, Console& console) {
    if (arguments.into || arguments.level || arguments.origin || arguments.thickness || arguments.hollow ||
        arguments.guess ||
        std::ranges::any_of(std::array{&arguments.layers, &arguments.wallLayers, &arguments.areaLayers,
                                       &arguments.underlayLayers, &arguments.skippedLayers},
                            [](const auto* names) { return !names->empty(); }))
        throw InputError("a set has objects and finds its own levels, so the options for layers and levels "
                         "are not for it");
    LoadedScene file = arguments.output ? sceneToUpdate(arguments, console) : LoadedScene();
    const std::filesystem::path sceneFile = arguments.output.value_or("scene");
    const Set set =
        chosenSet(file.scene, sceneFile, arguments.input, chosenUnit(arguments, {}), arguments.forSet);
    if (arguments.list)
        listObjects(set, sceneFile.parent_path(), console);
    if (!arguments.output)
        return;
    const FoundGround ground = findGround(file.scene, set, sceneFile.parent_path(), console);
    saveEdited(file, ground.edit, arguments, console);
    console.out() << *arguments.output << ": " << ground.summary << '\n';
}

void importPeople(const Arguments& arguments, Console& console) {
    if (arguments.list)
        throw InputError("--list is for plans, and a table of people has no layers");
    LoadedScene file = sceneToUpdate(arguments, console);
    const Scene& scene = file.scene;
    const ActorId level = arguments.into ? levelFor(arguments, scene).id : 0;
    if (level == unusedId(scene) || arguments.elevation)
        throw InputError(arguments.elevation ? "--elevation is for plans, and not for a table of people"
                                             : *arguments.output + " has no level " +
                                                   excerpt(*arguments.into) + " to put people on");
    const ImportedPeople people =
        readPeople(arguments.input, scene, unusedId(scene), chosenUnit(arguments, {}).value_or(1), level);
    for (const std::string& warning : people.warnings)
        console.warning(warning);
    saveEdited(file, people.edit, arguments, console);
    console.out() << *arguments.output << ": added " << counted(people.added, "person", "people")
                  << (people.updated > 0 ? ", updated " + std::to_string(people.updated) : "") << '\n';
}

} // namespace

Command importCommand() {
    const auto a = std::make_shared<Arguments>();
    Command command{
        "import",
        "Bring a floor plan, a 3-D set or a table of people, into a scene",
        {{"PLAN", "",
          "A DXF, SVG, WKT or GeoJSON plan, a glTF, OBJ, FBX or IFC set, or a CSV table of people",
          &a->input},
         {"-o,--output", "SCENE", "The scene to make or update. Its people and goals stay", &a->output},
         {"--fresh", "", "Keep nothing of the scene that is there", &a->fresh},
         {"--set", "KEY=VALUE", "Change settings.NAME or ACTOR.PROPERTY in the scene", &a->assignments},
         {"--list", "", "Show the layers or objects, size and declared unit", &a->list},
         {"--units", "m|cm|mm|in|ft", "What the plan is drawn in", &a->units},
         {"--scale", "N", "Multiply the unit, as by 1:100 or 0.05", &a->scale},
         {"--layer", "NAME", "Take obstacles from this layer, and none from unnamed ones", &a->layers},
         {"--area-layer", "NAME", "Take this layer as the walkable area", &a->areaLayers},
         {"--wall-layer", "NAME", "Take this layer's closed shapes as the walls of rooms", &a->wallLayers},
         {"--underlay-layer", "NAME", "Show this layer, but let people walk over it", &a->underlayLayers},
         {"--skip-layer", "NAME", "Leave this layer out", &a->skippedLayers},
         {"--hollow", "", "Take all closed shapes as the walls of rooms", &a->hollow},
         {"--guess", "", "Choose what layers become as the editor does, by name and shape", &a->guess},
         {"--thickness", "M", "Of the walls that lines become (default 0.05)", &a->thickness},
         {"--level", "N", "Take only this storey of a map, by its level tags", &a->level},
         {"--into", "LEVEL", "The scene's level to import into. A new name adds a level", &a->into},
         {"--elevation", "M", "Of that level (default for a new one: 3 m above the highest)", &a->elevation},
         {"--origin", "LON,LAT", "The place on a map that becomes (0, 0)", &a->origin}},
        [a](Console& console) {
            if (!a->output && !a->list)
                throw InputError("give -o SCENE to import, or --list to see the layers");
            if (a->elevation && !a->into)
                throw InputError("--elevation needs --into, to name the level");
            if (!isSetFile(a->input) && a->forSet != SetArguments())
                throw InputError(
                    "--up, --step, --slope, --headroom, --ignore, --solid and --floor are for 3-D sets");
            (isSetFile(a->input)         ? importSet
             : isTableOfPeople(a->input) ? importPeople
                                         : importPlan)(*a, console);
            return Done;
        }};
    std::ranges::move(a->forSet.options(), std::back_inserter(command.options));
    return command;
}

} // namespace throng
