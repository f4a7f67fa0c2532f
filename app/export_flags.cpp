#include "app/export_flags.h"

#include "app/argument.h"
#include "core/formats/json.h"
#include "core/formats/property_text.h"
#include "core/formats/spelling.h"
#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

namespace throng {
namespace {

std::vector<std::string_view> unitSymbols(std::size_t count = exportUnits.size()) {
    std::vector<std::string_view> symbols;
    for (const ExportUnit& unit : std::span(exportUnits).first(count))
        symbols.push_back(unit.symbol);
    return symbols;
}

/// Each name is that of a person, a crowd, a source, one of their members or groups, or a group's label.
std::function<bool(const CastMember&)> choiceOf(const std::vector<std::string>& names, const Scene& scene) {
    const std::set<std::string> chosen(names.begin(), names.end());
    std::set<ActorId> crowds;
    std::vector<std::string_view> known;
    for (const Actor& actor : scene.actors) {
        if (intentOf(actor) != nullptr)
            known.emplace_back(actor.name);
        if (const auto* agent = actor.as<Agent>(); agent && !agent->group.empty())
            known.emplace_back(agent->group);
        if (mixOf(actor) != nullptr && chosen.contains(actor.name))
            crowds.insert(actor.id);
    }
    for (const std::string& name : names) {
        const auto holdsIt = [&](const Actor& actor) {
            return mixOf(actor) != nullptr &&
                   (name.starts_with(actor.name + " #") || name.starts_with(actor.name + " group "));
        };
        if (std::ranges::count(known, name) == 0 && std::ranges::none_of(scene.actors, holdsIt))
            Argument("--only", name)
                .refuse("no person, crowd, source or group is called " + inQuotes(name) +
                        suggestionFor(name, known));
    }
    return [chosen, crowds](const CastMember& member) {
        return crowds.contains(crowdOf(member.id)) || chosen.contains(member.original()) ||
               chosen.contains(member.group);
    };
}

/// `noun` is that of the kind.
template <class Kind>
ActorId idNamed(std::string_view flag, const std::string& noun, const std::string& name, const Scene& scene) {
    std::map<std::string_view, ActorId> ids;
    std::vector<std::string_view> names;
    for (const Actor& actor : scene.actors)
        if (actor.as<Kind>()) {
            ids.emplace(actor.name, actor.id);
            names.push_back(actor.name);
        }
    if (const auto found = findByName(ids, name); found != ids.end())
        return found->second;
    const Argument given(flag, name);
    if (names.empty())
        given.refuse("the scene has no " + noun + 's');
    constexpr std::size_t mostListed = 8;
    std::vector<std::string> listed;
    for (const std::string_view known : std::span(names).first(std::min(names.size(), mostListed)))
        listed.push_back(inQuotes(known));
    std::string hint = suggestionFor(name, names);
    if (hint.empty())
        hint = fmt::format("; the scene has {}{}", fmt::join(listed, ", "),
                           names.size() > mostListed ? " and more" : "");
    given.refuse("no " + noun + " is called " + inQuotes(name) + hint);
}

std::shared_ptr<Sightings> sightingsOf(const ExportFlags& flags, const Scene& scene) {
    const ActorId camera = idNamed<Camera>("--seen-by", "camera", *flags.seenBy, scene);
    return std::make_shared<Sightings>(
        *std::ranges::find(scene.actors, camera, &Actor::id)->as<Camera>(),
        flags.margin ? Argument("--margin", *flags.margin).number(0, Sightings::widestMargin)
                     : Sightings::usualMargin);
}

void readSpace(const ExportFlags& flags, const Scene& scene, ExportOptions& options) {
    if (flags.unit)
        options.unit = Argument("--unit", *flags.unit).choice(unitSymbols());
    if (flags.up)
        options.up = static_cast<UpAxis>(Argument("--up", *flags.up).choice({"y", "z"}));
    if (flags.usdPeople)
        options.usdPeople = static_cast<UsdPeople>(
            Argument("--usd", *flags.usdPeople).choice({"auto", "prims", "instancer"}));
    if (flags.figures)
        options.figures = static_cast<Figures>(
            Argument("--figures", *flags.figures).choice({"auto", "bodies", "far", "markers"}));
    if (flags.origin == "centre" || flags.origin == "center") {
        options.origin = localOriginOf(scene);
    } else if (flags.origin) {
        const auto point =
            Argument("--origin", *flags.origin)
                .numbers(",", 2, "691000,5334000 or centre", -largestCoordinate, largestCoordinate);
        options.origin = {point[0], point[1]};
    }
}

void readPicture(const ExportFlags& flags, ExportOptions& options) {
    if (flags.size) {
        const auto sides =
            Argument("--size", *flags.size).numbers("xX", 2, "1920x1080", PixelSize::least, PixelSize::most);
        options.size = {static_cast<int>(sides[0]), static_cast<int>(sides[1])};
    }
    if (flags.view) {
        const Argument view("--view", *flags.view);
        const auto corners = view.numbers(",", 4, "0,0,20,10", -largestCoordinate, largestCoordinate);
        options.view = boundsOf(std::array{Vec2{corners[0], corners[1]}, Vec2{corners[2], corners[3]}});
        if (options.view->size().x == 0 || options.view->size().y == 0)
            view.refuse("it must be two opposite corners of a rectangle");
    }
    if (flags.timeLapse)
        options.timeLapse = Argument("--time-lapse", *flags.timeLapse)
                                .fraction(ExportOptions::leastTimeLapse, ExportOptions::mostTimeLapse);
}

} // namespace

std::vector<Option> describe(ExportFlags& given) {
    std::string formats;
    for (const ExportFormat& format : exportFormats())
        formats.append(" ").append(format.suffix);
    return {
        {"-o,--output", "FILE", "Export to this file; its suffix picks the format:" + formats,
         &given.outputs},
        {"--fps", "N", "Frames a second, such as 24 or 30000/1001 (default: the scene's frame_rate)",
         &given.fps},
        {"--from", "S", "The time that becomes frame 0 (default: 0)", &given.from},
        {"--to", "S", "The time at which to end (default: the end of the run)", &given.to},
        {"--only", "NAME", "Export only this person, crowd, source or group; may be repeated", &given.only},
        {"--seen-by", "CAMERA", "Export only those who come into this camera's frame", &given.seenBy},
        {"--margin", "M", "And those within so many metres of it (default: 2)", &given.margin},
        {"--level", "NAME",
         "The level in pictures, video, heat maps and .sqlite (default: the first), and in other tables "
         "(default: all)",
         &given.level},
        {"--origin", "X,Y", "The point that becomes 0,0; or centre, for the middle of the plan",
         &given.origin},
        {"--unit", "m|cm|mm|in|ft", "Of CSV, Excel, BVH and USD; PedPy takes m or cm (default: m)",
         &given.unit},
        {"--up", "y|z", "The up axis in USD (default: y)", &given.up},
        {"--usd", "auto|prims|instancer", "How USD holds people (default: an instancer above 1000)",
         &given.usdPeople},
        {"--figures", "auto|bodies|far|markers",
         "What glTF and USD show (default: bodies for up to 200 people)", &given.figures},
        {"--camera", "NAME",
         "Draw PNG and video through this camera, in 3-D; a single PNG shows the time --from", &given.camera},
        {"--size", "WxH", "Of pictures and video, in pixels", &given.size},
        {"--view", "X0,Y0,X1,Y1", "The ground that pictures and video show (default: the whole plan)",
         &given.view},
        {"--time-lapse", "N", "Make video and PNG sequences N times as fast", &given.timeLapse}};
}

ExportRequest requestOf(const ExportFlags& flags, const Scene& scene) {
    ExportRequest request;
    request.options.fps =
        flags.fps ? Argument("--fps", *flags.fps).fraction(0.001, 1000) : scene.settings.frameRate;
    const double longest = findProperty(settingsProperties(), "duration")->most;
    if (flags.from)
        request.from = Argument("--from", *flags.from).number(0, longest);
    if (flags.to)
        request.to = Argument("--to", *flags.to).number(request.from, longest);
    if (!flags.only.empty())
        request.options.only = choiceOf(flags.only, scene);
    if (flags.seenBy)
        request.sightings = sightingsOf(flags, scene);
    if (request.sightings)
        request.options.only = [seen = request.sightings,
                                chosen = request.options.only](const CastMember& member) {
            return seen->includes(member) && (!chosen || chosen(member));
        };
    if (flags.level)
        request.options.level = idNamed<Level>("--level", "level", *flags.level, scene);
    if (flags.camera) {
        request.options.camera = idNamed<Camera>("--camera", "camera", *flags.camera, scene);
        request.options.document = std::make_shared<const Scene>(scene);
    }
    readSpace(flags, scene, request.options);
    readPicture(flags, request.options);
    return request;
}

void warnOfOtherLevels(std::span<const std::string> files, const ExportFlags& flags, const Scene& scene,
                       Console& console) {
    const auto isLevel = [](const Actor& actor) { return actor.as<Level>() != nullptr; };
    const auto levels = std::ranges::count_if(scene.actors, isLevel);
    if (!flags.level && levels > 1 && !files.empty())
        console.warning(fmt::format("of the {} levels, only {} is in {}; --level chooses another", levels,
                                    inQuotes(std::ranges::find_if(scene.actors, isLevel)->name),
                                    fmt::join(files, ", ")));
}

void warnOfUnheeded(const ExportFlags& flags, const ExportOptions& options, Console& console) {
    using Format = const ExportFormat&;
    const auto check = [&](bool isGiven, std::string_view flag, std::string_view where,
                           bool (*heeds)(Format)) {
        if (isGiven &&
            std::ranges::none_of(flags.outputs, [&](auto& path) { return heeds(exportFormatOf(path)); }))
            console.warning(fmt::format("{} has no effect, as it is only for {}", flag, where));
    };
    check(options.up != UpAxis::Y, "--up", "USD", [](Format format) { return format.isUsd; });
    check(flags.usdPeople.has_value(), "--usd", "USD", [](Format format) { return format.isUsd; });
    check(flags.figures.has_value(), "--figures", "glTF and USD",
          [](Format format) { return format.kind == ExportFormat::Kind::Spatial; });
    if (options.usdPeople == UsdPeople::Instancer &&
        (options.figures == Figures::Bodies || options.figures == Figures::FarBodies))
        console.warning("USD shows markers, as an instancer cannot hold bodies; leave out --usd to get them");
    check(flags.origin.has_value(), "--origin", "tables and 3-D files",
          [](Format format) { return !format.isPicture(); });
    check(flags.level.has_value(), "--level", "tables, pictures, video and heat maps",
          [](Format format) { return !format.hasAllLevels(); });
    check(flags.size.has_value(), "--size", "pictures and video",
          [](Format format) { return format.isPicture(); });
    check(flags.camera.has_value(), "--camera", "PNG and video",
          [](Format format) { return format.takesCamera(); });
    check(flags.view && !flags.camera, "--view", "pictures and video",
          [](Format format) { return format.isPicture(); });
    check(flags.view && flags.camera, "--view", "pictures of the plan",
          [](Format format) { return format.isPicture() && !format.takesCamera(); });
    if (flags.margin && !flags.seenBy)
        console.warning("--margin has no effect without --seen-by");
    check(flags.timeLapse.has_value(), "--time-lapse", "video and PNG sequences",
          [](Format format) { return format.kind == ExportFormat::Kind::Film; });
    for (const std::string& path : flags.outputs)
        if (const auto format = exportFormatOf(path); !format.isPicture() && options.unit >= format.units)
            console.warning(fmt::format("{} is in metres, as its format allows only {}", path,
                                        fmt::join(unitSymbols(format.units), " or ")));
}

} // namespace throng
