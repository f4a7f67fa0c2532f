#pragma once

// Sets as a modeller stacks them, in the scene's axes.

#include "geometry/portable_math.h"

#include <string>
#include <vector>

namespace throng {

struct Corner3 {
    double x;
    double y;
    double z;
};

class Modeller {
public:
    /// All that follows is turned by so many degrees about the origin.
    explicit Modeller(double turn = 0) : _turn(directionAt(toRadians(turn))) {}

    Vec2 turned(Vec2 point) const { return rotated(point, _turn); }

    Modeller& object(const std::string& name) {
        _text += "o " + name + '\n';
        return *this;
    }

    /// Counter-clockwise from outside.
    Modeller& face(const std::vector<Corner3>& corners) {
        std::string line = "f";
        for (const Corner3& corner : corners) {
            const Vec2 plan = turned({corner.x, corner.y});
            _text += "v " + std::to_string(plan.x) + ' ' + std::to_string(corner.z) + ' ' +
                     std::to_string(-plan.y) + '\n';
            line += ' ' + std::to_string(++_count);
        }
        _text += line + '\n';
        return *this;
    }

    /// The solid under a face.
    Modeller& slab(const std::vector<Corner3>& top, double thickness) {
        std::vector<Corner3> bottom = top;
        for (Corner3& corner : bottom)
            corner.z -= thickness;
        for (std::size_t i = 0; i < top.size(); ++i)
            face({bottom[i], bottom[(i + 1) % top.size()], top[(i + 1) % top.size()], top[i]});
        return face(top).face({bottom.rbegin(), bottom.rend()});
    }

    Modeller& block(Corner3 low, Corner3 high) {
        return slab({{low.x, low.y, high.z}, {high.x, low.y, high.z}, high, {low.x, high.y, high.z}},
                    high.z - low.z);
    }

    /// Open treads that rise along x from a corner, or against it if `going` is negative.
    Modeller& stair(Corner3 foot, double width, int treads, double going, double rise) {
        for (int i = 0; i < treads; ++i) {
            const double front = foot.x + i * going;
            const double z = foot.z + (i + 1) * rise;
            block({std::min(front, front + going), foot.y, z - 0.05},
                  {std::max(front, front + going), foot.y + width, z});
        }
        return *this;
    }

    /// In OBJ.
    const std::string& text() const { return _text; }

private:
    Vec2 _turn;
    std::string _text;
    int _count = 0;
};

/// A floor of 26 by 12 m with a pillar, a bench, a kerb, and twenty steps to a gallery at this height.
inline Modeller hallWithGallery(double turn = 0, double height = 3.4) {
    Modeller hall(turn);
    hall.object("Floor").block({-10, -6, -0.2}, {16, 6, 0});
    hall.object("Pillar").block({-6, -0.5, 0}, {-5, 0.5, 3});
    hall.object("Bench").block({-3, -6, 0}, {-2.5, 2, 0.45});
    hall.object("Kerb").block({-10, 3, 0}, {-4, 6, 0.12});
    hall.object("Gallery").block({5.8, -6, height - 0.2}, {12, 6, height});
    hall.object("Stair").stair({0, 3, 0}, 2, 20, 0.29, height / 20);
    return hall;
}

} // namespace throng
