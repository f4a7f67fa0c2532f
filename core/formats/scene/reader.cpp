#include "core/formats/scene/limits.h"
#include "core/formats/scene/linking.h"
#include "core/formats/scene/ranges.h"
#include "core/formats/scene_file.h"
#include "core/formats/text_file.h"

#include <unordered_map>

namespace throng {
namespace {

void checkFormat(Fields& top) {
    const JsonValue* format = top.find("format");
    if (!format || format->text != sceneFormatName)
        top.fail(format ? *format : JsonValue{.offset = top.offset()},
                 "this is no Throng scene, which would have \"format\": " + inQuotes(sceneFormatName));
    const JsonValue& version = top.require("version");
    if (version.type == JsonValue::Type::Number && version.number > sceneFormatVersion)
        top.fail(version, "the file has \"version\" " + describe(version) + " and needs a newer Throng");
    if (version.number != sceneFormatVersion)
        top.fail(version,
                 "\"version\" must be " + std::to_string(sceneFormatVersion) + ", not " + describe(version));
}

std::vector<Profile> readProfiles(SourceText& source, std::span<const JsonValue> items) {
    if (items.size() > mostProfiles)
        source.fail(items[mostProfiles].offset, beyondLimit(mostProfiles, "profiles"));
    std::vector<Profile> profiles;
    for (const JsonValue& item : items) {
        Fields fields(source, item, "profile", profiles.size() + 1);
        const JsonValue& name = fields.require("name");
        if (std::ranges::count(profiles, fields.textIn(name, "name"), &Profile::name) > 0)
            fields.fail(name, "another profile has the same name");
        fields.readProperties(profileProperties(), profiles.emplace_back(usualProfileNamed(name.text)));
        fields.finish();
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        Fields fields(source, items[i], "profile", i + 1);
        for (const std::string_view key : {"chases", "flees"})
            if (const JsonValue* kind = fields.find(key); kind && !kind->text.empty())
                if (const auto fault = faultInKind(key, kind->text, profiles))
                    fields.fail(*kind, *fault);
    }
    return profiles;
}

void readSettings(Fields fields, Settings& settings) {
    fields.readProperties(settingsProperties(), settings);
    fields.finish();
}

void checkLayout(Fields settings, const Scene& scene) {
    if (const auto fault = faultInLayout(scene.settings.layout, scene.actors))
        settings.warn(settings.require("layout"), *fault);
}

/// Actors that "order" does not list come after those that it does.
std::vector<Actor> inOrder(std::pmr::deque<ActorDraft>& drafts, Fields& top) {
    std::unordered_map<ActorId, std::size_t> listed;
    if (const JsonValue* order = top.find("order"))
        for (const JsonValue& id : top.listIn(*order, "order"))
            listed.emplace(static_cast<ActorId>(top.numberIn(id, idRange("order"))), listed.size());

    std::vector<std::pair<std::size_t, std::size_t>> ranked;
    ranked.reserve(drafts.size());
    for (std::size_t i = 0; i < drafts.size(); ++i) {
        const auto place = listed.find(drafts[i].actor.id);
        const std::size_t section = &sectionOf(drafts[i].actor) - sections().data();
        ranked.emplace_back(place == listed.end() ? listed.size() + section : place->second, i);
    }
    std::sort(ranked.begin(), ranked.end());

    std::vector<Actor> actors;
    actors.reserve(drafts.size());
    for (const auto& rankAndIndex : ranked)
        actors.push_back(std::move(drafts[rankAndIndex.second].actor));
    return actors;
}

/// Judges by the first bytes, so that a film or a drawing is refused at once and in plain words.
void refuseOtherFiles(std::string_view content, const std::string& source) {
    const std::string head = decodeText(std::string(content.substr(0, 1024))).utf8;
    const std::size_t start = head.find_first_not_of(" \t\r\n");
    if (start != head.npos && std::string_view("{[/\"").find(head[start]) == head.npos)
        SourceText(source, head)
            .fail(start, "this is no Throng scene, which would begin with {; a floor plan needs importing");
}

class SceneReader {
public:
    explicit SceneReader(SourceText& source) : _source(source) {}

    Scene read(std::string& text) {
        const JsonValue root = parse(text);
        if (root.type != JsonValue::Type::Object)
            _source.fail(root.offset, "this is no Throng scene, which would be an object in { }");
        Fields top(_source, root, "");
        checkFormat(top);
        top.find("$schema"); // for text editors
        if (_firstFault)
            std::rethrow_exception(_firstFault);

        Scene scene;
        const JsonValue* settings = top.find("settings");
        if (settings)
            readSettings({_source, *settings, "settings"}, scene.settings);
        if (const JsonValue* profiles = top.find("profiles"))
            scene.profiles = readProfiles(_source, top.listIn(*profiles, "profiles"));
        for (const Section& section : sections()) {
            const JsonValue* value = top.find(section.key);
            if (value && section.blank.as<Area>())
                add({_source, *value, section.noun}, section);
            else if (value)
                top.listIn(*value, section.key); // its items were taken as they came
        }
        linkActors(_drafts, scene, _source);
        scene.actors = inOrder(_drafts, top);
        if (settings)
            checkLayout({_source, *settings, "settings"}, scene);
        top.finish();
        return scene;
    }

private:
    JsonValue parse(std::string& text) {
        try {
            return parseJson(text,
                             [this](const auto& key, const auto& item) { return takeActor(key, item); });
        } catch (const JsonSyntaxError& error) {
            _source.fail(error.offset, error.cause);
        }
    }

    bool takeActor(const std::string& key, const JsonValue& item) {
        const auto section = std::find_if(sections().begin(), sections().end(),
                                          [&](const Section& candidate) { return candidate.key == key; });
        if (section == sections().end() || section->blank.as<Area>())
            return false;
        // A fault waits until the format and the version are known, which may explain it.
        try {
            if (!_firstFault)
                add({_source, item, section->noun, ++_counts[section->key]}, *section);
        } catch (const InputError&) {
            _firstFault = std::current_exception();
        }
        return true;
    }

    void add(Fields fields, const Section& section) {
        const ActorDraft& draft = _drafts.emplace_back(readActor(fields, section));
        if (const auto excess = _tally.add(draft.actor))
            _source.fail(draft.offset, *excess);
    }

    SourceText& _source;
    // In large blocks, which go back to the system. Small ones would stay as holes among the actors' own.
    std::pmr::monotonic_buffer_resource _draftMemory;
    std::pmr::deque<ActorDraft> _drafts{&_draftMemory};
    SceneTally _tally;
    std::map<std::string_view, std::size_t> _counts;
    std::exception_ptr _firstFault;
};

} // namespace

LoadedScene parseScene(std::string content, const std::string& source) {
    refuseOtherFiles(content, source);
    DecodedText text = decodeText(std::move(content));
    SourceText file(source, text.utf8);
    if (text.guessed) {
        const auto isAccented = [](unsigned char byte) { return byte >= 0x80; };
        file.warn(
            "encoding", std::find_if(text.utf8.begin(), text.utf8.end(), isAccented) - text.utf8.begin(),
            [] { return "the file is not UTF-8, and was read as Western European text; check its names"; });
    }
    Scene scene = SceneReader(file).read(text.utf8);
    return {std::move(scene), file.warnings()};
}

LoadedScene loadScene(const std::filesystem::path& path) {
    return parseScene(readFile(path), path.string());
}

} // namespace throng
