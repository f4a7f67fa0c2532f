#include "ui/document/document.h"

#include "core/direction/notes.h"
#include "core/render/level_plan.h"
#include "core/scene/crowd_members.h"
#include "ui/document/waiting.h"

namespace throng::ui {
namespace {

bool putsPartOfBuilding(const Edit& edit) {
    return std::ranges::any_of(edit.put, [](const Edit::Put& put) { return isPartOfBuilding(put.actor); });
}

} // namespace

/// An undo step that has been made already. Undoing and redoing both swap it for its inverse, and
/// return to the level on which it was made.
class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& name, std::vector<Edit> inverses)
        : QUndoCommand(name), _document(document), _inverses(std::move(inverses)),
          _level(document._gestureLevel) {}

    void undo() override { flip(); }

    void redo() override {
        if (!_isMade)
            flip();
    }

private:
    void flip() {
        _inverses = _document.takeBack(_inverses);
        _isMade = !_isMade;
        _document.setLevel(_level);
    }

    Document& _document;
    std::vector<Edit> _inverses;
    ActorId _level;
    bool _isMade = true;
};

/// The scene that a reload has put aside, or after undo the one that it brought.
class Document::Reload : public QUndoCommand {
public:
    Reload(Document& document, Scene scene, Annotation annotation)
        : QUndoCommand(tr("Reload")), _document(document), _scene(std::move(scene)),
          _annotation(std::move(annotation)) {}

    void undo() override { redo(); }
    void redo() override { _document.exchange(_scene, _annotation); }

private:
    Document& _document;
    Scene _scene;
    Annotation _annotation;
};

const Actor* Document::find(ActorId id) const {
    const auto found = _indices.find(id);
    return found == _indices.end() ? nullptr : &_scene.actors[found->second];
}

QString Document::nameOf(ActorId id) const {
    const Actor* actor = find(id);
    return actor ? QString::fromStdString(actor->name) : QString();
}

void Document::setLevel(ActorId level) {
    level = levelMeant(level);
    if (std::ranges::count(_levels, level) == 0 || std::exchange(_level, level) == level)
        return;
    _plan.reset();
    emit levelChanged();
}

bool Document::isInHand(const Actor& actor) const {
    return _levels.empty() || actor.as<Cue>() || actor.as<Camera>() || isOn(actor, _level, _firstLevel);
}

const Building& Document::building() const {
    if (!_building)
        _building = std::make_shared<const Building>(_scene);
    return *_building;
}

const LevelPlan& Document::plan() const {
    if (!_plan) {
        building();
        // It borrows the scene, which outlives it.
        _plan = std::make_shared<const LevelPlan>(std::shared_ptr<const Scene>(_building, &_scene), _level,
                                                  _building);
    }
    return *_plan;
}

void Document::replace(Scene scene, const QString& file, Annotation annotation) {
    _gesture.clear();
    _history.clear();
    _file = file;
    _hasFileChanged = false;
    _freshId = 1;
    exchange(scene, annotation);
    setLevel(_firstLevel);
    emit statusChanged();
}

void Document::reload(Scene scene, Annotation annotation) {
    commit();
    // A script may write the file a thousand times, so reloads in a row are one step.
    if (!_history.canRedo() && dynamic_cast<const Reload*>(_history.command(_history.index() - 1)))
        exchange(scene, annotation);
    else
        _history.push(new Reload(*this, std::move(scene), std::move(annotation)));
    markSaved(_file);
}

void Document::apply(const QString& step, const Edit& edit) {
    commit();
    preview(step, edit);
    commit();
}

void Document::preview(const QString& step, const Edit& edit) {
    if (step != _gestureName)
        commit();
    if (changesNothing(edit))
        return;
    _gestureName = step;
    if (_gesture.empty())
        _gestureLevel = _level;
    Edit inverse = change(edit);
    // A drag changes the same actors again and again, and its first inverse undoes all of that.
    if (_gesture.empty() || !supersedes(_gesture.back(), inverse))
        _gesture.push_back(std::move(inverse));
    emit statusChanged();
}

