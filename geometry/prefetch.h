#pragma once

#include <cstddef>

namespace throng {

/// Starts to bring a line of memory into the cache.
inline void prefetch(const void* address) {
    __builtin_prefetch(address);
    asm volatile(""); // or gcc drops whole functions that only prefetch, as having no effect
}

/// The same for every line of these records.
template <class... Records>
void prefetchAll(const Records&... records) {
    constexpr std::size_t line = 64;
    const auto fetch = []<class Record>(const Record& record) {
        const char* bytes = reinterpret_cast<const char*>(&record);
        for (std::size_t offset = 0; offset < sizeof(Record); offset += line)
            prefetch(bytes + offset);
        if constexpr (sizeof(Record) > alignof(Record) && sizeof(Record) > 16)
            prefetch(bytes + sizeof(Record) - 1);
    };
    (fetch(records), ...);
}

} // namespace throng
