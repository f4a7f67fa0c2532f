#include "core/formats/studio/studio.h"
#include "core/recording/camera_operator.h"
#include "core/scene/duration.h"
#include "core/simulation/simulation.h"
#include "ui/document/cameras.h"
#include "ui/document/text.h"
#include "ui/timeline/player.h"
#include "ui/view/shot_worker.h"
#include "ui/widgets/widgets.h"
#include "ui/window/menus.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QListWidget>
#include <QMainWindow>
#include <QPainter>
#include <QPushButton>
#include <QVBoxLayout>

namespace throng::ui {
namespace {

constexpr int takesAtOnce = 6;
constexpr int framesOfTake = 4;
constexpr int frameWidth = 224;
constexpr int frameGap = 3;

/// In seconds, for a shot that states no length.
constexpr double usualShotLength = 12;

/// One row for each take, with a few moments of the shot. A worker thread fills the rows in.
class ContactSheet : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::ContactSheet)

public:
    ContactSheet(const Workspace& w, const Actor& camera)
        : QDialog(&w.window), _scene(w.document.scene()), _camera(*camera.as<Camera>()),
          _from(w.player.rangeFrom()),
          _to(w.player.rangeTo().value_or(w.player.length().value_or(_from + usualShotLength))),
          _frameSize(frameWidth, std::clamp(qRound(frameWidth / _camera.aspect), 16, frameWidth)),
          _studio(toPath(w.document.file()).parent_path(), 0), _list(new QListWidget) {
        setObjectName("contactSheetDialog");
        setWindowTitle(tr("Takes Through %1").arg(toQt(camera.name)));
        _worker.setMaxThreadCount(1);
        _list->setObjectName("takes");
        _list->setAccessibleName(tr("Takes"));
        _list->setIconSize(stripSize());
        _list->setSpacing(2);
        _list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        buttons->addButton(tr("&Use This Take"), QDialogButtonBox::AcceptRole)->setObjectName("accept");
        connect(buttons->addButton(tr("&More Takes"), QDialogButtonBox::ActionRole), &QPushButton::clicked,
                this, &ContactSheet::addTakes);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(_list, &QListWidget::itemActivated, this, &QDialog::accept);
        auto* column = new QVBoxLayout(this);
        column->addWidget(plainLabel(tr("From %1 to %2.").arg(clockText(_from), clockText(_to))));
        column->addWidget(_list);
        column->addWidget(buttons);
        resize(QSize(stripSize().width() + 200, takesAtOnce * (_frameSize.height() + 8) + 90)
                   .boundedTo(w.window.size()));
        addTakes();
        _list->setCurrentRow(0);
    }

    ~ContactSheet() override {
        _isClosing = true;
        _worker.waitForDone();
    }

    std::uint32_t chosenSeed() const { return seedOfRow(_list->currentRow()); }

private:
    struct Closed {};

    QSize stripSize() const { return {framesOfTake * (frameWidth + frameGap), _frameSize.height()}; }
    std::uint32_t seedOfRow(int row) const { return _scene.settings.seed + static_cast<std::uint32_t>(row); }

    void addTakes() {
        QPixmap blank(stripSize());
        blank.fill(palette().color(QPalette::AlternateBase));
        for (int i = 0; i < takesAtOnce; ++i) {
            auto* item = new QListWidgetItem(blank, tr("Seed %1").arg(seedOfRow(_list->count())));
            _worker.start([this, item, seed = seedOfRow(_list->count())] { fill(item, seed); });
            _list->addItem(item);
        }
    }

    /// On the worker thread.
    void fill(QListWidgetItem* item, std::uint32_t seed) {
        QImage strip(stripSize(), QImage::Format_ARGB32_Premultiplied);
        strip.fill(0);
        QString note;
        try {
            note = tr("Problems: %1").arg(film(seed, strip));
        } catch (const Closed&) {
            return;
        } catch (const std::exception& error) {
            note = toQt(error.what());
        }
        QMetaObject::invokeMethod(
            this,
            [item, strip, note] {
                QIcon icon(QPixmap::fromImage(strip));
                icon.addPixmap(QPixmap::fromImage(strip), QIcon::Selected); // untinted
                item->setIcon(icon);
                item->setText(item->text() + '\n' + note);
            },
            Qt::QueuedConnection);
    }

    /// Returns how many problems the take has.
    std::size_t film(std::uint32_t seed, QImage& strip) {
        const auto stopIfClosed = [this](const Simulation& /*now*/) {
            if (_isClosing)
                throw Closed();
        };
        Scene scene = _scene;
        scene.settings.seed = seed;
        Simulation simulation(std::move(scene), stopIfClosed);
        stopIfClosed(simulation);
        _studio.build(_scene, _scene.set, _scene.characters);
        CameraOperator cameraOperator;
        QPainter painter(&strip);
        for (int i = 0; i < framesOfTake; ++i) {
            for (; simulation.time() < std::lerp(_from, _to, i / (framesOfTake - 1.0)) - sameMoment;
                 simulation.step())
                stopIfClosed(simulation);
            const Frame frame = simulation.frame();
            const raster::Picture picture = _studio.shoot(
                frame, {cameraOperator.viewpointIn(_camera, frame), _frameSize.width(), _frameSize.height()},
                _isClosing);
            painter.drawImage(i * (frameWidth + frameGap), 0, imageOf(picture));
        }
        return simulation.problems().size();
    }

    const Scene _scene;
    const Camera _camera;
    const double _from;
    const double _to;
    const QSize _frameSize;
    studio::Studio _studio; ///< The worker's alone.
    QListWidget* _list;
    std::atomic<bool> _isClosing = false;
    QThreadPool _worker;
};

} // namespace

void showContactSheet(const Workspace& w) {
    const Actor* camera = shotCameraOf(w.document.scene());
    if (!camera)
        return w.say(Text::tr("The scene has no camera yet."));
    w.player.pause();
    if (ContactSheet sheet(w, *camera); sheet.exec() == QDialog::Accepted) {
        Settings settings = w.document.scene().settings;
        settings.seed = sheet.chosenSeed();
        w.document.apply(Text::tr("Pick Take"), {.settings = settings});
    }
}

} // namespace throng::ui
