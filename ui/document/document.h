#pragma once

#include "core/formats/annotation.h"
#include "core/scene/actor_parts.h"
#include "core/scene/edit.h"

#include <QObject>
#include <QUndoStack>

#include <unordered_map>
#include <unordered_set>

namespace throng {
class Building;
class LevelPlan;
} // namespace throng

namespace throng::ui {

/// The scene that is being edited, with its history, its selection and the level in hand.
/// Every change is an Edit.
class Document : public QObject {
    Q_OBJECT

public:
    const Scene& scene() const { return _scene; }

    /// The comments and unknown keys of the scene's file. They follow each edit.
    const Annotation& annotation() const { return _annotation; }
    Annotation& annotation() { return _annotation; }

    /// Null if there is no such actor. Good until the next change.
    const Actor* find(ActorId id) const;
    QString nameOf(ActorId id) const;

    /// The first of the ids that no actor has had since the scene was opened.
    ActorId freshId() const { return _freshId; }

    /// From the lowest up. Empty in a scene that has none.
    const std::vector<ActorId>& levels() const { return _levels; }

    /// The level that an actor, a pose or a link means by this id, where 0 is the first.
    ActorId levelMeant(ActorId level) const { return level != 0 ? level : _firstLevel; }

    /// The level in hand: the one that is shown and edited. 0 in a scene that has none.
    ActorId level() const { return _level; }
    void setLevel(ActorId level);

    /// Whether it is on the level in hand, leads there, or is a cue or a camera, which belong to all levels.
    bool isInHand(const Actor& actor) const;

    /// These are good until the next change. The plan is of the level in hand.
    const Building& building() const;
    const LevelPlan& plan() const;

    /// Starts again with another scene and no history. `file` is empty if it has none yet.
    void replace(Scene scene, const QString& file = {}, Annotation annotation = {});

    /// Takes over what the file holds now, as one undo step.
    void reload(Scene scene, Annotation annotation);

    /// Makes an edit as one undo step. Actors that it adds become the selection.
    void apply(const QString& step, const Edit& edit);

    /// Makes an edit as part of a gesture, all of which `commit` turns into one undo step.
    void preview(const QString& step, const Edit& edit);
    void commit();

    /// Whether they are approved, and had to make way in the last step. `commit` sees to that.
    bool isMended(ActorId id) const { return _mended.contains(id); }

    /// Takes back the gesture in progress.
    void cancel();

    void undo();
    void redo();
    bool canUndo() const { return _history.canUndo() || !_gesture.empty(); }
    const QUndoStack& history() const { return _history; }

    const QString& file() const { return _file; }

    /// The name of the scene's file or example, without the suffix.
    const QString& title() const { return _title; }
    void setTitle(const QString& title);

    /// Since the scene was opened or saved.
    bool isEdited() const { return !_history.isClean() || !_gesture.empty(); }

    /// Whether closing would lose something: edits, or a scene that its file holds no longer.
    bool isModified() const { return isEdited() || _hasFileChanged; }
    void setFileChanged(bool hasChanged);
    void markSaved(const QString& file);
    void markModified();

    const std::vector<ActorId>& selection() const { return _selection; }
    bool isSelected(ActorId id) const { return _selected.contains(id); }

    /// A member selects their crowd or source, and is singled out within it. Levels are never selected.
    void select(const std::vector<ActorId>& actors);
    const std::vector<ActorId>& singledOut() const { return _singledOut; }

    /// Copies of the selected actors, to change and put back.
    std::vector<Actor> selectedActors() const;

signals:
    void edited(const throng::Edit& edit, const throng::Edit& inverse);
    void replaced();
    /// Follows each of the two above.
    void changed();
    void selectionChanged();
    /// So many approved people have made way for a note.
    void mended(std::size_t count);
    /// Another level is in hand.
    void levelChanged();
    /// The file, the history or whether there are unsaved changes.
    void statusChanged();

private:
    class Step;
    class Reload;

    void exchange(Scene& scene, Annotation& annotation);
    Edit change(const Edit& edit);
    std::vector<Edit> takeBack(const std::vector<Edit>& inverses);
    bool changesNothing(const Edit& edit) const;
    void mend(std::vector<Edit>& inverses);
    void reindex();
    void listLevels();

    Scene _scene;
    Annotation _annotation;
    std::unordered_map<ActorId, std::size_t> _indices;
    ActorId _freshId = 1;
    std::vector<ActorId> _levels;
    ActorId _firstLevel = 0;
    ActorId _level = 0;
    mutable std::shared_ptr<const Building> _building;
    mutable std::shared_ptr<const LevelPlan> _plan;
    QString _file;
    bool _hasFileChanged = false;
    QString _title = tr("Untitled");
    QUndoStack _history;
    std::vector<Edit> _gesture; ///< The inverses of its edits, oldest first.
    QString _gestureName;
    ActorId _gestureLevel = 0;
    std::vector<ActorId> _selection;
    std::unordered_set<ActorId> _selected;
    std::vector<ActorId> _singledOut;
    std::unordered_set<ActorId> _mended;
};

/// Whether it is one of the kinds that a `Building` is made from.
bool isPartOfBuilding(const Actor& actor);

/// Whether `later` overwrites all that `earlier` does, so that the two amount to `later` alone.
bool supersedes(const Edit& later, const Edit& earlier);

/// The edit that adds these actors, or replaces those of the same ids.
Edit putting(std::vector<Actor> actors);

// Asking about all selected actors, and changing them.

bool anySelected(const Document& document, const ActorTest& test);

/// The selected actors, with the members that are singled out in place of their crowds and sources.
std::vector<ActorId> narrowedSelection(const Document& document);

template <class Body>
std::size_t countSelected(const Document& document) {
    return std::ranges::count_if(document.selection(),
                                 [&](ActorId id) { return document.find(id)->as<Body>(); });
}

Edit changedSelection(const Document& document, const std::function<void(Actor&)>& change);

/// Makes that edit, as one undo step.
void changeSelection(Document& document, const QString& step, const std::function<void(Actor&)>& change);

} // namespace throng::ui
