#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace throng {

/// What was typed after a flag, for reading it and for messages about it. All faults are InputErrors that
/// begin with the flag and the text.
class Argument {
public:
    Argument(std::string_view flag, std::string_view text) : _flag(flag), _text(text) {}

    [[noreturn]] void refuse(std::string_view cause) const;

    /// Does the work, and lays any InputError of it to this argument.
    void blame(const std::function<void()>& work) const;

    double number(double least, double most) const;

    /// A number, or a fraction such as 30000/1001.
    double fraction(double least, double most) const;

    /// So many, with one of the separators between each two.
    std::vector<double> numbers(std::string_view separators, std::size_t count, std::string_view example,
                                double least, double most) const;

    /// Its place among the words, in any letter case.
    std::size_t choice(const std::vector<std::string_view>& words) const;

private:
    std::string_view _flag;
    std::string_view _text;
};

/// None unless the text is a finite number.
std::optional<double> numberIn(std::string_view text);

} // namespace throng
