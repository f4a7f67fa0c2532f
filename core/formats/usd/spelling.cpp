#include "core/formats/usd/spelling.h"

#include "core/formats/decimals.h"
#include "geometry/portable_math.h"

#include <QString>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace throng::usd {
namespace {

template <std::size_t count>
std::string tupleOf(const std::array<double, count>& numbers) {
    std::string text;
    for (const double number : numbers) {
        text += text.empty() ? "(" : ", ";
        appendDecimal<5>(text, number);
    }
    return text + ')';
}

std::string identifierLike(std::string_view text) {
    std::string name;
    // Decomposed, a letter with an accent leaves its plain letter.
    for (const QChar letter :
         QString::fromStdString(std::string(text)).normalized(QString::NormalizationForm_KD)) {
        if (letter.unicode() < 128 && letter.isLetterOrNumber())
            name += letter.toLatin1();
        else if (!letter.isMark() && !name.ends_with('_'))
            name += '_';
    }
    if (name.ends_with('_'))
        name.pop_back();
    return name.empty() ? "Unnamed" : name[0] <= '9' ? '_' + name : name;
}

} // namespace

std::string pathOf(spatial::Figure figure) {
    return "</World/Figures/" + nameOf(figure) + '>';
}

std::string stringOf(std::string_view text) {
    std::string result = "\"";
    for (const char letter : text) {
        if (static_cast<unsigned char>(letter) < ' ')
            result += fmt::format("\\{:03o}", static_cast<int>(letter));
        else
            result.append(letter == '"' || letter == '\\' ? "\\" : "") += letter;
    }
    return result + '"';
}

std::string PrimNames::takeLike(std::string_view text) {
    // No other name has two underscores in a row.
    const std::string name = identifierLike(text);
    const int use = ++_uses[name];
    return use == 1 ? name : name + "__" + std::to_string(use);
}

std::string visibilityOf(const spatial::Presence& presence, std::string_view indent) {
    if (!presence.changes() && presence.steps()[0].value)
        return {};
    std::string text = fmt::format("{}token visibility.timeSamples = {{ ", indent);
    for (const auto& [frame, isPresent] : presence.steps())
        text += fmt::format("{}: \"{}\", ", frame, isPresent ? "inherited" : "invisible");
    return text + "}\n";
}

std::string colourText(Colour colour) {
    return tupleOf(spatial::linearOf(colour));
}

Space::Space(const ExportOptions& options, Vec2 origin)
    : _origin(origin), _scale(options.unitsPerMetre()), _up(options.up) {}

std::string Space::length(double metres) const {
    return decimal<4>(metres * _scale);
}

std::string Space::place(Vec2 point, double z) const {
    const Vec2 place = (point - _origin) * _scale;
    return tupleOf(_up == UpAxis::Y ? std::array{place.x, z * _scale, -place.y}
                                    : std::array{place.x, place.y, z * _scale});
}

std::string Space::size(const CastMember& member) const {
    const auto [across, up, along] = spatial::sizeOf(member);
    return tupleOf<3>({across, _up == UpAxis::Y ? up : along, _up == UpAxis::Y ? along : up});
}

std::string Space::quaternion(double heading) const {
    const Vec2 half = directionAt(toRadians(turnFor(heading)) / 2);
    return tupleOf<4>({half.x, 0, _up == UpAxis::Y ? half.y : 0, _up == UpAxis::Y ? 0 : half.y});
}

std::string Space::mesh(const spatial::Mesh& mesh, std::optional<Colour> colour,
                        std::string_view indent) const {
    std::array low{infinity, infinity, infinity};
    std::array high{-infinity, -infinity, -infinity};
    std::vector<std::string> points;
    std::vector<std::string> normals;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const auto point = inAxes(mesh.positions[i], _scale);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], point[axis]);
            high[axis] = std::max(high[axis], point[axis]);
        }
        points.push_back(tupleOf(point));
        normals.push_back(tupleOf(inAxes(mesh.normals[i], 1)));
    }
    std::string text = fmt::format(
        R"({0}uniform token subdivisionScheme = "none"
{0}float3[] extent = [{1}, {2}]
{0}int[] faceVertexCounts = [{3}]
{0}int[] faceVertexIndices = [{4}]
{0}point3f[] points = [{5}]
{0}normal3f[] normals = [{6}] (interpolation = "vertex")
)",
        indent, tupleOf(low), tupleOf(high), fmt::join(std::vector(mesh.indices.size() / 3, 3), ", "),
        fmt::join(mesh.indices, ", "), fmt::join(points, ", "), fmt::join(normals, ", "));
    if (colour)
        text += fmt::format("{}color3f[] primvars:displayColor = [{}]\n", indent, colourText(*colour));
    return text;
}

std::array<double, 3> Space::inAxes(const spatial::Float3& vector, double scale) const {
    const auto [x, y, z] = vector;
    return _up == UpAxis::Y ? std::array{x * scale, y * scale, z * scale}
                            : std::array{x * scale, -z * scale, y * scale};
}

} // namespace throng::usd
