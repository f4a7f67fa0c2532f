#include "ui/window/tool_box.h"

#include "core/direction/populating.h"
#include "ui/canvas/canvas.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/text.h"
#include "ui/tools/tools.h"
#include "ui/window/menus.h"
#include "ui/window/tracing.h"

#include <QActionGroup>
#include <QGridLayout>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace throng::ui {

namespace {

constexpr int columns = 3;

QString cornersHint() {
    return ToolBox::tr(
        "Click its corners, or drag a rectangle. Enter finishes, Backspace takes back a corner, "
        "Esc cancels.");
}

} // namespace

ToolBox::ToolBox(const Workspace& workspace, QMenu* menu, QToolBar* optionsBar)
    : _w(workspace), _group(new QActionGroup(this)), _buttons(new QGridLayout(this)),
      _bar(workspace, optionsBar) {
    _buttons->setContentsMargins(4, 2, 4, 2);
    _buttons->setSpacing(0);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto* snapping = new QMenu(tr("S&nap"), menu);
    addSnapping(snapping, optionsBar);
    for (const auto addRows : {&ToolBox::addPointingTools, &ToolBox::addPeopleTools, &ToolBox::addGoalTools,
                               &ToolBox::addBuildingTools, &ToolBox::addLevelTools}) {
        (this->*addRows)(menu);
        menu->addSeparator();
    }
    _bar.addLayoutChoice();
    addKeyboardClick(menu);
    _w.add(menu, {"addPicture", tr("Add Picture to Trace…"), Qt::CTRL | Qt::Key_I, "picture"}, [this] {
        addPicture(_w.chooseFile(Workspace::FileUse::Read, tr("Add Picture to Trace"),
                                 {tr("Pictures (*.png *.jpg *.jpeg)")}, {}));
    });
    addTool(menu,
            {"scalePicture", tr("Scale Picture"), Qt::SHIFT | Qt::Key_M, nullptr,
             tr("Click two points of the picture whose distance you know. Esc leaves it as it is.")},
            {}, measureTool(_w.canvas.stage(), _options, [this](const Segment& line) {
                if (scalePicture(_w, line))
                    _w.action("selectTool")->trigger();
            }));
    _w.enableWhen(_w.action("scalePicture"), [this] { return hasPicture(_w.document.scene()); });
    menu->addSeparator();
    menu->addMenu(snapping);

    connect(&_w.canvas, &Canvas::escaped, this, [this] {
        _w.action("selectTool")->isChecked() ? _w.document.select({}) : _w.action("selectTool")->trigger();
    });
    connect(&_w.document, &Document::replaced, _w.action("selectTool"), &QAction::trigger);
}

ToolBox::~ToolBox() {
    _w.canvas.setTool(nullptr);
}

void ToolBox::addPicture(const QString& file) {
    if (!file.isEmpty() && ui::addPicture(_w, file))
        _w.action("scalePicture")->trigger();
}

void ToolBox::addPointingTools(QMenu* menu) {
    Stage& stage = _w.canvas.stage();
    addTool(menu,
            {"selectTool", tr("&Select"), Qt::Key_V, "select",
             tr("Drag to move. Drag a person to a goal to send them there. Double-click for Properties. Ctrl "
                "moves freely.")},
            tr("Select"), selectTool(stage, _options));
    addTool(
        menu,
        {"measureTool", tr("&Measure"), Qt::Key_M, "measure", tr("Click two points, or drag between them.")},
        tr("Measure"), measureTool(stage, _options));
    addTool(
        menu,
        {"gaugeTool", tr("Add Ga&uge"), Qt::Key_J, "gauge",
         tr("Drag a line to count who crosses it. Tick Region for the density and speed within a shape.")},
        tr("Gauge"), gaugeTool(stage, _options),
        {_bar.addFlag(QT_TRANSLATE_NOOP("Properties", "Region"), "gaugeIsRegion",
                      QT_TRANSLATE_NOOP("Properties", "A measuring region, and not a counting line."),
                      _options.gaugeIsRegion)});
    addTool(menu,
            {"cameraTool", tr("Add Camera"), Qt::SHIFT | Qt::Key_K, "camera",
             tr("Drag from where it stands to what it looks at.")},
            tr("Camera"), cameraTool(stage, _options));
}

