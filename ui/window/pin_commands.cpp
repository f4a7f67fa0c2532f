#include "core/recording/pinning.h"
#include "core/scene/crowd_members.h"
#include "ui/canvas/canvas.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/text.h"
#include "ui/timeline/player.h"
#include "ui/timeline/run.h"
#include "ui/window/menus.h"

namespace throng::ui {
namespace {

/// The run's copy of the scene lacks what only the editor cares for, and so may hand out ids and names that
/// are taken.
Edit inDocument(const Document& document, Edit edit) {
    Namer namer(document.scene());
    ActorId fresh = document.freshId();
    for (Edit::Put& put : edit.put) {
        Actor& actor = put.actor;
        const Actor* old = document.find(actor.id);
        if (!old || old->body.index() != actor.body.index()) {
            actor.id = fresh++;
            actor.name = namer.take(actor.name);
            old = actor.as<Agent>() ? document.find(crowdOf(actor.as<Agent>()->standsFor)) : nullptr;
        }
        actor.hidden = old && old->hidden;
        actor.locked = old && old->locked;
    }
    return edit;
}

void applyPins(const Workspace& w, Edit edit, const std::function<void(Agent&)>& amend) {
    std::vector<ActorId> pinned;
    for (Edit::Put& put : edit.put) {
        if (!pathOf(put.actor))
            continue;
        pinned.push_back(put.actor.id);
        if (amend)
            amend(*put.actor.as<Agent>());
    }
    w.document.apply(amend ? Text::tr("Draw Path") : Text::tr("Pin"), edit);
    if (pinned.empty()) {
        w.say(Text::tr("Nobody was pinned, because none of them takes part in this run."));
        return;
    }
    w.document.select(pinned);
    w.say(Text::tr("Pinned: %1. The run starts again from the beginning.").arg(pinned.size()));
}

bool canBePinned(const Actor& actor) {
    return intentOf(actor) && !pathOf(actor);
}

std::vector<ActorId> peopleToPin(const Document& document) {
    std::vector<ActorId> people = narrowedSelection(document);
    std::erase_if(people, [&](ActorId id) { return !canBePinned(*document.find(ownerOf(id))); });
    return people;
}

/// The selected agents who are pinned, and the pinned members of selected crowds and sources.
std::vector<ActorId> peopleToUnpin(const Document& document) {
    std::vector<ActorId> people;
    for (const Actor& actor : document.scene().actors)
        if (pathOf(actor) &&
            (document.isSelected(actor.id) || document.isSelected(crowdOf(actor.as<Agent>()->standsFor))))
            people.push_back(actor.id);
    return people;
}

void singleOutNext(const Workspace& w) {
    const Frame& frame = w.canvas.stage().frame();
    const ActorId last = w.document.singledOut().empty() ? 0 : w.document.singledOut().back();
    std::vector<ActorId> members;
    for (const Pose& pose : frame.poses)
        if (const ActorId id = (*frame.cast)[pose.member].id; w.document.isSelected(crowdOf(id)))
            members.push_back(id);
    const auto present = std::ranges::find(members, last);
    if (!members.empty())
        w.document.select(
            {present == members.end() || present + 1 == members.end() ? members[0] : present[1]});
}

} // namespace

void pin(const Workspace& w, const std::vector<ActorId>& people, const std::function<void(Agent&)>& amend) {
    if (!w.player.canStartJob()) {
        w.say(Text::tr("Wait for the task that is under way, or cancel it."));
        return;
    }
    w.document.commit();
    const auto scene = std::make_shared<const Scene>(w.document.scene());
    w.player.start(Player::Task::Pinning, Text::tr("Pinning %p%"),
                   [&w, people, amend, scene](Run& run, Progress& progress) -> Player::Sequel {
                       if (!amend && !run.complete(progress, 0.5))
                           return {};
                       const double before = progress.share;
                       std::optional<Edit> edit = pinningOf(*run.take(), people, [&](double share) {
                           progress.share = before + (1 - before) * share;
                           return !progress.cancelled;
                       });
                       if (!edit)
                           return {};
                       return [&w, amend, scene, pins = std::move(*edit)] {
                           if (w.document.scene() == *scene)
                               applyPins(w, inDocument(w.document, pins), amend);
                           else
                               w.say(Text::tr("Nobody was pinned, because the scene has changed meanwhile."));
                       };
                   });
}

void addPinCommands(const Workspace& w, QMenu* menu) {
    Document& document = w.document;
    w.add(
        menu,
        {"pin", Text::tr("&Pin"), Qt::CTRL | Qt::Key_P, "pin",
         Text::tr("The selected people repeat this run's motion exactly, whatever else changes.")},
        [&w] { pin(w, peopleToPin(w.document)); },
        [&document] { return anySelected(document, canBePinned); });
    w.add(
        menu, {"unpin", Text::tr("U&npin"), Qt::CTRL | Qt::SHIFT | Qt::Key_P},
        [&document] {
            document.apply(Text::tr("Unpin"), unpinningOf(document.scene(), peopleToUnpin(document)));
        },
        [&document] { return !document.selection().empty() && !peopleToUnpin(document).empty(); });
    w.add(
        menu,
        {"nextMember", Text::tr("Single Out Next &Member"), Qt::SHIFT | Qt::Key_N, nullptr,
         Text::tr("Or click a member of the selected crowd. Pin and Delete then take only them.")},
        [&w] { singleOutNext(w); },
        [&document] { return anySelected(document, [](const Actor& actor) { return mixOf(actor); }); });
}

} // namespace throng::ui
