#include "core/formats/sets/set_file.h"
#include "core/sets/facets.h"
#include "core/sets/resurvey.h"
#include "ui/canvas/canvas.h"
#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/importing/import_commands.h"
#include "ui/importing/set_form.h"
#include "ui/importing/set_preview.h"
#include "ui/widgets/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QKeyEvent>
#include <QLabel>
#include <QMainWindow>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

namespace throng::ui {
namespace {

class SetDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::SetDialog)

public:
    SetDialog(const Workspace& workspace, const Set& set, bool asks)
        : QDialog(&workspace.window), _w(workspace), _asks(asks), _form(new SetForm(set)),
          _preview(new SetPreview), _level(new QComboBox), _summary(plainLabel()), _notes(plainLabel()),
          _bar(new QProgressBar), _import(new QPushButton(tr("&Import"))) {
        setObjectName("setDialog");
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(tr("Import %1").arg(QFileInfo(toQt(set.file)).fileName()));
        layOut();
        connect(_form, &SetForm::changed, this, [this] {
            _asks = true;
            find();
        });
        connect(_form, &SetForm::selectionChanged, this, [this] {
            _preview->change([&](SetView& view) {
                view.shot.selected.clear();
                for (const int object : _form->selection())
                    view.shot.selected.insert(object + 1);
            });
        });
        connect(_preview, &SetPreview::objectClicked, _form, &SetForm::select);
        connect(_level, &QComboBox::activated, this, [this] {
            openLevel();
            _preview->frame();
        });
        auto* timer = new QTimer(this);
        connect(timer, &QTimer::timeout, this, [this] { _bar->setValue(*_percent); });
        timer->start(100);
        find();
    }

    void accept() override {
        Document& document = _w.document;
        const bool isFirst = document.scene().set.file.empty();
        document.apply(isFirst ? tr("Import Set") : tr("Update Ground"),
                       takingOver(document.scene(), _found->survey().scene, document.freshId()));
        document.select({});
        if (isFirst)
            _w.canvas.fitAll();
        _w.say(_summary->text());
        QDialog::accept();
    }

private:
    void keyPressEvent(QKeyEvent* event) override {
        // Enter after a number must not import before the user has seen what it does.
        if ((event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) ||
            !_form->isAncestorOf(focusWidget()))
            QDialog::keyPressEvent(event);
    }

    void layOut() {
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        buttons->addButton(_import, QDialogButtonBox::AcceptRole);
        connect(buttons, &QDialogButtonBox::accepted, this, &SetDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &SetDialog::reject);
        _import->setObjectName("setImport");
        _level->setObjectName("setLevel");
        _level->setAccessibleName(tr("Level to lay open"));
        _level->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        _level->setMinimumContentsLength(20);
        _summary->setObjectName("setSummary");
        _summary->setFont(bolder(_summary->font()));
        _notes->setObjectName("setNotes");
        _notes->setWordWrap(true);
        _notes->setAlignment(Qt::AlignTop);
        _notes->setFixedHeight(4 * fontMetrics().lineSpacing());
        _bar->setTextVisible(false);

        auto* line = new QHBoxLayout;
        line->addWidget(_summary);
        line->addWidget(_bar, 1);
        line->addStretch();
        line->addWidget(_level);
        auto* right = new QVBoxLayout;
        right->addWidget(_preview, 1);
        right->addLayout(line);
        right->addWidget(_notes);
        right->addWidget(buttons);
        auto* both = new QHBoxLayout(this);
        both->addWidget(_form, 1);
        both->addSpacing(8);
        both->addLayout(right, 2);
        _import->setDefault(true);
        resize(QSize(1100, 680).boundedTo(_w.window.size()));
    }

    void work(const QString& text, int most) {
        _import->setEnabled(false);
        _summary->setText(text);
        _notes->clear();
        _percent = std::make_shared<std::atomic<int>>(0);
        _bar->setRange(0, most);
        _bar->show();
    }

