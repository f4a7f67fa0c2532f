#pragma once

#include <cstdio>
#include <cstdlib>

inline void expect(bool holds, const char* what) {
    if (!holds) {
        std::printf("FAIL: %s\n", what);
        std::exit(1);
    }
}
