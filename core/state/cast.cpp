#include "core/state/cast.h"

namespace throng {

CastMember castMemberOf(const Actor& actor, const Scene& scene) {
    const auto& agent = std::get<Agent>(actor.body);
    const Profile& profile = profileNamed(agent.kind, scene.profiles);
    return {.id = actor.id,
            .name = actor.name,
            .colour = actor.colour,
            .radius = agent.radius,
            .likeness = profile.likeness,
            .pinned = !agent.path.empty(),
            .kind = agent.kind,
            .group = agent.group,
            .character = agent.character.empty() ? profile.character : agent.character,
            .path = agent.path};
}

Cast::Cast(std::initializer_list<CastMember> members) {
    for (const CastMember& member : members)
        add(member);
}

std::uint32_t Cast::add(CastMember member) {
    if (_size % pageSize == 0)
        _pages.push_back(std::make_shared<Page>());
    ownPageOf(_size).push_back(std::move(member));
    return static_cast<std::uint32_t>(_size++);
}

void Cast::replace(std::size_t number, const CastMember& member) {
    if (_pages[number / pageSize] && (*this)[number] != member)
        ownPageOf(number)[number % pageSize] = member;
}

bool Cast::operator==(const Cast& other) const {
    return std::ranges::equal(_pages, other._pages,
                              [](const auto& a, const auto& b) { return a == b || (a && b && *a == *b); });
}

const CastMember& Cast::forgotten() {
    static const CastMember nobody;
    return nobody;
}

Cast::Page& Cast::ownPageOf(std::size_t number) {
    std::shared_ptr<Page>& page = _pages[number / pageSize];
    if (page.use_count() > 1)
        page = std::make_shared<Page>(*page);
    return *page;
}

} // namespace throng
