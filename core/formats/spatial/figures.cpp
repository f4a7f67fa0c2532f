#include "core/formats/spatial/figures.h"

#include "core/formats/palette.h"
#include "core/formats/pose_words.h"
#include "core/scene/crowd_members.h"

#include <set>

namespace throng::spatial {
namespace {

/// Figures are built for a body of this radius.
constexpr double usualRadius = 0.2;

constexpr Colour skin = 0xc9a184;
constexpr Colour dark = 0x33363f;
constexpr Colour ivory = 0xefe6cf;

/// A capsule whose top points forward, with its own origin at this height.
Mesh forward(const Capsule& shape, double height) {
    return moved(meshOf(shape), Axis::X, 90, {0, height, 0});
}

std::vector<BodyPart> person(bool sits) {
    const double drop = sits ? 0.33 : 0;
    const auto above = [&](const Capsule& shape) { return moved(meshOf(shape), Axis::X, 0, {0, -drop, 0}); };
    const auto arm = [&](double side) { return above({side * 0.16, 0, 0.8, 1.43, 0.034, 0.04, 1.3}); };
    const auto leg = [&](double side) {
        const double x = side * 0.066;
        const double knee = sits ? 0.38 : 0;
        return joined({meshOf({x, knee, 0.02, sits ? 0.56 : 0.95, 0.046, sits ? 0.055 : 0.066, 1.15}),
                       meshOf({x, knee + 0.045, 0, 0.08, 0.05, 0.045, 2.4, 0.7}),
                       sits ? forward({x, 0, -0.08, 0.44, 0.07, 0.056}, 0.52) : Mesh{}});
    };
    return {{"Clothes", joined({above({0, 0, 0.8, 1.47, 0.135, 0.16, 0.7, 0.6}), arm(-1), arm(1)}), {}},
            {"Head", above({0, 0.015, 1.47, 1.72, 0.085, 0.095, 1.1, 1.15}), skin},
            {"Legs_and_hair",
             joined({leg(-1), leg(1), above({0, -0.012, 1.545, 1.745, 0.09, 0.102, 1.08, 0.9})}), dark}};
}

std::vector<BodyPart> beast() {
    const auto leg = [](double side, double z) { return meshOf({side * 0.085, z, 0, 0.45, 0.028, 0.055}); };
    const auto horn = [](double side) {
        return moved(meshOf({0, 0, 0, 0.17, 0.02, 0.006}), Axis::Z, -side * 55, {side * 0.04, 0.6, 0.33});
    };
    return {{"Hide",
             joined({forward({0, 0, -0.42, 0.27, 0.13, 0.155, 1.15}, 0.47),
                     forward({0, 0, 0.2, 0.45, 0.085, 0.055, 1.1}, 0.54)}),
             {}},
            {"Legs", joined({leg(-1, 0.13), leg(1, 0.13), leg(-1, -0.3), leg(1, -0.3)}), dark},
            {"Horns", joined({horn(-1), horn(1)}), ivory}};
}

std::vector<BodyPart> bird(double height) {
    const auto wing = [&](double side) {
        return moved(moved(meshOf({0, 0, 0, 0.42, 0.016, 0.008, 6, 3}), Axis::Z, -side * 78, {}), Axis::Y,
                     side * 18, {0, height, 0.03});
    };
    return {{"Feathers", joined({forward({0, 0, -0.24, 0.18, 0.02, 0.06}, height), wing(-1), wing(1)}), {}},
            {"Beak", forward({0, 0, 0.15, 0.25, 0.022, 0.004}, height), ivory}};
}

std::vector<BodyPart> tipped(std::vector<BodyPart> parts, Axis axis, const std::array<double, 3>& shift) {
    for (BodyPart& part : parts)
        part.mesh = moved(std::move(part.mesh), axis, -90, shift);
    return parts;
}

} // namespace

Figure figureOf(Likeness likeness, Activity activity) {
    if (activity == Activity::Dead && likeness != Likeness::Ball)
        return {likeness, Posture::Lying};
    if (activity == Activity::Seated && likeness == Likeness::Person)
        return {likeness, Posture::Seated};
    return {likeness};
}

std::string nameOf(Figure figure) {
    static constexpr std::array postures{"", "_seated", "_lying"};
    return std::string(wordFor(figure.likeness)) + postures.at(static_cast<std::size_t>(figure.posture));
}

std::vector<BodyPart> partsOf(Figure figure) {
    const bool lies = figure.posture == Posture::Lying;
    switch (figure.likeness) {
    case Likeness::Ball:
        return {{"Ball", meshOf({0, 0, 0, 2 * usualRadius, usualRadius, usualRadius}), {}}};
    case Likeness::Beast:
        return lies ? tipped(beast(), Axis::Z, {-0.38, 0.15, 0}) : beast();
    case Likeness::Bird:
        return bird(lies ? 0.06 : 2.5);
    default:
        return lies ? tipped(person(false), Axis::X, {0, 0.11, 0.87})
                    : person(figure.posture == Posture::Seated);
    }
}

Float3 sizeOf(const CastMember& member) {
    // Slimmer people are smaller, as children are, and broader ones only a little taller.
    const auto width = static_cast<float>(member.radius / usualRadius);
    return {width, member.likeness == Likeness::Person ? std::min(width, std::sqrt(width)) : width, width};
}

Colour colourOf(const CastMember& member) {
    std::uint32_t sum = 0;
    for (const char letter : member.original())
        sum += static_cast<unsigned char>(letter);
    return palette::of(member, sum);
}

std::vector<std::uint32_t> expectedIn(const Frame& frame, const ExportOptions& options) {
    std::set<ActorId> sources;
    for (const Actor& actor : frame.scene->actors)
        if (actor.as<Source>())
            sources.insert(actor.id);
    std::set<ActorId> pinnedFromSources;
    for (const Actor& actor : frame.scene->actors)
        if (const auto* agent = actor.as<Agent>(); agent && sources.contains(crowdOf(agent->standsFor)))
            pinnedFromSources.insert(actor.id);
    std::vector<std::uint32_t> expected;
    frame.cast->forEach([&](std::uint32_t number, const CastMember& member) {
        if (!sources.contains(crowdOf(member.id)) && !pinnedFromSources.contains(member.id) &&
            options.includes(member))
            expected.push_back(number);
    });
    return expected;
}

} // namespace throng::spatial
