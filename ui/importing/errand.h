#pragma once

#include <functional>
#include <stop_token>

namespace throng::ui {

/// Work on another thread, of which only the latest counts. The window never waits for it.
class Errand {
public:
    using Sequel = std::function<void()>;

    /// It may outlive the errand, so it must own what it reads. It must not throw.
    using Work = std::function<Sequel(const std::stop_token&)>;

    Errand() = default;
    Errand(const Errand&) = delete;
    Errand& operator=(const Errand&) = delete;
    ~Errand() { _stop.request_stop(); }

    /// Asks earlier work to stop. The sequel is called on the window's thread, unless later work has been
    /// started or the errand is gone.
    void start(Work work);

private:
    std::stop_source _stop;
};

} // namespace throng::ui
