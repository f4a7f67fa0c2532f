#include "core/formats/usd/skeletons.h"

#include "core/formats/decimals.h"
#include "core/formats/usd/skinned_figure.h"
#include "core/scene/random_stream.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace throng::usd {
namespace {

constexpr std::string_view bodyIndent = "            ";

void appendTuple(std::string& text, std::initializer_list<float> numbers) {
    text += text.ends_with('[') ? "(" : ", (";
    for (const float& number : numbers) {
        appendDecimal<5>(text, number);
        text += &number + 1 == numbers.end() ? ')' : ',';
    }
}

} // namespace

const std::string& Skeletons::figureOf(const animation::Role& role) {
    Look look{role.figure.get(), {}};
    for (std::size_t i = 0; i < role.figure->materials.size(); ++i)
        if (role.figure->materials[i].colourImage)
            look.second.push_back(spatial::colourOf(role, i));
    const auto [entry, isNew] = _looks.try_emplace(look);
    if (isNew) {
        // The markers' figures may stand beside it.
        entry->second = _names.takeLike("body " + role.figure->name);
        _figures.emplace(entry->second, role);
    }
    return entry->second;
}

void Skeletons::writeBody(const spatial::Appearance& appearance, const std::string& person,
                          const ByteSink& write) {
    const animation::Role& role = appearance.role;
    const animation::Figure& figure = *role.figure;
    std::string colours;
    for (std::size_t i = 0; i < figure.materials.size(); ++i)
        if (!figure.materials[i].colourImage)
            colours += fmt::format("{}    color3f[] primvars:{} = [({:.4f})]\n", bodyIndent,
                                   colourPrimvarOf(i), fmt::join(spatial::colourOf(role, i), ", "));
    write(fmt::format(
        R"({0}def SkelRoot "Body" (instanceable = true; inherits = </World/Figures/{1}>; prepend apiSchemas = ["SkelBindingAPI"])
{0}{{
{0}    rel skel:animationSource = </World/People/{2}/Motion>
{0}    uniform token[] xformOpOrder = ["xformOp:rotateX", "xformOp:scale"]
{0}    float xformOp:rotateX = {3}
{0}    float3 xformOp:scale = ({4}, {4}, {4})
{5}{0}}}
{0}def SkelAnimation "Motion"
{0}{{
{0}    uniform token[] joints = {6}
{0}    half3[] scales = [{7}]
{0}    quatf[] rotations.timeSamples = {{
)",
        bodyIndent, figureOf(role), person, _options.up == UpAxis::Y ? 0 : 90,
        decimal<6>(role.scale * _options.unitsPerMetre()), colours, jointPathsOf(figure),
        fmt::join(std::vector<std::string_view>(figure.joints.size(), "(1, 1, 1)"), ", ")));

    Spool::Text translations;
    _bodies.pose(appearance, [&](std::int64_t frame, const animation::BodyPose& pose) {
        std::string turns = std::to_string(frame) + ": [";
        std::string places = turns;
        for (const auto& [place, turn] : pose.joints) {
            appendTuple(turns, {turn.w, turn.x, turn.y, turn.z});
            appendTuple(places, {place.x, place.y, place.z});
        }
        write(turns + "],\n");
        _spool.append(translations, places + "],\n");
    });
    write(fmt::format("{0}    }}\n{0}    float3[] translations.timeSamples = {{\n", bodyIndent));
    _spool.read(translations, write);
    write(fmt::format("{0}    }}\n{0}}}\n", bodyIndent));
    _bodies.forget(appearance);
}

void Skeletons::writeFigures(AtomicFile& file) const {
    const std::string folder = PrimNames().takeLike(_path.stem().string()) + "_pictures";
    std::map<const animation::Figure*, std::vector<std::string>> pictures;
    for (const auto& [name, role] : _figures) {
        const auto [entry, isNew] = pictures.try_emplace(role.figure.get());
        for (const animation::Image& image :
             isNew ? std::span(role.figure->images) : std::span<const animation::Image>()) {
            // Named by what they hold, they never replace another stage's.
            const std::string picture =
                fmt::format("{}/{:016x}.{}", folder, seedOf(image.bytes), image.isPng() ? "png" : "jpg");
            std::error_code ignored; // writing tells of it
            std::filesystem::create_directory(_path.parent_path() / folder, ignored);
            writeFile(_path.parent_path() / picture, image.bytes);
            entry->second.push_back("./" + picture);
        }
        file.write(skinnedFigure(role, name, entry->second));
    }
}

} // namespace throng::usd
