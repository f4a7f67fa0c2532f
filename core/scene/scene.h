#pragma once

// The document as plain values. Units are metres, seconds and degrees.

#include "core/scene/camera.h"
#include "core/scene/character.h"
#include "core/scene/intent.h"
#include "core/scene/moment.h"
#include "core/scene/path.h"
#include "core/scene/profile.h"
#include "core/scene/set.h"
#include "geometry/polygon.h"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace throng {

/// 0xRRGGBB.
using Colour = std::uint32_t;

enum class Side : std::uint8_t { Right, Left };
enum class CollisionEngine : std::uint8_t { Stepped, Event };

/// A person or another creature, as they are at the start.
struct Agent {
    Vec2 position;
    Vec2 velocity = {};
    double radius = 0.2;
    double maxSpeed = 1.34;
    std::optional<double> mass = {}; ///< If unset, that of their kind, or else in proportion to the radius.
    double friendliness = 1;
    Intent intent = {};
    std::vector<Acquaintance> knows = {};
    std::string kind = std::string(plainKind); ///< The profile that gives their behaviour and likeness.
    std::string group = {};                    ///< Those with the same label walk together.

    /// If there is one they are pinned: they enter at its first key and follow it, whatever else happens.
    Path path = {};
    bool leavesAtEnd = false; ///< Of the path. If not, they stand there.
    ActorId standsFor = 0;    ///< The member of a crowd or a source that was pinned, and that it now omits.

    std::string character = {}; ///< That plays them. If empty, that of their kind.

    bool walksOn = false;  ///< Whether they are free again at the end of the path, and go on to their goals.
    bool approved = false; ///< Whether the path is of an approved take, and so is mended after a note.

    bool operator==(const Agent&) const = default;
};

struct Circle {
    Vec2 centre;
    double radius = 0.5;

    bool operator==(const Circle&) const = default;
};

/// A seat or a standing place.
struct Place {
    Vec2 position;
    std::optional<double> face = {}; ///< Toward the middle of the goal if unset.

    bool operator==(const Place&) const = default;
};

/// Somewhere to go. It is reached when someone's centre is within its shape.
struct Goal {
    std::variant<Circle, Polygon> shape;
    bool exit = false;
    double importance = 1;

    /// How many it serves at once. Unset, as many as it has places, or all.
    std::optional<int> capacity = {};
    std::vector<Place> places = {}; ///< Each is taken by one. The goal is reached there.
    bool seats = false;             ///< Whether people sit at the places.
    std::vector<Vec2> queue = {};   ///< Where the rest wait, head first.
    ActorId sharesQueueOf = 0;      ///< Another goal, whose queue serves this one too.

    bool operator==(const Goal&) const = default;
};

/// A polyline with flat ends and mitred bends.
struct Wall {
    std::vector<Vec2> line;
    double thickness = 0.2;

    bool operator==(const Wall&) const = default;
};

/// Solid ground. Obstacles may touch and overlap.
struct Obstacle {
    std::variant<Polygon, Wall> shape;
    double height = 2.5;     ///< In 3-D only.
    std::string layout = {}; ///< If set, it is there only while the settings name this layout.

    bool operator==(const Obstacle&) const = default;
};

/// A door or a barrier: a piece of wall that opens and shuts.
struct Door {
    Segment span;
    double thickness = 0.1;
    double height = 2.1;
    bool open = true;                  ///< At the start.
    std::vector<double> switches = {}; ///< The times at which it changes over, rising.

    bool operator==(const Door&) const = default;
};

/// How far the ground at a point is above its level's elevation.
struct SpotHeight {
    Vec2 position;
    double height = 0;

    bool operator==(const SpotHeight&) const = default;
};

/// Where agents may be. A level has at most one; with none it is the whole plane.
struct Area {
    Polygon shape;
    std::vector<SpotHeight> heights = {}; ///< The ground slopes evenly between them.
    double riser = 0;                     ///< If above 0, a slope is built in steps of this height.

    bool operator==(const Area&) const = default;
};

/// Many people in a region, drawn from a mix of profiles.
struct Crowd {
    Polygon region;
    int count = 20;
    std::vector<ProfileShare> mix = {}; ///< Adults if empty.
    std::uint32_t seed = 1;
    Intent intent = {};
    int groupSize = 1; ///< So many neighbours walk together.

    /// The members that have been deleted, by their numbers from 0, rising. The others stay as they were.
    std::vector<std::uint32_t> omitted = {};

    std::vector<CharacterShare> characters = {}; ///< That play the members.

    bool operator==(const Crowd&) const = default;
};

/// A region where people keep entering, from the start time of its intent on.
struct Source {
    Polygon region;
    double rate = 0.5;                  ///< People a second, on average.
    int burst = 1;                      ///< So many groups come at once, and so much less often.
    std::optional<double> endTime = {}; ///< Nobody is due after this.
    std::vector<ProfileShare> mix = {};
    std::uint32_t seed = 1;
    Intent intent = {};
    int groupSize = 1;
    std::vector<std::uint32_t> omitted = {}; ///< As of a crowd.
    std::vector<CharacterShare> characters = {};

    bool operator==(const Source&) const = default;
};

/// A moment that the whole scene hears of, such as a boarding call, a bell or an alarm.
struct Cue {
    double time = 0;
    std::optional<double> every = {};   ///< It sounds again after so many seconds.
    std::vector<StackEntry> goals = {}; ///< If there are any, they replace everyone's.

