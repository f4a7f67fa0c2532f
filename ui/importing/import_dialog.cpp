#include "core/formats/import/replacement.h"
#include "ui/canvas/canvas.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/level_edits.h"
#include "ui/document/text.h"
#include "ui/importing/import_commands.h"
#include "ui/importing/layer_list.h"
#include "ui/importing/plan_preview.h"
#include "ui/importing/scale_form.h"
#include "ui/widgets/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QPointF>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>

#include <ranges>

namespace throng::ui {
namespace {

constexpr const char* lastImport = "lastImport";

/// In degrees. A map that lies further off is of another place.
constexpr double furthestRevision = 0.05;

/// So that a revision of this plan needs no choices.
void rememberChoices(const Plan& plan, const PlanChoices& choices) {
    QVariantMap roles;
    for (std::size_t i = 0; i < plan.layers.size(); ++i)
        roles[toQt(plan.layers[i].name)] = static_cast<int>(choices.roles[i]);
    const Vec2 origin = choices.origin.value_or(plan.centre.value_or(Vec2{}));
    QSettings().setValue(lastImport, QVariantMap{{"roles", roles},
                                                 {"declared", plan.unit.value_or(0)},
                                                 {"unit", choices.unit.value_or(0)},
                                                 {"thickness", choices.thickness},
                                                 {"origin", QPointF(origin.x, origin.y)}});
}

/// Takes over those of the last import if most of the plan's layers have the same names, and returns whether
/// it did.
bool recallChoices(const Plan& plan, PlanChoices& choices) {
    const QVariantMap last = QSettings().value(lastImport).toMap();
    const QVariantMap roles = last["roles"].toMap();
    const auto isKnown = [&](const Layer& layer) { return roles.contains(toQt(layer.name)); };
    const Vec2 origin{last["origin"].toPointF().x(), last["origin"].toPointF().y()};
    if (2 * std::ranges::count_if(plan.layers, isKnown) <= std::ssize(plan.layers) ||
        distance(origin, plan.centre.value_or(Vec2{})) > furthestRevision)
        return false;

    for (std::size_t i = 0; i < plan.layers.size(); ++i)
        if (isKnown(plan.layers[i]))
            choices.roles[i] = static_cast<LayerRole>(std::clamp(roles[toQt(plan.layers[i].name)].toInt(), 0,
                                                                 static_cast<int>(LayerRole::Underlay)));
    if (last["unit"].toDouble() > 0 && last["declared"].toDouble() == plan.unit.value_or(0))
        choices.unit = last["unit"].toDouble();
    choices.thickness = last["thickness"].toDouble();
    if (plan.centre)
        choices.origin = origin;
    return true;
}

QLabel* newLabel(const char* name) {
    QLabel* label = plainLabel();
    label->setObjectName(name);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignTop);
    return label;
}

bool hasPlan(const Scene& scene) {
    return std::ranges::any_of(scene.actors, &Actor::imported);
}

/// A plan with one of its storeys shown, or with all.
struct Reading {
    explicit Reading(Plan shown)
        : plan(std::make_shared<const Plan>(std::move(shown))), roles(guessedRoles(*plan)) {}

    std::shared_ptr<const Plan> plan;
    std::vector<LayerRole> roles;
};

class ImportDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::ImportDialog)

public:
    ImportDialog(const Workspace& workspace, const QString& file)
        : QDialog(&workspace.window), _w(workspace), _layers(new LayerList), _form(new ScaleForm),
          _into(new QComboBox), _preview(new PlanPreview), _size(newLabel("planSize")),
          _notes(newLabel("planNotes")), _import(new QPushButton(tr("&Import"))) {
        setObjectName("importDialog");
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(tr("Import %1").arg(QFileInfo(file).fileName()));
        layOut();
        connect(_layers, &LayerList::rolesChanged, this, &ImportDialog::convert);
        connect(_layers, &LayerList::selectionChanged, this,
                [this] { _preview->setSelection(_layers->selection()); });
        connect(_preview, &PlanPreview::layerClicked, _layers, &LayerList::select);
        connect(_preview, &PlanPreview::measured, _form, &ScaleForm::askAbout);
        connect(_form, &ScaleForm::measuringChanged, _preview, &PlanPreview::setMeasuring);
        connect(_form, &ScaleForm::changed, this, &ImportDialog::convert);
        connect(_into, &QComboBox::activated, this, &ImportDialog::changeTarget);
        read(file);
    }

    void accept() override {
        rememberChoices(*_plan, _choices);
        Document& document = _w.document;
        const Edit edit = replacingPlan(document.scene(), actorsToAdd(), document.freshId());
        document.apply(tr("Import Plan"), edit);
        document.select({});
        if (const auto first = std::ranges::find(edit.put, 0U, &Edit::Put::index); first != edit.put.end())
            document.setLevel(first->actor.level);
        _w.canvas.fit(_converted->bounds);
        QDialog::accept();
    }

