// Biovision's motion file, for one person. Its joints have no axes of their own, so each rotation is from the
// rest pose, about the figure's axes.

#include "core/formats/decimals.h"
#include "core/formats/json.h"
#include "core/formats/spatial/body_writer.h"
#include "core/formats/unique_names.h"
#include "core/formats/writers.h"
#include "geometry/portable_math.h"

#include <fmt/format.h>

namespace throng {
namespace {

using animation::noJoint;
using animation::Quat;
using animation::Transform;
using animation::Vec3;

/// Degrees about y, z and x. With z in the middle, neither turning round nor bending a limb locks the gimbal.
std::array<double, 3> anglesOf(Quat turn) {
    const Vec3 x = turn * animation::leftward;
    const double yaw = angleOf({x.x, -x.z});
    const double roll = angleOf({length(Vec2{x.x, x.z}), x.y});
    const Vec3 y = inverse(animation::yawBy(yaw) * animation::rollBy(roll)) * turn * animation::upward;
    return {toDegrees(yaw), toDegrees(roll), toDegrees(angleOf({y.y, y.z}))};
}

/// A figure's joints as one tree.
class Hierarchy {
public:
    Hierarchy(const animation::Role& role, double unitsPerMetre)
        : _joints(role.figure->joints), _rest(inFigureSpace(_joints, restPoseOf(_joints))), _size(role.scale),
          _units(unitsPerMetre), _shifts(_joints.size()), _angles(_joints.size()) {}

    /// Only those joints that a pose has shifted get channels for their position.
    void note(const animation::JointPose& pose) {
        for (std::size_t i = 0; i < pose.size(); ++i)
            _shifts[i] = _shifts[i] || _joints[i].parent == noJoint ||
                         pose[i].translation != _joints[i].rest.translation;
    }

    std::string text() {
        std::string text = "HIERARCHY\n";
        describe(0, "", text);
        return text;
    }

    /// After `text`.
    std::string rowOf(const animation::BodyPose& pose, Vec2 origin) {
        std::vector<Transform> placed = inFigureSpace(_joints, pose.joints);
        for (std::size_t i = 0; i < placed.size(); ++i)
            placed[i] = {placed[i].translation * _size, placed[i].rotation * inverse(_rest[i].rotation)};
        std::string row;
        for (const int joint : _order) {
            const Transform local =
                (joint == 0 ? spatial::placeOf(pose, pose.position) : inverse(placed[parentOf(joint)])) *
                placed[joint];
            if (_shifts[joint])
                row += textOf(local.translation, joint == 0 ? pose.position - origin : Vec2{}) + ' ';
            const std::array angles = anglesOf(local.rotation);
            for (std::size_t axis = 0; axis < angles.size();
                 ++axis) { // no angle wraps, for players that blend them
                double& angle = _angles[joint][axis];
                angle += std::remainder(angles[axis] - angle, 360);
                row += decimal<3>(angle) + ' ';
            }
        }
        row.back() = '\n';
        return row;
    }

private:
    int parentOf(int joint) const { return std::max(_joints[joint].parent, 0); }

    std::string textOf(Vec3 vector, Vec2 shift = {}) const {
        return fmt::format("{} {} {}", decimal<5>((vector.x + shift.x) * _units),
                           decimal<5>(vector.y * _units), decimal<5>((vector.z - shift.y) * _units));
    }

    /// Readers split lines at white space, and take braces for the tree.
    std::string wordFor(const std::string& name) {
        const auto asWord = [](std::string text) {
            std::ranges::replace_if(
                text, [](unsigned char letter) { return letter <= ' ' || letter == '{' || letter == '}'; },
                '_');
            return text;
        };
        return asWord(_names.takeLike(name.empty() ? "joint" : asWord(name)));
    }

    void describe(int joint, const std::string& indent, std::string& text) {
        _order.push_back(joint);
        const Vec3 offset = (_rest[joint].translation - _rest[parentOf(joint)].translation) * _size;
        text += fmt::format(
            "{0}{1} {2}\n{0}{{\n{0}\tOFFSET {3}\n{0}\tCHANNELS {4}Yrotation Zrotation Xrotation\n", indent,
            joint == 0 ? "ROOT" : "JOINT", wordFor(_joints[joint].name), textOf(offset),
            _shifts[joint] ? "6 Xposition Yposition Zposition " : "3 ");
        for (int child = joint + 1; child < std::ssize(_joints); ++child)
            if (parentOf(child) == joint)
                describe(child, indent + '\t', text);
        if (_order.back() == joint)
            text += fmt::format("{0}\tEnd Site\n{0}\t{{\n{0}\t\tOFFSET {1}\n{0}\t}}\n", indent,
                                textOf(unit(offset, animation::upward) * (0.06 * _size)));
        text += indent + "}\n";
    }

    std::span<const animation::Joint> _joints;
    std::vector<Transform> _rest;
    double _size;
    double _units;
    std::vector<bool> _shifts;
    std::vector<std::array<double, 3>> _angles;
    std::vector<int> _order;
    UniqueNames _names;
};

class BvhWriter : public spatial::BodyWriter {
public:
    using BodyWriter::BodyWriter;

    void commit() override {
        const std::vector<std::uint32_t> numbers = _bodies.numbers();
        if (numbers.empty())
            _file.fail("nobody with a body is present in the range");
        const spatial::Appearance appearance = *_bodies.appearanceOf(numbers.front());
        if (numbers.size() > 1)
            _warnings.push_back(
                fmt::format("a BVH file holds one person, so this one has only {}, the first of {}",
                            inQuotes(appearance.member.name), numbers.size()));

        Hierarchy hierarchy(appearance.role, _options.unitsPerMetre());
        _bodies.pose(appearance,
                     [&](std::int64_t, const animation::BodyPose& pose) { hierarchy.note(pose.joints); });
        _file.write(hierarchy.text());
        _file.write(fmt::format("MOTION\nFrames: {}\nFrame Time: {:.8f}\n", _frames, 1 / _options.fps));

        // The format cannot hide anyone, so they hold still while they are absent.
        std::int64_t written = 0;
        _bodies.pose(appearance, [&](std::int64_t frame, const animation::BodyPose& pose) {
            const std::string row = hierarchy.rowOf(pose, _options.origin);
            for (; written < (frame == appearance.lastFrame ? _frames : frame + 1); ++written)
                _file.write(row);
        });
        _file.commit();
    }

    std::vector<std::string> warnings() const override {
        std::vector<std::string> warnings = BodyWriter::warnings();
        warnings.insert(warnings.end(), _warnings.begin(), _warnings.end());
        return warnings;
    }

private:
    std::vector<std::string> _warnings;
};

} // namespace

std::unique_ptr<FrameWriter> makeBvhWriter(const std::filesystem::path& path, const ExportOptions& options) {
    return std::make_unique<BvhWriter>(path, options);
}

} // namespace throng