    bool operator==(const Cue&) const = default;
};

/// A counting line or a measuring region. It takes no part in the motion.
struct Gauge {
    std::variant<Segment, Polygon> shape;

    bool operator==(const Gauge&) const = default;
};

/// A picture or a drawing to trace over. It takes no part in a run.
struct Underlay {
    std::string file;
    Vec2 position = {}; ///< Of the lower left corner.
    double width = 10;
    double opacity = 0.5;
    std::vector<std::vector<Vec2>> lines = {}; ///< Instead of a file: polylines, measured from `position`.

    bool operator==(const Underlay&) const = default;
};

/// A storey, a platform or a bridge. A scene with none has one at elevation 0.
struct Level {
    double elevation = 0;

    bool operator==(const Level&) const = default;
};

enum class LinkKind : std::uint8_t { Stair, Ramp, Escalator, Walkway };

/// Where people get on and off a link.
struct LinkEnd {
    ActorId level = 0; ///< 0 is the first.
    Segment edge;

    bool operator==(const LinkEnd&) const = default;
};

struct Spiral {
    Vec2 centre;
    double sweep = 360; ///< Counter-clockwise. The edges settle it to within half a turn.

    bool operator==(const Spiral&) const = default;
};

/// A way between two edges, whose first points belong together. Its sides are railings.
struct Link {
    LinkEnd from;
    LinkEnd to;
    LinkKind kind = LinkKind::Stair;
    std::optional<int> steps = {};     ///< Of a stair. If unset, each is about 0.17 m high.
    double speed = 0.5;                ///< Of an escalator or a walkway, along the incline toward `to`.
    std::vector<Vec2> landings = {};   ///< The middle of each, in order. The link may turn there.
    std::optional<Spiral> spiral = {}; ///< Instead of landings.

    bool moves() const { return kind == LinkKind::Escalator || kind == LinkKind::Walkway; }
    bool operator==(const Link&) const = default;
};

struct Lift {
    Polygon shaft;
    Segment door;                     ///< On a side of the shaft.
    std::vector<ActorId> levels = {}; ///< Those that it stops at. If empty, all.
    int capacity = 8;
    double speed = 1;

    bool operator==(const Lift&) const = default;
};

/// Ground that people keep to, keep off, or walk one way only, as far as they can. It is no obstacle.
struct Zone {
    enum class Rule : std::uint8_t { Prefer, Avoid, Lane };

    Polygon region;
    Rule rule = Rule::Prefer;
    std::vector<Vec2> way = {}; ///< Of a lane: people walk as the nearest piece of this line runs.

    bool operator==(const Zone&) const = default;
};

/// Anything in a scene. What kind it is, its body says:
///
///     Actor ada{.id = unusedId(scene), .name = "Ada", .body = Agent{.position = {1, 1}}};
struct Actor {
    ActorId id = 0; ///< Above 0, and no other's in the scene.
    std::string name;
    std::variant<Agent, Goal, Obstacle, Area, Crowd, Underlay, Source, Door, Cue, Gauge, Level, Link, Lift,
                 Camera, Zone>
        body;
    std::optional<Colour> colour = {};
    bool hidden = false; ///< In the editor only, as is `locked`.
    bool locked = false;
    bool imported = false; ///< From a floor plan or a set, so the next import replaces it.
    ActorId level = 0; ///< The one that it is on. 0 is the first, and is all that cues, levels, links, lifts
                       ///< and cameras have.

    bool operator==(const Actor&) const = default;

    /// The body if it is of this kind, else null.
    template <class Kind>
    const Kind* as() const {
        return std::get_if<Kind>(&body);
    }

    template <class Kind>
    Kind* as() {
        return std::get_if<Kind>(&body);
    }
};

/// What holds for a whole run. `settingsProperties` has the range, the unit and the meaning of each.
struct Settings {
    std::uint32_t seed = 1;
    double kp = 4;         ///< The PD controller's gain on the error in position.
    double kv = 4;         ///< And on that in velocity.
    double epsilon = 0.02; ///< Anyone slower, with no reason to go faster, is at rest.
    double repulsion = 1;  ///< Fr, the push of obstacles, which also scales attraction.
    Side keepTo = Side::Right;
    std::optional<double> duration = {}; ///< Until everyone is done if unset.
    double preRoll = 0;                  ///< Seconds that are simulated before time 0.
    double frameRate = 30;   ///< Of the shot: for times that are given as frames, and for exports.
    std::string layout = {}; ///< See `Obstacle::layout`.

    CollisionEngine collisions = CollisionEngine::Stepped;
    double restitution = 1;   ///< Of balls.
    double impactSpeed = 0.5; ///< A new contact that closes faster than this is an impact.
    int runnerInjury = 1;     ///< What an impact between two who run adds to the count of each.
    int pursuerInjury = 10;   ///< What a pursuer's impact adds to the other's.
    int fatalInjury = 30;     ///< Above this count someone dies.

    std::optional<double> loop = {}; ///< The seconds after which the crowd repeats.

    bool operator==(const Settings&) const = default;
};

/// All that a run starts from.
struct Scene {
    Settings settings;
    std::vector<Profile> profiles; ///< The user's own, beside the built-in ones.
    std::vector<Actor> actors;
    std::vector<Character> characters = {};
    Set set = {};

    bool operator==(const Scene&) const = default;
};

} // namespace throng