private:
    /// What an entry of the choice of level holds, if not the id of a level.
    enum Target : std::int8_t { EachStorey = -1, NewLevel = -2 };

    void keyPressEvent(QKeyEvent* event) override {
        // Enter after a number must not import before the user has seen what it does.
        const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
        if (isEnter && qobject_cast<QLineEdit*>(focusWidget()))
            _preview->setFocus();
        else
            QDialog::keyPressEvent(event);
    }

    void layOut() {
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        buttons->addButton(_import, QDialogButtonBox::AcceptRole);
        connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &ImportDialog::reject);
        _import->setObjectName("planImport");
        _import->setEnabled(false);
        _form->setEnabled(false);

        _size->setFont(bolder(_size->font()));
        // Of one height, so that the preview stays still as the notes change.
        auto* notes = new QScrollArea;
        notes->setWidget(_notes);
        notes->setWidgetResizable(true);
        notes->setFrameShape(QFrame::NoFrame);
        notes->setFixedHeight(5 * fontMetrics().lineSpacing());

        auto* left = new QVBoxLayout;
        left->addWidget(_layers, 1);
        left->addSpacing(12);
        left->addWidget(_form);
        _into->setObjectName("planLevel");
        _into->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        static_cast<QFormLayout*>(_form->layout())->insertRow(0, tr("Into the &level"), _into);
        auto* right = new QVBoxLayout;
        right->addWidget(_preview, 1);
        right->addWidget(_size);
        right->addWidget(notes);
        right->addWidget(buttons);
        auto* both = new QHBoxLayout(this);
        both->addLayout(left, 1);
        both->addSpacing(8);
        both->addLayout(right, 2);
        _import->setDefault(true);
        resize(QSize(1100, 680).boundedTo(_w.window.size()));
    }

    void read(const QString& file) {
        _errand.start([this, file](const std::stop_token& stop) -> Errand::Sequel {
            try {
                Reading one(readPlan(toPath(file), stop));
                Plan all = std::ranges::any_of(one.plan->layers,
                                               [](const Layer& layer) { return layer.levels.has_value(); })
                               ? *one.plan
                               : Plan{};
                return [this, one,
                        whole = showAllLevels(all) ? std::optional(Reading(std::move(all))) : std::nullopt] {
                    start(one, whole);
                };
            } catch (const std::exception& error) {
                return [this, cause = toQt(error.what())] {
                    const Workspace& w = _w;
                    reject();
                    w.warn(tr("Cannot Import"), cause);
                };
            }
        });
    }

    void start(const Reading& oneStorey, const std::optional<Reading>& allStoreys) {
        const Document& document = _w.document;
        if (allStoreys)
            _into->addItem(tr("One for each of the map's %1 storeys").arg(allStoreys->plan->storeys.size()),
                           EachStorey);
        _into->addItem(tr("A new one on top"), NewLevel);
        for (const ActorId level : std::views::reverse(document.levels()))
            _into->addItem(document.nameOf(level), static_cast<qlonglong>(level));
        if (document.levels().empty())
            _into->addItem(levelName(document, 0), 0);
        _into->setCurrentIndex(allStoreys ? 0 : _into->findData(static_cast<qlonglong>(document.level())));
        _otherReading = allStoreys ? std::optional(oneStorey) : std::nullopt;
        _plan = allStoreys.value_or(oneStorey).plan;
        PlanChoices choices{allStoreys.value_or(oneStorey).roles};
        _recallsChoices = hasPlan(_w.document.scene()) && recallChoices(*_plan, choices);
        _layers->fill(*_plan, choices.roles);
        _form->fill(*_plan, choices);
        _form->setEnabled(true);
        convert();
    }

    void changeTarget() {
        if ((_into->currentData() == EachStorey) == _plan->storeys.empty()) {
            std::swap(_plan, _otherReading->plan);
            _layers->fill(*_plan, std::exchange(_otherReading->roles, _layers->roles()));
        }
        convert();
    }

    std::vector<Actor> actorsToAdd() const {
        const Document& document = _w.document;
        if (_into->currentData() == NewLevel) {
            const std::string name = Namer(document.scene()).take(tr("Level 1").toStdString());
            return onLevel(_converted->actors, levelNamed(document.scene(), name, {}, document.freshId()));
        }
        const Actor* level =
            _plan->storeys.empty() ? document.find(_into->currentData().toULongLong()) : nullptr;
        return level ? onLevel(_converted->actors, *level) : _converted->actors;
    }

    void convert() {
        _import->setEnabled(false);
        _choices = {_layers->roles()};
        const QString fault = _form->readInto(_choices);
        _errand.start(
            [this, plan = _plan, choices = _choices, fault](const std::stop_token&) -> Errand::Sequel {
                if (!fault.isEmpty())
                    return [this, fault] { _notes->setText(fault); };
                auto converted = std::make_shared<const ConvertedPlan>(convertPlan(*plan, choices));
                return [this, converted] { showConverted(converted); };
            });
    }

    void showConverted(std::shared_ptr<const ConvertedPlan> converted) {
        _converted = std::move(converted);
        const Vec2 size = _converted->bounds.size();
        const auto obstacles = static_cast<int>(std::ranges::count_if(
            _converted->actors, [](const Actor& actor) { return actor.as<Obstacle>(); }));
        _size->setText(
            _converted->bounds.empty()
                ? QString()
                : tr("%1 by %2. Obstacles: %3").arg(numberText(size.x), metresText(size.y)).arg(obstacles));
        _notes->setText(notesOn(*_converted).join('\n'));
        _preview->setPicture({_plan, _converted, _choices.roles, {}});
        _import->setEnabled(!_converted->fault);
    }

    static QString sentenceOf(const Remark& remark) {
        const QStringList remedies{
            {}, tr("Choose the unit, or set the scale."), tr("Choose what the layers become.")};
        return capitalised(toQt(remark.text)) + ". " + remedies[static_cast<int>(remark.remedy)];
    }

    QStringList notesOn(const ConvertedPlan& converted) const {
        if (converted.fault)
            return {sentenceOf(*converted.fault)};
        QStringList notes;
        for (const Remark& remark : converted.remarks)
            notes.append((remark.remedy == Remark::Remedy::None ? "" : "⚠ ") + sentenceOf(remark));
        const std::vector<Actor> actors = actorsToAdd();
        if (!_plan->storeys.empty())
            notes.append(
                tr("The preview shows all storeys at once. Join them with stairs and lifts afterwards."));
        if (std::ranges::any_of(replacedBy(_w.document.scene(), actors), &Actor::imported))
            notes.append(tr("This replaces the plan that was imported before. People and goals stay."));
        if (_recallsChoices)
            notes.append(tr("The layers and the scale start as they were at the last import."));
        if (replacesOwnArea(_w.document.scene(), actors))
            notes.append(tr("The plan's area replaces the scene's own."));
        return notes;
    }

    const Workspace& _w;
    LayerList* _layers;
    ScaleForm* _form;
    QComboBox* _into;
    PlanPreview* _preview;
    QLabel* _size;
    QLabel* _notes;
    QPushButton* _import;

    Errand _errand;
    std::shared_ptr<const Plan> _plan;
    std::optional<Reading> _otherReading; ///< Of a map with several storeys.
    PlanChoices _choices;
    std::shared_ptr<const ConvertedPlan> _converted;
    bool _recallsChoices = false;
};

} // namespace

void importPlan(const Workspace& w, const QString& file) {
    (new ImportDialog(w, file))->show();
}

} // namespace throng::ui
