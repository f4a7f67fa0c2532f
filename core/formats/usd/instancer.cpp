#include "core/formats/usd/people.h"
#include "core/recording/roster.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>

namespace throng::usd {
namespace {

/// A place in the instancer's arrays. While nobody holds it, it stays as its last holder left it.
struct Slot {
    CastMember member;
    Pose pose;
    std::string goal = {};
    std::size_t prototype = 0;
    bool isHeld = false;
};

/// What can change about a slot, so that an array is only spelt out again when it has.
enum Change : std::uint8_t { Motion = 1, State = 2, Holder = 4 };

struct Column {
    std::string_view attribute;
    Change change;
    std::function<std::string(const Slot&)> spell;
    bool blends = false; ///< Whether USD interpolates it, though it should change at once.

    /// Each is a line of the frame, the count of items and the items.
    Spool::Text samples = {};
    std::string last = {};
    std::int64_t lastFrame = -1;
};

/// USD interpolates only between arrays of one length. So whoever is absent is an invisible instance, and
/// early samples are filled up at the end for the slots that were added later.
class Instancer : public People {
public:
    Instancer(Spool& spool, const Space& space, const Cast& cast, std::span<const std::uint32_t> expected)
        : _spool(spool), _space(space), _columns(columns()) {
        for (const std::uint32_t number : expected) {
            _ownSlots.emplace(number, _slots.size());
            _slots.push_back({cast[number], {}});
            _slots.back().pose.member = number;
            _slots.back().pose.position = space.origin();
        }
    }

    void add(std::int64_t number, const Frame& frame, const GoalNames& goals) override {
        unsigned changes = number == 0 ? Motion | State | Holder : Motion;
        const auto enter = [&](const Pose& pose) {
            const std::size_t slot = slotFor(pose.member, number);
            _slots[slot] = {(*frame.cast)[pose.member], pose, std::string(goals[pose.goal]), 0, true};
            changes |= State | Holder;
            return slot;
        };
        const auto leave = [&](std::size_t slot) {
            _slots[slot].isHeld = false;
            if (slot >= _ownSlots.size())
                _freed.emplace_back(slot, number);
            changes |= Holder;
        };
        _present.update(frame, enter, leave, [&](std::size_t held, const Pose& pose) {
            Slot& slot = _slots[held];
            if (stateOf(pose) != stateOf(slot.pose)) {
                slot.goal = goals[pose.goal];
                changes |= State;
            }
            slot.pose = pose;
            slot.prototype = prototypeOf(spatial::figureOf(slot.member.likeness, pose.activity));
        });
        for (Column& column : _columns)
            if ((changes & column.change) != 0)
                sample(column, number);
        if ((changes & Holder) != 0)
            sampleInvisible(number);
    }

    std::set<spatial::Figure> writeTo(AtomicFile& file) override {
        if (_prototypes.empty())
            prototypeOf({Likeness::Person});
        file.write("    def PointInstancer \"People\"\n    {\n");
        Slot unused{{0, {}, {}, 0.2}, {}};
        unused.pose.position = _space.origin();
        for (const Column& column : _columns) {
            if (column.attribute.find("primvars:") != std::string_view::npos)
                file.write(fmt::format("        {} (interpolation = \"vertex\")\n", column.attribute));
            writeSamples(file, column.attribute, column.samples,
                         [filler = column.spell(unused)](std::size_t) { return filler; });
        }
        writeSamples(file, "int64[] invisibleIds", _invisible,
                     [](std::size_t slot) { return std::to_string(slot); });

        std::vector<std::string> paths;
        std::string prims;
        for (const spatial::Figure figure : _prototypes) {
            paths.push_back("</World/People/Prototypes/" + nameOf(figure) + '>');
            prims += fmt::format("            def Xform \"{}\" (inherits = {}) {{}}\n", nameOf(figure),
                                 pathOf(figure));
        }
        file.write(fmt::format("        rel prototypes = [{}]\n        def Scope \"Prototypes\"\n        "
                               "{{\n{}        }}\n    }}\n",
                               fmt::join(paths, ", "), prims));
        return {_prototypes.begin(), _prototypes.end()};
    }

private:
    std::vector<Column> columns() const {
        using S = const Slot&;
        return {
            {"point3f[] positions", Motion,
             [this](S slot) { return _space.place(slot.pose.position, slot.pose.z); }},
            {"quath[] orientations", Motion, [this](S slot) { return _space.quaternion(slot.pose.heading); }},
            {"float[] primvars:speed", Motion,
             [this](S slot) { return _space.length(length(slot.pose.velocity)); }},
            {"float[] primvars:walked", Motion, [this](S slot) { return _space.length(slot.pose.walked); }},
            {"int[] protoIndices", State, [](S slot) { return std::to_string(slot.prototype); }},
            {"string[] primvars:state", State, [](S slot) { return stringOf(wordFor(slot.pose.activity)); }},
            {"string[] primvars:goal", State, [](S slot) { return stringOf(slot.goal); }},
            {"int[] primvars:injuries", State, [](S slot) { return std::to_string(slot.pose.injuries); }},
            {"int[] primvars:id", Holder,
             [](S slot) { return std::to_string(slot.member.id == 0 ? 0 : exportIdOf(slot.pose.member)); }},
            {"string[] primvars:name", Holder, [](S slot) { return stringOf(slot.member.name); }},
            {"string[] primvars:kind", Holder, [](S slot) { return stringOf(slot.member.kind); }},
            {"string[] primvars:group", Holder, [](S slot) { return stringOf(slot.member.group); }},
            {"bool[] primvars:pinned", Holder,
             [](S slot) { return std::string(slot.member.pinned ? "1" : "0"); }},
            {"float3[] scales", Holder, [this](S slot) { return _space.size(slot.member); }, true},
            {"color3f[] primvars:displayColor", Holder,
             [](S slot) { return colourText(spatial::colourOf(slot.member)); }, true}};
    }

