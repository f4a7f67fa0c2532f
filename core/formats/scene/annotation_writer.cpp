#include "core/formats/annotation.h"
#include "core/formats/json_parts.h"
#include "core/formats/property_text.h"
#include "core/formats/scene/sections.h"
#include "core/scene/actor_parts.h"

#include <unordered_set>

namespace throng {
namespace {

using Comments = Annotation::Comments;

/// A member or an item, with the comments that go round it.
struct Entry {
    std::string text;
    Comments above = {};
    Comments behind = {};
};

void append(Comments& comments, const Comments& more) {
    comments.insert(comments.end(), more.begin(), more.end());
}

/// Those of something that is not written. A deleted actor leaves only the ones above it, which are as
/// often a heading, or another actor that is switched off.
void addStrayComments(Comments& comments, const Annotation& part) {
    append(comments, part.above);
    if (part.isOfActor)
        return;
    for (const auto& inner : part.parts)
        addStrayComments(comments, inner.second);
    append(comments, part.atEnd);
    append(comments, part.behind);
}

/// A key can be unknown to a wall, and mean something to the polygon that an edit has made of it.
bool hasComeToMeanSomething(std::string_view key, const Actor& actor) {
    return findProperty(propertiesOf(actor), key) || (key == "holes" && polygonOf(actor));
}

std::string joined(std::string_view brackets, std::span<const Entry> entries, const Comments& atEnd,
                   const std::string& lineStart) {
    const std::string nextLine = lineStart.empty() ? "" : lineStart + "  ";
    std::string text(1, brackets.front());
    for (const Entry& entry : entries) {
        for (const std::string& comment : entry.above)
            text.append(nextLine).append(comment);
        text.append(nextLine).append(entry.text);
        if (&entry != &entries.back())
            text += lineStart.empty() ? ", " : ",";
        for (const std::string& comment : entry.behind)
            text.append(" ").append(comment);
    }
    for (const std::string& comment : atEnd)
        text.append(nextLine).append(comment);
    return text + lineStart + brackets.back();
}

std::string annotatedWithin(std::string_view text, const Topic& topic, std::span<const Topic> listed,
                            const Annotation& whole, const std::string& lineStart);

Entry annotatedEntry(std::string_view text, const JsonItem& item, const Topic& owner, const Topic& itself,
                     const Annotation& part, const std::string& lineStart) {
    Entry entry{std::string(text.substr(item.begin, item.value - item.begin)), part.above, part.behind};
    const std::string_view value = text.substr(item.value, item.end - item.value);
    const std::vector<Topic> listed = part.hasContent() ? owner.itemsOf(item.key) : std::vector<Topic>();
    if (!part.hasContent()) {
        entry.text += value;
    } else if (!itself.mainKey.empty() && value[0] != '{') {
        const std::string longForm =
            json_parts::object({json_parts::member(itself.mainKey, std::string(value))});
        entry.text += annotatedWithin(longForm, itself, {}, part, lineStart);
    } else if (value[0] == '[' || (value[0] == '{' && listed.empty())) {
        entry.text += annotatedWithin(value, itself, listed, part, lineStart);
    } else { // a plain value, or a list of one without its brackets
        std::string inner(value);
        for (const auto& [label, annotation] : part.parts)
            if (!listed.empty() && label == listed[0].label)
                inner = annotatedWithin(value, listed[0], {}, annotation, lineStart);
            else
                addStrayComments(entry.above, annotation);
        append(entry.above, part.atEnd);
        entry.text += inner;
    }
    return entry;
}

/// A list or an object stays on one line, unless it has comments of its own. `lineStart` is a line end and
/// the indentation of the line where it begins.
std::string annotatedWithin(std::string_view text, const Topic& topic, std::span<const Topic> listed,
                            const Annotation& whole, const std::string& lineStart) {
    const bool isObject = text[0] == '{';
    const std::vector<JsonItem> items = itemsAt(text, 0);
    const auto topicOf = [&](std::size_t i) {
        return i < listed.size() ? listed[i] : Topic{isObject ? items[i].key : std::to_string(i)};
    };
    std::unordered_set<std::string> labels;
    for (std::size_t i = 0; i < items.size(); ++i)
        labels.insert(topicOf(i).label);

    Comments atEnd;
    bool takesLines = text[1] == '\n' || std::ranges::any_of(whole.unknown, &Annotation::hasComments);
    for (const auto& [label, part] : whole.parts)
        if (labels.contains(label))
            takesLines = takesLines || part.hasComments();
        else
            addStrayComments(atEnd, part);
    append(atEnd, whole.atEnd);
    takesLines = takesLines || !atEnd.empty();

    std::vector<Entry> entries;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Topic itself = topicOf(i);
        const auto part = whole.parts.find(itself.label);
        entries.push_back(part == whole.parts.end()
                              ? Entry{std::string(text.substr(items[i].begin, items[i].end - items[i].begin))}
                              : annotatedEntry(text, items[i], topic, itself, part->second,
                                               takesLines ? lineStart + "  " : lineStart));
        takesLines = takesLines || !entries.back().above.empty();
    }
    std::vector<Entry> unknown;
    for (const Annotation& member : whole.unknown)
        if (isObject && !(topic.actor && hasComeToMeanSomething(member.key, *topic.actor)))
            unknown.push_back({member.text, member.above, member.behind});
    // Those of the file follow its format and version, where they are seen.
    entries.insert(topic.scene ? entries.begin() + 2 : entries.end(), unknown.begin(), unknown.end());
    return joined(isObject ? "{}" : "[]", entries, atEnd, takesLines ? lineStart : "");
}

} // namespace

std::string annotated(std::string text, const Scene& scene, const Annotation& file) {
    if (!file.hasComments() && !file.hasContent())
        return text;
    Comments lines = file.above;
    lines.push_back(annotatedWithin(text, {.scene = &scene}, {}, file, "\n"));
    append(lines, file.behind);
    return fmt::format("{}\n", fmt::join(lines, "\n"));
}

} // namespace throng
