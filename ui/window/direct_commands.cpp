#include "ui/canvas/canvas.h"
#include "ui/document/actor_edits.h"
#include "ui/document/cameras.h"
#include "ui/document/goal_edits.h"
#include "ui/document/markers.h"
#include "ui/document/obstacle_edits.h"
#include "ui/document/text.h"
#include "ui/timeline/player.h"
#include "ui/timeline/run.h"
#include "ui/window/menus.h"

#include <QMenu>

namespace throng::ui {
namespace {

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

void addGroups(const Workspace& w, QMenu* menu) {
    Document& document = w.document;
    w.add(
        menu,
        {"group", Text::tr("&Group"), Qt::CTRL | Qt::Key_G, nullptr,
         Text::tr("The selected people walk together.")},
        [&document] { document.apply(Text::tr("Group"), grouped(document, true)); },
        [&document] { return countSelected<Agent>(document) > 1; });
    w.add(
        menu, {"ungroup", Text::tr("&Ungroup"), Qt::CTRL | Qt::SHIFT | Qt::Key_G},
        [&document] { document.apply(Text::tr("Ungroup"), grouped(document, false)); },
        [&document] {
            return anySelected(document, [](const Actor& actor) {
                return actor.as<Agent>() && !actor.as<Agent>()->group.empty();
            });
        });
    w.add(
        menu,
        {"shareQueue", Text::tr("Share One &Queue"), Qt::SHIFT | Qt::Key_S, "queue",
         Text::tr("The selected goals all serve the queue of the first that has one.")},
        [&w] { shareQueue(w); }, [&document] { return countSelected<Goal>(document) > 1; });
}

void addTimes(const Workspace& w, QMenu* menu) {
    Document& document = w.document;
    const auto now = [&w] { return timeOf(stepAt(w.player.time())); };
    w.add(menu,
          {"addCue", Text::tr("Add &Cue at the Playhead"), Qt::SHIFT | Qt::Key_Q, "cue",
           Text::tr("A moment that people can wait for, or that gives everyone new goals.")},
          [&document, now] { document.apply(Text::tr("Add Cue"), cueAdded(document, now())); });
    w.add(
        menu, {"switchDoors", Text::tr("&Open or Shut at the Playhead"), Qt::SHIFT | Qt::Key_O, "barrier"},
        [&document, now] {
            document.apply(Text::tr("Open or Shut"), doorsSwitched(document.selectedActors(), now()));
        },
        [&document] { return countSelected<Door>(document) > 0; });
    const auto presentGoal = [&w](ActorId person) {
        const Pose* pose = w.canvas.stage().poseOf(person);
        return pose ? pose->goal : 0;
    };
    w.add(
        menu,
        {"arriveNow", Text::tr("&Arrive at the Playhead"), Qt::SHIFT | Qt::Key_T, nullptr,
         Text::tr("The selected people time their walk to reach their present goal at this moment.")},
        [&w, presentGoal] {
            const double fps = w.player.frameRate();
            const double time = std::round(w.player.time() * fps) / fps;
            if (time > 0)
                w.document.apply(Text::tr("Time Arrival"),
                                 arrivalsTimed(w.document.selectedActors(), time, presentGoal));
            else
                w.say(Text::tr("Move the playhead to the moment at which they should arrive."));
        },
        [&document] { return anySelected(document, canArriveOnTime); });
}

void addCameraKeys(const Workspace& w, QMenu* menu) {
    w.add(
        menu,
        {"keyCamera", Text::tr("&Key Camera at the Playhead"), Qt::SHIFT | Qt::Key_J, "camera",
         Text::tr("Once a camera has a key, moving it sets another at the playhead.")},
        [&w] {
            changeSelection(w.document, Text::tr("Key Camera"), [&w](Actor& actor) {
                if (auto* camera = actor.as<Camera>())
                    setKey(*camera, w.player.time(), w.player.frameRate(),
                           viewpointAt(*camera, w.player.time()));
            });
        },
        [&w] { return countSelected<Camera>(w.document) > 0; });
}

void keepClear(const Workspace& w) {
    const Actor* main = shotCameraOf(w.document.scene());
    if (!main)
        return w.say(Text::tr("The scene has no camera yet."));
    Actor camera = *main;
    std::vector<ActorId>& heroes = camera.as<Camera>()->keepClear;
    for (const ActorId id : w.document.selection())
        if (w.document.find(id)->as<Agent>() && std::ranges::count(heroes, id) == 0)
            heroes.push_back(id);
    w.document.apply(Text::tr("Keep Clear"), putting({camera}));
    w.say(
        Text::tr("Nobody comes between them and %1. Its Properties has the frames.").arg(toQt(camera.name)));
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

void addDirectCommands(const Workspace& w, QMenu* menu) {
    addPinCommands(w, menu);
    menu->addSeparator();
    addGroups(w, menu);
    menu->addSeparator();
    addTimes(w, menu);
    addCameraKeys(w, menu);
    w.add(
        menu,
        {"keepClear",
         Text::tr("K&eep Clear for the Camera"),
         {},
         nullptr,
         Text::tr("Others pass behind the selected people, or time their crossing.")},
        [&w] { keepClear(w); }, [&w] { return countSelected<Agent>(w.document) > 0; });
    menu->addSeparator();
    w.add(menu,
          {"newTake", Text::tr("New &Take"), Qt::CTRL | Qt::Key_T, "take",
           Text::tr("Runs the scene with the next seed. Whoever is pinned moves as before.")},
          [&w] { newTake(w); });
    w.add(menu,
          {"contactSheet", Text::tr("Contact &Sheet…"), Qt::CTRL | Qt::ALT | Qt::Key_S, "sheet",
           Text::tr("Shows several takes through the camera, to pick one.")},
          [&w] { showContactSheet(w); });
    addLayouts(w, menu);
}

} // namespace throng::ui