    /// Latecomers share slots. One rests for a frame or more in between, so that nobody is seen to jump.
    std::size_t slotFor(std::uint32_t member, std::int64_t frame) {
        if (const auto own = _ownSlots.find(member); own != _ownSlots.end())
            return own->second;
        if (_freed.empty() || _freed.front().second == frame) {
            _slots.emplace_back();
            return _slots.size() - 1;
        }
        const std::size_t slot = _freed.front().first;
        _freed.pop_front();
        return slot;
    }

    std::size_t prototypeOf(spatial::Figure figure) {
        const std::size_t number = std::ranges::find(_prototypes, figure) - _prototypes.begin();
        if (number == _prototypes.size())
            _prototypes.push_back(figure);
        return number;
    }

    void sample(Column& column, std::int64_t frame) {
        std::string line = std::to_string(_slots.size()) + ' ';
        for (const Slot& slot : _slots)
            line.append(&slot == _slots.data() ? "" : ", ").append(column.spell(slot));
        if (column.change != Motion && line == column.last)
            return;
        if (column.blends && column.lastFrame >= 0 && column.lastFrame < frame - 1)
            _spool.append(column.samples, fmt::format("{} {}\n", frame - 1, column.last));
        _spool.append(column.samples, fmt::format("{} {}\n", frame, line));
        column.last = std::move(line);
        column.lastFrame = frame;
    }

    void sampleInvisible(std::int64_t frame) {
        std::vector<std::size_t> invisible;
        for (std::size_t slot = 0; slot < _slots.size(); ++slot)
            if (!_slots[slot].isHeld)
                invisible.push_back(slot);
        _spool.append(_invisible,
                      fmt::format("{} {} {}\n", frame, _slots.size(), fmt::join(invisible, ", ")));
    }

    void writeSamples(AtomicFile& file, std::string_view attribute, const Spool::Text& samples,
                      const std::function<std::string(std::size_t)>& fillerFor) {
        file.write(fmt::format("        {}.timeSamples = {{\n", attribute));
        _spool.read(samples, [&](std::string_view lines) {
            const auto takeUpTo = [&](char end) {
                const std::string_view part = lines.substr(0, lines.find(end));
                lines.remove_prefix(part.size() + 1);
                return part;
            };
            while (!lines.empty()) {
                const std::string_view frame = takeUpTo(' ');
                const std::size_t count = std::stoul(std::string(takeUpTo(' ')));
                std::string items(takeUpTo('\n'));
                for (std::size_t slot = count; slot < _slots.size(); ++slot)
                    items.append(items.empty() ? "" : ", ").append(fillerFor(slot));
                file.write(fmt::format("            {}: [{}],\n", frame, items));
            }
        });
        file.write("        }\n");
    }

    Spool& _spool;
    Space _space;
    std::vector<Column> _columns;
    Spool::Text _invisible;
    std::vector<Slot> _slots;
    std::unordered_map<std::uint32_t, std::size_t> _ownSlots;
    std::deque<std::pair<std::size_t, std::int64_t>> _freed; ///< With the frame at which they were.
    Roster<std::size_t> _present;
    std::vector<spatial::Figure> _prototypes;
};

} // namespace

std::unique_ptr<People> makeInstancer(Spool& spool, const Space& space, const Cast& cast,
                                      std::span<const std::uint32_t> expected) {
    return std::make_unique<Instancer>(spool, space, cast, expected);
}

} // namespace throng::usd
