#include "ui/document/clipboard.h"

#include "core/formats/scene_file.h"
#include "core/scene/crowd_members.h"
#include "ui/document/actor_edits.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/characters.h"
#include "ui/document/level_edits.h"
#include "ui/document/profiles.h"
#include "ui/document/text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace throng::ui {
namespace {

/// The scene holds the copied actors and, marked as hidden, stand-ins for those that they refer to.
/// It has all the levels, of which the first is the one that was in hand.
constexpr const char* mimeType = "application/x-throng-actors";

/// Makes the edit that `copiesOf` gave, and passes on the originals' comments and unknown keys.
void addCopies(Document& document, const QString& step, Edit edit, std::span<const Actor> originals,
               const Annotation& source) {
    std::unordered_set<ActorId> given; // a level has one area
    std::erase_if(edit.put, [&](const Edit::Put& put) {
        return put.actor.as<Area>() &&
               (areaOn(document, put.actor.level) || !given.insert(put.actor.level).second);
    });
    auto copy = edit.put.begin();
    for (const Actor& original : originals) // of which an area may have been left out
        if (copy != edit.put.end() && kindOf(copy->actor) == kindOf(original))
            copyAnnotation(source, original, document.annotation(), (copy++)->actor);
    document.apply(step, edit);
}

void addLevelsTo(Scene& copied, const Document& document) {
    for (Actor& actor : copied.actors) {
        if (auto* link = actor.as<Link>())
            for (LinkEnd* end : {&link->from, &link->to})
                end->level = document.levelMeant(end->level);
        else if (isOnOneLevel(actor))
            putOnLevel(actor, 0, -elevationOf(document, actor.level));
    }
    std::vector<ActorId> levels = document.levels();
    std::ranges::stable_partition(levels, [&](ActorId level) { return level == document.level(); });
    for (const ActorId level : levels)
        copied.actors.emplace_back(*document.find(level)).hidden = true;
    // A level can have but one area.
    bool hasArea = false;
    std::erase_if(copied.actors,
                  [&](const Actor& actor) { return actor.as<Area>() && std::exchange(hasArea, true); });
}

/// Finds for each level of the clipboard the one that lies likewise to the level in hand.
void matchLevels(const Scene& copied, const Document& document,
                 std::unordered_map<ActorId, ActorId>& matches) {
    std::optional<double> rise;
    for (const Actor& actor : copied.actors) {
        const auto* level = actor.as<Level>();
        if (!level)
            continue;
        if (!rise || document.levels().empty()) {
            rise = elevationOf(document, document.level()) - level->elevation;
            matches[actor.id] = document.level();
            continue;
        }
        matches[actor.id] = std::ranges::min(document.levels(), {}, [&](ActorId id) {
            return std::pair(std::abs(elevationOf(document, id) - level->elevation - *rise),
                             document.find(id)->name != actor.name);
        });
    }
}

void putInHand(Actor& copy, const Document& document) {
    if (isOnOneLevel(copy)) {
        putOnLevel(copy, document.level(), elevationOf(document, document.level()));
    } else if (auto* link = copy.as<Link>(); link && link->from.level == 0 && link->to.level == 0) {
        link->from.level = link->to.level = document.level();
    } else if (auto* lift = copy.as<Lift>()) {
        std::unordered_set<ActorId> stops;
        std::erase_if(lift->levels, [&](ActorId level) { return !stops.insert(level).second; });
    }
}

} // namespace

