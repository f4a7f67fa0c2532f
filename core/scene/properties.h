#pragma once

// Each plain property is described once. This table drives Properties, validation, the scene file
// and --set. Shapes, goal stacks, acquaintances and mixes have structure, and code of their own.

#include "core/scene/property.h"
#include "core/scene/scene.h"

namespace throng {

std::span<const Property<Settings>> settingsProperties();
std::span<const Property<Profile>> profileProperties();
std::span<const Property<Set>> setProperties();

/// Those of this kind and shape of actor, name and colour first.
std::span<const Property<Actor>> propertiesOf(const Actor& actor);

/// The numbers within goal stacks, acquaintances and mixes.
std::span<const Property<StackEntry>> stackEntryProperties();
const PropertyInfo& attractionProperty();
const PropertyInfo& weightProperty();

/// Those within an area's heights and a link's spiral.
const PropertyInfo& spotHeightProperty();
const PropertyInfo& sweepProperty();

/// Those of a camera that each of its keys has too.
std::span<const Property<Viewpoint>> viewpointProperties();

} // namespace throng
