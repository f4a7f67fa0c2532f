#include "ui/canvas/people_painter.h"

#include "core/render/level_plan.h"
#include "core/scene/crowd_members.h"
#include "core/steering/personal_space.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/traces.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

namespace throng::ui {
namespace {

/// The most people in view who get names, and who are drawn one by one.
constexpr std::size_t mostNamed = 40;
constexpr std::size_t mostInDetail = 250;

/// In pixels to the metre. Below it the arrowheads of a crowd would be larger than its people.
constexpr double leastScaleForHeads = 25;

/// The radius in pixels above which a figure is not worth keeping a stamp of.
constexpr double largestStamp = 32;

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
    drawThoseBelow(painter, stage);
    if (stage.options.trails)
        drawTrails(painter, stage, std::span(_inView).first(std::min(_inView.size(), mostAnnotated)));
    if (_inView.size() <= mostAnnotated)
        drawVectors(painter, stage,
                    _inView.size() <= mostNamed || (inDetail && stage.framing.scale >= leastScaleForHeads));
    if (stage.options.names)
        drawNames(painter, stage);
    drawBodies(painter, stage, inDetail);
}

void PeoplePainter::gather(const Stage& stage) {
    const Document& document = stage.document;
    const std::vector<Pose>& poses = stage.frame().poses;
    if (std::exchange(_cast, stage.frame().cast) != stage.frame().cast)
        _looks.clear();
    _looks.resize(poses.size());
    _firstPose = poses.data();
    const std::vector<ActorId>& singledOut = document.singledOut();
    const Actor* owner = nullptr;
    bool isAllSelected = false;
    const auto lookFor = [&](std::uint32_t number) {
        const CastMember& member = (*_cast)[number];
        if (const ActorId id = ownerOf(member.id); !owner || owner->id != id) {
            owner = document.find(id);
            isAllSelected = document.isSelected(id) && std::ranges::none_of(singledOut, [id](ActorId one) {
                                return crowdOf(one) == id;
                            });
        }
        return Look{number,
                    static_cast<float>(member.radius),
                    document.isMended(member.id)         ? colours().trouble.rgb()
                    : member.colour                      ? 0xff000000U | *member.colour
                    : member.likeness == Likeness::Beast ? colours().chasing.rgb()
                                                         : 0,
                    member.likeness,
                    !owner || owner->hidden,
                    isAllSelected || std::ranges::count(singledOut, member.id) > 0,
                    member.pinned && owner && pathOf(*owner) && !isApproved(*owner)};
    };
    const Box view = stage.framing.visible();
    const ActorId below = document.plan().levelBelow().value_or(0);
    const bool showsBelow = below != 0 && !document.find(below)->hidden;
    _inView.clear();
    _below.clear();
    std::size_t bodies = 0;
    for (std::size_t i = 0; i < poses.size(); ++i) {
        if (_looks[i].member != poses[i].member)
            _looks[i] = lookFor(poses[i].member);
        if (_looks[i].hidden || !view.grown(_looks[i].radius).contains(poses[i].position))
            continue;
        if (!stage.shows(poses[i])) {
            if (showsBelow && document.levelMeant(poses[i].level) == below)
                _below.push_back(&poses[i]);
            continue;
        }
        _inView.push_back(&poses[i]);
        // The dead are drawn first, and so lie under the living.
        if (poses[i].activity == Activity::Dead)
            std::swap(_inView[bodies++], _inView.back());
    }
}

void PeoplePainter::drawThoseBelow(QPainter& painter, const Stage& stage) const {
    if (_below.size() > mostAnnotated)
        return;
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(colours().ink, 0.12));
    for (const Pose* pose : _below) {
        const double radius = std::max(lookOf(*pose).radius * stage.framing.scale, 1.5);
        painter.drawEllipse(stage.framing.toPixel(pose->position), radius, radius);
    }
}

