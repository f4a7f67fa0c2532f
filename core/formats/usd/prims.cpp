#include "core/formats/decimals.h"
#include "core/formats/spatial/thinned_curve.h"
#include "core/formats/usd/people.h"
#include "core/recording/roster.h"

#include <fmt/format.h>

#include <map>

namespace throng::usd {
namespace {

using spatial::ThinnedCurve;

constexpr std::string_view indent = "            ";

struct Person {
    std::uint32_t number;
    CastMember member;

    ThinnedCurve<3> position{0.0006};
    ThinnedCurve<1> heading{0.2};
    ThinnedCurve<1> speed{0.01};
    ThinnedCurve<1> walked{0.001};
    Spool::Text positions = {};
    Spool::Text headings = {};
    Spool::Text speeds = {};
    Spool::Text distances = {};

    std::optional<PoseState> last = {};
    Spool::Text states = {};
    Spool::Text goals = {};
    Spool::Text injuries = {};

    spatial::Presence presence = {};
    std::map<spatial::Figure, spatial::Presence> figures = {};
};

/// An Xform for each person, with thinned samples. It is written when they leave.
class Prims : public People {
public:
    Prims(Spool& spool, const Space& space, Skeletons& skeletons)
        : _spool(spool), _space(space), _skeletons(skeletons) {}

    void add(std::int64_t number, const Frame& frame, const GoalNames& goals) override {
        using Entry = std::unique_ptr<Person>;
        _present.update(
            frame,
            [&](const Pose& pose) {
                auto person = std::make_unique<Person>(Person{pose.member, (*frame.cast)[pose.member]});
                if (_skeletons.bodies().areWanted()) { // or the feet would slide by what is thinned out
                    person->position = decltype(person->position)(0.00005);
                    person->heading = decltype(person->heading)(0.01);
                }
                return person;
            },
            [&](Entry& person) {
                person->presence.set(number, false);
                _gone.push_back(std::move(person));
            },
            [&](Entry& person, const Pose& pose) {
                follow(*person, number, pose);
                noteChanges(*person, number, pose, goals);
            });
        if (_skeletons.bodies().areCertain() || !_skeletons.bodies().areWanted())
            finishTheGone();
    }

    std::set<spatial::Figure> writeTo(AtomicFile& file) override {
        finishTheGone();
        _present.dismissAll([&](auto& person) { finish(*person); });
        file.write("    def Xform \"People\"\n    {\n");
        _spool.read(_finished, [&](std::string_view piece) { file.write(piece); });
        file.write("    }\n");
        return _figures;
    }

private:
    void finishTheGone() {
        for (const auto& person : std::exchange(_gone, {}))
            finish(*person);
    }

    void addSample(Spool::Text& samples, std::int64_t frame, std::string_view value) {
        _spool.append(samples, fmt::format("{}: {}, ", frame, value));
    }

    void follow(Person& person, std::int64_t frame, const Pose& pose) {
        person.presence.set(frame, true);
        person.position.add({frame, {pose.position.x, pose.position.y, pose.z}});
        person.heading.add({frame, {spatial::unwrapped(pose.heading, person.heading.lastKey())}});
        person.speed.add({frame, {length(pose.velocity)}});
        person.walked.add({frame, {pose.walked}});
        store(person, false);
    }

    void store(Person& person, bool all) {
        person.position.handOver(all, [&](const auto& key) {
            addSample(person.positions, key.frame, _space.place({key.value[0], key.value[1]}, key.value[2]));
        });
        person.heading.handOver(all, [&](const auto& key) {
            addSample(person.headings, key.frame, decimal<2>(Space::turnFor(key.value[0])));
        });
        person.speed.handOver(
            all, [&](const auto& key) { addSample(person.speeds, key.frame, _space.length(key.value[0])); });
        person.walked.handOver(all, [&](const auto& key) {
            addSample(person.distances, key.frame, _space.length(key.value[0]));
        });
    }

    void noteChanges(Person& person, std::int64_t frame, const Pose& pose, const GoalNames& goals) {
        const std::optional<PoseState>& last = person.last;
        if (!last || last->activity != pose.activity) {
            addSample(person.states, frame, stringOf(wordFor(pose.activity)));
            for (auto& [figure, presence] : person.figures)
                presence.set(frame, false);
            person.figures[spatial::figureOf(person.member.likeness, pose.activity)].set(frame, true);
        }
        if (!last || last->goal != pose.goal)
            addSample(person.goals, frame, stringOf(goals[pose.goal]));
        if (!last || last->injuries != pose.injuries)
            addSample(person.injuries, frame, std::to_string(pose.injuries));
        person.last = stateOf(pose);
    }

    void finish(Person& person) {
        store(person, true);
        const CastMember& member = person.member;
        const auto body = _skeletons.bodies().appearanceOf(person.number);
        const std::string name = _names.takeLike(member.name);
        const auto write = [&](std::string_view text) { _spool.append(_finished, text); };
        write(fmt::format(R"(        def Xform "{1}" (displayName = {2})
        {{
{0}int primvars:id = {3}
{0}string primvars:name = {2}
{0}string primvars:kind = {4}
{0}string primvars:group = {5}
{0}bool primvars:pinned = {6:d}
{0}color3f[] primvars:displayColor = [{7}]
{0}uniform token[] xformOpOrder = ["xformOp:translate", "{8}", "xformOp:scale"]
{0}float3 xformOp:scale = {9}
{10})",
                          indent, name, stringOf(member.name), exportIdOf(person.number),
                          stringOf(member.kind), stringOf(member.group), member.pinned,
                          colourText(spatial::colourOf(member)), _space.turnOperation(),
                          body ? "(1, 1, 1)" : _space.size(member), visibilityOf(person.presence, indent)));
        const auto writeSamples = [&](std::string_view attribute, const Spool::Text& samples) {
            write(fmt::format("{}{}.timeSamples = {{ ", indent, attribute));
            _spool.read(samples, write);
            write("}\n");
        };
        writeSamples("double3 xformOp:translate", person.positions);
        writeSamples(fmt::format("double {}", _space.turnOperation()), person.headings);
        writeSamples("float primvars:speed", person.speeds);
        writeSamples("float primvars:walked", person.distances);
        writeSamples("string primvars:state", person.states);
        writeSamples("string primvars:goal", person.goals);
        writeSamples("int primvars:injuries", person.injuries);
        if (body) {
            _skeletons.writeBody(*body, name, write);
            person.figures.clear();
        }
        for (const auto& [figure, presence] : person.figures) {
            _figures.insert(figure);
            write(fmt::format("{0}def Xform \"{1}\" (instanceable = true; inherits = {2})\n{0}{{\n{3}{0}}}\n",
                              indent, nameOf(figure), pathOf(figure),
                              person.figures.size() > 1 ? visibilityOf(presence, std::string(indent) + "    ")
                                                        : ""));
        }
        write("        }\n");
    }

    Spool& _spool;
    Space _space;
    Skeletons& _skeletons;
    Roster<std::unique_ptr<Person>> _present;
    std::vector<std::unique_ptr<Person>> _gone; ///< They wait until it is known whether they get bodies.
    Spool::Text _finished;
    PrimNames _names;
    std::set<spatial::Figure> _figures;
};

} // namespace

std::unique_ptr<People> makePrims(Spool& spool, const Space& space, Skeletons& skeletons) {
    return std::make_unique<Prims>(spool, space, skeletons);
}

} // namespace throng::usd
