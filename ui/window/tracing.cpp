#include "ui/window/tracing.h"

#include "ui/canvas/canvas.h"
#include "ui/document/actor_edits.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/pictures.h"
#include "ui/document/text.h"

#include <QFileInfo>
#include <QInputDialog>
#include <QMainWindow>

namespace throng::ui {
namespace {

const Actor* pictureUnder(const Document& document, Vec2 place) {
    const Actor* found = nullptr;
    for (const Actor& actor : document.scene().actors)
        if (actor.as<Underlay>() && !actor.hidden && document.isInHand(actor) &&
            boundsOf(actor).contains(place) && !(found && document.isSelected(found->id)))
            found = &actor;
    return found;
}

std::optional<double> askForDistance(QWidget& parent, double now) {
    QString question = Text::tr("How far apart are the two points, in metres?");
    QString answer = numberText(now);
    while (true) {
        bool accepted = false;
        answer = QInputDialog::getText(&parent, Text::tr("Scale Picture"), question, QLineEdit::Normal,
                                       answer, &accepted);
        if (!accepted)
            return {};
        if (const auto metres = numberIn(answer); metres && *metres >= 0.01 && *metres <= 1e5)
            return metres;
        question =
            Text::tr("The distance must be a number from %1 to %2.").arg(numberText(0.01), metresText(1e5));
    }
}

} // namespace

bool hasPicture(const Scene& scene) {
    return std::any_of(scene.actors.begin(), scene.actors.end(),
                       [](const Actor& actor) { return actor.as<Underlay>(); });
}

bool addPicture(const Workspace& w, const QString& file) {
    const QString path = QFileInfo(file).absoluteFilePath();
    if (const QString fault = faultInPicture(path); !fault.isEmpty()) {
        w.warn(Text::tr("Cannot Add Picture"), Text::tr("%1: %2").arg(file, fault));
        return false;
    }
    const Box view = w.canvas.stage().framing.visible();
    Underlay underlay{path.toStdString()};
    const Vec2 size = boundsOf(underlay).size();
    underlay.width *= 0.9 * std::min(view.size().x / size.x, view.size().y / size.y);
    underlay.position = view.centre() - boundsOf(underlay).size() / 2;
    w.document.apply(Text::tr("Add Picture"), putting({newActor(w.document, Text::tr("Picture"), underlay)}));
    return true;
}

bool scalePicture(const Workspace& w, const Segment& line) {
    const Actor* found = pictureUnder(w.document, lerp(line.from, line.to, 0.5));
    if (!found) {
        w.say(Text::tr("Those points are not on a picture."));
        return false;
    }
    Actor picture = *found;
    const std::optional<double> metres = askForDistance(w.window, distance(line.from, line.to));
    if (!metres)
        return false;
    const double factor = *metres / distance(line.from, line.to);
    const Box box = boundsOf(picture);
    stretch(picture, {.box = box}, {lerp(line.from, box.low, factor), lerp(line.from, box.high, factor)});
    w.document.apply(Text::tr("Scale Picture"), putting({picture}));
    w.canvas.fit(boundsOf(picture));
    return true;
}

} // namespace throng::ui
