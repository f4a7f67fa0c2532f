#include "ui/exporting/export_dialog.h"

#include "core/formats/property_text.h"
#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"
#include "ui/canvas/canvas.h"
#include "ui/document/cameras.h"
#include "ui/document/text.h"
#include "ui/timeline/player.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardItemModel>

#include <ranges>
#include <set>

namespace throng::ui {
namespace {

enum OriginChoice : std::uint8_t { SceneOrigin, PlanCentre, GivenPoint };
enum PeopleChoice : std::uint8_t { AllPeople, SelectedPeople, SeenPeople };

QString settingOf(const QWidget* field) {
    return "export/" + field->objectName();
}

std::set<ActorId> selectedPeople(const Document& document) {
    std::set<ActorId> people;
    for (const ActorId id : document.selection())
        if (intentOf(*document.find(id)))
            people.insert(id);
    return people;
}

std::optional<PixelSize> sizeIn(const QString& text) {
    static const QRegularExpression sides(R"(^\s*(\d+)\s*[xX×*,\s]\s*(\d+)\s*$)");
    const QRegularExpressionMatch match = sides.match(text);
    const PixelSize size{match.captured(1).toInt(), match.captured(2).toInt()};
    const auto [least, most] = std::minmax(size.width, size.height);
    return least >= PixelSize::least && most <= PixelSize::most ? std::optional(size) : std::nullopt;
}

bool isBlank(const QLineEdit* field) {
    return field->text().trimmed().isEmpty();
}

bool isBlankOrWithin(const QLineEdit* field, double least, double most) {
    const std::optional<double> number = numberIn(field->text());
    return isBlank(field) || (number && *number >= least && *number <= most);
}

void allow(QComboBox* box, int entry, bool isAllowed) {
    static_cast<QStandardItemModel*>(box->model())->item(entry)->setEnabled(isAllowed);
    if (!isAllowed && box->currentIndex() == entry)
        box->setCurrentIndex(0);
}

} // namespace

ExportDialog::ExportDialog(const Workspace& workspace)
    : QDialog(&workspace.window), _w(workspace), _form(new QFormLayout(this)), _note(new QLabel) {
    setObjectName("exportDialog");
    setWindowTitle(tr("Export"));
    _form->setSizeConstraint(QLayout::SetFixedSize);

    QStringList formats;
    for (const ExportFormat& each : exportFormats())
        formats.append(QString("%1 (%2)").arg(translated(each.label), toQt(each.suffix)));
    _format = addChoice("format", tr("&Format"), formats,
                        tr("glTF suits Blender and game engines, and USD suits Houdini and Maya. CSV is for "
                           "scripts, and a workbook for Excel."));
    addMotionRows();
    addSpaceRows();
    addPictureRows();

    _note->setObjectName("note");
    _note->setTextFormat(Qt::PlainText);
    _note->setWordWrap(true);
    _form->addRow(_note);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    _export = buttons->addButton(tr("&Export…"), QDialogButtonBox::AcceptRole);
    _export->setObjectName("accept");
    _form->addRow(buttons);
    _export->setDefault(true); // which counts only once the button is in the dialog
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);

    for (const QComboBox* box : findChildren<QComboBox*>())
        connect(box, &QComboBox::currentIndexChanged, this, &ExportDialog::review);
    for (const QLineEdit* field : findChildren<QLineEdit*>())
        connect(field, &QLineEdit::textChanged, this, &ExportDialog::review);
    review();
}

const ExportFormat& ExportDialog::format() const {
    return exportFormats()[_format->currentIndex()];
}

ExportOptions ExportDialog::options() const {
    ExportOptions options{.fps = _fps->currentData().toDouble(),
                          .origin = origin().value_or(Vec2{}),
                          .unit = static_cast<std::size_t>(_unit->currentIndex()),
                          .up = static_cast<UpAxis>(_up->currentIndex()),
                          .usdPeople = static_cast<UsdPeople>(_usdPeople->currentIndex()),
                          .size = sizeIn(_size->text()),
                          .timeLapse = numberIn(_timeLapse->text()).value_or(1),
                          .figures = static_cast<Figures>(_figures->currentIndex())};
    if (_people->currentIndex() == SelectedPeople)
        options.only = [people = selectedPeople(_w.document)](const CastMember& member) {
            return people.contains(ownerOf(member.id));
        };
    options.camera = camera();
    if (format().isFlat() && _level->count() > 0 && options.camera == 0)
        options.level = _level->currentData().toULongLong();
    if (_view->currentIndex() == 1)
        options.view = _w.canvas.stage().framing.visible();
    return options;
}

std::shared_ptr<Sightings> ExportDialog::sightings() const {
    if (_people->currentIndex() != SeenPeople)
        return nullptr;
    return std::make_shared<Sightings>(*shotCameraOf(_w.document.scene())->as<Camera>(),
                                       numberIn(_margin->text()).value_or(Sightings::usualMargin));
}

