#pragma once

#include <cstdint>
#include <vector>

namespace throng::spatial {

/// A value that holds from each of some frames until the next.
template <class Value>
class Steps {
public:
    struct Step {
        std::int64_t frame;
        Value value;
    };

    /// Frames must not count down. A value that is no change is not kept.
    template <class Given>
    void set(std::int64_t frame, const Given& value) {
        if (!_steps.empty() && _steps.back().frame == frame)
            _steps.pop_back();
        if (_steps.empty() || _steps.back().value != value)
            _steps.push_back({frame, Value(value)});
    }

    const std::vector<Step>& steps() const { return _steps; }
    bool changes() const { return _steps.size() > 1; }

private:
    std::vector<Step> _steps;
};

/// When something is to be seen. It begins absent.
struct Presence : Steps<bool> {
    Presence() { set(0, false); }
};

} // namespace throng::spatial
