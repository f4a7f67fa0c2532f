#include "core/formats/picture/film.h"

#include "core/formats/picture/drawing.h"

#include <fmt/format.h>

namespace throng::picture {

Filming::Filming(const ExportOptions& options, PixelSize size)
    : _ground(options.view), _isAimed(options.view.has_value()), _size(size),
      _pace(options.timeLapse == 1 ? "" : fmt::format("×{:g}   ", options.timeLapse)),
      _level(options.level.value_or(0)) {}

QImage Filming::shoot(const Frame& frame) {
    if (!_ground)
        _ground = groundToShow(*frame.scene);
    const View view(*_ground, _size);
    const bool isEdited = !_plan || frame.scene.get() != &_plan->scene();
    const LevelPlan& plan = isEdited ? _plan.emplace(frame.scene, _level, frame.building) : *_plan;
    if (isEdited || frame.shutDoors != _shutDoors) {
        _shutDoors = frame.shutDoors;
        drawSet(plan, view);
    }
    QImage image = _set;
    ImageSheet sheet(image, view);
    const Box inView = view.framing.visible();
    plan.drawCars(sheet.painter, view.framing, frame.cars, sheet.look);
    for (const Pose& pose : frame.poses) {
        const double opacity = plan.opacityOf(pose);
        if (opacity == 0)
            continue;
        const CastMember& member = (*frame.cast)[pose.member];
        _trodden.add(boxAround(pose.position, member.radius));
        _hasMissedAnyone = _hasMissedAnyone || !inView.contains(pose.position);
        if (inView.overlaps(boxAround(pose.position, 2 * member.radius))) {
            drawPerson(sheet, pose, member, opacity);
            _states.insert(pose.activity);
        }
    }
    drawFooter(sheet, _states, headingOf(plan) + _pace + clockOf(frame.time));
    return image;
}

std::vector<std::string> Filming::warnings() const {
    if (_isAimed || !_hasMissedAnyone)
        return {};
    Box all = _trodden;
    all.add(_ground.value_or(Box{}));
    return {fmt::format("some go out of the picture; --view {:.0f},{:.0f},{:.0f},{:.0f} shows everyone",
                        std::floor(all.low.x), std::floor(all.low.y), std::ceil(all.high.x),
                        std::ceil(all.high.y))};
}

void Filming::drawSet(const LevelPlan& plan, const View& view) {
    _set = imageFor(view);
    ImageSheet sheet(_set, view);
    drawFloor(sheet, plan);
    drawWallsAndDoors(sheet, plan, _shutDoors);
    drawNames(sheet, plan);
}

} // namespace throng::picture
