#pragma once

// All that the file of a character or a set can make Throng read: files in its own folder, and pictures
// anywhere.

#include "core/animation/figure.h"

#include <filesystem>

namespace throng {

/// Its functions throw InputError with the bare cause.
class ModelFiles {
public:
    /// `mostBytes` is for the file and all that it names, together.
    ModelFiles(const std::filesystem::path& file, std::size_t mostBytes);

    const std::string& content() const { return _content; }

    /// A file that is in the folder or below it, even when links are followed.
    std::string beside(const std::string& name);

    /// If it is not where the name says, it is looked for beside the file, since FBX keeps its author's
    /// paths.
    animation::Image picture(const std::string& name);

private:
    std::string read(const std::filesystem::path& file);

    std::size_t _mostBytes;
    std::size_t _bytesLeft;
    std::string _content;
    std::filesystem::path _folder;
};

/// A PNG or a JPEG as it is, and other pictures as PNG. Throws InputError for what is no picture.
animation::Image imageOf(const std::string& name, std::string bytes);

} // namespace throng
