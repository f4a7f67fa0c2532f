#pragma once

// Users' own rigged figures. They change what exports show, and never a path.

#include <cstdint>
#include <string>
#include <vector>

namespace throng {

/// Says which joint of a file plays a bone.
struct BoneChoice {
    std::string bone;  ///< Its name in VRM, such as "leftUpperLeg".
    std::string joint; ///< If empty, none does.

    bool operator==(const BoneChoice&) const = default;
};

/// Each person who wears the material has it multiplied by one of the colours.
struct Tint {
    std::string material;
    std::vector<std::uint32_t> colours; ///< 0xRRGGBB.

    bool operator==(const Tint&) const = default;
};

/// What someone is doing, as far as clips go.
enum class ClipState : std::uint8_t { Walk, Run, Idle, Talk, Queue, Sit };

/// Motion that gives a character its style in one state.
struct ClipChoice {
    ClipState state = ClipState::Idle;
    std::string clip = {}; ///< Its name. If empty, the file's first.
    std::string file = {}; ///< From the folder of the character's file. If empty, that file itself.
    double weight = 1;

    bool operator==(const ClipChoice&) const = default;
};

struct Character {
    std::string name;
    std::string file;                   ///< Absolute, or from the scene's folder.
    std::vector<BoneChoice> bones = {}; ///< Corrections of what Throng finds by itself.
    std::vector<Tint> tints = {};
    std::vector<ClipChoice> clips = {};

    bool operator==(const Character&) const = default;
};

struct CharacterShare {
    std::string character; ///< If empty, that of the member's profile, or else the built-in figure.
    double weight = 1;

    bool operator==(const CharacterShare&) const = default;
};

} // namespace throng
