#pragma once

// What the exports of moving bodies share. Footsteps are planned along each whole path, so the paths wait on
// a spool until someone is written.

#include "core/animation/animator.h"
#include "core/formats/export_options.h"
#include "core/formats/rigs/troupe.h"
#include "core/formats/sets/footholds.h"
#include "core/formats/work_file.h"
#include "core/simulation/frame.h"

#include <map>

namespace throng::spatial {

/// Someone who is in the export, from one frame to another.
struct Appearance {
    std::uint32_t number; ///< In the cast.
    CastMember member;
    animation::Role role;
    std::int64_t firstFrame;
    std::int64_t lastFrame;
};

class Bodies {
public:
    /// With more people than this, `Figures::BySize` gives markers.
    static constexpr std::size_t mostBySize = 200;

    Bodies(Spool& spool, ExportOptions options);

    /// If not, the export shows markers. Once it is false it stays so.
    bool areWanted() const { return _options.figures != Figures::Markers; }
    bool areCertain() const { return areWanted() && _options.figures != Figures::BySize; }

    // As in `FrameWriter`. With no steps to follow, the frames that are added stand in for them.
    void follow(const Frame& frame);
    void foresee(const Frame& frame);
    void add(std::int64_t number, const Frame& frame);

    /// Those who have a body, in the order of the cast.
    std::vector<std::uint32_t> numbers() const;

    /// Unset for one who has no body, such as a ball.
    std::optional<Appearance> appearanceOf(std::uint32_t number) const;

    using PoseSink = std::function<void(std::int64_t frame, const animation::BodyPose& pose)>;
    using FootfallSink = std::function<void(const animation::Footfall& footfall)>;

    /// Hands on the pose of each of their frames.
    void pose(const Appearance& appearance, const PoseSink& sink);

    /// Hands on each of their footfalls, with its times counted from frame 0.
    void listFootfalls(const Appearance& appearance, const FootfallSink& sink);

    /// Frees what is kept of an appearance that is over.
    void forget(const Appearance& appearance);

    /// Of the set, and of the characters of those who have appeared.
    std::vector<std::string> warnings() const;

private:
    struct Trail {
        CastMember member;
        std::int64_t firstStep = 0;
        std::int64_t nextStep = 0;
        double lastTime = 0;
        animation::PathSample last = {};
        Spool::Text samples = {};
        std::optional<std::int64_t> firstFrame = {};
        std::int64_t lastFrame = 0;
    };

    void record(const Frame& frame, double time);
    void extend(std::uint32_t number, const CastMember& member, double time,
                const animation::PathSample& sample);
    void limit(std::size_t people);
    double timeOf(std::int64_t frame) const { return _start + static_cast<double>(frame) / _options.fps; }

    /// Calls `visit` for each of their frames, when the animator has enough of the path for it.
    void play(const Appearance& appearance,
              const std::function<void(animation::Animator&, std::int64_t)>& visit);

    Spool& _spool;
    ExportOptions _options;
    std::shared_ptr<const Building> _building; ///< The latest.
    std::shared_ptr<const Scene> _scene;       ///< The latest.
    mutable Troupe _troupe;                    ///< A cache of what was read.
    Footholds _footholds{_options.sceneFolder};
    std::map<std::uint32_t, Trail> _trails;
    std::size_t _appearances = 0;
    double _start = 0; ///< The time of frame 0 in the run.
    bool _followsSteps = false;
    bool _areTooMany = false;
    bool _hasCharacters = false; ///< Whether anyone in a frame has one.
};

/// Where a pose's origin is in glTF's axes, from the scene's point `origin`.
animation::Transform placeOf(const animation::BodyPose& pose, Vec2 origin);

/// The linear colour of one of the figure's materials, with the role's tint.
std::array<double, 3> colourOf(const animation::Role& role, std::size_t material);

} // namespace throng::spatial
