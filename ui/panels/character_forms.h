#pragma once

// The pages of the Characters panel.

#include "core/formats/rigs/troupe.h"

#include <QString>

namespace throng::ui {

class CharacterShelf;
class Document;
class Form;

/// A character by its place in the document's list, which renaming it does not change.
struct CharacterInHand {
    Document& document;
    const CharacterShelf& shelf;
    std::size_t index;

    /// These are blank if it is gone, or not read yet.
    const Character& character() const;
    const CharacterReading& reading() const;

    /// As part of a gesture.
    void change(const QString& step, const std::function<void(Character&)>& alter) const;

    /// Its clips for a state: those that it lists, or else those that play by their names.
    std::vector<ClipChoice> clipsFor(ClipState state) const;

    /// As part of a gesture. Afterwards they are all listed.
    void changeClips(const QString& step, ClipState state,
                     const std::function<void(std::vector<ClipChoice>&)>& alter) const;
};

QString labelOf(ClipState state);

void addNameOf(Form& form, const CharacterInHand& hand);
void addClipsOf(Form& form, const CharacterInHand& hand, const std::function<void(ClipState)>& addFromFile);
void addTintsOf(Form& form, const CharacterInHand& hand);
void addBonesOf(Form& form, const CharacterInHand& hand);

} // namespace throng::ui
