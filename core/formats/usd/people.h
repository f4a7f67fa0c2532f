#pragma once

// The two ways in which a stage holds its people. Their samples wait on a spool, because a .usda file
// keeps each attribute's samples together.

#include "core/formats/pose_words.h"
#include "core/formats/usd/skeletons.h"
#include "core/formats/work_file.h"

#include <set>

namespace throng::usd {

class People {
public:
    virtual ~People() = default;

    virtual void add(std::int64_t number, const Frame& frame, const GoalNames& goals) = 0;

    /// Writes the prim /World/People, and returns the figures that it refers to.
    virtual std::set<spatial::Figure> writeTo(AtomicFile& file) = 0;
};

std::unique_ptr<People> makePrims(Spool& spool, const Space& space, Skeletons& skeletons);

/// Those who are `expected` get the first instances, in that order, and keep them.
std::unique_ptr<People> makeInstancer(Spool& spool, const Space& space, const Cast& cast,
                                      std::span<const std::uint32_t> expected);

} // namespace throng::usd
