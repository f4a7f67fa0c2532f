#include "core/formats/annotation.h"
#include "core/formats/scene/ranges.h"
#include "core/formats/scene/readers.h"
#include "core/formats/scene_file.h"
#include "core/formats/spelling.h"
#include "core/formats/text_file.h"
#include "core/scene/limits.h"

#include <unordered_map>
#include <utility>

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

Set readSetMembers(Fields fields) {
    Set set;
    fields.require("file");
    fields.readProperties(setProperties(), set);
    for (std::size_t role = 0; role < objectRoleKeys.size(); ++role)
        if (const std::string_view key = objectRoleKeys.at(role); const JsonValue* names = fields.find(key))
            for (const JsonValue& name : fields.listIn(*names, key))
                set.objects.push_back({fields.textIn(name, key), static_cast<ObjectRole>(role)});
    fields.finish();
    return set;
}

void checkLayout(Fields settings, const Scene& scene) {
    if (const auto fault = faultInLayout(scene.settings.layout, scene.actors))
        settings.warn(settings.require("layout"), *fault);
}

/// Those that `order` does not list come after those that it does. This leaves the drafts meaningless.
void putInOrder(std::vector<Actor>& actors, const Drafts& drafts, std::span<const ActorId> order) {
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_map<ActorId, std::size_t> listed(&memory);
    for (const ActorId id : order)
        listed.emplace(id, listed.size());

    std::vector<std::pair<std::size_t, std::size_t>> ranked;
    ranked.reserve(drafts.size());
    for (const ActorDraft& draft : drafts) {
        const auto place = listed.find(draft.actor.id);
        ranked.emplace_back(place == listed.end() ? listed.size() + draft.section.number() : place->second,
                            ranked.size());
    }
    std::ranges::sort(ranked);

    // Levels keep the order of their list, since the first is that of all who name none.
    std::size_t nextLevel = 0;
    for (auto& [rank, index] : ranked)
        if (actors[index].as<Level>()) {
            while (!actors[nextLevel].as<Level>())
                ++nextLevel;
            index = nextLevel++;
        }

    // In place, one cycle at a time, since the actors are most of the memory.
    for (std::size_t start = 0; start < actors.size(); ++start)
        for (std::size_t to = start; ranked[to].second != to;) {
            const std::size_t from = std::exchange(ranked[to].second, to);
            if (from != start)
                std::swap(actors[to], actors[from]);
            to = from;
        }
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
    SceneReader(SourceText& source, std::string& text)
        : _source(source), _text(text),
          _room(std::min<std::size_t>(std::ranges::count(text, '{'), mostActors + 2)) {}

    LoadedScene read() {
        const JsonValue root = parse();
        if (root.type != JsonValue::Type::Object)
            _source.fail(root.offset, "this is no Throng scene, which would be an object in { }");
        Fields top(_source, root, "");
        checkFormat(top);
        if (const JsonValue* schema = top.find("$schema")) // for text editors
            _source.keep(*schema);
        if (_firstFault)
            std::rethrow_exception(_firstFault);

        const JsonValue* settings = top.find("settings");
        if (settings)
            readSettings({_source, *settings, "settings"}, _scene.settings);
        if (const JsonValue* set = top.find("set"))
            _scene.set = readSetMembers({_source, *set, "set"});
        if (const JsonValue* profiles = top.find("profiles"))
            _scene.profiles = readProfiles(_source, top.listIn(*profiles, "profiles"));
        if (const JsonValue* characters = top.find("characters"))
            _scene.characters = readCharacters(_source, top.listIn(*characters, "characters"));
        for (const Section& section : sections()) {
            const JsonValue* value = top.find(section.key);
            if (value && section.blank.as<Area>())
                add({_source, *value, section.noun}, section);
            else if (value)
                top.listIn(*value, section.key); // its items were taken as they came
        }
        if (const JsonValue* order = top.find("order"))
            for (const JsonValue& noId : top.listIn(*order, "order")) // and so were the ids
                top.numberIn(noId, idRange("order"));
        linkActors(_drafts, _scene, _source);
        if (settings)
            checkLayout({_source, *settings, "settings"}, _scene);
        top.finish();
        Annotation annotation = readAnnotation(_text, _comments, _source.kept(), _scene);
        putInOrder(_scene.actors, _drafts, _order);
        return {std::move(_scene), _source.warnings(), std::move(annotation)};
    }

private:
    JsonValue parse() {
        try {
            const auto take = [this](const std::string& key, const JsonValue& item) {
                return key == "order" ? takeId(item) : takeActor(key, item);
            };
            return parseJson(_text, take, &_comments);
        } catch (const JsonSyntaxError& error) {
            _source.fail(error.offset, error.cause);
        }
    }

    bool takeId(const JsonValue& item) {
        if (item.type != JsonValue::Type::Number || faultIn(idRange("order"), item.number))
            return false;
        _order.push_back(static_cast<ActorId>(item.number));
        return true;
    }

    bool takeActor(const std::string& key, const JsonValue& item) {
        const auto section = std::ranges::find(sections(), key, &Section::key);
        if (section == sections().end() || section->blank.as<Area>())
            return false;
        // A fault waits until the format and the version are known, which may explain it.
        try {
            if (!_firstFault)
                add({_source, item, section->noun, ++_counts[section->number()]}, *section);
        } catch (const InputError&) {
            _firstFault = std::current_exception();
        }
        return true;
    }

    void add(Fields fields, const Section& section) {
        _scene.actors.reserve(_room);
        Actor& actor = _scene.actors.emplace_back(section.blank);
        _drafts.push_back({actor, section, fields.offset(), std::pmr::vector<Mention>(&_draftMemory)});
        readActor(fields, _drafts.back());
        if (const auto excess = _tally.add(actor))
            _source.fail(fields.offset(), *excess);
        if (const JsonValue* area = actor.as<Level>() ? fields.find("area") : nullptr) {
            add(fields.objectIn(*area, "area"), sectionOf({0, {}, Area{}}));
            _drafts.back().within = &actor;
        }
    }

    SourceText& _source;
    std::string& _text;
    std::vector<JsonComment> _comments;

    /// For all actors that can come, so that none moves under its draft. What stays unused is never touched.
    std::size_t _room;
    Scene _scene;
    std::pmr::monotonic_buffer_resource _draftMemory;
    Drafts _drafts{&_draftMemory};
    std::vector<ActorId> _order;
    SceneTally _tally;
    std::vector<std::size_t> _counts = std::vector<std::size_t>(sections().size());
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
            [] { return "the file is not valid UTF-8, so its accents may be misread; check its names"; });
    }
    return SceneReader(file, text.utf8).read();
}

LoadedScene loadScene(const std::filesystem::path& path) {
    return parseScene(readFile(path), path.string());
}

} // namespace throng