void Document::commit() {
    if (_gesture.empty())
        return;
    std::vector<Edit> inverses = std::exchange(_gesture, {});
    if (!std::all_of(inverses.begin(), inverses.end(), [&](const Edit& e) { return changesNothing(e); })) {
        mend(inverses);
        _history.push(new Step(*this, _gestureName, std::move(inverses)));
    }
    emit statusChanged();
}

void Document::cancel() {
    if (_gesture.empty())
        return;
    takeBack(std::exchange(_gesture, {}));
    emit statusChanged();
}

void Document::undo() {
    commit();
    _history.undo();
    emit statusChanged();
}

void Document::redo() {
    commit();
    _history.redo();
    emit statusChanged();
}

void Document::setTitle(const QString& title) {
    _title = title;
    emit statusChanged();
}

void Document::markSaved(const QString& file) {
    commit();
    _file = file;
    _hasFileChanged = false;
    _history.setClean();
    emit statusChanged();
}

void Document::setFileChanged(bool hasChanged) {
    if (std::exchange(_hasFileChanged, hasChanged) != hasChanged)
        emit statusChanged();
}

void Document::markModified() {
    _history.resetClean();
    emit statusChanged();
}

void Document::select(const std::vector<ActorId>& actors) {
    std::vector<ActorId> selection;
    std::vector<ActorId> members;
    _selected.clear();
    for (const ActorId id : actors) {
        const ActorId owner = ownerOf(id);
        if (!find(owner) || find(owner)->as<Level>())
            continue;
        if (_selected.insert(owner).second)
            selection.push_back(owner);
        if (owner != id)
            members.push_back(id);
    }
    const bool hasOtherMembers = std::exchange(_singledOut, members) != members;
    if (std::exchange(_selection, selection) != selection || hasOtherMembers)
        emit selectionChanged();
}

std::vector<Actor> Document::selectedActors() const {
    std::vector<Actor> actors;
    actors.reserve(_selection.size());
    for (const ActorId id : _selection)
        actors.push_back(*find(id));
    return actors;
}

void Document::exchange(Scene& scene, Annotation& annotation) {
    select({});
    _mended.clear();
    std::swap(_scene, scene);
    std::swap(_annotation, annotation);
    reindex();
    listLevels();
    emit replaced();
    emit changed();
    emit levelChanged();
}

Edit Document::change(const Edit& edit) {
    _mended.clear();
    if (!edit.remove.empty()) {
        // Deselect first, so that nobody ever sees a selection of actors that are gone.
        const std::unordered_set<ActorId> going(edit.remove.begin(), edit.remove.end());
        std::vector<ActorId> staying = _selection;
        std::erase_if(staying, [&](ActorId id) { return going.contains(id); });
        select(staying);
    }
    std::vector<ActorId> added;
    for (const Edit::Put& put : edit.put)
        if (!find(put.actor.id))
            added.push_back(put.actor.id);
    Edit inverse = applyEdit(_scene, edit);
    followEdit(_annotation, edit, inverse);
    if (!added.empty() || !edit.remove.empty())
        reindex();
    const ActorId level = _level;
    if (putsPartOfBuilding(edit) || putsPartOfBuilding(inverse))
        listLevels();
    emit edited(edit, inverse);
    emit changed();
    if (level != _level)
        emit levelChanged();
    if (!added.empty())
        select(added);
    return inverse;
}

std::vector<Edit> Document::takeBack(const std::vector<Edit>& inverses) {
    std::vector<Edit> edits;
    std::for_each(inverses.rbegin(), inverses.rend(),
                  [&](const Edit& inverse) { edits.push_back(change(inverse)); });
    return edits;
}

