#include "ui/window/filler.h"

#include "core/direction/populating.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/text.h"
#include "ui/document/waiting.h"

namespace throng::ui {

void Filler::fill(const Polygon& region) {
    Document& document = _w.document;
    const Filling filling{region, document.level(),
                          *std::ranges::find(presets, _options.preset, &Preset::name), _options.busyness};
    Edit edit = awaited([&] { return populating(document.scene(), filling, document.freshId()); });
    if (edit.put.empty())
        return _w.say(Text::tr("There is no ground to walk on there."));
    Namer namer(document.scene());
    _made.clear();
    for (Edit::Put& put : edit.put) {
        if (document.find(put.actor.id))
            continue;
        put.actor.name = namer.take(put.actor.name);
        _made.push_back(put.actor.id);
    }
    document.apply(Text::tr("Populate"), edit);
    document.select({});
    _region = region;
    _level = filling.level;
    _step = document.history().index();
    _w.say(Text::tr("Change the kind of place or how busy it is, or press Start."));
}

void Filler::refill() {
    Document& document = _w.document;
    if (document.history().index() != _step || document.level() != _level || _made.empty() ||
        !document.find(_made.front()))
        return;
    document.undo();
    fill(Polygon(_region));
}

} // namespace throng::ui
