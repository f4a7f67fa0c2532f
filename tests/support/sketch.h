#pragma once

#include "core/scene/scene.h"

namespace throng {

inline Polygon box(double west, double south, double east, double north) {
    return rectangle({{west, south}, {east, north}});
}

/// Short spellings for building a scene in a test.
struct Sketch {
    Scene scene;
    ActorId level = 0; ///< The one that actors are added to.

    ActorId add(decltype(Actor::body) body, const std::string& name = {});
    ActorId area(Polygon shape) { return add(Area{std::move(shape)}); }
    ActorId obstacle(Polygon shape) { return add(Obstacle{std::move(shape)}); }
    ActorId goal(Vec2 centre, double radius = 0.5) { return add(Goal{Circle{centre, radius}}); }
    ActorId exit(Polygon region) { return add(Goal{std::move(region), true}); }

    /// Adds a level with that area, and goes on to it.
    ActorId addLevel(double elevation, Polygon ground);

    /// The reference holds until the next actor is added.
    Agent& person(Vec2 position, const std::vector<ActorId>& goals = {}, const std::string& name = {});
    void people(const std::vector<Vec2>& places, const std::vector<ActorId>& goals);

    ActorId lastId() const { return scene.actors.back().id; }
    Actor& actor(ActorId id) { return scene.actors[id - 1]; }
};

/// Random places in a box, at least `spacing` apart.
std::vector<Vec2> scatter(std::size_t count, const Box& within, std::uint64_t seed = 1,
                          double spacing = 0.45);

/// Staggered rows with `density` places to the square metre, each moved by up to `shake`.
std::vector<Vec2> rows(double density, const Box& within, double shake = 0.03, std::uint64_t seed = 1);

/// The scene turned about the origin and then shifted.
Scene transformed(Scene scene, double radians, Vec2 shift);

} // namespace throng
