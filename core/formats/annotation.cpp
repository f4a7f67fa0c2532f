#include "core/formats/annotation.h"

#include "core/formats/json_parts.h"
#include "core/formats/scene/sections.h"
#include "core/scene/actor_parts.h"
#include "core/scene/properties.h"

#include <numeric>
#include <unordered_map>
#include <unordered_set>

namespace throng {
namespace {

using AnnotationParts = decltype(Annotation::parts);

/// Null if there is none.
template <class Whole>
Whole* partOf(Whole* whole, std::string_view label) {
    if (!whole)
        return nullptr;
    const auto found = whole->parts.find(std::string(label));
    return found == whole->parts.end() ? nullptr : &found->second;
}

template <class Whole>
Whole* annotationOf(const Actor& actor, Whole& file) {
    return partOf(partOf(&file, sectionOf(actor).key), std::to_string(actor.id));
}

AnnotationParts& annotationsBeside(const Actor& actor, Annotation& file) {
    return file.parts[std::string(sectionOf(actor).key)].parts;
}

// Each of these differs for any two items that an edit must keep apart.

std::string spelling(const Character& character) {
    return character.name;
}

std::string spelling(const Profile& profile) {
    return profile.name;
}

std::string spelling(const Place& place) {
    return jsonOf(place.position);
}

std::string spelling(const StackEntry& entry) {
    json_parts::Parts parts{fmt::to_string(fmt::join(entry.anyOf, " "))};
    json_parts::addProperties(parts, stackEntryProperties(), entry);
    return json_parts::list(parts);
}

/// Whether an item may have become the other while its list lost or gained some. Deleting a goal does that.
template <class Item>
bool isLike(const Item& one, const Item& other) {
    if constexpr (std::is_same_v<Item, StackEntry>)
        return std::ranges::find_first_of(one.anyOf, other.anyOf) != one.anyOf.end();
    return false;
}

/// For each item of `after`, its index in `before` if it was there.
template <class Item>
std::vector<std::optional<std::size_t>> originsOf(const std::vector<Item>& after,
                                                  const std::vector<Item>& before) {
    std::vector<std::optional<std::size_t>> origins(after.size());
    if (after.size() == before.size() && !std::ranges::is_permutation(after, before)) { // changed in place
        std::iota(origins.begin(), origins.end(), std::size_t{0});
        return origins;
    }
    // Of equal items, those in the unchanged ends of the list are the ones that stayed.
    std::size_t start = 0;
    std::size_t oldEnd = before.size();
    std::size_t end = after.size();
    for (; start < std::min(end, oldEnd) && after[start] == before[start]; ++start)
        origins[start] = start;
    while (start < std::min(end, oldEnd) && after[end - 1] == before[oldEnd - 1])
        origins[--end] = --oldEnd;

    std::vector<bool> isTaken(before.size());
    const auto match = [&](const auto& test) {
        for (std::size_t to = start; to < end; ++to)
            for (std::size_t from = start; from < oldEnd && !origins[to]; ++from)
                if (!isTaken[from] && test(before[from], after[to])) {
                    origins[to] = from;
                    isTaken[from] = true;
                }
    };
    match(std::equal_to());
    match(isLike<Item>);
    return origins;
}

template <class Item>
void followList(Annotation* list, const std::vector<Item>& before, const std::vector<Item>& after) {
    if (!list || before == after)
        return;
    // A deleted item's annotation waits for the same item to come back to the same place.
    const auto whileDeleted = [](const std::vector<Item>& items, std::size_t i) {
        return fmt::format("former {} {}", i, spelling(items[i]));
    };
    const auto origins = originsOf(after, before);
    AnnotationParts parts;
    for (std::size_t i = 0; i < after.size(); ++i)
        if (auto part =
                list->parts.extract(origins[i] ? std::to_string(*origins[i]) : whileDeleted(after, i)))
            parts[std::to_string(i)] = std::move(part.mapped());
    for (std::size_t i = 0; i < before.size(); ++i)
        if (auto part = list->parts.extract(std::to_string(i)))
            parts[whileDeleted(before, i)] = std::move(part.mapped());
    parts.merge(list->parts);
    list->parts = std::move(parts);
}

void followActor(Annotation& annotation, const Actor& before, const Actor& after) {
    if (stackOf(before) && stackOf(after))
        followList(partOf(&annotation, "goals"), *stackOf(before), *stackOf(after));
    if (before.as<Goal>() && after.as<Goal>())
        followList(partOf(&annotation, "places"), before.as<Goal>()->places, after.as<Goal>()->places);
}

/// What stays the same of an actor from one import of a plan to the next. Empty if no plan has such actors.
std::string likenessOf(const Actor& actor) {
    if (actor.as<Area>())
        return "area";
    if (actor.as<Underlay>())
        return "underlay " + actor.name;
    std::string corners;
    if (const auto* obstacle = actor.as<Obstacle>())
        for (const Vec2 corner :
             polygonOf(actor) ? polygonOf(actor)->outline : std::get<Wall>(obstacle->shape).line)
            corners += jsonOf(corner);
    return corners;
}

/// Returns how many of the removed found no heir.
std::size_t passOn(Annotation& file, std::span<const Actor* const> removed,
                   std::span<const Actor* const> added) {
    std::unordered_map<std::string, const Actor*> heirs;
    std::unordered_set<ActorId> taken;
    for (const Actor* actor : added) {
        heirs.emplace(likenessOf(*actor), actor);
        taken.insert(actor->id);
    }
    heirs.erase("");

    std::vector<std::pair<const Actor*, Annotation>> passed;
    for (const Actor* actor : removed) {
        AnnotationParts& section = annotationsBeside(*actor, file);
        const std::string label = std::to_string(actor->id);
        if (const auto heir = heirs.extract(likenessOf(*actor))) {
            passed.emplace_back(heir.mapped(), std::move(section.extract(label).mapped()));
        } else if (taken.contains(actor->id)) {
            auto part = section.extract(label);
            section["former " + label] = std::move(part.mapped());
        }
    }
    for (auto& [heir, annotation] : passed)
        annotationsBeside(*heir, file)[std::to_string(heir->id)] = std::move(annotation);
    return removed.size() - passed.size();
}

} // namespace

std::size_t followEdit(Annotation& file, const Edit& edit, const Edit& inverse) {
    if (edit.profiles && inverse.profiles)
        followList(partOf(&file, "profiles"), *inverse.profiles, *edit.profiles);
    if (edit.characters && inverse.characters)
        followList(partOf(&file, "characters"), *inverse.characters, *edit.characters);
    if (file.parts.empty())
        return 0;

    std::unordered_map<ActorId, const Actor*> put;
    for (const Edit::Put& each : edit.put)
        put[each.actor.id] = &each.actor;
    std::vector<const Actor*> removed;
    for (const Edit::Put& old : inverse.put) {
        Annotation* annotation = annotationOf(old.actor, file);
        if (annotation && old.index)
            removed.push_back(&old.actor);
        else if (annotation)
            followActor(*annotation, old.actor, *put.at(old.actor.id));
    }
    if (removed.empty())
        return 0;
    std::vector<const Actor*> added;
    added.reserve(inverse.remove.size());
    for (const ActorId id : inverse.remove)
        added.push_back(put.at(id));
    return passOn(file, removed, added);
}

void copyAnnotation(const Annotation& from, const Actor& original, Annotation& to, const Actor& copy) {
    if (const Annotation* source = annotationOf(original, from)) {
        Annotation& annotation = annotationsBeside(copy, to)[std::to_string(copy.id)] = *source;
        annotation.above.clear();
        followActor(annotation, original, copy);
    }
}

} // namespace throng