bool Document::changesNothing(const Edit& edit) const {
    const auto isThere = [&](const Edit::Put& put) {
        const Actor* actor = find(put.actor.id);
        return actor && *actor == put.actor;
    };
    return edit.remove.empty() && (!edit.settings || *edit.settings == _scene.settings) &&
           (!edit.profiles || *edit.profiles == _scene.profiles) &&
           (!edit.characters || *edit.characters == _scene.characters) &&
           (!edit.set || *edit.set == _scene.set) && std::all_of(edit.put.begin(), edit.put.end(), isThere);
}

void Document::mend(std::vector<Edit>& inverses) {
    if (!needsMending(_scene, inverses))
        return;
    const Edit mending = awaited([&] { return mendingOf(_scene, inverses); });
    if (!mending.put.empty())
        inverses.push_back(change(mending));
    for (const Edit::Put& put : mending.put)
        _mended.insert(put.actor.id);
    emit changed();
    emit mended(_mended.size());
}

void Document::reindex() {
    _indices.clear();
    for (std::size_t i = 0; i < _scene.actors.size(); ++i)
        _indices.emplace(_scene.actors[i].id, i);
    _freshId = std::max(_freshId, unusedId(_scene));
}

void Document::listLevels() {
    _building.reset();
    _plan.reset();
    const std::vector<ActorId> before = std::exchange(_levels, {});
    for (const Actor& actor : _scene.actors)
        if (actor.as<Level>())
            _levels.push_back(actor.id);
    _firstLevel = _levels.empty() ? 0 : _levels.front();
    std::ranges::stable_sort(_levels, {}, [&](ActorId id) { return find(id)->as<Level>()->elevation; });
    if (std::ranges::count(_levels, _level) > 0)
        return;
    // In place of one that is gone, the one below it is in hand.
    const auto gone = std::ranges::find(before, _level);
    const bool hasLower =
        gone != before.end() && gone != before.begin() && std::ranges::count(_levels, gone[-1]) > 0;
    _level = hasLower ? gone[-1] : _firstLevel;
}

bool isPartOfBuilding(const Actor& actor) {
    return actor.as<Level>() || actor.as<Area>() || actor.as<Link>() || actor.as<Lift>();
}

bool supersedes(const Edit& later, const Edit& earlier) {
    const auto sameActor = [](const Edit::Put& a, const Edit::Put& b) {
        return a.actor.id == b.actor.id && a.index == b.index;
    };
    return later.remove.empty() && earlier.remove.empty() && (later.settings || !earlier.settings) &&
           (later.profiles || !earlier.profiles) && (later.characters || !earlier.characters) &&
           (later.set || !earlier.set) &&
           std::equal(later.put.begin(), later.put.end(), earlier.put.begin(), earlier.put.end(), sameActor);
}

Edit putting(std::vector<Actor> actors) {
    Edit edit;
    edit.put.reserve(actors.size());
    for (Actor& actor : actors)
        edit.put.push_back({std::move(actor)});
    return edit;
}

bool anySelected(const Document& document, const ActorTest& test) {
    return std::ranges::any_of(document.selection(), [&](ActorId id) { return test(*document.find(id)); });
}

std::vector<ActorId> narrowedSelection(const Document& document) {
    std::vector<ActorId> ids = document.singledOut();
    std::unordered_set<ActorId> narrowed;
    for (const ActorId member : ids)
        narrowed.insert(crowdOf(member));
    std::ranges::copy_if(document.selection(), std::back_inserter(ids),
                         [&](ActorId id) { return !narrowed.contains(id); });
    return ids;
}

Edit changedSelection(const Document& document, const std::function<void(Actor&)>& change) {
    std::vector<Actor> actors = document.selectedActors();
    std::ranges::for_each(actors, change);
    return putting(std::move(actors));
}

void changeSelection(Document& document, const QString& step, const std::function<void(Actor&)>& change) {
    document.apply(step, changedSelection(document, change));
}

} // namespace throng::ui