void copySelection(const Document& document) {
    Scene scene{document.scene().settings, document.scene().profiles, document.selectedActors()};
    scene.characters = document.scene().characters;
    Annotation annotation;
    std::unordered_set<ActorId> outsiders;
    for (Actor& actor : scene.actors) {
        copyAnnotation(document.annotation(), actor, annotation, actor);
        actor.hidden = false;
        if (auto* agent = actor.as<Agent>(); agent && !document.isSelected(crowdOf(agent->standsFor)))
            agent->standsFor = 0;
        forEachReference(actor, [&](ActorId id) { outsiders.insert(id); });
    }
    for (const ActorId id : outsiders) {
        if (const Actor* actor = document.find(id);
            actor && !document.isSelected(id) && !actor->as<Level>()) {
            scene.actors.push_back({id, actor->name, Agent{}, {}, true});
            if (const auto* goal = actor->as<Goal>())
                scene.actors.back().body = Goal{.shape = {}, .capacity = 1, .queue = goal->queue};
            else if (actor->as<Cue>())
                scene.actors.back().body = Cue{};
        }
    }
    addLevelsTo(scene, document);
    auto* data = new QMimeData;
    data->setData(mimeType, QByteArray::fromStdString(sceneText(scene, annotation)));
    QGuiApplication::clipboard()->setMimeData(data);
}

bool clipboardHasActors() {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    return data && data->hasFormat(mimeType);
}

QStringList paste(Document& document, std::optional<Vec2> place) {
    if (!clipboardHasActors())
        return {};
    LoadedScene loaded = parseScene(QGuiApplication::clipboard()->mimeData()->data(mimeType).toStdString(),
                                    Text::tr("the clipboard").toStdString());
    Scene& copied = loaded.scene;
    std::unordered_map<std::string_view, const Actor*> byName;
    for (const Actor& actor : document.scene().actors)
        byName.emplace(actor.name, &actor);
    std::unordered_map<ActorId, ActorId> outsiders;
    for (const Actor& actor : copied.actors)
        if (const auto same = byName.find(actor.name);
            same != byName.end() && kindOf(*same->second) == kindOf(actor))
            outsiders[actor.id] = same->second->id;
    matchLevels(copied, document, outsiders);
    QStringList unknown;
    for (const Actor& actor : copied.actors)
        if (actor.hidden && !outsiders.contains(actor.id))
            unknown.append(toQt(actor.name));
    std::erase_if(copied.actors, [&](const Actor& actor) {
        const auto* link = actor.as<Link>();
        const bool leadsNowhere = link && link->from.level != link->to.level &&
                                  outsiders[link->from.level] == outsiders[link->to.level];
        if (leadsNowhere)
            unknown.append(Text::tr("a level for %1 to lead to").arg(labelOf(actor)));
        return actor.hidden || leadsNowhere;
    });

    if (place && !boundsOf(copied.actors).empty()) {
        // By whole tenths of a metre, so that what was on the grid stays on it.
        const Vec2 tenths = (*place - boundsOf(copied.actors).centre()) * 10;
        for (Actor& actor : copied.actors)
            move(actor, Vec2{std::round(tenths.x), std::round(tenths.y)} / 10);
    }
    Edit edit = copiesOf(document, copied.actors, [&](ActorId id) { return outsiders[id]; });
    for (Edit::Put& put : edit.put)
        putInHand(put.actor, document);
    const std::vector<Profile> missing = profilesMissing(copied.actors, copied, document.scene());
    if (!missing.empty()) {
        edit.profiles = document.scene().profiles;
        edit.profiles->insert(edit.profiles->end(), missing.begin(), missing.end());
    }
    if (const auto players = charactersMissing(copied.actors, missing, copied, document.scene());
        !players.empty()) {
        edit.characters = document.scene().characters;
        edit.characters->insert(edit.characters->end(), players.begin(), players.end());
    }
    addCopies(document, Text::tr("Paste"), edit, copied.actors, loaded.annotation);
    return unknown;
}

void duplicateSelection(Document& document, Vec2 offset) {
    std::vector<Actor> actors = document.selectedActors();
    for (Actor& actor : actors)
        move(actor, offset);
    addCopies(document, Text::tr("Duplicate"), copiesOf(document, actors, [](ActorId id) { return id; }),
              actors, document.annotation());
}

} // namespace throng::ui
