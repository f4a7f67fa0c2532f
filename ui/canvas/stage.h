#pragma once

#include "core/recording/camera_operator.h"
#include "core/render/framing.h"
#include "core/scene/crowd_members.h"
#include "core/scene/problem.h"
#include "ui/canvas/moment.h"
#include "ui/document/document.h"

namespace throng::ui {

struct ViewOptions {
    bool grid = true;
    bool trails = false;
    bool routes = false;
    bool goalLinks = false;
    bool attractionLinks = false;
    bool velocity = true;
    bool acceleration = true;
    bool personalSpace = false;
    bool names = true;
    bool pinnedPaths = true;
};

/// With more people in view than this, none gets an arrow or a trail.
inline constexpr std::size_t mostAnnotated = 3000;

/// What is on the canvas and where: the document with its people at the playhead, seen by a framing.
/// Painters draw it and tools pick from it.
class Stage {
public:
    explicit Stage(Document& edited) : document(edited) {}

    Document& document;
    Framing framing;
    ViewOptions options;
    std::vector<Problem> problems;

    const Moment& moment() const { return _moment; }
    const Frame& frame() const { return *_moment.frame; }
    void setMoment(Moment moment) { _moment = std::move(moment); }

    /// Whether people have left their starts.
    bool isLive() const { return frame().time > 0; }

    /// Whether time 0 shows people after a pre-roll or in a loop, and so away from their starts.
    bool isPreRolled() const {
        return !isLive() && (document.scene().settings.preRoll > 0 || document.scene().settings.loop);
    }

    /// False for those that are hidden, belong to another layout, or have no place.
    bool isInPlay(const Actor& actor) const;

    /// Whether it is in play on the level in hand. A person is where the playhead has them.
    bool shows(const Actor& actor) const;

    /// Whether they are on the level in hand, or on a link that leads there.
    bool shows(const Pose& pose) const;

    /// The level that a person is on now, or that any other actor is on. For a link or a lift, the level in
    /// hand if it leads there. 0 for what has none.
    ActorId levelOf(ActorId id) const;

    /// That of someone approved shows only while they are selected, or have just had to make way.
    bool showsPathOf(const Actor& pinned) const;

    /// The stretches of a pinned agent's path that lie on the level in hand.
    std::vector<Path> pathInHand(const Actor& pinned) const;

    /// Null if there is no such person, or they are absent.
    const Pose* poseOf(ActorId person) const;

    /// Of a camera, at the playhead.
    Viewpoint viewpointOf(const Actor& camera) const;

    /// Where a person or a camera is now, or the middle of any other actor.
    std::optional<Vec2> placeOf(ActorId id) const;

    /// Copies of the selected actors that are neither locked nor hidden, with people where they are now.
    /// Of those on other levels, only people.
    std::vector<Actor> movableSelection() const;

    /// New goals are the goals and people that are not selected.
    enum class Pick { Anything, Unlocked, NewGoals };

    /// The person or crowd member at a place, else the smallest other actor there, else 0.
    /// It looks at the level in hand alone.
    ActorId pick(Vec2 place, Pick which) const;

    /// The actors that can be selected and lie wholly in the box.
    std::vector<ActorId> within(const Box& box) const;

private:
    Moment _moment;
    mutable std::shared_ptr<const Cast> _indexedCast;
    mutable std::unordered_map<ActorId, std::uint32_t> _members;
    mutable std::unordered_map<ActorId, CameraOperator> _operators;
};

} // namespace throng::ui
