#include "core/animation/mannequin.h"

#include "core/animation/loft.h"

namespace throng::animation {
namespace {

constexpr bool fine = true;

/// The head grows from here.
constexpr Vec3 nape{0, 1.54, 0};

class Tailor {
public:
    explicit Tailor(const Build& build)
        : _build(build), _belly(build.girth - 1),
          _shoulder((build.isFemale ? 0.158F : 0.177F) + 0.07F * _belly), _hip(0.086F + 0.04F * _belly),
          _limb((build.isFemale ? 0.92F : 1) + 0.6F * _belly) {}

    std::vector<Joint> joints() const {
        const std::array<Vec3, RightShoulder> places{{{0, 0.95, 0},
                                                      {0, 1.06, -0.01},
                                                      {0, 1.2, -0.015},
                                                      {0, 1.47, -0.02},
                                                      {0, 1.57, -0.005},
                                                      {0.03, 1.44, -0.01},
                                                      {_shoulder, 1.4, -0.012},
                                                      {_shoulder, 1.125, -0.012},
                                                      {_shoulder, 0.875, -0.012},
                                                      {_hip, 0.915, 0},
                                                      {_hip, 0.495, 0},
                                                      {_hip, 0.075, 0},
                                                      {_hip, 0.004, 0.135}}};
        std::vector<Joint> joints;
        for (int number = 0; number < BoneCount; ++number) {
            const auto bone = static_cast<Bone>(number);
            Vec3 place = places[bone < RightShoulder ? bone : bone - (RightShoulder - LeftShoulder)];
            place.x *= bone < RightShoulder ? 1 : -1;
            joints.push_back({std::string(nameOf(bone)), bone == Hips ? noJoint : parentOf(bone), {place}});
        }
        return jointsAt(joints);
    }

    std::vector<Tube> tubes() const {
        std::vector<Tube> tubes = head();
        tubes.push_back(trunk());
        for (const Tube& left : {leg(), shoe(), arm(), hand(), thumb()}) {
            tubes.push_back(left);
            tubes.push_back(mirrored(left, [](int bone) {
                return bone < LeftShoulder ? bone : onSide(static_cast<Bone>(bone), 1);
            }));
        }
        return tubes;
    }

private:
    Tube trunk() const {
        const float female = _build.isFemale ? 1 : 0;
        const float hips = 0.166F + 0.01F * female + 0.09F * _belly;
        const float waist = 0.148F - 0.022F * female + 0.15F * _belly;
        const float paunch = 0.1F * _belly;
        const float bust = 0.013F * female;
        const float neck = 0.05F * _limb;
        return {
            upward,
            14,
            8,
            {{{0, 0.825, 0}, 0, 0, Trousers, Hips},
             {{0, 0.855, -0.012}, hips - 0.04F, 0.082, Trousers, Hips, 0, 0, fine},
             {{0, 0.925, -0.012}, hips, 0.108F + paunch, Trousers, Hips, 0, 0, fine},
             {{0, 0.965, -0.006}, hips + 0.003F, 0.114F + paunch, Top, Hips},
             {{0, 1.08, 0.6F * paunch},
              waist,
              0.104F - 0.012F * female + 1.6F * paunch,
              Top,
              Spine,
              Hips,
              0.25},
             {{0, 1.19, 0.5F * paunch},
              waist + 0.006F,
              0.108F - 0.012F * female + 1.4F * paunch,
              Top,
              Spine,
              Chest,
              0.5,
              fine},
             {{0, 1.3, 0.004F + bust}, _shoulder - 0.018F, 0.117F + 0.8F * paunch, Top, Chest},
             {{0, 1.385, -0.008}, _shoulder + 0.004F, 0.098F - bust + 0.5F * paunch, Top, Chest, 0, 0, fine},
             {{0, 1.44, -0.016}, _shoulder - 0.018F, 0.07, Top, Chest},
             {{0, 1.487, -0.016}, neck + 0.014F, neck + 0.008F, Skin, Chest, Neck, 0.3, false, -0.25},
             {{0, 1.51, -0.01}, neck, neck + 0.002F, Skin, Neck, 0, 0, fine, -0.25},
             {{0, 1.59, 0}, neck, neck, Skin, Head}},
            0.2};
    }

