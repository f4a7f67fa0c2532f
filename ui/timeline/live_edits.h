#pragma once

#include "core/scene/edit.h"

#include <cstdint>
#include <map>

namespace throng::ui {

/// Whether the edit changes more than the editor's own business: hiding, locking, underlays and gauges.
bool altersRun(const Edit& edit, const Edit& inverse);

/// The earliest moment whose plan the edit changes, such as the time of a cue, or 0 for a new seed.
/// Infinity for an edit that can act at any moment.
double firstTimeAltered(const Edit& edit, const Edit& inverse);

bool isOfCamerasAlone(const Edit& edit, const Edit& inverse);

/// When the scene was edited during the run, and what its shapes were before.
class LiveEdits {
public:
    /// Later edits move back to this step, as they do in the take.
    void add(std::int64_t step, const Edit& inverse);
    void clear() { _before.clear(); }

    std::vector<std::int64_t> steps() const;

    /// The obstacles and goals that were edited after this step, as they stood at it.
    std::vector<Actor> shapesAt(std::int64_t step) const;

private:
    std::map<std::int64_t, std::map<ActorId, Actor>> _before;
};

} // namespace throng::ui
