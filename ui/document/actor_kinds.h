#pragma once

// The kinds of actor as the user knows them, and the names that new ones get.

#include "core/formats/unique_names.h"
#include "core/render/kind.h"
#include "core/scene/actor_parts.h"
#include "core/scene/properties.h"

#include <QString>

#include <functional>

namespace throng::ui {

/// In the order in which they are listed.
std::vector<Kind> allKinds();

QString singularOf(Kind kind);
QString singularOf(LinkKind kind);
QString pluralOf(Kind kind);
const char* iconNameOf(const Actor& actor, const Scene& scene);

/// The name, or the kind for an actor that has none.
QString labelOf(const Actor& actor);

/// Null if the actor has no such property.
const Property<Actor>* propertyOf(const Actor& actor, std::string_view key);

/// That of a pinned agent, else null.
const Path* pathOf(const Actor& actor);

/// A profile's name as a noun that starts a name: "Bull".
QString nounFor(const std::string& kind);

/// The ids of the actors that pass, kind by kind and otherwise in the scene's order.
std::vector<ActorId> listOf(const Scene& scene, const ActorTest& passes);

/// Hands out names that nobody in a scene has.
class Namer {
public:
    explicit Namer(const Scene& scene);

    /// The wish itself if it is free, else the next of its series: "Table 2" after "Table" or "Table 1".
    std::string take(const std::string& wish);

private:
    UniqueNames _names;
};

/// Why the actor cannot have this name; empty if it can.
QString faultInName(const Scene& scene, const Actor& actor, const std::string& name);

} // namespace throng::ui
