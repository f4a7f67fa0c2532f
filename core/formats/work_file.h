#pragma once

// Room on disk for what a format cannot write in the order in which it happens. All throw WriteError.

#include "core/formats/atomic_file.h"

#include <functional>
#include <span>

class QTemporaryFile;

namespace throng {

using ByteSink = std::function<void(std::string_view)>;

template <class Value>
std::string_view bytesOf(std::span<const Value> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

/// A file for a library or a program to write, which goes with this object. It lies beside the target,
/// since the folder for temporary files may be small or held in memory.
class WorkFile {
public:
    explicit WorkFile(const std::filesystem::path& target);
    ~WorkFile();

    /// Absolute.
    std::filesystem::path path() const;

    /// Replaces the target with what has been written to `path`.
    void commit();
    [[noreturn]] void fail(const std::string& cause) const { _target.fail(cause); }

private:
    AtomicFile _target;
    std::unique_ptr<QTemporaryFile> _file;
};

/// Any number of texts that grow at once, of which only the ends are in memory.
class Spool {
public:
    static constexpr std::size_t usuallyHeld = 2048;

    class Text {
        friend Spool;

        std::string _end;
        std::int64_t _lastPiece = -1;
    };

    /// Failures are told as those of the `file` at `path`.
    Spool(const std::filesystem::path& path, const AtomicFile& file);
    ~Spool();

    /// The text's end goes to disk when it has `mostHeld` bytes.
    void append(Text& text, std::string_view bytes, std::size_t mostHeld = usuallyHeld);

    /// Hands on the text in pieces, each of which is made of whole appends. The sink may append to others.
    void read(const Text& text, const ByteSink& sink);

private:
    void readAt(std::int64_t offset, void* bytes, std::int64_t count);

    const AtomicFile& _target;
    std::unique_ptr<QTemporaryFile> _file;
    std::int64_t _size = 0;
};

} // namespace throng