void ToolBox::addPeopleTools(QMenu* menu) {
    Stage& stage = _w.canvas.stage();
    addTool(menu,
            {"personTool", tr("Add &Person"), Qt::Key_P, "person",
             tr("Click to add someone; drag to set their velocity too. Drag from a person to a goal to send "
                "them there.")},
            tr("Person"), personTool(stage, _options));
    addTool(menu,
            {"creatureTool", tr("Add Cr&eature"), Qt::Key_N, "beast",
             tr("Click to add a bull, a bird, a ball or any other kind; drag to set its velocity too.")},
            tr("Creature"), creatureTool(stage, _options), {_bar.addKind(_options.creature)});
    addTool(
        menu,
        {"pathTool", tr("Draw Pat&h"), Qt::Key_R, "path",
         tr("Drag to draw a path that starts at the playhead, or click points and press Enter. Start on "
            "someone to make it theirs.")},
        tr("Path"),
        pathTool(
            stage, _options,
            [this](ActorId person, const std::function<void(Agent&)>& amend) { pin(_w, {person}, amend); }),
        {_bar.addNumber(QT_TRANSLATE_NOOP("Properties", "Speed"), "pathSpeed", "m/s", 0.1, 100,
                        _options.pathSpeed),
         _bar.addNumber(QT_TRANSLATE_NOOP("Properties", "Radius"), "pathRadius", "m", 0.01, 10,
                        _options.pathRadius),
         _bar.addFlag(QT_TRANSLATE_NOOP("Properties", "Passes through"), "pathPassesThrough",
                      QT_TRANSLATE_NOOP("Properties", "Enters and leaves at full speed, as a vehicle does."),
                      _options.pathPassesThrough)});
    QAction* count = _bar.addNumber(QT_TRANSLATE_NOOP("Properties", "Count"), "crowdCount", "", 1, 1e6,
                                    _options.crowdCount);
    QAction* rate = _bar.addNumber(QT_TRANSLATE_NOOP("Properties", "Rate"), "sourceRate", "1/s", 0.001,
                                   10'000, _options.sourceRate);
    QAction* mix = _bar.addMix(_options.mix);
    QAction* brushRadius = _bar.addNumber(QT_TRANSLATE_NOOP("Properties", "Brush radius"), "brushRadius", "m",
                                          0.25, 100, _options.brushRadius);
    addTool(menu, {"crowdTool", tr("&Fill with a Crowd"), Qt::Key_K, "crowd", cornersHint()}, tr("Crowd"),
            crowdTool(stage, _options), {count, mix});
    addTool(menu,
            {"brushTool", tr("Crowd &Brush"), Qt::Key_B, "brush",
             tr("Click in a room or a goal's region to fill it, or drag to paint where the crowd stands.")},
            tr("Brush"), brushTool(stage, _options), {count, mix, brushRadius});
    addTool(menu,
            {"sourceTool", tr("Add S&ource"), Qt::Key_O, "source",
             tr("Drag out where people keep entering, or click its corners. Then select it and drag it to a "
                "goal.")},
            tr("Source"), sourceTool(stage, _options), {rate, mix});
    addPopulateTool(menu);
    PropertyInfo rule = *propertyOf({0, {}, Zone{}}, "rule");
    rule.key = "zoneRule";
    addTool(menu,
            {"zoneTool", tr("Paint Zone"), Qt::SHIFT | Qt::Key_Z, "zone",
             tr("Drag to paint where people should walk or should not, or a lane the way that it runs.")},
            tr("Zone"), zoneTool(stage, _options), {_bar.addChoice(rule, _options.zoneRule), brushRadius});
}

void ToolBox::addPopulateTool(QMenu* menu) {
    PropertyInfo preset{"preset", QT_TRANSLATE_NOOP("Properties", "Place"),
                        QT_TRANSLATE_NOOP("Properties", "How many pass, stroll, chat, wait and sit."),
                        PropertyType::Choice};
    std::ranges::transform(presets, std::back_inserter(preset.choices), &Preset::name);
    const auto refill = [this] { _filler.refill(); };
    addTool(
        menu,
        {"populateTool", tr("Populate"), Qt::SHIFT | Qt::Key_B, "populate",
         tr("Click a room, or a camera for what it sees, or drag a rectangle. Shift+click takes the whole "
            "level.")},
        tr("Populate"),
        populateTool(_w.canvas.stage(), _options, [this](const Polygon& region) { _filler.fill(region); }),
        {_bar.addChoice(preset, _options.preset, refill),
         _bar.addSlider("busyness", tr("Quiet"), tr("Packed"), _options.busyness, refill)});
}

void ToolBox::addGoalTools(QMenu* menu) {
    Stage& stage = _w.canvas.stage();
    const QString pointOrRegion = tr("Click for a point, or drag out a region.");
    addTool(menu, {"goalTool", tr("Add &Goal"), Qt::Key_G, "goal", pointOrRegion}, tr("Goal"),
            goalTool(stage, _options));
    addTool(menu,
            {"queueTool", tr("Draw Queue"), Qt::Key_Q, "queue",
             tr("Drag away from a goal, or click from the head of its queue to the tail and press Enter. "
                "Selected goals share it.")},
            tr("Queue"), queueTool(stage, _options));
    addTool(
        menu,
        {"placeTool", tr("Add Seat or P&lace"), Qt::Key_E, "seat",
         tr("Click to give the nearest goal a place, or with Shift the selected one. Drag to say which way "
            "it faces.")},
        tr("Seat"), placeTool(stage, _options),
        {_bar.addFlag(QT_TRANSLATE_NOOP("Properties", "People sit"), "placesAreSeats",
                      QT_TRANSLATE_NOOP("Properties", "For a goal's first place. If not, they stand."),
                      _options.placesAreSeats)});
    addTool(menu,
            {"exitTool", tr("Add E&xit"), Qt::Key_X, "exit",
             tr("%1 Whoever reaches it as their goal leaves.").arg(pointOrRegion)},
            tr("Exit"), exitTool(stage, _options));
}

void ToolBox::addBuildingTools(QMenu* menu) {
    Stage& stage = _w.canvas.stage();
    const QString box = tr("Click to place one, or drag out its size. Shift keeps it even.");
    addTool(menu,
            {"doorTool", tr("Cut &Door"), Qt::Key_D, "door",
             tr("Click on a wall, or drag along it for another width.")},
            tr("Door"), doorTool(stage, _options),
            {_bar.addNumber(QT_TRANSLATE_NOOP("Properties", "Width"), "doorWidth", "m", 0.05, 100,
                            _options.doorWidth),
             _bar.addFlag(
                 QT_TRANSLATE_NOOP("Properties", "Opens and shuts"), "doorShuts",
                 QT_TRANSLATE_NOOP("Properties", "Hangs a door in the opening, to switch on the timeline."),
                 _options.doorShuts)});
    addTool(menu,
            {"barrierTool", tr("Add Ba&rrier"), Qt::Key_Z, "barrier",
             tr("Drag it out, or click its two ends. It is shut until you open it on the timeline.")},
            tr("Barrier"), barrierTool(stage, _options));
    addTool(menu,
            {"wallTool", tr("Add &Wall"), Qt::Key_W, "wall",
             tr("Click along it, or drag a straight one. Enter finishes, Backspace takes back a corner, Esc "
                "cancels.")},
            tr("Wall"), wallTool(stage, _options),
            {_bar.addNumber(QT_TRANSLATE_NOOP("Properties", "Thickness"), "wallThickness", "m", 0.01, 10,
                            _options.wallThickness)});
    addTool(menu, {"areaTool", tr("Walkable &Area"), Qt::Key_A, "area", cornersHint()}, tr("Area"),
            areaTool(stage, _options));
    addTool(menu, {"polygonTool", tr("Add Pol&ygon"), Qt::Key_Y, "polygon", cornersHint()}, tr("Polygon"),
            polygonTool(stage, _options));
    addTool(menu, {"squareTool", tr("Add S&quare"), Qt::Key_S, "square", box}, tr("Square"),
            squareTool(stage, _options));
    addTool(menu, {"triangleTool", tr("Add &Triangle"), Qt::Key_T, "triangle", box}, tr("Triangle"),
            triangleTool(stage, _options));
    addTool(menu,
            {"circleTool", tr("Add &Circle"), Qt::Key_C, "circle",
             tr("Click to place one, or drag from its centre to its rim.")},
            tr("Circle"), circleTool(stage, _options));
}

void ToolBox::addLevelTools(QMenu* menu) {
    Stage& stage = _w.canvas.stage();
    const QString flights =
        tr("Drag from its foot to its head. Or click its foot and each landing, and double-click its head.");
    QAction* width = _bar.addNumber(QT_TRANSLATE_NOOP("Properties", "Width"), "linkWidth", "m", 0.4, 100,
                                    _options.linkWidth);
    QAction* down = _bar.addFlag(
        QT_TRANSLATE_NOOP("Properties", "Down"), "linksLeadDown",
        QT_TRANSLATE_NOOP("Properties", "It leads to the level below, and not to the one above."),
        _options.linksLeadDown);
    addTool(menu, {"stairTool", tr("Add Sta&ir"), Qt::SHIFT | Qt::Key_U, "stair", flights}, tr("Stair"),
            stairTool(stage, _options),
            {width, down,
             _bar.addFlag(
                 QT_TRANSLATE_NOOP("Properties", "Spiral"), "stairIsSpiral",
                 QT_TRANSLATE_NOOP("Properties", "Drag from its centre to the outer end of its first step."),
                 _options.stairIsSpiral)});
    addTool(menu, {"rampTool", tr("Add Ramp"), Qt::SHIFT | Qt::Key_R, "ramp", flights}, tr("Ramp"),
            rampTool(stage, _options), {width, down});
    addTool(menu,
            {"escalatorTool", tr("Add Escalator"), Qt::SHIFT | Qt::Key_E, "escalator",
             tr("Drag the way that it runs. Tick Walkway for a moving walkway on this level.")},
            tr("Escalator"), escalatorTool(stage, _options),
            {width, down,
             _bar.addFlag(QT_TRANSLATE_NOOP("Properties", "Walkway"), "escalatorIsWalkway",
                          QT_TRANSLATE_NOOP("Properties", "A moving walkway, which stays on this level."),
                          _options.escalatorIsWalkway)});
    addTool(menu,
            {"liftTool", tr("Add Lift"), Qt::SHIFT | Qt::Key_I, "lift",
             tr("Click to place one, or drag out its shaft. It stops at every level.")},
            tr("Lift"), liftTool(stage, _options));
    addTool(menu,
            {"slopeTool", tr("Slope the Ground"), Qt::SHIFT | Qt::Key_P, "slope",
             tr("Drag from the foot of a slope to its top. Or click to give one spot that height.")},
            tr("Slope"), slopeTool(stage, _options),
            {_bar.addNumber(QT_TRANSLATE_NOOP("Properties", "Rise"), "slopeRise", "m", -1000, 1000,
                            _options.slopeRise)});
    addTool(menu,
            {"terraceTool", tr("Add Terrace of Seats"), Qt::SHIFT | Qt::Key_Y, "terrace",
             tr("Drag along the front row, and then click behind the last.")},
            tr("Terrace"), terraceTool(stage, _options),
            {_bar.addNumber(QT_TRANSLATE_NOOP("Properties", "Riser"), "terraceRiser", "m", 0, 0.7,
                            _options.terraceRiser)});
}

void ToolBox::addKeyboardClick(QMenu* menu) {
    QAction* action = _w.add(menu, {"clickAtCentre", tr("Click at the Centre of the &View")},
                             [this] { _w.canvas.clickAtCentre(); });
    // Enter alone finishes an outline or a field.
    action->setShortcuts({Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter});
    action->setAutoRepeat(false);
    connect(this, &ToolBox::chosen, action, [this, action](const QString& /*hint*/, bool draws) {
        action->setEnabled(draws);
        _w.canvas.markCentre(draws);
    });
}

void ToolBox::addSnapping(QMenu* menu, QToolBar* bar) {
    const auto snap = [&](const Command& command, bool& option) {
        bar->addAction(_w.addToggle(menu, command, option, [&option](bool isOn) { option = isOn; }));
    };
    const QString tip = tr("Hold Ctrl to turn snapping off for a moment.");
    snap({"snapToGrid", tr("Snap to &Grid"), Qt::SHIFT | Qt::Key_G, "snap-grid", tip}, _options.snapToGrid);
    snap({"snapToCorners", tr("Snap to &Corners"), Qt::SHIFT | Qt::Key_C, "snap-corner", tip},
         _options.snapToCorners);
    snap({"snapToAngles", tr("Snap to 15 &Degrees"), Qt::SHIFT | Qt::Key_D, "snap-angle", tip},
         _options.snapToAngles);
    bar->addSeparator();
}

void ToolBox::addTool(QMenu* menu, const Command& command, const QString& label, std::unique_ptr<Tool> tool,
                      const QList<QAction*>& options) {
    _tools.push_back(std::move(tool));
    QAction* action = _w.add(menu, command, [this, tool = _tools.back().get(), hint = command.tip, options] {
        _w.canvas.setTool(tool);
        _w.canvas.setFocus();
        _bar.show(options);
        emit chosen(hint, tool != _tools.front().get());
    });
    action->setCheckable(true);
    _group->addAction(action);
    if (label.isEmpty())
        return;
    action->setIconText(label);
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setIconSize({18, 18});
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    _buttons->addWidget(button, _buttons->count() / columns, _buttons->count() % columns);
}

} // namespace throng::ui
