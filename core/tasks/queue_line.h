#pragma once

#include "core/state/compiled_scene.h"

namespace throng {

/// Where a queue stands: along the line that was drawn, and on past its end as far as there is room.
class QueueLine {
public:
    /// Takes the line, head first, as far as it is clear. One that is a single point goes on toward `onward`.
    QueueLine(std::span<const Vec2> drawn, Vec2 onward, const Floor& floor);

    /// The first point of the line at which nobody can stand, if there is one.
    static std::optional<Vec2> firstBlockOn(std::span<const Vec2> drawn, const Floor& floor);

    double length() const { return _lengths.back(); }

    /// So far from the head, or else the end.
    Vec2 at(double along) const;

    /// How far from the head someone at this point is, if they are between the ropes.
    std::optional<double> depthInRopes(Vec2 point, const Floor& floor) const;

    /// Finds out whether the line runs between ropes or walls that one can also walk round.
    void findRopes(const CompiledScene& compiled, PatchIndex patch);

    /// How far from the head the ropes are entered; 0 if there are none.
    double entrance() const { return _entrance; }

    /// An obstacle that would close them at the head.
    const Polygon& plug() const { return _plug; }

private:
    void add(Vec2 point);
    bool canGoOnTo(Vec2 point, const Floor& floor) const;

    std::vector<Vec2> _points;
    std::vector<double> _lengths; ///< From the head to each point.
    double _drawnLength = 0;
    double _entrance = 0;
    Polygon _plug;
};

} // namespace throng
