#include "ui/document/selection.h"

namespace throng::ui {

bool anySelected(const Document& document, const ActorTest& test) {
    return std::ranges::any_of(document.selection(), [&](ActorId id) { return test(*document.find(id)); });
}

Edit changedSelection(const Document& document, const std::function<void(Actor&)>& change) {
    std::vector<Actor> actors = document.selectedActors();
    std::ranges::for_each(actors, change);
    return putting(std::move(actors));
}

void changeSelection(Document& document, const QString& step, const std::function<void(Actor&)>& change) {
    document.apply(step, changedSelection(document, change));
}

} // namespace throng::ui
