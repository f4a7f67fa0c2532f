#pragma once

#include "core/formats/errors.h"

#include <filesystem>
#include <memory>
#include <string_view>

class QFileDevice;
class QSaveFile;

namespace throng {

/// Writes to a file that is open unbuffered. If that fails, the file's `errorString` has the cause. Qt's own
/// `write` gives none where a part fits, as on a disk that is filling up.
bool writeAll(QFileDevice& file, std::string_view bytes);

/// A file that replaces the old one whole on `commit`, or else not at all. All throw WriteError.
class AtomicFile {
public:
    explicit AtomicFile(const std::filesystem::path& path);
    ~AtomicFile();

    void write(std::string_view bytes);
    void commit();

    /// Gives up, for a cause that the message adds to the file's name.
    [[noreturn]] void fail(const std::string& cause) const;

private:
    /// Writes what is pending, and then these.
    void flushWith(std::string_view bytes);

    std::unique_ptr<QSaveFile> _file;
    std::string _pending;
    std::size_t _cached = 0; ///< Bytes that were written since the system was last told to let go of them.
};

/// Replaces the file whole or not at all. Throws WriteError.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace throng