double ExportDialog::from() const {
    return _from->isModified() ? numberIn(_from->text()).value_or(0) : _w.player.rangeFrom();
}

std::optional<double> ExportDialog::to() const {
    return _to->isModified() ? numberIn(_to->text()) : _w.player.rangeTo();
}

void ExportDialog::accept() {
    if (!fault().isEmpty())
        return;
    QSettings settings;
    for (const QComboBox* box : {_format, _people, _unit, _up, _usdPeople, _figures, _origin, _view})
        settings.setValue(settingOf(box), box->currentIndex());
    for (const QLineEdit* field : {_margin, _originX, _originY, _size, _timeLapse})
        settings.setValue(settingOf(field), field->text());
    QDialog::accept();
}

template <class Field>
Field* ExportDialog::addRow(const char* id, const QString& label, Field* field, const QString& tip) {
    field->setObjectName(id);
    field->setToolTip(plainTip(tip));
    field->setAccessibleName(QString(label).remove('&'));
    _form->addRow(label, field);
    return field;
}

QComboBox* ExportDialog::addChoice(const char* id, const QString& label, const QStringList& entries,
                                   const QString& tip) {
    QComboBox* box = addRow(id, label, new QComboBox, tip);
    box->addItems(entries);
    box->setCurrentIndex(std::max(0, std::min(QSettings().value(settingOf(box)).toInt(), box->count() - 1)));
    return box;
}

QLineEdit* ExportDialog::addText(const char* id, const QString& label, const QString& blank,
                                 const QString& tip) {
    QLineEdit* field = addRow(id, label, new QLineEdit, tip);
    field->setPlaceholderText(blank);
    field->setText(QSettings().value(settingOf(field)).toString());
    return field;
}

void ExportDialog::addMotionRows() {
    _fps = addChoice("fps", tr("Frame &rate"), {},
                     tr("It is kept with the scene, and never changes the motion."));
    std::set<double> rates(frameRates.begin(), frameRates.end());
    rates.insert(_w.player.frameRate());
    for (const double rate : rates)
        _fps->addItem(frameRateText(rate), rate);
    _fps->setCurrentIndex(_fps->findData(_w.player.frameRate()));

    _from = addText("from", tr("Fro&m (s)"), "0", tr("The time that becomes frame 0."));
    _from->setText(numberText(_w.player.rangeFrom(), 3));
    _to = addText("to", tr("&To (s)"), tr("The end of the run"), tr("The timeline shows the range too."));
    _to->setText(_w.player.rangeTo() ? numberText(*_w.player.rangeTo(), 3) : QString());

    const std::size_t selected = selectedPeople(_w.document).size();
    _people =
        addChoice("people", tr("&People"),
                  {tr("Everyone"), tr("Selected only (%1)").arg(selected), tr("Those whom the camera sees")},
                  tr("A selected crowd or source brings all its members. The others still take part."));
    allow(_people, SelectedPeople, selected > 0);
    allow(_people, SeenPeople, shotCameraOf(_w.document.scene()) != nullptr);
    _margin = addText("margin", tr("Mar&gin (m)"), numberText(Sightings::usualMargin),
                      tr("Those so near the frame count too, for their shadows."));

    _level = addChoice("level", tr("L&evel"), {},
                       tr("A picture, a video or JuPedSim's database holds one level."));
    for (const ActorId level : std::views::reverse(_w.document.levels()))
        _level->addItem(_w.document.nameOf(level), static_cast<qlonglong>(level));
    _level->setCurrentIndex(_level->findData(static_cast<qlonglong>(_w.document.level())));
}

void ExportDialog::addSpaceRows() {
    _unit = addChoice("unit", tr("&Unit"),
                      {tr("Metres"), tr("Centimetres"), tr("Millimetres"), tr("Inches"), tr("Feet")},
                      tr("Of positions, speeds and distances."));
    _up = addChoice("up", tr("Up &axis"), {tr("Y (Houdini, Maya, Unity)"), tr("Z (Blender, Unreal)")},
                    tr("The axis that points to the sky."));
    _usdPeople = addChoice("usdPeople", tr("People a&s"),
                           {tr("By the size of the crowd"), tr("A prim each"), tr("One PointInstancer")},
                           tr("Prims are easier to pick, and an instancer draws big crowds faster."));
    _figures = addChoice(
        "figures", tr("Fi&gures"),
        {tr("By the size of the crowd"), tr("Bodies"), tr("Bodies with few triangles"), tr("Markers")},
        tr("Bodies walk. Markers are rigid, and make much smaller files."));
    _origin =
        addChoice("origin", tr("&Origin"), {tr("The scene's"), tr("The middle of the plan"), tr("A point")},
                  tr("The point that becomes 0, 0. Survey coordinates need one near the plan."));
    _originX = addText("originX", tr("&x (m)"), "0", tr("Of the origin, in the scene."));
    _originY = addText("originY", tr("&y (m)"), "0", tr("Of the origin, in the scene."));
}

