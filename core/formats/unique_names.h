#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>

namespace throng {

/// Hands out names that differ from each other and from those that are taken.
class UniqueNames {
public:
    /// Whether it was free.
    bool take(const std::string& name) { return _taken.insert(name).second; }

    /// Takes `stem` with the lowest free number from `first` on: "Person 3".
    std::string takeNumbered(const std::string& stem, std::size_t first = 1) {
        std::size_t& number = _nextNumbers.try_emplace(stem, first).first->second;
        std::string name;
        do
            name = stem + ' ' + std::to_string(number++);
        while (!take(name));
        return name;
    }

    /// Takes the name itself, or else "Name 2" and so on.
    std::string takeLike(const std::string& name) { return take(name) ? name : takeNumbered(name, 2); }

private:
    std::unordered_set<std::string> _taken;
    std::unordered_map<std::string, std::size_t> _nextNumbers;
};

} // namespace throng
