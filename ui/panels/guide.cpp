#include "ui/panels/guide.h"

#include "ui/document/actor_kinds.h"
#include "ui/document/document.h"
#include "ui/document/profiles.h"
#include "ui/widgets/widgets.h"

#include <QEvent>
#include <QGridLayout>
#include <QLabel>

namespace throng::ui {

Guide::Guide(QWidget& canvas, const Document& document, QWidget* welcome)
    : QObject(&canvas), _document(document), _card(welcome), _step(plainLabel()) {
    _step->setObjectName("nextStep");
    _step->setFrameShape(QFrame::StyledPanel);
    _step->setAutoFillBackground(true);
    _step->setBackgroundRole(QPalette::Window);
    _step->setMargin(7);
    _step->setAttribute(Qt::WA_TransparentForMouseEvents);
    auto* layout = new QGridLayout(&canvas);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    layout->addWidget(_card, 0, 0, Qt::AlignCenter);
    layout->addWidget(_step, 0, 0, Qt::AlignHCenter | Qt::AlignTop);
    connect(&document, &Document::replaced, this,
            [this] { _isDismissed = !_document.scene().actors.empty(); });
    connect(&document, &Document::changed, this, &Guide::update);
    canvas.installEventFilter(this);
    update();
}

bool Guide::eventFilter(QObject* canvas, QEvent* event) {
    if (event->type() != QEvent::Resize)
        return false;
    _step->setWordWrap(static_cast<QWidget*>(canvas)->width() < 30 * _step->fontMetrics().height());
    return false;
}

void Guide::setDrawing(bool isDrawing) {
    _isDrawing = isDrawing;
    update();
}

void Guide::dismiss() {
    if (!std::exchange(_isDismissed, true))
        update();
}

void Guide::update() {
    const bool showsCard = _document.scene().actors.empty() && !_isDrawing;
    _card->setVisible(showsCard);
    _step->setText(_isDismissed || showsCard ? QString() : nextStep());
    _step->setVisible(!_step->text().isEmpty());
}

QString Guide::nextStep() const {
    bool hasPeople = false;
    bool hasSingles = false;
    bool hasGoals = false;
    for (const Actor& actor : _document.scene().actors) {
        if (intentOf(actor) &&
            (!intentOf(actor)->goals.empty() || pathOf(actor) || !isWalking(actor, _document.scene())))
            return tr("Press Start, or Space.");
        hasPeople = hasPeople || intentOf(actor);
        hasSingles = hasSingles || actor.as<Agent>();
        hasGoals = hasGoals || actor.as<Goal>();
    }
    return !hasPeople   ? tr("Choose Populate or Person, and click on the floor.")
           : !hasGoals  ? tr("Now choose Goal and click where they should go.")
           : hasSingles ? tr("Drag from a person to a goal.")
                        : tr("Choose Select, and drag the crowd or the source to a goal.");
}

} // namespace throng::ui
