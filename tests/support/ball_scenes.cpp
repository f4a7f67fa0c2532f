#include "tests/support/ball_scenes.h"

#include "core/scene/random_stream.h"
#include "geometry/portable_math.h"

namespace throng {

Agent& addBall(Sketch& sketch, Vec2 position, Vec2 velocity, double radius, std::optional<double> mass) {
    Agent& ball = sketch.person(position);
    ball.kind = "ball";
    ball.velocity = velocity;
    ball.radius = radius;
    ball.mass = mass;
    return ball;
}

double sideOfGas(std::size_t count, double packing) {
    return std::sqrt(static_cast<double>(count) * pi * squared(0.2) / packing);
}

Sketch gas(std::size_t count, double packing, CollisionEngine engine, double speed) {
    const double side = sideOfGas(count, packing);
    Sketch sketch;
    sketch.scene.settings.collisions = engine;
    sketch.area(box(0, 0, side, side));
    RandomStream dice(1);
    const Box inner = Box{{0, 0}, {side, side}}.grown(-0.1);
    for (const Vec2 place : rows(static_cast<double>(count) / squared(inner.size().x), inner, 0.005)) {
        const Vec2 direction = directionAt(dice.uniform(0, 2 * pi));
        addBall(sketch, place, direction * (speed * std::sqrt(-2 * std::log(1 - dice.uniform()))));
    }
    return sketch;
}

} // namespace throng
