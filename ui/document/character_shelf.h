#pragma once

#include "core/formats/rigs/troupe.h"

#include <QObject>
#include <QThreadPool>
#include <QTimer>

namespace throng::ui {

class Document;

/// Reads the files of the document's characters on another thread, and again when their bones or clips
/// change.
class CharacterShelf : public QObject {
    Q_OBJECT

public:
    explicit CharacterShelf(Document& document);

    /// Null until its file has been read. While it is read again, this is what it was before.
    const CharacterReading* readingOf(const Character& character) const;

    /// Whether all is as the document has it.
    bool isCurrent() const { return !_isReading && !_following.isActive(); }

    /// Of the files, and of names that are cast but not listed.
    const std::vector<Problem>& problems() const { return _problems; }

    /// For files that have changed on the disk.
    void readAgain();

signals:
    void readingsChanged();
    void problemsChanged();

private:
    struct Entry {
        Character character;
        CharacterReading reading;
        bool isStale = false;

        bool suits(const Character& other) const;
    };

    void follow();
    void read(const Character& character);

    Document& _document;
    std::vector<Entry> _entries; ///< The newest first.
    std::vector<Problem> _problems;
    bool _isReading = false;
    QTimer _following;
    QThreadPool _reader; ///< Last, since it waits for its thread.
};

} // namespace throng::ui
