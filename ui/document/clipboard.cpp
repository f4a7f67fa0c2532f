#include "ui/document/clipboard.h"

#include "core/formats/scene_file.h"
#include "core/scene/crowd_members.h"
#include "ui/document/actor_edits.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/profiles.h"
#include "ui/document/text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace throng::ui {
namespace {

/// The scene holds the copied actors and, marked as hidden, stand-ins for those that they refer to.
constexpr const char* mimeType = "application/x-throng-actors";

} // namespace

void copySelection(const Document& document) {
    Scene scene{document.scene().settings, document.scene().profiles, document.selectedActors()};
    std::unordered_set<ActorId> outsiders;
    for (Actor& actor : scene.actors) {
        actor.hidden = false;
        if (auto* agent = actor.as<Agent>(); agent && !document.isSelected(crowdOf(agent->standsFor)))
            agent->standsFor = 0;
        forEachReference(actor, [&](ActorId id) { outsiders.insert(id); });
    }
    for (const ActorId id : outsiders) {
        if (const Actor* actor = document.find(id); actor && !document.isSelected(id)) {
            scene.actors.push_back({id, actor->name, Agent{}, {}, true});
            if (const auto* goal = actor->as<Goal>())
                scene.actors.back().body = Goal{.shape = {}, .capacity = 1, .queue = goal->queue};
            else if (actor->as<Cue>())
                scene.actors.back().body = Cue{};
        }
    }
    auto* data = new QMimeData;
    data->setData(mimeType, QByteArray::fromStdString(sceneText(scene)));
    QGuiApplication::clipboard()->setMimeData(data);
}

bool clipboardHasActors() {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    return data && data->hasFormat(mimeType);
}

Edit pasted(const Document& document, std::optional<Vec2> place) {
    if (!clipboardHasActors())
        return {};
    Scene copied = parseScene(QGuiApplication::clipboard()->mimeData()->data(mimeType).toStdString(),
                              Text::tr("the clipboard").toStdString())
                       .scene;
    std::unordered_map<std::string_view, const Actor*> byName;
    for (const Actor& actor : document.scene().actors)
        byName.emplace(actor.name, &actor);
    std::unordered_map<ActorId, ActorId> outsiders;
    for (const Actor& actor : copied.actors)
        if (const auto same = byName.find(actor.name);
            same != byName.end() && kindOf(*same->second) == kindOf(actor))
            outsiders[actor.id] = same->second->id;
    std::erase_if(copied.actors, [](const Actor& actor) { return actor.hidden; });

    if (place && !boundsOf(copied.actors).empty()) {
        // By whole tenths of a metre, so that what was on the grid stays on it.
        const Vec2 tenths = (*place - boundsOf(copied.actors).centre()) * 10;
        for (Actor& actor : copied.actors)
            move(actor, Vec2{std::round(tenths.x), std::round(tenths.y)} / 10);
    }
    Edit edit = copiesOf(document, copied.actors, [&](ActorId id) { return outsiders[id]; });
    const std::vector<Profile> missing = profilesMissing(copied.actors, copied, document.scene());
    if (!missing.empty()) {
        edit.profiles = document.scene().profiles;
        edit.profiles->insert(edit.profiles->end(), missing.begin(), missing.end());
    }
    return edit;
}

} // namespace throng::ui