    Tube leg() const {
        const int calf = _build.hasShorts ? Skin : Trousers;
        const float slim = _limb * (_build.hasShorts ? 0.88F : 1);
        const float thigh = 0.086F + 0.05F * _belly + (_build.isFemale ? 0.004F : 0);
        const float ankle = _build.hasShorts ? 0.03F : 0.042F * _limb;
        return {upward,
                10,
                6,
                {{{_hip - 0.012F, 0.985, -0.004},
                  thigh - 0.018F,
                  thigh - 0.005F,
                  Trousers,
                  Hips,
                  LeftUpperLeg,
                  0.2,
                  fine},
                 {{_hip, 0.89, -0.004}, thigh, thigh + 0.012F, Trousers, LeftUpperLeg, Hips, 0.35},
                 {{_hip, 0.78, 0.004}, thigh - 0.005F, thigh + 0.004F, Trousers, LeftUpperLeg, 0, 0, fine},
                 {{_hip, 0.56, 0.005}, 0.061F * _limb, 0.065F * _limb, calf, LeftUpperLeg, 0, 0, fine},
                 {{_hip, 0.495, 0.006}, 0.055F * slim, 0.062F * slim, calf, LeftUpperLeg, LeftLowerLeg, 0.5},
                 {{_hip, 0.44, -0.002}, 0.054F * slim, 0.057F * slim, calf, LeftLowerLeg, 0, 0, fine},
                 {{_hip, 0.34, -0.012}, 0.056F * slim, 0.062F * slim, calf, LeftLowerLeg, 0, 0, fine},
                 {{_hip, 0.17, -0.006}, ankle + 0.002F, ankle + 0.005F, calf, LeftLowerLeg, 0, 0, fine},
                 {{_hip, 0.07, -0.002}, ankle - 0.004F, ankle + 0.002F, calf, LeftLowerLeg, LeftFoot, 0.45}}};
    }

    /// The sole is flat, and the toes bend where it meets the ground, so that it can roll and not slide.
    Tube shoe() const {
        const auto across = [&](float z, float width, float height, Bone bone, bool isFine = false) {
            return Ring{{_hip, height / 2, z},
                        width * (_build.isFemale ? 0.92F : 1),
                        height / 2,
                        Shoes,
                        bone,
                        0,
                        0,
                        isFine};
        };
        return {forward,
                10,
                4,
                {{{_hip, 0.038, -0.067}, 0, 0, Shoes, LeftFoot},
                 across(-0.056, 0.029, 0.078, LeftFoot),
                 across(-0.015, 0.039, 0.1, LeftFoot, fine),
                 across(0.055, 0.043, 0.088, LeftFoot, fine),
                 across(0.135, 0.047, 0.05, LeftToes),
                 across(0.185, 0.034, 0.036, LeftToes),
                 {{_hip, 0.015, 0.201}, 0, 0, Shoes, LeftToes}},
                0.35};
    }

    Tube arm() const {
        const int sleeve = _build.hasShortSleeves ? Skin : Top;
        const float bare = _limb * (_build.hasShortSleeves ? 0.88F : 1);
        const auto at = [&](float y, float out = 0) { return Vec3{_shoulder + out, y, -0.012}; };
        return {
            upward,
            10,
            4,
            {{at(1.452, -0.06), 0, 0, Top, LeftShoulder},
             {at(1.427, -0.014), 0.04F * _limb, 0.043F * _limb, Top, LeftUpperArm, LeftShoulder, 0.45, fine},
             {at(1.375), 0.048F * _limb, 0.056F * _limb, Top, LeftUpperArm, LeftShoulder, 0.1},
             {at(1.25), 0.044F * _limb, 0.05F * _limb, sleeve, LeftUpperArm, 0, 0, fine},
             {at(1.17), 0.04F * bare, 0.043F * bare, sleeve, LeftUpperArm, 0, 0, fine},
             {at(1.125), 0.039F * bare, 0.044F * bare, sleeve, LeftUpperArm, LeftLowerArm, 0.5},
             {at(1.06), 0.04F * bare, 0.043F * bare, sleeve, LeftLowerArm, 0, 0, fine},
             {at(0.895), 0.027F * bare, 0.031F * bare, sleeve, LeftLowerArm, LeftHand, 0.3},
             {at(0.885), 0, 0, sleeve, LeftLowerArm, LeftHand, 0.3, fine}}};
    }

    Tube hand() const {
        const auto at = [&](float y, float in, float z = -0.01) { return Vec3{_shoulder - in, y, z}; };
        return {upward,
                6,
                4,
                {{at(0.905, 0, -0.012), 0.018, 0.024, Skin, LeftHand, LeftLowerArm, 0.5},
                 {at(0.86, 0), 0.017, 0.028, Skin, LeftHand, 0, 0, fine},
                 {at(0.795, -0.002), 0.016, 0.041, Skin, LeftHand},
                 {at(0.735, 0.012), 0.011, 0.033, Skin, LeftHand, 0, 0, fine},
                 {at(0.708, 0.027), 0, 0, Skin, LeftHand}}};
    }