void ExportDialog::addPictureRows() {
    _view = addChoice("view", tr("&View"), {tr("The whole plan"), tr("What the canvas shows")},
                      tr("The ground that the picture shows, or a camera to draw it through in 3-D."));
    for (const Actor& actor : _w.document.scene().actors)
        if (actor.as<Camera>()) {
            _view->addItem(tr("Through %1").arg(toQt(actor.name)), static_cast<qlonglong>(actor.id));
            if (_w.document.isSelected(actor.id) ||
                QSettings().value(settingOf(_view)).toInt() == _view->count() - 1)
                _view->setCurrentIndex(_view->count() - 1);
        }
    _size =
        addText("size", tr("Si&ze (pixels)"), tr("Automatic"), tr("Width and height, such as 1920 × 1080."));
    _timeLapse =
        addText("timeLapse", tr("Time-&lapse (×)"), "1", tr("Seconds of the run in one second of video."));
}

void ExportDialog::review() {
    const ExportFormat& chosen = format();
    for (int unit = 0; unit < _unit->count(); ++unit)
        allow(_unit, unit, chosen.units == 1 || static_cast<std::size_t>(unit) < chosen.units);
    for (int entry = 2; entry < _view->count(); ++entry)
        allow(_view, entry, chosen.takesCamera() || !chosen.isPicture());
    const bool hasPoint = !chosen.isPicture() && _origin->currentIndex() == GivenPoint;
    for (const auto& [field, applies] : std::initializer_list<std::pair<QWidget*, bool>>{
             {_level, chosen.isFlat() && _level->count() > 1 && camera() == 0},
             {_margin, _people->currentIndex() == SeenPeople},
             {_unit, chosen.units > 1},
             {_up, chosen.isUsd},
             {_usdPeople, chosen.isUsd},
             {_figures, chosen.kind == ExportFormat::Kind::Spatial &&
                            !(chosen.isUsd &&
                              static_cast<UsdPeople>(_usdPeople->currentIndex()) == UsdPeople::Instancer)},
             {_origin, !chosen.isPicture()},
             {_originX, hasPoint},
             {_originY, hasPoint},
             {_view, chosen.isPicture()},
             {_size, chosen.isPicture()},
             {_timeLapse, chosen.kind == ExportFormat::Kind::Film}}) {
        _form->setRowVisible(field, applies);
    }

    QString note = fault();
    _export->setEnabled(note.isEmpty());
    if (const Vec2 point = origin().value_or(Vec2{}); note.isEmpty() && point != Vec2{} && !hasPoint)
        note = tr("The origin is at x %1, y %2.").arg(numberText(point.x), numberText(point.y));
    if (note.isEmpty() && camera() != 0 && chosen.kind == ExportFormat::Kind::Still)
        note = tr("The picture shows the moment From.");
    _note->setText(note);
    _form->setRowVisible(_note, !note.isEmpty());
}

QString ExportDialog::fault() const {
    const double longest = findProperty(settingsProperties(), "duration")->most;
    if (!isBlankOrWithin(_from, 0, longest) || !isBlankOrWithin(_to, 0, longest))
        return tr("From and To must be from 0 to %1 seconds.").arg(numberText(longest));
    if (to() && *to() <= from())
        return tr("To must be later than From.");
    if (_people->currentIndex() == SeenPeople && !isBlankOrWithin(_margin, 0, Sightings::widestMargin))
        return tr("The margin must be from 0 to %1 metres.").arg(numberText(Sightings::widestMargin));
    if (!origin())
        return tr("The origin's x and y must be in metres.");
    if (format().isPicture() && !isBlank(_size) && !sizeIn(_size->text()))
        return tr("The size must look like 1920 × 1080, with %1 to %2 pixels each way.")
            .arg(PixelSize::least)
            .arg(PixelSize::most);
    if (format().kind == ExportFormat::Kind::Film &&
        !isBlankOrWithin(_timeLapse, ExportOptions::leastTimeLapse, ExportOptions::mostTimeLapse))
        return tr("The time-lapse must be from %1 to %2.")
            .arg(numberText(ExportOptions::leastTimeLapse), numberText(ExportOptions::mostTimeLapse));
    return {};
}

ActorId ExportDialog::camera() const {
    return format().takesCamera() ? _view->currentData().toULongLong() : 0;
}

std::optional<Vec2> ExportDialog::origin() const {
    if (format().isPicture() || _origin->currentIndex() == SceneOrigin)
        return Vec2{};
    if (_origin->currentIndex() == PlanCentre)
        return localOriginOf(_w.document.scene());
    for (const QLineEdit* field : {_originX, _originY})
        if (!isBlankOrWithin(field, -largestCoordinate, largestCoordinate))
            return std::nullopt;
    return Vec2{numberIn(_originX->text()).value_or(0), numberIn(_originY->text()).value_or(0)};
}

} // namespace throng::ui
