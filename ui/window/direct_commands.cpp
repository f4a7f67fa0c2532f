#include "ui/window/direct_commands.h"

#include "core/recording/pinning.h"
#include "core/scene/crowd_members.h"
#include "ui/canvas/canvas.h"
#include "ui/document/actor_edits.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/goal_edits.h"
#include "ui/document/layouts.h"
#include "ui/document/markers.h"
#include "ui/document/text.h"
#include "ui/properties/selection_binding.h"
#include "ui/timeline/player.h"
#include "ui/timeline/run.h"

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

/// The members that are singled out stand in for their crowds.
std::vector<ActorId> peopleToPin(const Document& document) {
    std::vector<ActorId> people = document.singledOut();
    std::unordered_set<ActorId> narrowed;
    for (const ActorId member : people)
        narrowed.insert(crowdOf(member));
    for (const ActorId id : document.selection())
        if (canBePinned(*document.find(id)) && !narrowed.contains(id))
            people.push_back(id);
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

void shareQueue(const Workspace& w) {
    for (const Actor& actor : w.document.selectedActors()) {
        if (actor.as<Goal>() && !actor.as<Goal>()->queue.empty()) {
            w.document.apply(Text::tr("Share Queue"),
                             queueShared(w.document.scene(), w.document.selection(), actor.id));
            return;
        }
    }
    w.say(Text::tr("None of them has a queue yet. Draw one while they are selected, and they share it."));
}

void newTake(const Workspace& w) {
    Settings settings = w.document.scene().settings;
    ++settings.seed;
    w.document.apply(Text::tr("New Take"), {.settings = settings});
    w.say(Text::tr("The take with seed %1.").arg(settings.seed));
}

void addPins(const Workspace& w, QMenu* menu) {
    Document& document = w.document;
    w.enableWhen(
        w.add(menu,
              {"pin", Text::tr("&Pin"), Qt::CTRL | Qt::Key_P, "pin",
               Text::tr("The selected people repeat this run's motion exactly, whatever else changes.")},
              [&w] { pin(w, peopleToPin(w.document)); }),
        [&document] { return anySelected(document, canBePinned); });
    w.enableWhen(w.add(menu, {"unpin", Text::tr("U&npin"), Qt::CTRL | Qt::SHIFT | Qt::Key_P},
                       [&document] {
                           document.apply(Text::tr("Unpin"),
                                          unpinningOf(document.scene(), peopleToUnpin(document)));
                       }),
                 [&document] { return !document.selection().empty() && !peopleToUnpin(document).empty(); });
    w.enableWhen(
        w.add(menu,
              {"nextMember", Text::tr("Single Out Next &Member"), Qt::SHIFT | Qt::Key_N, nullptr,
               Text::tr("Or click a member of the selected crowd. Pin then takes only them.")},
              [&w] { singleOutNext(w); }),
        [&document] { return anySelected(document, [](const Actor& actor) { return mixOf(actor); }); });
}

void addGroups(const Workspace& w, QMenu* menu) {
    Document& document = w.document;
    w.enableWhen(w.add(menu,
                       {"group", Text::tr("&Group"), Qt::CTRL | Qt::Key_G, nullptr,
                        Text::tr("The selected people walk together.")},
                       [&document] { document.apply(Text::tr("Group"), grouped(document, true)); }),
                 [&document] { return countSelected<Agent>(document) > 1; });
    w.enableWhen(w.add(menu, {"ungroup", Text::tr("&Ungroup"), Qt::CTRL | Qt::SHIFT | Qt::Key_G},
                       [&document] { document.apply(Text::tr("Ungroup"), grouped(document, false)); }),
                 [&document] {
                     return anySelected(document, [](const Actor& actor) {
                         return actor.as<Agent>() && !actor.as<Agent>()->group.empty();
                     });
                 });
    w.enableWhen(w.add(menu,
                       {"shareQueue", Text::tr("Share One &Queue"), Qt::SHIFT | Qt::Key_S, "queue",
                        Text::tr("The selected goals all serve the queue of the first that has one.")},
                       [&w] { shareQueue(w); }),
                 [&document] { return countSelected<Goal>(document) > 1; });
}

void addTimes(const Workspace& w, QMenu* menu) {
    Document& document = w.document;
    const auto now = [&w] { return timeOf(stepAt(w.player.time())); };
    w.add(menu,
          {"addCue", Text::tr("Add &Cue at the Playhead"), Qt::SHIFT | Qt::Key_Q, "cue",
           Text::tr("A moment that people can wait for, or that gives everyone new goals.")},
          [&document, now] { document.apply(Text::tr("Add Cue"), cueAdded(document, now())); });
    w.enableWhen(
        w.add(menu,
              {"switchDoors", Text::tr("&Open or Shut at the Playhead"), Qt::SHIFT | Qt::Key_O, "barrier"},
              [&document, now] {
                  document.apply(Text::tr("Open or Shut"), doorsSwitched(document.selectedActors(), now()));
              }),
        [&document] { return countSelected<Door>(document) > 0; });
    const auto presentGoal = [&w](ActorId person) {
        const Pose* pose = w.canvas.stage().poseOf(person);
        return pose ? pose->goal : 0;
    };
    w.enableWhen(
        w.add(menu,
              {"arriveNow", Text::tr("&Arrive at the Playhead"), Qt::SHIFT | Qt::Key_T, nullptr,
               Text::tr("The selected people pace their walk to reach their present goal at this time.")},
              [&w, presentGoal] {
                  const double fps = w.player.frameRate();
                  const double time = std::round(w.player.time() * fps) / fps;
                  if (time > 0)
                      w.document.apply(Text::tr("Time Arrival"),
                                       arrivalsTimed(w.document.selectedActors(), time, presentGoal));
                  else
                      w.say(Text::tr("Move the playhead to the moment at which they should arrive."));
              }),
        [&document] {
            return anySelected(document, [](const Actor& actor) {
                return canBePinned(actor) && !intentOf(actor)->goals.empty();
            });
        });
}

void addLayouts(const Workspace& w, QMenu* menu) {
    Document& document = w.document;
    QMenu* layouts = menu->addMenu(Text::tr("&Layout"));
    layouts->setObjectName("layouts");
    QObject::connect(layouts, &QMenu::aboutToShow, layouts, [&document, layouts] {
        layouts->clear();
        std::vector<std::string> names = layoutsOf(document.scene());
        if (names.empty())
            layouts->addAction(Text::tr("Give obstacles a Layout in Properties"))->setEnabled(false);
        names.emplace_back();
        for (const std::string& name : names) {
            QAction* action =
                layouts->addAction(name.empty() ? Text::tr("None") : plainMenuText(toQt(name)), layouts,
                                   [&document, name] { chooseLayout(document, name); });
            action->setCheckable(true);
            action->setChecked(name == document.scene().settings.layout);
        }
    });
    w.add(menu, {"nextLayout", Text::tr("Ne&xt Layout"), Qt::CTRL | Qt::Key_L}, [&w] {
        const std::vector<std::string> names = layoutsOf(w.document.scene());
        const auto present = std::ranges::find(names, w.document.scene().settings.layout);
        if (names.empty())
            w.say(Text::tr("No obstacle belongs to a layout. Give some a Layout in Properties."));
        else
            chooseLayout(w.document,
                         present == names.end() || present + 1 == names.end() ? names[0] : present[1]);
    });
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

void addDirectCommands(const Workspace& w, QMenu* menu) {
    addPins(w, menu);
    menu->addSeparator();
    addGroups(w, menu);
    menu->addSeparator();
    addTimes(w, menu);
    menu->addSeparator();
    w.add(menu,
          {"newTake", Text::tr("New &Take"), Qt::CTRL | Qt::Key_T, "take",
           Text::tr("Runs the scene with the next seed. Whoever is pinned moves as before.")},
          [&w] { newTake(w); });
    addLayouts(w, menu);
}

} // namespace throng::ui