    Tube thumb() const {
        return {upward,
                4,
                0,
                {{{_shoulder - 0.004F, 0.855, 0.004}, 0.009, 0.011, Skin, LeftHand},
                 {{_shoulder - 0.016F, 0.8, 0.036}, 0.008, 0.009, Skin, LeftHand},
                 {{_shoulder - 0.02F, 0.768, 0.04}, 0, 0, Skin, LeftHand}}};
    }

    static Ring onHead(float y, float z, float width, float depth, Fabric fabric, bool isFine = false,
                       float slant = 0) {
        return {{0, y, z}, width, depth, fabric, Head, 0, 0, isFine, slant};
    }

    /// The hair is the top of the head itself, from a hairline that slants down to the nape.
    std::vector<Tube> head() const {
        const Haircut cut = _build.haircut;
        const Fabric crown = cut == Haircut::Bald ? Skin : Hair;
        const float thick = cut == Haircut::Bald ? 0 : 0.005F;
        std::vector<Tube> tubes{
            {upward,
             14,
             8,
             {onHead(1.522, 0.045, 0, 0, Skin), onHead(1.538, 0.034, 0.044, 0.056, Skin, fine, -0.2),
              onHead(1.575, 0.016, 0.064, 0.084, Skin), onHead(1.61, 0.011, 0.072, 0.091, Skin, fine, 0.35),
              onHead(1.643, 0.004, 0.074, 0.089, crown, false, 0.72),
              onHead(1.662, 0, 0.074F + thick, 0.09F + thick, crown, fine, 0.58),
              onHead(1.708, -0.003, 0.065F + thick, 0.083F + thick, crown, false, 0.26),
              onHead(1.739, -0.003, 0.042F + thick, 0.056F + thick, crown, fine, 0.08),
              onHead(1.752, 0, 0, 0, crown)}},
            {upward,
             4,
             0,
             {onHead(1.597, 0.096, 0, 0, Skin), onHead(1.606, 0.102, 0.01, 0.013, Skin),
              onHead(1.665, 0.094, 0, 0, Skin)}}};
        if (cut == Haircut::Bob || cut == Haircut::Long) {
            const float end = cut == Haircut::Bob ? 1.55F : 1.42F;
            const float back = cut == Haircut::Bob ? -0.03F : -0.085F;
            tubes.push_back(
                {upward,
                 10,
                 4,
                 {{{0, end - 0.005F, back}, 0, 0, Hair, Head, Chest, cut == Haircut::Bob ? 0.F : 0.8F, fine},
                  {{0, end, back},
                   0.08,
                   cut == Haircut::Bob ? 0.07F : 0.03F,
                   Hair,
                   Head,
                   Chest,
                   cut == Haircut::Bob ? 0.F : 0.8F},
                  onHead(1.6, -0.028, 0.088, 0.078, Hair, fine),
                  onHead(1.67, -0.018, 0.085, 0.085, Hair),
                  onHead(1.725, -0.008, 0.055, 0.066, Hair, fine)}});
        } else if (cut == Haircut::Bun) {
            tubes.push_back(
                {forward,
                 8,
                 0,
                 {onHead(1.69, -0.15, 0, 0, Hair), onHead(1.688, -0.135, 0.032, 0.032, Hair),
                  onHead(1.684, -0.105, 0.04, 0.04, Hair), onHead(1.68, -0.075, 0.025, 0.025, Hair)}});
        }
        for (Tube& tube : tubes)
            for (Ring& ring : tube.rings) {
                ring.centre = nape + (ring.centre - nape) * _build.headSize;
                ring.width *= _build.headSize;
                ring.depth *= _build.headSize;
            }
        return tubes;
    }

    Build _build;
    float _belly;
    float _shoulder; ///< The x of the joint, as is the next.
    float _hip;
    float _limb; ///< A factor on their thickness.
};

} // namespace

Figure mannequin(const Build& build, Detail detail) {
    const Tailor tailor(build);
    Figure figure{.name = "mannequin",
                  .joints = tailor.joints(),
                  .materials = {{"Top"}, {"Trousers"}, {"Skin"}, {"Hair"}, {"Shoes"}}};
    for (int bone = 0; bone < BoneCount; ++bone)
        figure.bones[bone] = bone;
    figure.meshes = loft(tailor.tubes(), figure.materials, detail);
    return figure;
}

} // namespace throng::animation