    Errand::Sequel failure(const std::exception& error) {
        return [this, cause = toQt(error.what())] {
            _bar->hide();
            _summary->setText(tr("No ground"));
            _notes->setText(cause.left(1).toUpper() + cause.mid(1));
            _level->clear();
            _preview->change([](SetView& view) {
                view.walkable = nullptr;
                view.openLevel.reset();
            });
        };
    }

    void find() {
        work(tr("Reading…"), 0);
        _errand.start([this, set = _form->set(),
                       shown = _preview->view().set](const std::stop_token& stop) -> Errand::Sequel {
            try {
                const auto model = readSet(set, {}, stop);
                return [this, blocks = shown && shown->model == model
                                           ? shown
                                           : std::make_shared<SetBlocks>(model)] { survey(blocks); };
            } catch (const std::exception& error) {
                return failure(error);
            }
        });
    }

    void survey(const std::shared_ptr<const SetBlocks>& blocks) {
        const bool isNew = blocks != _preview->view().set;
        _preview->change([&](SetView& view) {
            view.set = blocks;
            view.roles = rolesOf(*blocks->model, _form->set());
            if (isNew) {
                view.walkable = nullptr;
                view.openLevel.reset();
            }
        });
        if (isNew) {
            _form->show(*blocks->model);
            _preview->frame();
        }
        work(tr("Finding the ground…"), 100);
        _errand.start([this, set = _form->set(), blocks,
                       percent = _percent](const std::stop_token& stop) -> Errand::Sequel {
            try {
                return [this,
                        found = std::make_shared<Walkable>(surveySet(*blocks->model, set, [&](double share) {
                            if (stop.stop_requested())
                                throw SurveyError("cancelled");
                            *percent = static_cast<int>(100 * share);
                        }))] { showGround(found); };
            } catch (const std::exception& error) {
                return failure(error);
            }
        });
    }

    void showGround(const std::shared_ptr<const Walkable>& found) {
        _found = found;
        const Building& building = found->building();
        _summary->setText(tr("%1 m² to walk on. Levels: %2. Links: %3.")
                              .arg(std::round(found->survey().walkable))
                              .arg(building.storeys().size())
                              .arg(building.links().size()));
        if (!_asks)
            return accept();
        QStringList notes;
        for (const std::string& warning : found->survey().warnings)
            notes.append(tr("Note: %1.").arg(toQt(warning)));
        notes.append(
            tr("People walk on what is green. The figure is 1.75 m tall; if it does not fit the set, "
               "choose another unit."));
        _notes->setText(notes.join('\n'));
        _bar->hide();
        _import->setEnabled(true);

        const bool isFirst = !_preview->view().walkable;
        const QString chosen = _level->currentText();
        _level->clear();
        _level->addItem(tr("Whole set"));
        for (const Storey& storey : building.storeys())
            _level->addItem(tr("Up to %1").arg(toQt(storey.name)));
        _level->setCurrentIndex(isFirst ? (found->survey().isIndoors ? 1 : 0)
                                        : std::max(0, _level->findText(chosen)));
        openLevel();
        if (isFirst)
            _preview->frame();
    }

    void openLevel() {
        _preview->change([&](SetView& view) {
            view.walkable = _found;
            view.openLevel = _level->currentIndex() > 0
                                 ? std::optional<PatchIndex>(_level->currentIndex() - 1)
                                 : std::nullopt;
        });
    }

    const Workspace& _w;
    bool _asks;
    SetForm* _form;
    SetPreview* _preview;
    QComboBox* _level;
    QLabel* _summary;
    QLabel* _notes;
    QProgressBar* _bar;
    QPushButton* _import;
    std::shared_ptr<std::atomic<int>> _percent;
    std::shared_ptr<const Walkable> _found;
    Errand _errand;
};

} // namespace

void importSet(const Workspace& workspace, const QString& file) {
    const Set set =
        withFile(workspace.document.scene().set, QFileInfo(file).absoluteFilePath().toStdString());
    (new SetDialog(workspace, set, true))->show();
}

void updateGround(const Workspace& workspace) {
    (new SetDialog(workspace, workspace.document.scene().set, false))->show();
}

} // namespace throng::ui
