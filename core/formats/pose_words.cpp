#include "core/formats/pose_words.h"

#include <array>

namespace throng {

std::string_view wordFor(Activity activity) {
    static constexpr std::array words{"standing",    "walking", "waiting",  "giving_way", "arrived",
                                      "unreachable", "stuck",   "queueing", "seated",     "flying",
                                      "chasing",     "chased",  "injured",  "dead"};
    static_assert(words.size() == activityCount);
    return words.at(static_cast<std::size_t>(activity));
}

std::string_view wordFor(Likeness likeness) {
    static constexpr std::array words{"person", "ball", "beast", "bird"};
    return words.at(static_cast<std::size_t>(likeness));
}

bool GoalNames::follow(const Frame& frame) {
    if (frame.scene == _scene)
        return false;
    _scene = frame.scene;
    _names.clear();
    _names.reserve(_scene->actors.size());
    for (const Actor& actor : _scene->actors)
        if (actor.as<Goal>() || actor.as<Agent>())
            _names.emplace(actor.id, actor.name);
    return true;
}

std::string_view GoalNames::operator[](ActorId goal) const {
    const auto found = _names.find(goal);
    return found == _names.end() ? std::string_view() : found->second;
}

} // namespace throng
