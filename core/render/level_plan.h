#pragma once

// One level of a building from above.

#include "core/levels/building.h"
#include "core/render/colours.h"
#include "core/render/shapes.h"
#include "core/render/terraces.h"
#include "core/simulation/frame.h"

namespace throng {

/// What a plan of one level shows. Keep it until the scene or the level changes. In the order of drawing:
///
///     plan.drawGround(...);
///     plan.drawBelow(...);  // if wanted
///     plan.draw(...);       // each actor that it `shows`, in the order of `Kind`
///     plan.drawCars(...);   // in each frame
///     drawFigure(...);      // each pose, at its `opacityOf`
class LevelPlan {
public:
    /// `building` is the scene's, and is made here if null. An id that is no level's gives the first.
    LevelPlan(std::shared_ptr<const Scene> scene, ActorId level,
              std::shared_ptr<const Building> building = {});

    const Scene& scene() const { return *_scene; }
    const Building& building() const { return *_building; }
    const Storey& storey() const { return _building->storeys()[_patch]; }

    /// The next level down, if there is one.
    std::optional<ActorId> levelBelow() const;

    /// Whether it is on this level, or is a link or a lift that leads here.
    bool shows(const Actor& actor) const;

    /// Of the middle of a link, and 0 of other actors. Draw the lower of two links first.
    double heightOf(const Actor& actor) const;

    /// 1 for someone on this level, less on the far half of a link that leads here, and 0 elsewhere.
    double opacityOf(const Pose& pose) const;

    /// Covers the view with the area, its slopes and its wells.
    void drawGround(QPainter& painter, const Framing& framing, const Colours& look) const;

    /// Faintly, the outline, obstacles and links of `levelBelow`.
    void drawBelow(QPainter& painter, const Framing& framing, const Colours& look,
                   bool evenHidden = false) const;

    /// As `drawActor`, and links and lifts too. These need not be in the scene, so that a tool can show what
    /// it is about to add. Those of the scene that nobody can use have the colour of trouble.
    void draw(QPainter& painter, const Framing& framing, const Actor& actor, const Colours& look,
              std::span<const ActorId> shutDoors = {}) const;

    /// Those that are at this level, with their doors.
    void drawCars(QPainter& painter, const Framing& framing, std::span<const CarPose> cars,
                  const Colours& look) const;

    /// Between the heights that the building has at its ends.
    LinkShape shapeOf(const Link& link) const;

private:
    /// A link that leads from here to another level.
    struct Way {
        ActorId link;
        Polygon outline;
        Box bounds;
        double low;
        double high;
        ActorId otherLevel;
        std::vector<Polygon> floorAbove; ///< Of this level, where the link passes under it.
    };

    std::shared_ptr<const Scene> _scene;
    std::shared_ptr<const Building> _building;
    PatchIndex _patch;
    std::vector<Terrace> _terraces;
    std::vector<Polygon> _wells;
    std::vector<Polygon> _solids;
    std::vector<Way> _ways;
};

} // namespace throng
