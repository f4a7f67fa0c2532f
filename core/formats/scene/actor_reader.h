#pragma once

#include "core/formats/scene/draft.h"
#include "core/formats/scene/fields.h"
#include "core/formats/scene/sections.h"

namespace throng {

ActorDraft readActor(Fields& fields, const Section& section);

} // namespace throng
