#include "ui/panels/character_preview.h"

#include "geometry/portable_math.h"

#include <QMouseEvent>
#include <QPainter>

namespace throng::ui {
namespace {

/// They go east for ever, or stay where they are.
animation::PathSample sampleFor(ClipState state, std::int64_t step) {
    const double speed = state == ClipState::Walk ? 1.3 : state == ClipState::Run ? 3.2 : 0;
    return {.position = {speed * static_cast<double>(step) / animation::samplesPerSecond, 0},
            .activity = speed > 0                   ? Activity::Walking
                        : state == ClipState::Queue ? Activity::Queueing
                        : state == ClipState::Sit   ? Activity::Seated
                                                    : Activity::Standing,
            .speaks = state == ClipState::Talk,
            .hasCompany = state == ClipState::Talk};
}

QPointF pointOf(const FigureView& view, animation::Vec3 place) {
    const animation::Vec3 pixel = view.pixelOf(place);
    return {pixel.x, pixel.y};
}

} // namespace

CharacterPreview::CharacterPreview() {
    setObjectName("characterPreview");
    setAccessibleName(tr("Preview"));
    setToolTip(tr("Drag to turn it"));

    _nextFrame.setSingleShot(true);
    connect(&_nextFrame, &QTimer::timeout, this, qOverload<>(&QWidget::update));
}

void CharacterPreview::play(animation::Role role, ClipState state) {
    _animator = makeAnimator(role, _ground);
    _picture.emplace(std::move(role));
    _state = state;
    _samples = 0;
    _time = 0;
    _sinceFrame.start();
    setAccessibleDescription({});
    update();
}

void CharacterPreview::say(const QString& message) {
    _animator.reset();
    _picture.reset();
    _message = message;
    setAccessibleDescription(message);
    update();
}

void CharacterPreview::setShowsBones(bool shows) {
    _showsBones = shows;
    update();
}

const animation::BodyPose& CharacterPreview::poseNow() {
    _time += std::min(static_cast<double>(_sinceFrame.restart()) / 1000, 0.5); // it waits while it is hidden
    while (static_cast<double>(_samples) <= (_time + animation::foresight) * animation::samplesPerSecond)
        _animator->add(sampleFor(_state, _samples++));
    _animator->forgetBefore(_time);
    return _animator->poseAt(_time);
}

void CharacterPreview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.fillRect(rect(), palette().window().color().darker(118));
    if (!_picture) {
        painter.drawText(rect().adjusted(12, 4, -12, -4), Qt::AlignCenter | Qt::TextWordWrap, _message);
        return;
    }
    const animation::BodyPose& pose = poseNow();
    const animation::Role& role = _picture->role();
    const FigureView view{size(), _yaw, 0.86F * static_cast<float>(height()) / heightOf(*role.figure)};
    drawGround(painter, view, pose.position.x / role.scale);
    painter.setOpacity(_showsBones ? 0.45 : 1);
    painter.drawImage(rect(), _picture->draw(pose.joints, {size() * 2, _yaw, view.scale * 2}));
    painter.setOpacity(1);
    if (_showsBones)
        drawBones(painter, view, pose.joints);
    // A heavy figure gets fewer frames, so that the editor stays quick.
    _nextFrame.start(
        static_cast<int>(std::max<qint64>(33 - _sinceFrame.elapsed(), 2 * _sinceFrame.elapsed())));
}

void CharacterPreview::drawGround(QPainter& painter, const FigureView& view, double travelled) const {
    constexpr double spacing = 0.5;
    constexpr double reach = 1;
    painter.setPen(palette().placeholderText().color());
    const auto line = [&](double x0, double z0, double x1, double z1) {
        painter.drawLine(pointOf(view, animation::vec3(x0, 0, z0)),
                         pointOf(view, animation::vec3(x1, 0, z1)));
    };
    for (const double x : {-spacing, spacing})
        line(x, -reach, x, reach);
    for (int tie = 0; tie < 2 * reach / spacing; ++tie) {
        const double z = reach - tie * spacing - std::fmod(travelled, spacing);
        line(-spacing, z, spacing, z);
    }
}

/// The left side is blue and the right one orange, so that a swap shows.
void CharacterPreview::drawBones(QPainter& painter, const FigureView& view,
                                 const animation::JointPose& pose) const {
    using namespace animation;
    const Figure& figure = *_picture->role().figure;
    const std::vector<Transform> joints = inFigureSpace(figure.joints, pose);
    const auto pointAt = [&](Bone bone) { return pointOf(view, joints[figure.bones[bone]].translation); };
    for (int number = 0; number < BoneCount; ++number) {
        const auto bone = static_cast<Bone>(number);
        if (figure.bones[bone] == noJoint)
            continue;
        Bone parent = parentOf(bone);
        while (figure.bones[parent] == noJoint)
            parent = parentOf(parent);
        const QColor colour = bone < LeftShoulder
                                  ? palette().text().color()
                                  : QColor::fromRgb(bone < RightShoulder ? 0x0072b2 : 0xd55e00);
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(colour);
        painter.drawLine(pointAt(parent), pointAt(bone));
        painter.drawEllipse(pointAt(bone), 1.8, 1.8);
    }
}

void CharacterPreview::mousePressEvent(QMouseEvent* event) {
    _pressedAt = event->position().x();
}

void CharacterPreview::mouseMoveEvent(QMouseEvent* event) {
    _yaw = static_cast<float>(wrapped(_yaw + 0.015 * (event->position().x() - _pressedAt)));
    _pressedAt = event->position().x();
}

} // namespace throng::ui
