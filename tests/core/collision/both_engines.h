#pragma once

// For test programs whose every test runs under each collision engine.

#include "tests/support/assertions.h"
#include "tests/support/ball_scenes.h"
#include "tests/support/referee.h"

Q_DECLARE_METATYPE(throng::CollisionEngine)

namespace throng {

/// To be called from `initTestCase_data`.
inline void addBothEngines() {
    QTest::addColumn<CollisionEngine>("collisions");
    QTest::newRow("stepped") << CollisionEngine::Stepped;
    QTest::newRow("event") << CollisionEngine::Event;
}

inline CollisionEngine engine() {
    QFETCH_GLOBAL(CollisionEngine, collisions);
    return collisions;
}

inline Sketch blank(double restitution = 1) {
    Sketch sketch;
    sketch.scene.settings.collisions = engine();
    sketch.scene.settings.restitution = restitution;
    return sketch;
}

inline Frame runTo(Simulation& simulation, double time) {
    while (simulation.time() < time - 1e-9)
        simulation.step();
    return simulation.frame();
}

inline Frame frameOf(const Sketch& sketch, double time) {
    Simulation simulation(sketch.scene);
    return runTo(simulation, time);
}

/// How far any body is into another, or out of the box.
inline double worstFaultIn(const Frame& frame, const Box& box) {
    double worst = worstOverlapIn(frame);
    for (const Pose& pose : frame.poses) {
        const Box room = box.grown(-(*frame.cast)[pose.member].radius);
        worst = std::max({worst, room.low.x - pose.position.x, room.low.y - pose.position.y,
                          pose.position.x - room.high.x, pose.position.y - room.high.y});
    }
    return worst;
}

/// The same over a run, at its steps and between them.
inline double worstFaultUntil(Simulation& simulation, double time, const Box& box) {
    double worst = 0;
    while (simulation.time() < time) {
        simulation.step();
        for (const double early : {0.0, 0.013, 0.037})
            worst = std::max(worst, worstFaultIn(simulation.frameAt(simulation.time() - early), box));
    }
    return worst;
}

} // namespace throng
