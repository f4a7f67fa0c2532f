#include "core/recording/pinning.h"
#include "core/scene/crowd_members.h"
#include "ui/canvas/canvas.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/text.h"
#include "ui/timeline/player.h"
#include "ui/timeline/run.h"
#include "ui/window/menus.h"

#include <QMenu>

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
        if (amend) {
            put.actor.as<Agent>()->walksOn = false;
            amend(*put.actor.as<Agent>());
        }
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

/// Works out an edit from the take on the worker thread, and hands it on unless the scene has changed
/// meanwhile.
using Recording = std::function<std::optional<Edit>(const Take&, const std::function<bool(double)>& goOn)>;

void record(const Workspace& w, bool completesRun, const Recording& recording,
            const std::function<void(Edit)>& use) {
    if (!w.player.canStartJob()) {
        w.say(Text::tr("Wait for the task that is under way, or cancel it."));
        return;
    }
    if (w.document.scene().settings.loop) {
        w.say(Text::tr("A loop cannot be pinned. Turn it off, approve the take, and then loop that."));
        return;
    }
    w.document.commit();
    const auto scene = std::make_shared<const Scene>(w.document.scene());
    w.player.start(Player::Task::Pinning, Text::tr("Pinning %p%"),
                   [&w, completesRun, recording, use, scene](Run& run, Progress& progress) -> Player::Sequel {
                       if (completesRun && !run.complete(progress, 0.5))
                           return {};
                       const double before = progress.share;
                       std::optional<Edit> edit = recording(*run.take(), [&](double share) {
                           progress.share = before + (1 - before) * share;
                           return !progress.cancelled;
                       });
                       if (!edit)
                           return {};
                       return [&w, use, scene, pins = std::move(*edit)] {
                           if (w.document.scene() == *scene)
                               use(inDocument(w.document, pins));
                           else
                               w.say(Text::tr("Nobody was pinned, because the scene has changed meanwhile."));
                       };
                   });
}

void approve(const Workspace& w) {
    record(w, true, approvalOf, [&w](Edit edit) {
        if (edit.put.empty())
            return w.say(Text::tr("There is nobody new to approve."));
        if (const Settings& settings = w.document.scene().settings; !settings.duration)
            (edit.settings = settings)->duration = w.player.recorded();
        w.document.apply(Text::tr("Approve Take"), edit);
        w.document.select({});
        w.say(
            Text::tr("Approved. Now delete, move, retime or add people: only those in the way will change."));
    });
}

void addApproval(const Workspace& w, QMenu* menu) {
    Document& document = w.document;
    w.add(
        menu,
        {"approve", Text::tr("Appro&ve Take"), Qt::CTRL | Qt::ALT | Qt::Key_P, "approve",
         Text::tr("Keeps everyone's motion. After that, a change to a few leaves all the rest as they are.")},
        [&w] { approve(w); });
    w.add(
        menu,
        {"withdrawApproval",
         Text::tr("&Withdraw Approval"),
         {},
         nullptr,
         Text::tr("Everyone approved is simulated again.")},
        [&document] {
            document.apply(Text::tr("Withdraw Approval"),
                           unpinningOf(document.scene(), listOf(document.scene(), isApproved)));
        },
        [&document] { return std::ranges::any_of(document.scene().actors, isApproved); });
    QObject::connect(&document, &Document::mended, menu, [&w](std::size_t count) {
        w.say(count == 0
                  ? Text::tr("Nobody else has changed.")
                  : Text::tr("Had to change, and shown in orange: %1. Nobody else has changed.").arg(count));
    });
}

} // namespace

void pin(const Workspace& w, const std::vector<ActorId>& people, const std::function<void(Agent&)>& amend) {
    record(
        w, !amend,
        [people](const Take& take, const std::function<bool(double)>& goOn) {
            return pinningOf(take, people, goOn);
        },
        [&w, amend](Edit edit) { applyPins(w, std::move(edit), amend); });
}

void addPinCommands(const Workspace& w, QMenu* menu) {
    Document& document = w.document;
    addApproval(w, menu);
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
