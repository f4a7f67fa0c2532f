#pragma once

// What the benchmarks measure their work with.

#include "core/simulation/simulation.h"

#include <sys/resource.h>

#include <chrono>
#include <ctime>

namespace throng {

/// In seconds. Other work on the machine disturbs the processor's time least, but only the clock shows what
/// more threads gain.
struct Cost {
    double processor = 0;
    double clock = 0;
};

template <class Work>
Cost costOf(const Work& work) {
    const std::clock_t ticks = std::clock();
    const auto begin = std::chrono::steady_clock::now();
    work();
    return {static_cast<double>(std::clock() - ticks) / CLOCKS_PER_SEC,
            std::chrono::duration<double>(std::chrono::steady_clock::now() - begin).count()};
}

/// Of a simulated second of a `Simulation`, or of a peer that steps as it does.
template <class Engine>
Cost costOfASecondOf(Engine& engine) {
    return costOf([&] {
        for (int step = 0; step < Simulation::stepsPerSecond; ++step)
            engine.step();
    });
}

/// The most memory that this process has held, in millions of bytes.
inline double peakMegabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

} // namespace throng
