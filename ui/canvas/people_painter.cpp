#include "ui/canvas/people_painter.h"

#include "core/scene/crowd_members.h"
#include "core/steering/personal_space.h"
#include "ui/canvas/colours.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/floor_painter.h"
#include "ui/canvas/traces.h"
#include "ui/document/text.h"

namespace throng::ui {
namespace {

/// The most people in view who get names, who are drawn one by one, and who get vectors and trails.
constexpr std::size_t mostNamed = 40;
constexpr std::size_t mostInDetail = 250;
constexpr std::size_t mostAnnotated = 3000;

/// In pixels to the metre. Below it the arrowheads of a crowd would be larger than its people.
constexpr double leastScaleForHeads = 25;

/// An acceleration is drawn as the velocity that it adds in this many seconds.
constexpr double accelerationSeconds = 0.5;

} // namespace

void PeoplePainter::invalidate() {
    _cast = nullptr;
    _stamps.clear();
}

void PeoplePainter::paint(QPainter& painter, const Stage& stage) {
    gather(stage);
    const bool inDetail = _inView.size() <= mostInDetail;
    painter.setRenderHint(QPainter::Antialiasing, inDetail);
    if (stage.options.trails)
        drawTrails(painter, stage, std::span(_inView).first(std::min(_inView.size(), mostAnnotated)));
    if (_inView.size() <= mostAnnotated)
        drawVectors(painter, stage,
                    _inView.size() <= mostNamed || (inDetail && stage.camera.scale >= leastScaleForHeads));
    if (stage.options.names)
        drawNames(painter, stage);
    drawBodies(painter, stage, inDetail);
}

void PeoplePainter::gather(const Stage& stage) {
    if (_cast != stage.frame().cast) {
        _cast = stage.frame().cast;
        _looks.clear();
        for (std::size_t number = 0; number < _cast->size(); ++number) {
            const CastMember& member = (*_cast)[number];
            const Actor* actor = stage.document.find(ownerOf(member.id));
            _looks.push_back({static_cast<float>(member.radius),
                              member.colour ? 0xff000000U | *member.colour : 0, !actor || actor->hidden,
                              actor && stage.document.isSelected(actor->id)});
        }
    }
    const Box view = stage.camera.visible();
    _inView.clear();
    for (const Pose& pose : stage.frame().poses)
        if (const Look& look = _looks[pose.member];
            !look.hidden && view.grown(look.radius).contains(pose.position))
            _inView.push_back(&pose);
}

void PeoplePainter::drawVectors(QPainter& painter, const Stage& stage, bool withHeads) const {
    const Camera& camera = stage.camera;
    const auto drawAll = [&](const QPen& pen, Vec2 Pose::*vector, double seconds) {
        painter.setPen(withHeads ? pen : QPen(pen.color(), 0));
        for (const Pose* pose : _inView) {
            const Vec2 shown = pose->*vector * seconds;
            const Circle body{pose->position, _looks[pose->member].radius};
            const QPointF centre = camera.toPixel(body.centre);
            if (length(shown) * arrowScale(camera) < 2)
                continue;
            if (withHeads)
                drawArrow(painter, centre, arrowTip(camera, body, shown), 5.5);
            else
                painter.drawLine(centre,
                                 camera.toPixel(body.centre + unit(shown) * body.radius + shown * 0.4));
        }
    };
    if (stage.options.personalSpace) {
        painter.setPen(QPen(faded(colours().walking, 0.45), 0));
        painter.setBrush(faded(colours().walking, 0.1));
        for (const Pose* pose : _inView) {
            const double radius = (_looks[pose->member].radius + personalSpace) * camera.scale;
            painter.drawEllipse(camera.toPixel(pose->position), radius, radius);
        }
    }
    if (stage.options.velocity)
        drawAll(QPen(faded(colours().ink, 0.65), 1.4), &Pose::velocity, 1);
    // Dotted, since red is grey to some eyes.
    if (stage.options.acceleration)
        drawAll(QPen(colours().acceleration, 2, Qt::DotLine, Qt::FlatCap), &Pose::acceleration,
                accelerationSeconds);
}

void PeoplePainter::drawBodies(QPainter& painter, const Stage& stage, bool inDetail) {
    const Camera& camera = stage.camera;
    std::array<QRgb, activityCount> byActivity{};
    for (std::size_t i = 0; i < byActivity.size(); ++i)
        byActivity[i] = colours().of(static_cast<Activity>(i)).rgb();
    // Bodies that are drawn larger than life would hide each other in a crowd.
    const double leastRadius = _inView.size() <= mostNamed ? shownRadius(camera, 0) : inDetail ? 2 : 1;
    const auto figureOf = [&](const Pose& pose) {
        const Look& look = _looks[pose.member];
        return Figure{std::max(look.radius * camera.scale, leastRadius), pose.heading,
                      look.colour != 0 ? look.colour : byActivity[static_cast<std::size_t>(pose.activity)],
                      pose.activity, look.selected};
    };
    if (inDetail) {
        for (const Pose* pose : _inView)
            drawFigure(painter, camera.toPixel(pose->position), figureOf(*pose));
        return;
    }
    fitToCanvas(_sheet, QImage::Format_ARGB32_Premultiplied, painter, camera);
    _stamps.begin(_sheet);
    for (const Pose* pose : _inView)
        _stamps.add(camera.toPixel(pose->position), figureOf(*pose));
    _stamps.finish(_sheet);
    painter.drawImage(QPointF(), _sheet);
}

void PeoplePainter::drawNames(QPainter& painter, const Stage& stage) const {
    if (_inView.size() > mostAnnotated)
        return;
    std::vector<const Pose*> named;
    for (const Pose* pose : _inView)
        if (crowdOf((*_cast)[pose->member].id) == 0)
            named.push_back(pose);
    if (named.size() > mostNamed)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    NameTags tags(painter);
    for (const Pose* pose : named)
        tags.keepClear(toPixels(stage.camera, boxAround(pose->position, _looks[pose->member].radius)));
    for (const Pose* pose : named) {
        const CastMember& member = (*_cast)[pose->member];
        const QPointF above(0, shownRadius(stage.camera, member.radius) + 11);
        tags.draw(stage.camera.toPixel(pose->position) - above, toQt(member.name), colours().ink);
    }
}

} // namespace throng::ui
