#pragma once

// The clips of a glTF, GLB, FBX or BVH file. All of this throws InputError with the bare cause.

#include "core/animation/clip.h"

#include <filesystem>
#include <memory>

struct aiScene;

namespace throng::rigs {

inline constexpr double longestClip = 600; ///< In seconds.

class MotionFile {
public:
    /// The file that a character's figure came from.
    explicit MotionFile(std::shared_ptr<const aiScene> own) : _scene(std::move(own)), _isOwn(true) {}

    /// Another, whose skeleton need not be the character's.
    explicit MotionFile(const std::filesystem::path& file);

    std::vector<std::string> names() const;

    /// The clip of that name, or with no name the first, as it suits `figure`.
    animation::Recording record(const std::string& name, const animation::Figure& figure) const;

private:
    std::shared_ptr<const aiScene> _scene;
    bool _isOwn = false;
    bool _hasSkin = true;
};

} // namespace throng::rigs
