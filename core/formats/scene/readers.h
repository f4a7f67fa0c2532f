#pragma once

// The parts of the reader of scene files, from the smallest up.

#include "core/formats/scene/draft.h"

namespace throng {

// What the file spells as lists of numbers. `key` is the member that holds the list.

std::vector<Vec2> readCorners(const Fields& fields, const JsonValue& list, std::string_view key,
                              std::size_t least);

/// The members "polygon" and "holes".
Polygon readPolygon(Fields& fields);

Segment readSegment(Fields& fields, std::string_view key);
std::vector<Place> readPlaces(const Fields& fields, const JsonValue& list);
std::vector<SpotHeight> readSpotHeights(const Fields& fields, const JsonValue& list);
std::vector<double> readSwitches(const Fields& fields, const JsonValue& list);

[[noreturn]] void failAsOutOfOrder(const Fields& fields, std::string_view key, const JsonValue& time,
                                   double before);

/// An agent's "path" and "states". Empty if they have none.
Path readPath(Fields& fields, ActorDraft& draft);

/// Reads the member "goals". The names in it become mentions of the draft.
std::vector<StackEntry> readGoalStack(Fields& owner, ActorDraft& draft);

/// Fills in a draft whose actor is its section's blank, apart from what its names stand for.
void readActor(Fields& fields, ActorDraft& draft);

/// Joins the actors into one scene, once all are read.
/// Gives each actor an id and a name if it has none, and turns mentions into ids. Fails where a name
/// is taken twice or is nobody's. `scene` has the settings and the profiles.
void linkActors(Drafts& drafts, const Scene& scene, SourceText& source);

std::vector<Character> readCharacters(SourceText& source, std::span<const JsonValue> items);

/// The "character" of a crowd or a source.
std::vector<CharacterShare> readCharacterShares(Fields& fields);

} // namespace throng
