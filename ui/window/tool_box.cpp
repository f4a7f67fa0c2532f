#include "ui/window/tool_box.h"

#include "ui/canvas/canvas.h"
#include "ui/document/profiles.h"
#include "ui/document/text.h"
#include "ui/properties/form.h"
#include "ui/tools/brush_tool.h"
#include "ui/tools/door_tool.h"
#include "ui/tools/measure_tool.h"
#include "ui/tools/outline_tools.h"
#include "ui/tools/placing_tools.h"
#include "ui/tools/select_tool.h"
#include "ui/window/tracing.h"

#include <QActionGroup>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace throng::ui {

ToolBox::ToolBox(const Workspace& workspace, QMenu* menu, QToolBar* optionsBar)
    : _w(workspace), _group(new QActionGroup(this)), _buttons(new QGridLayout(this)),
      _optionsBar(optionsBar) {
    _buttons->setContentsMargins(6, 2, 6, 2);
    _buttons->setSpacing(1);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto* snapping = new QMenu(tr("S&nap"), menu);
    addSnapping(snapping);
    addTools(menu);
    menu->addSeparator();
    addKeyboardClick(menu);
    _w.add(menu, {"addPicture", tr("Add Picture to Trace…"), Qt::CTRL | Qt::Key_I, "picture"}, [this] {
        addPicture(_w.chooseFile(Workspace::FileUse::Read, tr("Add Picture to Trace"),
                                 {tr("Pictures (*.png *.jpg *.jpeg)")}, {}));
    });
    addTool(menu,
            {"scalePicture", tr("Scale Picture"), Qt::SHIFT | Qt::Key_M, nullptr,
             tr("Click two points of the picture whose distance you know. Esc leaves it as it is.")},
            {}, std::make_unique<MeasureTool>(_w.canvas.stage(), _options, [this](const Segment& line) {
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

void ToolBox::addTools(QMenu* menu) {
    Stage& stage = _w.canvas.stage();
    const QString corners = tr("Click its corners, or drag a rectangle. Enter finishes, Backspace takes back "
                               "a corner, Esc cancels.");
    const QString box = tr("Click to place one, or drag out its size. Shift keeps it even.");
    const QString pointOrRegion = tr("Click for a point, or drag out a region.");
    QAction* count =
        addNumber(QT_TRANSLATE_NOOP("Properties", "People"), "crowdCount", "", 1, 1e6, _options.crowdCount);
    QAction* mix = addMix();
    addTool(menu,
            {"selectTool", tr("&Select"), Qt::Key_V, "select",
             tr("Drag to move. Drag a person to a goal to send them there. Double-click for Properties. Ctrl "
                "moves freely.")},
            tr("Select"), std::make_unique<SelectTool>(stage, _options));
    addTool(
        menu,
        {"measureTool", tr("&Measure"), Qt::Key_M, "measure", tr("Click two points, or drag between them.")},
        tr("Measure"), std::make_unique<MeasureTool>(stage, _options));
    menu->addSeparator();
    addTool(menu,
            {"personTool", tr("Add &Person"), Qt::Key_P, "person",
             tr("Click to add someone; drag to set their velocity too. Drag from a person to a goal to send "
                "them there.")},
            tr("Person"), personTool(stage, _options));
    addTool(menu, {"goalTool", tr("Add &Goal"), Qt::Key_G, "goal", pointOrRegion}, tr("Goal"),
            goalTool(stage, _options));
    addTool(menu, {"crowdTool", tr("&Fill with a Crowd"), Qt::Key_K, "crowd", corners}, tr("Crowd"),
            crowdTool(stage, _options), {count, mix});
    addTool(menu,
            {"exitTool", tr("Add E&xit"), Qt::Key_X, "exit",
             tr("%1 Whoever reaches it as their goal leaves.").arg(pointOrRegion)},
            tr("Exit"), exitTool(stage, _options));
    addTool(menu,
            {"brushTool", tr("Crowd &Brush"), Qt::Key_B, "brush",
             tr("Click in a room or a goal's region to fill it, or drag to paint where the crowd stands.")},
            tr("Brush"), brushTool(stage, _options),
            {count, mix,
             addNumber(QT_TRANSLATE_NOOP("Properties", "Brush radius"), "brushRadius", "m", 0.25, 100,
                       _options.brushRadius)});
    addTool(menu, {"areaTool", tr("Walkable &Area"), Qt::Key_A, "area", corners}, tr("Area"),
            areaTool(stage, _options));
    menu->addSeparator();
    addTool(menu,
            {"wallTool", tr("Add &Wall"), Qt::Key_W, "wall",
             tr("Click along it, or drag a straight one. Enter finishes, Backspace takes back a corner, Esc "
                "cancels.")},
            tr("Wall"), wallTool(stage, _options),
            {addNumber(QT_TRANSLATE_NOOP("Properties", "Thickness"), "wallThickness", "m", 0.01, 10,
                       _options.wallThickness)});
    addTool(menu,
            {"doorTool", tr("Cut &Door"), Qt::Key_D, "door",
             tr("Click on a wall, or drag along it for another width.")},
            tr("Door"), doorTool(stage, _options),
            {addNumber(QT_TRANSLATE_NOOP("Properties", "Width"), "doorWidth", "m", 0.05, 100,
                       _options.doorWidth)});
    addTool(menu, {"squareTool", tr("Add S&quare"), Qt::Key_S, "square", box}, tr("Square"),
            squareTool(stage, _options));
    addTool(menu, {"triangleTool", tr("Add &Triangle"), Qt::Key_T, "triangle", box}, tr("Triangle"),
            triangleTool(stage, _options));
    addTool(menu,
            {"circleTool", tr("Add &Circle"), Qt::Key_C, "circle",
             tr("Click to place one, or drag from its centre to its rim.")},
            tr("Circle"), circleTool(stage, _options));
    addTool(menu, {"polygonTool", tr("Add Pol&ygon"), Qt::Key_Y, "polygon", corners}, tr("Polygon"),
            polygonTool(stage, _options));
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

void ToolBox::addSnapping(QMenu* menu) {
    const auto snap = [&](const Command& command, bool& option) {
        _optionsBar->addAction(_w.addToggle(menu, command, option, [&option](bool isOn) { option = isOn; }));
    };
    const QString tip = tr("Hold Ctrl to turn snapping off for a moment.");
    snap({"snapToGrid", tr("Snap to &Grid"), Qt::SHIFT | Qt::Key_G, "snap-grid", tip}, _options.snapToGrid);
    snap({"snapToCorners", tr("Snap to &Corners"), Qt::SHIFT | Qt::Key_C, "snap-corner", tip},
         _options.snapToCorners);
    snap({"snapToAngles", tr("Snap to 15 &Degrees"), Qt::SHIFT | Qt::Key_D, "snap-angle", tip},
         _options.snapToAngles);
    _optionsBar->addSeparator();
}

void ToolBox::addTool(QMenu* menu, const Command& command, const QString& label, std::unique_ptr<Tool> tool,
                      const QList<QAction*>& options) {
    _tools.push_back(std::move(tool));
    QAction* action = _w.add(menu, command, [this, tool = _tools.back().get(), hint = command.tip, options] {
        _w.canvas.setTool(tool);
        _w.canvas.setFocus();
        for (QAction* option : _allOptions)
            option->setVisible(options.contains(option));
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
    button->setIconSize({20, 20});
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    _buttons->addWidget(button, _buttons->count() / 2, _buttons->count() % 2);
}

QAction* ToolBox::addNumber(const char* label, const char* key, const char* unit, double least, double most,
                            double& value) {
    const PropertyType type = *unit == 0 ? PropertyType::Integer : PropertyType::Number;
    const Binding binding{
        {key, label, QT_TRANSLATE_NOOP("Properties", "For what you draw next."), type, unit, least, most},
        [&value] { return value; },
        [&value](const PropertyValue& number) {
            value = std::get<double>(number);
            return QString();
        }};
    QWidget* field = fieldFor(binding, _w.document, [this](const QString& fault) { _w.say(fault); }).widget;
    field->setFixedWidth(76);
    return addOption(translated(label), field);
}

QAction* ToolBox::addMix() {
    auto* box = new QComboBox;
    box->setObjectName("mix");
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setToolTip(tr("Properties sets the share of each profile in a crowd."));
    connect(box, &QComboBox::currentIndexChanged, this, [this, box](int index) {
        _options.mix =
            index > 0 ? std::vector<ProfileShare>{{box->currentText().toStdString()}} : ToolOptions().mix;
    });
    const auto fill = [this, box] {
        const QString before = box->currentText();
        box->clear();
        box->addItem(tr("Everyday mix"));
        for (const std::string& name : profileNames(_w.document.scene()))
            box->addItem(toQt(name));
        box->setCurrentText(before);
    };
    connect(&_w.document, &Document::replaced, box, fill);
    connect(&_w.document, &Document::edited, box, [fill](const Edit& edit) {
        if (edit.profiles)
            fill();
    });
    fill();
    return addOption(tr("Profile"), box);
}

QAction* ToolBox::addOption(const QString& label, QWidget* field) {
    auto* option = new QWidget;
    auto* row = new QHBoxLayout(option);
    row->setContentsMargins(8, 0, 4, 0);
    row->addWidget(plainLabel(label));
    row->addWidget(field);
    option->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    return _allOptions.emplace_back(_optionsBar->addWidget(option));
}

} // namespace throng::ui
