#include "ui/translation/table_words.h"

#include "core/analysis/figures.h"
#include "core/analysis/heat_map.h"
#include "core/direction/populating.h"
#include "core/formats/export.h"
#include "core/formats/scene/sections.h"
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
    for (const Section& section : sections())
        addAll(propertiesOf(section.blank));
    addAll(propertiesOf({0, {}, Obstacle{Wall{}}}));
    addAll(settingsProperties());
    addAll(setProperties());
    addAll(profileProperties());
    addAll(stackEntryProperties());
    add(attractionProperty());
    add(weightProperty());
    add(spotHeightProperty());
    add(sweepProperty());
    for (const ExportFormat& format : exportFormats())
        words.insert(format.label);

    for (const Preset& preset : presets)
        words.insert(preset.name);

    const auto addMeasures = [&](const auto& table) {
        for (const auto& entry : table)
            words.insert({entry.label, entry.unit});
    };
    addMeasures(runFigures());
    addMeasures(gaugeFigures());
    addMeasures(gaugeSeries());
    addMeasures(heatKinds());
    words.erase("");

    std::ostringstream source;
    for (const std::string_view word : words)
        source << "QT_TRANSLATE_NOOP(\"Properties\", " << std::quoted(word) << ");\n";
    return source.str();
}

} // namespace throng::ui
