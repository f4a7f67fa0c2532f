#pragma once

// Work that the user waits for, and that may take long: opening, saving, filling a room.

#include <functional>
#include <optional>

class QObject;

namespace throng::ui {

/// Does the work on another thread, and returns or throws as that does. If it takes more than a moment, the
/// windows go on being drawn and runs go on playing. The user's input waits, so the work may read a document.
void await(const std::function<void()>& work);

template <class Work>
auto awaited(const Work& work) {
    std::optional<decltype(work())> result;
    await([&] { result.emplace(work()); });
    return std::move(*result);
}

/// Whether `await` is at work.
bool isAwaiting();

/// Calls the function now, or else when `await` has returned, if the context is still there. Whatever changes
/// a document without the user's input goes through this.
void afterAwaiting(const QObject* context, const std::function<void()>& act);

} // namespace throng::ui