void PeoplePainter::drawVectors(QPainter& painter, const Stage& stage, bool withHeads) const {
    const Framing& framing = stage.framing;
    const auto drawAll = [&](const QPen& pen, Vec2 Pose::*vector, double seconds) {
        painter.setPen(withHeads ? pen : QPen(pen.color(), 0));
        for (const Pose* pose : _inView) {
            const Vec2 shown = pose->*vector * seconds;
            const Circle body{pose->position, lookOf(*pose).radius};
            const QPointF centre = framing.toPixel(body.centre);
            // The arrows of a flock or a gas would hide it.
            if (length(shown) * arrowScale(framing) < 2 ||
                (pose->activity == Activity::Flying && _inView.size() > mostNamed))
                continue;
            if (withHeads)
                drawArrow(painter, centre, arrowTip(framing, body, shown), 5.5);
            else
                painter.drawLine(centre,
                                 framing.toPixel(body.centre + unit(shown) * body.radius + shown * 0.4));
        }
    };
    if (stage.options.personalSpace) {
        painter.setPen(QPen(faded(colours().walking, 0.45), 0));
        painter.setBrush(faded(colours().walking, 0.1));
        for (const Pose* pose : _inView) {
            const double radius = (lookOf(*pose).radius + personalSpace) * framing.scale;
            painter.drawEllipse(framing.toPixel(pose->position), radius, radius);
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
    const Framing& framing = stage.framing;
    std::array<QRgb, activityCount> byActivity{};
    for (std::size_t i = 0; i < byActivity.size(); ++i)
        byActivity[i] = colours().of(static_cast<Activity>(i)).rgb();
    // Bodies that are drawn larger than life would hide each other in a crowd.
    const double leastRadius = _inView.size() <= mostNamed ? shownRadius(framing, 0) : inDetail ? 2 : 1;
    const double leastBeastRadius =
        _inView.size() <= mostAnnotated ? std::max(leastRadius, 3.0) : leastRadius;
    const auto figureOf = [&](const Pose& pose) {
        const Look& look = lookOf(pose);
        const bool isInPeril = pose.activity == Activity::Chased || pose.activity == Activity::Injured ||
                               pose.activity == Activity::Dead;
        return Figure{std::max(look.radius * framing.scale,
                               look.likeness == Likeness::Person || look.likeness == Likeness::Ball
                                   ? leastRadius
                                   : leastBeastRadius),
                      pose.heading,
                      look.colour != 0 && !isInPeril ? look.colour
                                                     : byActivity[static_cast<std::size_t>(pose.activity)],
                      pose.activity,
                      look.likeness,
                      look.selected,
                      look.pinned,
                      pose.injuries > 0};
    };
    if (inDetail) {
        for (const Pose* pose : _inView) {
            painter.setOpacity(stage.document.plan().opacityOf(*pose));
            drawFigure(painter, framing.toPixel(pose->position), figureOf(*pose), colours());
        }
        painter.setOpacity(1);
        return;
    }
    _stamps.begin(framing.size, painter.device()->devicePixelRatio());
    std::vector<const Pose*> large;
    for (const Pose* pose : _inView) {
        if (const Figure figure = figureOf(*pose); figure.radius <= largestStamp)
            _stamps.add(framing.toPixel(pose->position), figure);
        else
            large.push_back(pose);
    }
    _stamps.finish(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Pose* pose : large)
        drawFigure(painter, framing.toPixel(pose->position), figureOf(*pose), colours());
}

void PeoplePainter::drawNames(QPainter& painter, const Stage& stage) const {
    if (_inView.size() > mostAnnotated)
        return;
    const Document& document = stage.document;
    const auto isNamed = [&](ActorId id) {
        const Actor* actor = document.find(id);
        return !actor ? std::ranges::count(document.singledOut(), id) > 0
                      : !isApproved(*actor) || actor->as<Agent>()->standsFor == 0 || document.isSelected(id);
    };
    std::vector<const Pose*> named;
    for (const Pose* pose : _inView)
        if (isNamed((*_cast)[pose->member].id))
            named.push_back(pose);
    if (named.size() > mostNamed)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    NameTags tags(painter);
    for (const Pose* pose : named)
        tags.keepClear(toPixels(stage.framing, boxAround(pose->position, lookOf(*pose).radius)));
    for (const Pose* pose : named) {
        const CastMember& member = (*_cast)[pose->member];
        const QPointF above(0, shownRadius(stage.framing, member.radius) + 11);
        tags.draw(stage.framing.toPixel(pose->position) - above, toQt(member.name), colours().ink);
    }
}

} // namespace throng::ui
