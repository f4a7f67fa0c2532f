#pragma once

#include <QTemporaryDir>

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

namespace throng {

/// An empty folder that goes when the test is over.
class ScratchFolder {
public:
    std::string operator/(const std::string& name) const { return _folder.path().toStdString() + '/' + name; }

    /// Returns the file's path.
    std::string write(const std::string& name, std::string_view content) const {
        std::ofstream(*this / name, std::ios::binary) << content;
        return *this / name;
    }

    std::string read(const std::string& name) const {
        std::ostringstream content;
        content << std::ifstream(*this / name, std::ios::binary).rdbuf();
        return content.str();
    }

    std::set<std::string> names() const {
        std::set<std::string> found;
        for (const auto& entry : std::filesystem::directory_iterator(*this / ""))
            found.insert(entry.path().filename().string());
        return found;
    }

private:
    QTemporaryDir _folder;
};

} // namespace throng
