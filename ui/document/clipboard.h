#pragma once

// Actors travel on the clipboard as the text of a scene file, so that they reach other windows.

#include "ui/document/document.h"

namespace throng::ui {

void copySelection(const Document& document);
bool clipboardHasActors();

/// Adds the actors on the clipboard to the level in hand, with their middle at `place`, or else where they
/// were. Their goals and acquaintances that were not copied are looked up by name, and a link leads as far up
/// or down as before, or as near to that as there is a level. Returns what was not found.
/// Throws InputError.
QStringList paste(Document& document, std::optional<Vec2> place);

/// Adds copies of the selected actors, moved by `offset`.
void duplicateSelection(Document& document, Vec2 offset);

} // namespace throng::ui
