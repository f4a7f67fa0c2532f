#include "ui/document/layouts.h"

#include "ui/document/text.h"

namespace throng::ui {

std::vector<std::string> layoutsOf(const Scene& scene) {
    std::vector<std::string> layouts;
    std::unordered_set<std::string_view> seen;
    const auto add = [&](const std::string& layout) {
        if (!layout.empty() && seen.insert(layout).second)
            layouts.push_back(layout);
    };
    for (const Actor& actor : scene.actors)
        if (const auto* obstacle = actor.as<Obstacle>())
            add(obstacle->layout);
    add(scene.settings.layout);
    return layouts;
}

void chooseLayout(Document& document, const std::string& layout) {
    Settings settings = document.scene().settings;
    settings.layout = layout;
    document.apply(Text::tr("Switch Layout"), {.settings = std::move(settings)});
}

} // namespace throng::ui
