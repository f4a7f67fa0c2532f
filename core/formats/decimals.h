#pragma once

// Numbers as text, with a point in any locale, and far quicker than a double is printed.

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string>

namespace throng {

/// The room that writing a number needs.
inline constexpr std::size_t longestNumber = 32;

/// "000", "001" and so on, each with the count of its digits short of trailing zeros.
inline constexpr auto digitTriples = [] {
    std::array<std::array<char, 4>, 1000> triples{};
    for (int i = 0; i < 1000; ++i)
        triples[i] = {static_cast<char>('0' + i / 100), static_cast<char>('0' + i / 10 % 10),
                      static_cast<char>('0' + i % 10),
                      static_cast<char>((i % 10 != 0) + (i % 100 != 0) + (i != 0))};
    return triples;
}();

constexpr std::uint64_t powerOfTen(int exponent) {
    return exponent == 0 ? 1 : 10 * powerOfTen(exponent - 1);
}

/// Rounds to at most nine decimal places, and leaves out trailing zeros. Returns the end of the text.
template <int places>
[[gnu::always_inline]] inline char* writeDecimal(char* at, double value) {
    constexpr int triples = (places + 2) / 3;
    const std::int64_t rounded = std::llrint(value * static_cast<double>(powerOfTen(places)));
    const std::uint64_t size = rounded < 0 ? -static_cast<std::uint64_t>(rounded) : rounded;
    *at = '-';
    at += rounded < 0;

    // Signs and lengths are as good as random, so these avoid branches.
    if (const std::uint64_t whole = size / powerOfTen(places); whole < 1000) {
        const int zeros = (whole < 100) + (whole < 10);
        std::memcpy(at, reinterpret_cast<const char*>(&digitTriples) + 4 * whole + zeros, 4);
        at += 3 - zeros;
    } else {
        at = std::to_chars(at, at + 20, whole).ptr;
    }
    auto fraction = static_cast<std::uint32_t>(size % powerOfTen(places) * powerOfTen(3 * triples - places));
    *at = '.';
    int length = 0;
    std::array<std::uint32_t, triples> groups{};
#pragma GCC unroll 3
    for (int i = triples - 1; i >= 0; --i, fraction /= 1000)
        groups[i] = fraction % 1000;
#pragma GCC unroll 3
    for (int i = 0; i < triples; ++i) {
        std::memcpy(at + 1 + 3 * i, &digitTriples[groups[i]], 4);
        length = groups[i] != 0 ? 1 + 3 * i + digitTriples[groups[i]][3] : length;
    }
    return at + length;
}

template <int places>
void appendDecimal(std::string& text, double value) {
    std::array<char, longestNumber> digits{};
    text.append(digits.data(), writeDecimal<places>(digits.data(), value) - digits.data());
}

template <int places>
std::string decimal(double value) {
    std::string text;
    appendDecimal<places>(text, value);
    return text;
}

} // namespace throng
