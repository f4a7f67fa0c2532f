#pragma once

#include "core/simulation/simulation.h"

namespace throng {

double worstOverlapIn(const Frame& frame);

/// Plays a scene and measures the motion from its frames and the scene's own shapes, with none of the
/// engine's geometry.
class Referee {
public:
    struct Track {
        double start = 0;
        std::vector<Vec2> positions; ///< One for each step.
        std::vector<double> heights = {};
        double length() const;
        double end() const {
            return start + static_cast<double>(positions.size() - 1) * Simulation::stepSeconds;
        }
    };

    explicit Referee(Scene scene);

    /// Until the run has finished, or for this long.
    Referee& play(double seconds = 600);

    Simulation simulation;
    std::vector<Track> tracks; ///< By index in the cast.
    double worstOverlap = 0;
    double deepestInWall = 0;
    int wallCrossings = 0;
    int astray = 0;          ///< Poses with no ground under them.
    double fastestClimb = 0; ///< Up or down, in m/s.
    double fastestTurn = 0;  ///< Degrees a second.

    /// What is wrong, if anyone has overlapped, entered a wall or failed to visit their goals in order.
    std::string faults() const;

    /// How often a visibly moving body reverses within a tenth of a second, for each person and minute.
    double shakes() const;
    double accelerationAt(double percentile) const;

    /// When each person first crossed the line, in order.
    std::vector<double> crossings(const Segment& line) const;

    /// Persons a second through the line, leaving out the first and the last tenth.
    double flow(const Segment& line) const;

    /// The same up or down past a height.
    double flowPast(double height) const;

    /// The mean eastward speed of those in a box, from a moment on.
    double speedEast(const Box& within, double from) const;

private:
    /// The obstacles of a level, and then its area if it has one.
    struct Shapes {
        std::vector<Polygon> all;
        std::vector<Box> bounds;
        std::size_t solids = 0;
    };

    void watch();
    void watchWalls(const Pose& pose, const Segment& stride, double radius, const Building& building);
    void watchGround(const Pose& pose, const Frame& frame, double radius);
    bool visitsGoals(const Agent& agent, const Track& track) const;

    std::vector<Shapes> _shapes; ///< By level.

    std::vector<double> _headings;
    std::shared_ptr<const Scene> _scene;
};

} // namespace throng
