#pragma once

// What an obstacle is, by the name of its layer or its block, and so what to call it and how tall it is.

#include "core/formats/import/plan.h"

namespace throng {

struct Thing {
    std::string name;
    std::optional<double> height = {}; ///< In metres.
};

/// The name is empty if the layer's says nothing, as "0" and "g1659/#000000" do.
Thing thingOn(const Layer& layer);

/// Nothing unless the block is named for a piece of furniture or a fixture.
std::optional<Thing> thingOfBlock(const std::string& name);

} // namespace throng
