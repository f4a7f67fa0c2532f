#include "app/import_set.h"

#include "app/interruption.h"
#include "core/formats/import/import_file.h"
#include "core/formats/import/units.h"
#include "core/formats/json.h"
#include "core/formats/property_text.h"
#include "core/formats/sets/set_file.h"
#include "core/scene/properties.h"

#include "core/formats/errors.h"
#include "core/sets/resurvey.h"
#include "core/sets/survey.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace throng {
namespace {

std::shared_ptr<const SetModel> readUnlessInterrupted(const Set& set, const std::filesystem::path& folder) {
    return unlessInterrupted([&](const std::stop_token& stop) { return readSet(set, folder, stop); });
}

std::string summaryOf(const Survey& survey) {
    std::vector<std::string> levels;
    std::size_t links = 0;
    std::size_t cameras = 0;
    for (const Actor& actor : survey.scene.actors) {
        if (const auto* level = actor.as<Level>(); level != nullptr)
            levels.push_back(fmt::format("{} at {:.2f} m", inQuotes(actor.name), level->elevation));
        links += actor.as<Link>() ? 1 : 0;
        cameras += actor.as<Camera>() ? 1 : 0;
    }
    return fmt::format("{:.0f} m² to walk on, {}, {}, on {}", survey.walkable,
                       counted(links, "link", "links"), counted(cameras, "camera", "cameras"),
                       levels.size() > 8 ? counted(levels.size(), "level", "levels")
                                         : fmt::format("{}", fmt::join(levels, ", ")));
}

} // namespace

std::vector<Option> SetArguments::options() {
    const auto marked = [this](ObjectRole role) { return &objects.at(static_cast<std::size_t>(role)); };
    return {{"--up", "y|z", "The axis that points up in a set", &up},
            {"--step", "M", "The highest step that people take in a set (default 0.25)", &step},
            {"--slope", "DEGREES", "The steepest slope that they walk on (default 35)", &slope},
            {"--headroom", "M", "The least that they need (default 1.8)", &headroom},
            {"--ignore", "NAME", "Let people walk through this object of a set", marked(ObjectRole::Ignored)},
            {"--solid", "NAME", "Let nobody walk on this object", marked(ObjectRole::Solid)},
            {"--floor", "NAME", "Let people walk on this object, however steep or small",
             marked(ObjectRole::Floor)}};
}

Set chosenSet(const Scene& scene, const std::filesystem::path& sceneFile, const std::filesystem::path& file,
              std::optional<double> unit, const SetArguments& arguments) {
    Set set = withFile(scene.set,
                       std::filesystem::proximate(file, std::filesystem::absolute(sceneFile).parent_path())
                           .generic_string());
    set.unit = unit ? unit : set.unit;
    for (const auto& [key, text] :
         {std::pair("up", &arguments.up), std::pair("step", &arguments.step),
          std::pair("slope", &arguments.slope), std::pair("headroom", &arguments.headroom)}) {
        if (!*text)
            continue;
        const Property<Set>& property = *findProperty(setProperties(), key);
        const std::optional<double> number = plainNumber(**text);
        const PropertyValue value = number ? PropertyValue(*number) : lowerCase(**text);
        if (const auto fault = faultIn(property, value))
            throw InputError(fmt::format("--{} {}", key, *fault));
        property.set(set, value);
    }
    if (const auto fault = unit ? faultIn(*findProperty(setProperties(), "unit"), *unit) : std::nullopt)
        throw InputError("the unit, in metres, " + *fault);
    for (std::size_t role = 0; role < arguments.objects.size(); ++role)
        for (const std::string& object : arguments.objects.at(role)) {
            std::erase_if(set.objects, [&](const MarkedObject& marked) { return marked.name == object; });
            set.objects.push_back({object, static_cast<ObjectRole>(role)});
        }
    return set;
}

void listObjects(const Set& set, const std::filesystem::path& folder, Console& console) {
    const auto model = readUnlessInterrupted(set, folder);
    std::vector<std::size_t> triangles(model->objects.size());
    for (const SetMesh& mesh : model->meshes)
        triangles[mesh.object] += mesh.indices.size() / 3;
    console.out() << fmt::format("Declared unit: {}\nUp: {}\n\nTriangles  Object\n",
                                 drawingUnitText(model->unit), model->up == UpAxis::Y ? 'y' : 'z');
    for (std::size_t i = 0; i < triangles.size(); ++i)
        console.out() << fmt::format("{:>9}  {}\n", triangles[i], inQuotes(model->objects[i].name));
}

FoundGround findGround(const Scene& scene, const Set& set, const std::filesystem::path& folder,
                       Console& console) {
    const auto model = readUnlessInterrupted(set, folder);
    try {
        const Survey survey = surveySet(*model, set);
        for (const std::string& warning : survey.warnings)
            console.warning(set.file + ": " + warning);
        return {takingOver(scene, survey.scene, unusedId(scene)), summaryOf(survey)};
    } catch (const SurveyError& error) {
        throw InputError(set.file + ": " + error.what());
    }
}

} // namespace throng
