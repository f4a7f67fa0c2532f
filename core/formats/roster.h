#pragma once

#include "core/simulation/frame.h"

#include <algorithm>

namespace throng {

/// What a writer keeps for each of those who are present, and for nobody else.
template <class Entry>
class Roster {
public:
    /// Calls `enter(Pose)`, which returns an entry, for those who are new in the frame, `leave(Entry)` for
    /// those who are gone, and `visit(Entry, Pose)` for each pose in order.
    template <class Enter, class Leave, class Visit>
    void update(const Frame& frame, Enter&& enter, Leave&& leave, Visit&& visit) {
        if (!std::ranges::equal(_members, frame.poses, {}, {}, &Pose::member))
            turnOver(frame, enter, leave);
        for (std::size_t i = 0; i < _entries.size(); ++i)
            visit(_entries[i], frame.poses[i]);
    }

    template <class Leave>
    void dismissAll(Leave&& leave) {
        for (Entry& entry : _entries)
            leave(entry);
        _entries.clear();
        _members.clear();
    }

private:
    template <class Enter, class Leave>
    void turnOver(const Frame& frame, Enter& enter, Leave& leave) {
        _spare.clear();
        std::size_t old = 0;
        for (const Pose& pose : frame.poses) {
            for (; old < _members.size() && _members[old] < pose.member; ++old)
                leave(_entries[old]);
            const bool stays = old < _members.size() && _members[old] == pose.member;
            _spare.push_back(stays ? std::move(_entries[old++]) : enter(pose));
        }
        for (; old < _members.size(); ++old)
            leave(_entries[old]);
        _entries.swap(_spare);
        _members.clear();
        for (const Pose& pose : frame.poses)
            _members.push_back(pose.member);
    }

    std::vector<std::uint32_t> _members;
    std::vector<Entry> _entries;
    std::vector<Entry> _spare;
};

} // namespace throng
