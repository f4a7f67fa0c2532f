#include "ui/document/character_shelf.h"

#include "ui/document/document.h"

namespace throng::ui {

bool CharacterShelf::Entry::suits(const Character& other) const {
    return !isStale && character.file == other.file && character.bones == other.bones &&
           character.clips == other.clips;
}

CharacterShelf::CharacterShelf(Document& document) : _document(document) {
    _following.setSingleShot(true);
    connect(&_following, &QTimer::timeout, this, &CharacterShelf::follow);
    connect(&document, &Document::changed, &_following, qOverload<>(&QTimer::start));
    connect(&document, &Document::replaced, this, &CharacterShelf::readAgain);
    _following.start();
}

const CharacterReading* CharacterShelf::readingOf(const Character& character) const {
    auto found = std::ranges::find_if(_entries, [&](const Entry& entry) { return entry.suits(character); });
    if (found == _entries.end())
        found = std::ranges::find_if(
            _entries, [&](const Entry& entry) { return entry.character.file == character.file; });
    return found == _entries.end() ? nullptr : &found->reading;
}

void CharacterShelf::readAgain() {
    for (Entry& entry : _entries)
        entry.isStale = true;
    _following.start();
}

void CharacterShelf::follow() {
    const std::vector<Character>& characters = _document.scene().characters;
    const auto unread = std::ranges::find_if(characters, [&](const Character& character) {
        return std::ranges::none_of(_entries, [&](const Entry& entry) { return entry.suits(character); });
    });
    if (unread == characters.end())
        std::erase_if(_entries, [&](const Entry& entry) {
            return std::ranges::none_of(characters, [&](const Character& each) { return entry.suits(each); });
        });
    else if (!_isReading)
        read(*unread);

    std::vector<Problem> problems;
    for (const Character& character : characters)
        if (const CharacterReading* reading = readingOf(character))
            for (const std::string& warning : warningsOf(character, *reading))
                problems.push_back({Problem::Kind::BadCharacter, warning});
    std::ranges::move(problemsOfCasting(_document.scene()), std::back_inserter(problems));
    if (std::exchange(_problems, problems) != problems)
        emit problemsChanged();
}

void CharacterShelf::read(const Character& character) {
    _isReading = true;
    _reader.start([this, character] {
        Entry entry{character, {}};
        try {
            entry.reading = readCharacter(character, {});
        } catch (
            const std::exception& error) { // such as a lack of memory, which must not cost the user's work
            entry.reading.fault = error.what();
        }
        QMetaObject::invokeMethod(this, [this, entry] {
            _entries.insert(_entries.begin(), entry);
            _isReading = false;
            follow();
            emit readingsChanged();
        });
    });
}

} // namespace throng::ui
