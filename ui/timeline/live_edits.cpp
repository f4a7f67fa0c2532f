#include "ui/timeline/live_edits.h"

#include <unordered_map>

namespace throng::ui {

bool altersRun(const Edit& edit, const Edit& inverse) {
    if (edit.profiles)
        return true;
    if (edit.settings && inverse.settings) {
        Settings former = *inverse.settings;
        former.frameRate = edit.settings->frameRate;
        if (former != *edit.settings)
            return true;
    }
    std::unordered_map<ActorId, const Actor*> before;
    for (const Edit::Put& put : inverse.put)
        if (!put.actor.as<Underlay>())
            before.emplace(put.actor.id, &put.actor);
    for (const Edit::Put& put : edit.put) {
        const Actor& now = put.actor;
        if (now.as<Underlay>())
            continue;
        const auto old = before.extract(now.id);
        if (!old || old.mapped()->body != now.body || old.mapped()->name != now.name ||
            old.mapped()->colour != now.colour)
            return true;
    }
    return !before.empty();
}

void LiveEdits::add(std::int64_t step, const Edit& inverse) {
    std::map<ActorId, Actor>& before = _before[step];
    for (auto later = _before.upper_bound(step); later != _before.end(); later = _before.erase(later))
        before.merge(later->second);
    for (const Edit::Put& put : inverse.put)
        if (put.actor.as<Obstacle>() || put.actor.as<Goal>())
            before.try_emplace(put.actor.id, put.actor);
}

std::vector<std::int64_t> LiveEdits::steps() const {
    std::vector<std::int64_t> steps;
    steps.reserve(_before.size());
    for (const auto& entry : _before)
        steps.push_back(entry.first);
    return steps;
}

std::vector<Actor> LiveEdits::shapesAt(std::int64_t step) const {
    std::map<ActorId, const Actor*> earliest;
    for (auto later = _before.upper_bound(step); later != _before.end(); ++later)
        for (const auto& entry : later->second)
            earliest.emplace(entry.first, &entry.second);
    std::vector<Actor> shapes;
    shapes.reserve(earliest.size());
    for (const auto& entry : earliest)
        shapes.push_back(*entry.second);
    return shapes;
}

} // namespace throng::ui
