#pragma once

#include "core/scene/scene.h"

namespace throng {

/// What stays the same about someone from frame to frame.
struct CastMember {
    ActorId id = 0;
    std::string name;
    std::optional<Colour> colour;
    double radius = 0;
    Likeness likeness = Likeness::Person;
    bool pinned = false;
    std::string kind = std::string(plainKind);
    std::string group = {};
    std::string character = {}; ///< Their own, or else that of their kind.
    Path path = {};             ///< If they are pinned.

    /// The name that their looks and manner follow from.
    const std::string& original() const { return path.repeat() != nullptr ? path.repeat()->of : name; }

    bool operator==(const CastMember&) const = default;
};

CastMember castMemberOf(const Actor& agent, const Scene& scene);

/// Everyone who takes part, in the scene's order and with crowds spelt out. Live edits and sources add to
/// the end, so a number keeps its meaning for a whole run. Copies share their memory page by page.
///
/// The people of sources are listed a little before they enter, and some never do. They are forgotten a
/// while after they leave, so whoever needs them later takes a copy while they are in a frame.
class Cast {
public:
    static constexpr std::size_t pageSize = 64;

    Cast() = default;
    Cast(std::initializer_list<CastMember> members);

    /// Above every number, the forgotten ones too.
    std::size_t size() const { return _size; }

    /// A member with id 0 and no name for one who is forgotten.
    const CastMember& operator[](std::size_t number) const {
        const auto& page = _pages[number / pageSize];
        return page ? (*page)[number % pageSize] : forgotten();
    }

    /// Calls `visit(number, CastMember)` for all but the forgotten, in order.
    template <class Visit>
    void forEach(Visit&& visit) const {
        for (std::size_t page = 0; page < _pages.size(); ++page)
            for (std::size_t i = 0; _pages[page] && i < _pages[page]->size(); ++i)
                visit(static_cast<std::uint32_t>(page * pageSize + i), (*_pages[page])[i]);
    }

    /// Returns the new member's number.
    std::uint32_t add(CastMember member);
    void replace(std::size_t number, const CastMember& member);

    /// Forgets everyone on the page of that number, which must be full.
    void forgetPageOf(std::size_t number) { _pages[number / pageSize].reset(); }

    bool operator==(const Cast& other) const;

private:
    using Page = std::vector<CastMember>;

    static const CastMember& forgotten();
    Page& ownPageOf(std::size_t number);

    std::vector<std::shared_ptr<Page>> _pages;
    std::size_t _size = 0;
};

} // namespace throng
