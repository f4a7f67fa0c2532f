#include "core/animation/animals.h"

#include "core/animation/loft.h"

namespace throng::animation {
namespace {

enum Coat : std::uint8_t { Own, Dark, Ivory };

std::vector<Material> coats(const char* own) {
    return {{own}, {"Dark", {0.02, 0.018, 0.018, 1}}, {"Ivory", {0.86, 0.79, 0.62, 1}}};
}

void addBeastLeg(int leg, Figure& figure, std::vector<Tube>& tubes) {
    const bool isHind = leg >= 2;
    const float x = signOf(leg % 2) * 0.17F;
    const float z = isHind ? -0.56F : 0.4F;
    const float top = isHind ? 0.97F : 0.89F;
    const float knee = isHind ? 0.47F : 0.43F;
    const float deep = isHind ? 1.3F : 1;
    const auto upper = static_cast<int>(figure.joints.size());
    const std::string name = std::string(leg % 2 == 0 ? "left" : "right") + (isHind ? "Hind" : "Fore");
    figure.joints.push_back({name + "UpperLeg", beast::Trunk, {{x, top, z}}});
    figure.joints.push_back({name + "LowerLeg", upper, {{x, knee, z}}});
    figure.joints.push_back({name + "Hoof", upper + 1, {{x, 0.09, z}}});
    tubes.push_back({upward,
                     8,
                     4,
                     {{{x * 0.8F, top + 0.25F, z}, 0, 0, Own, beast::Trunk},
                      {{x, top + 0.05F, z}, 0.125, 0.19F * deep, Own, upper, beast::Trunk, 0.4},
                      {{x, top - 0.2F, z}, 0.1, 0.135F * deep, Own, upper, 0, 0, true},
                      {{x, knee + 0.08F, z}, 0.055, 0.066, Own, upper, 0, 0, true},
                      {{x, knee, z}, 0.056, 0.064, Own, upper, upper + 1, 0.5},
                      {{x, knee - 0.1F, z}, 0.04, 0.044, Own, upper + 1, 0, 0, true},
                      {{x, 0.14, z}, 0.04, 0.042, Own, upper + 1, 0, 0, true},
                      {{x, 0.08, z + 0.005F}, 0.05, 0.052, Dark, upper + 2, upper + 1, 0.3, true},
                      {{x, 0, z + 0.015F}, 0.056, 0.065, Dark, upper + 2},
                      {{x, 0.001, z + 0.015F}, 0, 0, Dark, upper + 2, 0, 0, true}}});
}

} // namespace

Figure beast::figure(Detail detail) {
    Figure figure{.name = "bull",
                  .likeness = Likeness::Beast,
                  .joints = {{"trunk", noJoint, {{0, 1, 0}}},
                             {"neck", Trunk, {{0, 1.08, 0.5}}},
                             {"head", Neck, {{0, 1.15, 0.86}}},
                             {"tail", Trunk, {{0, 1.2, -0.8}}}},
                  .materials = coats("Hide")};
    const Tube horn{forward,
                    5,
                    3,
                    {{{0.06, 1.27, 0.9}, 0.045, 0.035, Ivory, Head},
                     {{0.24, 1.29, 0.95}, 0.04, 0.028, Ivory, Head},
                     {{0.29, 1.33, 1.07}, 0.02, 0.02, Ivory, Head, 0, 0, true},
                     {{0.24, 1.4, 1.2}, 0, 0, Ivory, Head}}};
    const Tube ear{upward,
                   4,
                   0,
                   {{{0.1, 1.21, 0.87}, 0.03, 0.015, Own, Head},
                    {{0.2, 1.18, 0.86}, 0.05, 0.012, Own, Head},
                    {{0.26, 1.15, 0.85}, 0, 0, Own, Head}}};
    std::vector<Tube> tubes{{forward,
                             12,
                             6,
                             {{{0, 1.04, -0.84}, 0, 0, Own, Trunk},
                              {{0, 1.02, -0.77}, 0.19, 0.21, Own, Trunk},
                              {{0, 1, -0.55}, 0.27, 0.28, Own, Trunk, 0, 0, true},
                              {{0, 0.95, -0.25}, 0.3, 0.3, Own, Trunk, 0, 0, true},
                              {{0, 0.93, 0.08}, 0.33, 0.36, Own, Trunk},
                              {{0, 0.98, 0.38}, 0.29, 0.42, Own, Trunk},
                              {{0, 1.03, 0.6}, 0.22, 0.35, Own, Trunk, Neck, 0.5, true},
                              {{0, 1.11, 0.8}, 0.15, 0.22, Own, Neck, Head, 0.3},
                              {{0, 1.14, 0.96}, 0.145, 0.18, Own, Head},
                              {{0, 1.06, 1.12}, 0.105, 0.13, Own, Head, 0, 0, true},
                              {{0, 0.98, 1.25}, 0.085, 0.085, Dark, Head},
                              {{0, 0.955, 1.3}, 0, 0, Dark, Head}},
                             0.15},
                            {upward,
                             5,
                             3,
                             {{{0, 1.22, -0.77}, 0.03, 0.04, Own, Trunk},
                              {{0, 1.1, -0.86}, 0.022, 0.022, Own, Tail, 0, 0, true},
                              {{0, 0.68, -0.88}, 0.014, 0.014, Dark, Tail},
                              {{0, 0.58, -0.88}, 0.035, 0.035, Dark, Tail, 0, 0, true},
                              {{0, 0.44, -0.88}, 0, 0, Dark, Tail}}},
                            horn,
                            mirrored(horn, std::identity()),
                            ear,
                            mirrored(ear, std::identity())};
    for (int leg = 0; leg < legCount; ++leg)
        addBeastLeg(leg, figure, tubes);
    figure.joints = jointsAt(figure.joints);
    figure.meshes = loft(tubes, figure.materials, detail);
    return figure;
}

Figure bird::figure(Detail detail) {
    Figure figure{.name = "bird",
                  .likeness = Likeness::Bird,
                  .joints = jointsAt({{"trunk", noJoint, {{0, 0.06, 0}}},
                                      {"tail", Trunk, {{0, 0.06, -0.12}}},
                                      {"leftWing", Trunk, {{0.035, 0.085, 0.03}}},
                                      {"leftWingTip", LeftWing, {{0.21, 0.085, 0.03}}},
                                      {"rightWing", Trunk, {{-0.035, 0.085, 0.03}}},
                                      {"rightWingTip", RightWing, {{-0.21, 0.085, 0.03}}}}),
                  .materials = coats("Feathers")};
    const auto panel = [](std::initializer_list<std::array<float, 3>> rows, Part joint) {
        Tube tube{forward, 6, 4, {}};
        for (const auto& [inner, outer, z] : rows)
            tube.rings.push_back({{(inner + outer) / 2, 0.085, z}, (outer - inner) / 2, 0.005, Own, joint});
        return tube;
    };
    std::vector<Tube> tubes{{forward,
                             8,
                             4,
                             {{{0, 0.06, -0.27}, 0, 0, Own, Tail},
                              {{0, 0.06, -0.255}, 0.065, 0.004, Own, Tail},
                              {{0, 0.06, -0.13}, 0.027, 0.02, Own, Trunk, Tail, 0.4},
                              {{0, 0.055, -0.04}, 0.052, 0.05, Own, Trunk, 0, 0, true},
                              {{0, 0.056, 0.05}, 0.056, 0.056, Own, Trunk},
                              {{0, 0.072, 0.12}, 0.033, 0.034, Own, Trunk, 0, 0, true},
                              {{0, 0.08, 0.16}, 0.031, 0.031, Own, Trunk, 0, 0, true},
                              {{0, 0.078, 0.19}, 0.013, 0.013, Ivory, Trunk},
                              {{0, 0.07, 0.24}, 0, 0, Ivory, Trunk}}}};
    for (const Tube& left :
         {panel({{0.1, 0.1, -0.075}, {0.02, 0.215, -0.06}, {0.02, 0.215, 0.07}, {0.19, 0.19, 0.095}},
                LeftWing),
          panel({{0.46, 0.46, -0.09}, {0.205, 0.44, -0.055}, {0.205, 0.35, 0.055}, {0.215, 0.215, 0.092}},
                LeftWingTip)}) {
        tubes.push_back(left);
        tubes.push_back(mirrored(left, [](int joint) { return joint + RightWing - LeftWing; }));
    }
    figure.meshes = loft(tubes, figure.materials, detail);
    return figure;
}

} // namespace throng::animation
