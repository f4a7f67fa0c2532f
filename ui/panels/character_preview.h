#pragma once

#include "core/animation/animator.h"
#include "core/scene/character.h"
#include "ui/panels/figure_picture.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace throng::ui {

/// Shows a role in motion, as an export would. A drag turns it.
class CharacterPreview : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::CharacterPreview)

public:
    CharacterPreview();

    void play(animation::Role role, ClipState state);

    /// In place of a figure.
    void say(const QString& message);
    void setShowsBones(bool shows);

    QSize sizeHint() const override { return {280, 230}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    const animation::BodyPose& poseNow();

    void drawGround(QPainter& painter, const FigureView& view, double travelled) const;
    void drawBones(QPainter& painter, const FigureView& view, const animation::JointPose& pose) const;

    animation::LevelGround _ground;
    std::optional<FigurePicture> _picture;
    std::unique_ptr<animation::Animator> _animator;
    ClipState _state = ClipState::Walk;
    std::int64_t _samples = 0;
    double _time = 0;
    QElapsedTimer _sinceFrame;
    QTimer _nextFrame;
    QString _message;
    float _yaw = 0.9F;
    double _pressedAt = 0;
    bool _showsBones = false;
};

} // namespace throng::ui
