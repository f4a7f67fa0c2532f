#include "core/scene/properties.h"

#include "core/scene/property_field.h"
#include "core/scene/visiting.h"

#include <limits>

namespace throng {
namespace {

constexpr double highestGround = 10'000;
constexpr double largestSeed = std::numeric_limits<std::uint32_t>::max();

using binding::Choices;
using binding::field;
using Text = std::string_view;

PropertyInfo number(Text key, Text label, Text unit, double least, double most, Text help) {
    return {key, label, help, PropertyType::Number, unit, least, most};
}

PropertyInfo integer(Text key, Text label, double most, Text help) {
    return {key, label, help, PropertyType::Integer, {}, 0, most};
}

PropertyInfo count(Text key, Text label, double most, Text help) {
    return {key, label, help, PropertyType::Integer, {}, 1, most};
}

PropertyInfo priority(Text key, Text label, Text help) {
    return number(key, label, "", 0, 10, help);
}

PropertyInfo point(Text key, Text label, Text unit, double most, Text help) {
    return {key, label, help, PropertyType::Point, unit, -most, most};
}

PropertyInfo flag(Text key, Text label, Text help) {
    return {key, label, help, PropertyType::Flag};
}

PropertyInfo text(Text key, Text label, Text help) {
    return {key, label, help, PropertyType::Text};
}

PropertyInfo choice(Text key, Text label, Choices choices, Text help) {
    return {key, label, help, PropertyType::Choice, {}, 0, 0, false, std::move(choices)};
}

PropertyInfo unsettable(PropertyInfo info) {
    info.optional = true;
    return info;
}

PropertyInfo position(Text help) {
    return point("position", "Position", "m", largestCoordinate, help);
}

PropertyInfo bodyRadius() {
    return number("radius", "Radius", "m", 0.01, 10, "Half the width of the body.");
}

PropertyInfo maxSpeed() {
    return number("max_speed", "Maximum speed", "m/s", 0.01, 100, "The pace with nothing in the way.");
}

PropertyInfo mass(Text help) {
    return unsettable(number("mass", "Mass", "kg", 0.001, 1e6, help));
}

PropertyInfo height(Text help) {
    return number("height", "Height", "m", 0.01, 1000, help);
}

PropertyInfo thickness() {
    return number("thickness", "Thickness", "m", 0.002, 1000, "From face to face.");
}

PropertyInfo ownSeed() {
    return integer("seed", "Seed", largestSeed, "Another number gives other people and places.");
}

PropertyInfo groupSize() {
    return count("group_size", "Group size", 100, "So many at a time are friends, and walk together.");
}

using Table = std::vector<Property<Actor>>;

/// Those that all actors have, round those of one kind.
Table actorTable(std::initializer_list<Table> parts) {
    Table table{field(&Actor::name, text("name", "Name", "What goal stacks, messages and exports call it.")),
                field(&Actor::colour, {"colour",
                                       "Colour",
                                       "On the canvas and in 3-D exports.",
                                       PropertyType::Colour,
                                       {},
                                       0,
                                       0xffffff,
                                       true})};
    for (const Table& part : parts)
        table.insert(table.end(), part.begin(), part.end());
    table.push_back(field(&Actor::hidden, flag("hidden", "Hidden", "Not drawn, but still part of the run.")));
    table.push_back(field(&Actor::locked, flag("locked", "Locked", "Safe from the mouse.")));
    return table;
}

Table agentFields() {
    return {
        field(&Agent::kind, text("kind", "Kind", "The profile that gives their behaviour and likeness.")),
        field(&Agent::position, position("Where they start.")),
        field(&Agent::velocity, point("velocity", "Velocity", "m/s", 1000, "How they move at the start.")),
        field(&Agent::radius, bodyRadius()),
        field(&Agent::maxSpeed, maxSpeed()),
        field(&Agent::mass,
              mass("The heavier give less in a push. Unset, it follows the kind or the radius.")),
        field(&Agent::friendliness, number("friendliness", "Friendliness", "", 0, 100,
                                           "Multiplies the attraction of the people they know.")),
        field(&Agent::group, text("group", "Group", "Those with the same label walk together.")),
        field(&Agent::leavesAtEnd,
              flag("leaves_at_end", "Leaves at the end", "Of a pinned path. If not, they stand there.")),
        field(&Agent::walksOn,
              flag("walks_on", "Walks on", "To their goals, from the end of a pinned path.")),
        field(&Agent::approved,
              flag("approved", "Approved", "Part of an approved take, which makes way for notes.")),
        field(&Agent::character,
              text("character", "Character", "Plays them in 3-D exports. Empty, that of their kind does.")),
    };
}

Table intentFields() {
    return {
        field(&Intent::navigation, choice("navigation", "Navigation", {"planned", "reactive"},
                                          "Planned knows the whole floor; reactive only what it has seen.")),
        field(&Intent::edgeChoice,
              choice("edge_choice", "Edge choice", {"distance", "angle"},
                     "Which way a reactive walker passes an obstacle: the shortest, or the straightest.")),
        field(&Intent::startTime, number("start_time", "Start time", "s", 0, latestTime,
                                         "If above 0, absent until then and until there is room.")),
        field(&Intent::waitsForShot, flag("waits_for_shot", "Waits for the shot",
                                          "They stand through the pre-roll, and set off at time 0.")),
        field(&Intent::repeat, flag("repeat", "Repeat", "Start the goal stack over at its end.")),
        field(&Intent::rounds, unsettable(count("rounds", "Rounds", 1e6,
                                                "How often in all, if they repeat. Unset, for ever."))),
    };
}

Table circleFields() {
    return {field(&Circle::centre, position("The middle of the goal.")),
            field(&Circle::radius, number("radius", "Radius", "m", 0.001, 10000,
                                          "The goal is reached when someone's centre is this near."))};
}

Table goalFields() {
    return {field(&Goal::exit, flag("exit", "Exit", "Whoever reaches it as their goal leaves the scene.")),
            field(&Goal::importance, number("importance", "Importance", "", 0.01, 100,
                                            "Multiplies the pull of this goal against other forces.")),
            field(&Goal::capacity,
                  unsettable(count("capacity", "Capacity", 1e6,
                                   "How many it serves at once. Unset, as many as it has places, or all."))),
            field(&Goal::seats, flag("seats", "Seats", "People sit at its places."))};
}

Table wallFields() {
    return {field(&Wall::thickness, thickness())};
}

Table obstacleFields() {
    return {field(&Obstacle::height, height("In 3-D exports. Nobody steps over even the lowest.")),
            field(&Obstacle::layout,
                  text("layout", "Layout", "If set, it is there only while the scene uses this layout."))};
}

Table crowdFields() {
    return {field(&Crowd::count, integer("count", "Count", 2'000'000, "How many people the region holds.")),
            field(&Crowd::seed, ownSeed()), field(&Crowd::groupSize, groupSize())};
}

Table sourceFields() {
    return {field(&Source::rate, number("rate", "Rate", "1/s", 0, 10'000, "People a second, on average.")),
            field(&Source::burst, count("burst", "Burst", 10'000,
                                        "So many people or groups come at once, and so much less often.")),
            field(&Source::endTime, unsettable(number("end_time", "End time", "s", 0, latestTime,
                                                      "Nobody is due after this. Unset, it never ends."))),
            field(&Source::seed, ownSeed()), field(&Source::groupSize, groupSize())};
}

Table doorFields() {
    return {field(&Door::open, flag("open", "Open", "Whether it is open at the start.")),
            field(&Door::thickness, thickness()), field(&Door::height, height("In 3-D exports."))};
}

Table cueFields() {
    return {field(&Cue::time, number("time", "Time", "s", 0, latestTime, "When it sounds.")),
            field(&Cue::every, unsettable(number("every", "Every", "s", 1, latestTime,
                                                 "It sounds again after so long. Unset, only once.")))};
}

Table areaFields() {
    return {field(&Area::riser,
                  number("riser", "Riser", "m", 0, 1,
                         "If above 0, a slope is built in steps of this height, as a terrace is."))};
}

Table levelFields() {
    return {field(&Level::elevation, number("elevation", "Elevation", "m", -highestGround, highestGround,
                                            "The height of its ground."))};
}

Table linkFields() {
    return {field(&Link::kind, choice("kind", "Kind", {"stair", "ramp", "escalator", "walkway"},
                                      "Escalators and walkways move, and run one way.")),
            field(&Link::steps,
                  unsettable(count("steps", "Steps", 10'000,
                                   "The number of a stair's risers. Unset, each is about 0.17 m."))),
            field(&Link::speed, number("speed", "Speed", "m/s", 0.05, 3,
                                       "Of an escalator or a walkway, along the incline."))};
}

Table liftFields() {
    return {
        field(&Lift::capacity, count("capacity", "Capacity", 200, "The most who ride at once.")),
        field(&Lift::speed, number("speed", "Speed", "m/s", 0.05, 20, "The most at which its car moves."))};
}

/// What is set holds for each key too.
Table viewpointFields() {
    Table table;
    for (const Property<Viewpoint>& property : viewpointProperties())
        table.push_back({property,
                         [&property](const Actor& actor) { return property.get(actor.as<Camera>()->view); },
                         [&property](Actor& actor, const PropertyValue& value) {
                             property.set(actor.as<Camera>()->view, value);
                             for (CameraKey& key : actor.as<Camera>()->keys)
                                 property.set(key.view, value);
                         }});
    return table;
}

Table cameraFields() {
    return {
        field(&Camera::aspect, number("aspect", "Aspect", "", 0.1, 10,
                                      "The frame's width over its height, such as 1.778 or 2.39.")),
        field(&Camera::travels,
              flag("travels", "Travels along", "It keeps its distance from the person it follows.")),
        field(&Camera::isMain,
              flag("main", "Main camera", "People appear and vanish out of its view, where they can.")),
        field(&Camera::clearFrom, number("clear_from", "Clear from", "s", 0, latestTime,
                                         "When its heroes are first kept clear.")),
        field(&Camera::clearUntil, unsettable(number("clear_until", "Clear until", "s", 0, latestTime,
                                                     "When they no longer are. Unset, they stay clear.")))};
}

Table zoneFields() {
    return {field(&Zone::rule, choice("rule", "Rule", {"prefer", "avoid", "lane"},
                                      "People keep to it, keep off it, or walk it one way only."))};
}

Table planFields() {
    return {field(&Actor::imported,
                  flag("imported", "Imported", "Part of a floor plan, so the next import replaces it."))};
}

Table underlayFields() {
    return {field(&Underlay::file, text("file", "File", "A PNG or JPEG picture.")),
            field(&Underlay::position, position("Of the lower left corner.")),
            field(&Underlay::width, number("width", "Width", "m", 0.001, 1e6, "Of the whole picture.")),
            field(&Underlay::opacity, number("opacity", "Opacity", "", 0, 1, "0 is invisible, 1 solid."))};
}

} // namespace

std::span<const Property<Settings>> settingsProperties() {
    static const std::vector table{
        field<Settings>(&Settings::kp, number("kp", "Position gain (kp)", "1/s²", 0, 100,
                                              "How hard people close in on where they mean to be.")),
        field<Settings>(&Settings::kv, number("kv", "Velocity gain (kv)", "1/s", 0, 100,
                                              "How quickly people take on the velocity they want.")),
        field<Settings>(&Settings::epsilon,
                        number("epsilon", "Minimum velocity (ε)", "m/s", 0, 5,
                               "Anyone slower, with no reason to go faster, is at rest.")),
        field<Settings>(&Settings::repulsion,
                        number("repulsion", "Repulsion (Fr)", "", 0, 100,
                               "The push of obstacles, which also scales attraction. 1 is usual.")),
        field<Settings>(&Settings::keepTo, choice("keep_to", "Keep to", {"right", "left"},
                                                  "The side that people take when they meet.")),
        field<Settings>(&Settings::seed,
                        integer("seed", "Seed", largestSeed, "Another number gives another take.")),
        field<Settings>(&Settings::duration,
                        unsettable(number("duration", "Duration", "s", 0, latestTime,
                                          "How long to run. Unset, until everyone is done."))),
        field<Settings>(&Settings::preRoll,
                        number("pre_roll", "Pre-roll", "s", 0, 3600,
                               "Simulated before time 0, so that the shot opens in mid-flow.")),
        field<Settings>(&Settings::frameRate,
                        number("frame_rate", "Frame rate", "1/s", 0.001, 1000,
                               "Of the shot: for times given as frames, and for exports.")),
        field<Settings>(&Settings::layout,
                        text("layout", "Layout", "Obstacles that name another layout are left out.")),
        field<Settings>(&Settings::collisions, choice("collisions", "Collisions", {"stepped", "event"},
                                                      "Stepped uses all cores; event-driven is exact.")),
        field<Settings>(&Settings::restitution,
                        number("restitution", "Restitution", "", 0, 1,
                               "Of balls: 1 loses no energy, and 0 does not bounce.")),
        field<Settings>(&Settings::impactSpeed,
                        number("impact_speed", "Impact speed", "m/s", 0.01, 100,
                               "A new contact that closes faster than this is an impact.")),
        field<Settings>(&Settings::runnerInjury,
                        integer("runner_injury", "Injury by a runner", 1e6,
                                "What an impact between two who run adds to each one's count.")),
        field<Settings>(&Settings::pursuerInjury,
                        integer("pursuer_injury", "Injury by a pursuer", 1e6,
                                "What the impact of a bull or another pursuer adds.")),
        field<Settings>(&Settings::fatalInjury,
                        integer("fatal_injury", "Fatal injury", 1e6, "Above this count someone dies.")),
        field<Settings>(
            &Settings::loop,
            unsettable(number("loop", "Loop", "s", 1, 600,
                              "The crowd repeats after so long, without a seam. Unset, it does not."))),
    };
    return table;
}

std::span<const Property<Set>> setProperties() {
    static const std::vector table{
        field<Set>(&Set::file, text("file", "File", "glTF, OBJ, FBX or IFC, from the scene's folder.")),
        field<Set>(&Set::unit, unsettable(number("unit", "Unit", "m", 1e-6, 1e4,
                                                 "How long 1 is in the file. Unset, as the file says."))),
        field<Set>(&Set::up, unsettable(choice("up", "Up axis", {"y", "z"}, "Unset, as the file says."))),
        field<Set>(&Set::step, number("step", "Step", "m", 0.02, 0.6, "The highest that people take.")),
        field<Set>(&Set::slope, number("slope", "Slope", "°", 1, 60, "The steepest that people walk on.")),
        field<Set>(&Set::headroom,
                   number("headroom", "Headroom", "m", 1.5, 5, "The least that people need.")),
        field<Set>(&Set::digest, text("digest", "Digest", "By which Throng sees that the file has changed.")),
    };
    return table;
}

std::span<const Property<Profile>> profileProperties() {
    static const std::vector table{
        field<Profile>(&Profile::name, text("name", "Name", "What a crowd's mix calls it.")),
        field<Profile>(&Profile::maxSpeed, maxSpeed()),
        field<Profile>(&Profile::speedSpread, number("speed_spread", "Spread of speed", "m/s", 0, 10,
                                                     "The standard deviation of the maximum speed.")),
        field<Profile>(&Profile::radius, bodyRadius()),
        field<Profile>(&Profile::radiusSpread, number("radius_spread", "Spread of radius", "m", 0, 1,
                                                      "The standard deviation of the radius.")),
        field<Profile>(&Profile::mass,
                       mass("The heavier give less in a push. Unset, it follows the radius.")),
        field<Profile>(&Profile::likeness, choice("likeness", "Likeness", {"person", "ball", "beast", "bird"},
                                                  "On the canvas and in 3-D exports.")),
        field<Profile>(&Profile::character, text("character", "Character",
                                                 "Plays them in 3-D exports, if they look like people.")),
        field<Profile>(&Behaviour::locomotion,
                       choice("locomotion", "Locomotion", {"walks", "glides", "bounces"},
                              "By routes; by thrust against inertia and drag; or in free flight.")),
        field<Profile>(&Behaviour::chases,
                       text("chases", "Chases", "A kind. \"person\" stands for all who look like one.")),
        field<Profile>(&Behaviour::flees,
                       text("flees", "Flees", "A kind. \"person\" stands for all who look like one.")),
        field<Profile>(&Behaviour::sight, number("sight", "Sight", "m", 0, 1000,
                                                 "How far off they notice whom they chase or flee.")),
        field<Profile>(&Behaviour::runSpeed,
                       number("run_speed", "Running speed", "m/s", 0.01, 100, "While they chase or flee.")),
        field<Profile>(&Behaviour::wander, number("wander", "Wander", "", 0, 1,
                                                  "How much they roam when they have nothing to do.")),
        field<Profile>(&Behaviour::thrust,
                       number("thrust", "Thrust", "m/s²", 0.01, 1000, "The most that a glider accelerates.")),
        field<Profile>(&Behaviour::drag,
                       number("drag", "Drag", "1/s", 0, 20, "How quickly a glider loses speed.")),
        field<Profile>(&Behaviour::flockRange, number("flock_range", "Flock range", "m", 0.1, 50,
                                                      "How far off a glider's flockmates count.")),
        field<Profile>(&Behaviour::avoidObstacles,
                       priority("avoid_obstacles", "Avoid obstacles",
                                "A glider serves its higher priorities first. 0 is off.")),
        field<Profile>(&Behaviour::avoidNeighbours, priority("avoid_neighbours", "Avoid neighbours",
                                                             "The priority of keeping clear of others.")),
        field<Profile>(&Behaviour::cohesion,
                       priority("cohesion", "Cohesion", "The priority of staying near flockmates.")),
        field<Profile>(&Behaviour::alignment,
                       priority("alignment", "Alignment", "The priority of flying as flockmates do.")),
        field<Profile>(&Behaviour::reachGoal,
                       priority("reach_goal", "Reach the goal", "The priority of getting to the goal.")),
        field<Profile>(&Behaviour::liveliness,
                       number("liveliness", "Liveliness", "", 0, 1,
                              "How much they vary their walk, hesitate and fidget. With 0 they are exact.")),
        field<Profile>(&Behaviour::avoidsStairs, flag("avoids_stairs", "Avoids stairs",
                                                      "And escalators, as someone in a wheelchair must.")),
    };
    return table;
}

std::span<const Property<Actor>> propertiesOf(const Actor& actor) {
    static const Table agent = actorTable({agentFields(), intentFields()});
    static const Table pointGoal = actorTable({circleFields(), goalFields()});
    static const Table regionGoal = actorTable({goalFields()});
    static const Table wall = actorTable({wallFields(), obstacleFields(), planFields()});
    static const Table block = actorTable({obstacleFields(), planFields()});
    static const Table crowd = actorTable({crowdFields(), intentFields()});
    static const Table underlay = actorTable({underlayFields(), planFields()});
    static const Table area = actorTable({areaFields(), planFields()});
    static const Table source = actorTable({sourceFields(), intentFields()});
    static const Table door = actorTable({doorFields()});
    static const Table cue = actorTable({cueFields()});
    static const Table gauge = actorTable({});
    static const Table level = actorTable({levelFields()});
    static const Table link = actorTable({linkFields(), planFields()});
    static const Table lift = actorTable({liftFields(), planFields()});
    static const Table camera = actorTable({viewpointFields(), cameraFields(), planFields()});
    static const Table zone = actorTable({zoneFields()});

    return *byKind(
        actor, [](const Agent&) { return &agent; },
        [](const Goal& goal) {
            return std::holds_alternative<Circle>(goal.shape) ? &pointGoal : &regionGoal;
        },
        [](const Obstacle& obstacle) {
            return std::holds_alternative<Wall>(obstacle.shape) ? &wall : &block;
        },
        [](const Crowd&) { return &crowd; }, [](const Underlay&) { return &underlay; },
        [](const Area&) { return &area; }, [](const Source&) { return &source; },
        [](const Door&) { return &door; }, [](const Cue&) { return &cue; },
        [](const Gauge&) { return &gauge; }, [](const Level&) { return &level; },
        [](const Link&) { return &link; }, [](const Lift&) { return &lift; },
        [](const Camera&) { return &camera; }, [](const Zone&) { return &zone; });
}

std::span<const Property<StackEntry>> stackEntryProperties() {
    static const std::vector table{
        field<StackEntry>(&StackEntry::wait,
                          number("wait", "Wait", "s", 0, latestTime, "How long to stand there.")),
        field<StackEntry>(&StackEntry::longestWait,
                          unsettable(number("longest_wait", "Longest wait", "s", 0, latestTime,
                                            "If set, each draws a wait between the two."))),
        field<StackEntry>(&StackEntry::arriveAt,
                          unsettable(number("arrive_at", "Arrive at", "s", 0, latestTime,
                                            "The time at which to reach it, by pacing the whole walk."))),
        field<StackEntry>(
            &StackEntry::ownPace,
            flag("own_pace", "At their own pace",
                 "They set off so as to be at its very middle at that time. For single people.")),
        field<StackEntry>(&StackEntry::face,
                          unsettable(number("face", "Face", "°", -360, 360,
                                            "The heading while there, counter-clockwise from east."))),
    };
    return table;
}

std::span<const Property<Viewpoint>> viewpointProperties() {
    constexpr double highest = 10 * highestGround;
    static const std::vector table{
        field<Viewpoint>(&Viewpoint::position, position("Where the camera is.")),
        field<Viewpoint>(&Viewpoint::height, number("height", "Height", "m", -highest, highest,
                                                    "The camera's z, whatever the level.")),
        field<Viewpoint>(&Viewpoint::aim, point("look_at", "Looks at", "m", largestCoordinate,
                                                "The point in the middle of the frame.")),
        field<Viewpoint>(&Viewpoint::aimHeight, number("look_at_height", "At the height", "m", -highest,
                                                       highest, "The z of the point that it looks at.")),
        field<Viewpoint>(&Viewpoint::lens, number("lens", "Lens", "mm", 1, 5000,
                                                  "The focal length, on a sensor that is 36 mm wide.")),
        field<Viewpoint>(&Viewpoint::roll, number("roll", "Roll", "°", -36'000, 36'000,
                                                  "Clockwise about the line of sight, seen from behind.")),
    };
    return table;
}

const PropertyInfo& attractionProperty() {
    static const PropertyInfo info =
        number("attraction", "Attraction", "", -100, 100, "1 is a friend, -1 a foe.");
    return info;
}

const PropertyInfo& spotHeightProperty() {
    static const PropertyInfo info =
        number("heights", "Height", "m", -highestGround, highestGround, "Above the level's elevation.");
    return info;
}

const PropertyInfo& sweepProperty() {
    static const PropertyInfo info =
        number("sweep", "Sweep", "°", -3600, 3600, "How far a spiral winds, counter-clockwise.");
    return info;
}

const PropertyInfo& weightProperty() {
    static const PropertyInfo info =
        number("weight", "Weight", "", 0, 1e6, "This profile's share of the crowd, against the others.");
    return info;
}

} // namespace throng
