#include "core/formats/annotation.h"
#include "core/formats/scene/sections.h"

#include <algorithm>
#include <utility>

namespace throng {
namespace {

std::string withPlainLineEnds(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at)
        if (text.substr(at, 2) != "\r\n")
            plain += text[at] == '\r' ? '\n' : text[at];
    return plain;
}

/// Goes through the text once, into only those values that hold something for it.
class AnnotationReader {
public:
    AnnotationReader(std::string_view text, std::span<const JsonComment> comments,
                     std::span<const std::size_t> unknown)
        : _text(text), _comments(comments), _unknown(unknown) {}

    Annotation read(const Scene& scene) {
        const JsonItem root{.value = _text.find('{'), .end = _text.rfind('}') + 1};
        Annotation file{.above = commentsBefore(root.value)};
        readWithin(root, {.scene = &scene}, {}, file);
        file.behind = commentsBefore(_text.size());
        return file;
    }

private:
    bool isNested(const JsonItem& item) const { return _text[item.value] == '{' || _text[item.value] == '['; }
    bool hasCommentBefore(std::size_t end) const { return !_comments.empty() && _comments[0].offset < end; }
    bool hasUnknownBefore(std::size_t end) const { return !_unknown.empty() && _unknown[0] < end; }

    const JsonComment& takeComment() { return std::exchange(_comments, _comments.subspan(1)).front(); }

    Annotation::Comments commentsBefore(std::size_t end) {
        Annotation::Comments comments;
        while (hasCommentBefore(end))
            comments.push_back(withPlainLineEnds(takeComment().text));
        return comments;
    }

    /// Those on the item's last line, but for one that leads up to the `next` item there.
    Annotation::Comments commentsBehind(const JsonItem& item, std::size_t next, bool isLast) {
        if (!hasCommentBefore(next))
            return {};
        const std::string_view gap = _text.substr(item.end, next - item.end);
        const std::size_t lineEnd = gap.find_first_of("\r\n");
        const std::size_t end = lineEnd != gap.npos || isLast ? lineEnd : gap.find(',');
        return commentsBefore(item.end + std::min(end, gap.size()));
    }

    std::string textOf(const JsonItem& item) {
        std::string text(_text.substr(item.begin, item.end - item.begin));
        while (hasCommentBefore(item.end)) {
            const JsonComment& comment = takeComment();
            text.replace(comment.offset - item.begin, comment.text.size(), comment.text);
        }
        return withPlainLineEnds(text);
    }

    void readValue(const JsonItem& item, const Topic& owner, const Topic& topic, Annotation& part) {
        if (!hasCommentBefore(item.end) && !hasUnknownBefore(item.end))
            return;
        const std::vector<Topic> listed = owner.itemsOf(item.key);
        if (listed.empty() || _text[item.value] == '[') {
            readWithin(item, topic, listed, part);
        } else { // a list of one, without its brackets
            Annotation& only = part.parts[listed[0].label] = {.isOfActor = listed[0].actor != nullptr};
            readWithin(item, listed[0], {}, only);
        }
    }

    void readWithin(const JsonItem& value, const Topic& topic, std::span<const Topic> listed,
                    Annotation& whole) {
        const std::vector<JsonItem> items = itemsAt(_text, value.value);
        for (std::size_t i = 0; i < items.size(); ++i) {
            const JsonItem& item = items[i];
            const Topic itself = i < listed.size()           ? listed[i]
                                 : _text[value.value] == '{' ? Topic{item.key}
                                                             : Topic{std::to_string(i)};
            // The parser is one byte past a number when it knows it.
            const bool isUnknown = hasUnknownBefore((isNested(item) ? item.value : item.end) + 1);
            Annotation part{.above = commentsBefore(isUnknown ? item.begin : item.value),
                            .isOfActor = itself.actor != nullptr};
            if (isUnknown) {
                _unknown = _unknown.subspan(1);
                part.key = item.key;
                part.text = textOf(item);
            } else {
                readValue(item, topic, itself, part);
            }
            const bool isLast = i + 1 == items.size();
            part.behind = commentsBehind(item, isLast ? value.end : items[i + 1].begin, isLast);
            if (isUnknown)
                whole.unknown.push_back(std::move(part));
            else if (part.hasComments() || part.hasContent())
                whole.parts[itself.label] = std::move(part);
        }
        whole.atEnd = commentsBefore(value.end);
    }

    std::string_view _text;
    std::span<const JsonComment> _comments; ///< Those that are still to come.
    std::span<const std::size_t> _unknown;
};

} // namespace

Annotation readAnnotation(std::string_view text, std::span<const JsonComment> comments,
                          std::vector<std::size_t> unknown, const Scene& scene) {
    if (comments.empty() && unknown.empty())
        return {};
    std::ranges::sort(unknown);
    return AnnotationReader(text, comments, unknown).read(scene);
}

} // namespace throng
