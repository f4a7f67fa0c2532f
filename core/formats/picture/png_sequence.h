#pragma once

#include "core/formats/picture/film.h"

#include <QImage>
#include <QTemporaryDir>

namespace throng::picture {

/// Numbered pictures, which wait in a hidden folder until all are there. All throw WriteError.
class PngSequence {
public:
    explicit PngSequence(const std::filesystem::path& pattern);

    void add(const QImage& image);
    void commit();

    /// The first picture past the end, if an earlier and longer sequence has left one.
    std::optional<std::filesystem::path> leftover() const;

private:
    std::filesystem::path pathOf(std::int64_t number) const { return pathInSequence(_pattern, number); }
    std::filesystem::path waitingPathOf(std::int64_t number) const;

    std::filesystem::path _pattern;
    QTemporaryDir _folder;
    std::int64_t _count = 0;
};

} // namespace throng::picture
