#include "core/formats/pose_words.h"

#include "core/scene/actor_parts.h"

#include <algorithm>
#include <array>

namespace throng {

std::string_view wordFor(Activity activity) {
    return activityWords.at(static_cast<std::size_t>(activity));
}

std::string_view wordFor(Likeness likeness) {
    static constexpr std::array words{"person", "ball", "beast", "bird"};
    return words.at(static_cast<std::size_t>(likeness));
}

bool GoalNames::follow(const Frame& frame) {
    if (frame.scene == _scene)
        return false;
    _scene = frame.scene;
    _byId.clear();
    for (const Actor& actor : _scene->actors)
        if (canBeGoal(actor) || actor.as<Level>())
            _byId.emplace_back(actor.id, &actor);
    std::ranges::sort(_byId);
    return true;
}

std::string_view GoalNames::operator[](ActorId goal) const {
    const auto found = std::ranges::lower_bound(_byId, goal, {}, &std::pair<ActorId, const Actor*>::first);
    return found == _byId.end() || found->first != goal ? std::string_view() : found->second->name;
}

} // namespace throng
