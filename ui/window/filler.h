#pragma once

#include "ui/canvas/tool.h"
#include "ui/workspace/workspace.h"

namespace throng::ui {

/// Fills ground with life as the tool's options say, and fills it anew as those change.
class Filler {
public:
    Filler(const Workspace& workspace, const ToolOptions& options) : _w(workspace), _options(options) {}

    void fill(const Polygon& region);

    /// In place of the last filling, if nothing has been done since.
    void refill();

private:
    const Workspace& _w;
    const ToolOptions& _options;
    Polygon _region;
    ActorId _level = 0;
    std::vector<ActorId> _made;
    int _step = -1; ///< The index of the undo step after it.
};

} // namespace throng::ui
