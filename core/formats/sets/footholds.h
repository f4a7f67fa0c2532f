#pragma once

#include "core/animation/ground.h"
#include "core/scene/set.h"

#include <filesystem>
#include <memory>

namespace throng {

class Building;
class SetSurfaces;

/// Gives feet their ground: that of the scene's set, which is read when it is first needed, or else the
/// building's.
class Footholds {
public:
    explicit Footholds(std::filesystem::path sceneFolder) : _sceneFolder(std::move(sceneFolder)) {}

    /// It lasts as long as the building, and until this is called with another set.
    std::unique_ptr<animation::Ground> groundOf(const Building* building, const Set& set);

    /// Why the set is not followed.
    const std::optional<std::string>& warning() const { return _warning; }

private:
    std::filesystem::path _sceneFolder;
    Set _set;
    std::shared_ptr<const SetSurfaces> _surfaces;
    std::optional<std::string> _warning;
};

} // namespace throng
