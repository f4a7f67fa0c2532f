#include "ui/translation/table_words.h"

#include "core/formats/export.h"
#include "core/scene/properties.h"

#include <iomanip>
#include <set>
#include <sstream>

namespace throng::ui {

std::string tableWordsAsSource() {
    std::set<std::string_view> words;
    const auto add = [&](const PropertyInfo& info) {
        words.insert({info.label, info.help});
        words.insert(info.choices.begin(), info.choices.end());
    };
    const auto addAll = [&](const auto& table) { std::for_each(table.begin(), table.end(), add); };
    const std::vector<decltype(Actor::body)> bodies{Agent{},          Goal{Circle{}},      Goal{Polygon{}},
                                                    Obstacle{Wall{}}, Obstacle{Polygon{}}, Area{},
                                                    Crowd{},          Underlay{}};
    for (const auto& body : bodies)
        addAll(propertiesOf({0, {}, body}));
    addAll(settingsProperties());
    addAll(profileProperties());
    addAll(stackEntryProperties());
    add(attractionProperty());
    add(weightProperty());
    for (const ExportFormat& format : exportFormats())
        words.insert(format.label);

    std::ostringstream source;
    for (const std::string_view word : words)
        source << "QT_TRANSLATE_NOOP(\"Properties\", " << std::quoted(word) << ");\n";
    return source.str();
}

} // namespace throng::ui
