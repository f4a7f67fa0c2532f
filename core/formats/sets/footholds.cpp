#include "core/formats/sets/footholds.h"

#include "core/animation/building_ground.h"
#include "core/formats/errors.h"
#include "core/formats/sets/set_file.h"
#include "core/sets/set_ground.h"

namespace throng {

std::unique_ptr<animation::Ground> Footholds::groundOf(const Building* building, const Set& set) {
    if (set != _set) {
        _set = set;
        _surfaces.reset();
        _warning.reset();
        try {
            if (const std::optional<Problem> problem = problemOfSet(set, _sceneFolder))
                _warning = problem->message;
            else if (!set.file.empty())
                _surfaces = std::make_shared<SetSurfaces>(facetsOf(*readSet(set, _sceneFolder), set));
        } catch (const InputError& error) {
            _warning = std::string("feet do not follow the set: ") + error.what();
        }
    }
    auto ground = animation::groundOf(building);
    return _surfaces ? laidOver(std::move(ground), *_surfaces) : std::move(ground);
}

} // namespace throng
