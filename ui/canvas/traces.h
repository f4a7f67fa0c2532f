#pragma once

// Lines that tell where people have been, where they are bound and what stops them.

#include "ui/canvas/stage.h"

class QPainter;

namespace throng::ui {

void drawTrails(QPainter& painter, const Stage& stage, std::span<const Pose* const> poses);

/// In pixels.
inline constexpr double badgeRadius = 11;

/// A round badge that stands for a goal on another level.
void drawElsewhere(QPainter& painter, const Stage& stage, ActorId goal, ActorId level);

/// The edge subgoals of the moment's routes.
void drawRoutes(QPainter& painter, const Stage& stage);

/// To goals and to acquaintances: those of the selection, or everyone's if the view options say so.
void drawLinks(QPainter& painter, const Stage& stage);

/// Ties the members of each group together: of the selection, or of all with the attraction links.
void drawGroups(QPainter& painter, const Stage& stage);

/// Outlines obstacles and goals where they stood at the playhead, if they were edited later.
void drawFormerShapes(QPainter& painter, const Stage& stage);

ActorId levelOf(const Problem& problem, const Stage& stage);

/// Marks the places of problems on the level in hand, and gaps that are too narrow.
void drawProblems(QPainter& painter, const Stage& stage);

} // namespace throng::ui
