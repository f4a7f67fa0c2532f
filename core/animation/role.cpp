#include "core/animation/role.h"

#include "core/animation/animals.h"
#include "core/animation/mannequin.h"
#include "core/scene/random_stream.h"

#include <algorithm>

namespace throng::animation {
namespace {

constexpr std::size_t adultBuilds = 12;

constexpr std::array<Build, adultBuilds + 4> builds{{{false, 1},
                                                     {false, 0.92, Haircut::Short, true},
                                                     {false, 1.3},
                                                     {false, 1.12, Haircut::Bald},
                                                     {false, 1.08, Haircut::Short, true},
                                                     {false, 0.97, Haircut::Short, true, true},
                                                     {true, 1, Haircut::Long},
                                                     {true, 0.92, Haircut::Bun},
                                                     {true, 1.25, Haircut::Bob},
                                                     {true, 1.1, Haircut::Bun, true},
                                                     {true, 0.96, Haircut::Bob, true},
                                                     {true, 0.94, Haircut::Long, true, true},
                                                     {false, 0.97, Haircut::Short, true, true, 1.3},
                                                     {false, 1.03, Haircut::Short, false, false, 1.3},
                                                     {false, 0.95, Haircut::Bob, true, false, 1.3},
                                                     {false, 0.95, Haircut::Bun, false, true, 1.3}}};

constexpr std::array<Colour, 6> skins{0xf0c8ad, 0xe0b090, 0xc9a184, 0xb07d58, 0x8a5a3b, 0x5e3c28};
constexpr std::array<Colour, 6> hairs{0xc2a063, 0x8a4b25, 0x5a3d28, 0x35261c, 0x1c1917, 0x1c1917};
constexpr std::array<Colour, 3> greyHairs{0xdedcd8, 0xb4b2ae, 0x8b8987};
constexpr std::array<Colour, 8> trousers{0x33363f, 0x2c3a55, 0x46608a, 0x24252a,
                                         0x6d7078, 0xa8977a, 0x55583f, 0x594538};
constexpr std::array<Colour, 4> shoes{0x1e1e21, 0x43301f, 0xdedbd3, 0x3b3e47};

/// Those who are slimmer than this, in metres, are children.
constexpr double childRadius = 0.165;

/// All the built-in figures of one detail: the builds, the bull and the bird.
std::vector<std::shared_ptr<const Figure>> figuresOf(Detail detail) {
    std::vector<std::shared_ptr<const Figure>> figures;
    for (const Build& build : builds) {
        Figure figure = mannequin(build, detail);
        figure.name += '_' + std::to_string(figures.size() + 1);
        figures.push_back(std::make_shared<Figure>(std::move(figure)));
    }
    figures.push_back(std::make_shared<Figure>(beast::figure(detail)));
    figures.push_back(std::make_shared<Figure>(bird::figure(detail)));
    return figures;
}

std::shared_ptr<const Figure> builtInFigure(std::size_t number, Detail detail) {
    static const std::array figures{figuresOf(Detail::Near), figuresOf(Detail::Far)};
    return figures[static_cast<std::size_t>(detail)][number];
}

Role personRole(const CastMember& member, Colour clothes, Detail detail) {
    Role role{.seed = seedOf(member.original())};
    role.age = member.kind == "elderly"                                ? Age::Old
               : member.kind == "child" || member.radius < childRadius ? Age::Child
                                                                       : Age::Adult;
    RandomStream random(role.seed);
    const auto below = [&](std::size_t count) { return random.bits() % count; };

    std::size_t build =
        role.age == Age::Child ? adultBuilds + below(builds.size() - adultBuilds) : below(adultBuilds);
    while (role.age == Age::Old && (builds[build].hasShorts || builds[build].haircut == Haircut::Long))
        build = below(adultBuilds);
    role.figure = builtInFigure(build, detail);

    const double tallness = (random.uniform() + random.uniform()) / 2;
    const bool isFemale = builds[build].isFemale;
    double height = (isFemale ? 1.55 : 1.65) + 0.26 * tallness - (role.age == Age::Old ? 0.04 : 0);
    if (role.age == Age::Child)
        height = (1.1 + 0.35 * tallness) * std::min(member.radius / 0.15, 1.1);
    else if (member.kind == plainKind)
        height = (isFemale ? 1.705 : 1.73) + 0.065 * tallness;
    // Far beyond the usual radii, they are giants.
    role.scale = height * std::sqrt(std::max(member.radius / 0.26, 1.0)) /
                 heightOf(*builtInFigure(build, Detail::Near));

    const std::size_t skin = below(skins.size());
    role.tints = {clothes, trousers[below(trousers.size())], skins[skin],
                  role.age == Age::Old ? greyHairs[below(greyHairs.size())]
                                       : hairs[std::min(skin + below(4), hairs.size() - 1)],
                  shoes[below(shoes.size())]};
    return role;
}

Role roleByLikeness(const CastMember& member, Colour clothes, Detail detail) {
    switch (member.likeness) {
    case Likeness::Person:
        return personRole(member, clothes, detail);
    case Likeness::Beast:
        return {builtInFigure(builds.size(), detail),
                member.radius / beast::radius,
                {clothes},
                seedOf(member.original())};
    case Likeness::Bird:
        return {builtInFigure(builds.size() + 1, detail),
                member.radius / bird::radius,
                {clothes},
                seedOf(member.original())};
    default:
        return {};
    }
}

} // namespace

Role builtInRole(const CastMember& member, Colour clothes, Detail detail) {
    Role role = roleByLikeness(member, clothes, detail);
    if (const Repeat* repeat = member.path.repeat())
        role.repeat = *repeat;
    return role;
}

Role playedBy(Role role, std::shared_ptr<const Figure> figure) {
    role.scale *= heightOf(*role.figure) / heightOf(*figure);
    role.figure = std::move(figure);
    role.tints.clear();
    return role;
}

} // namespace throng::animation
