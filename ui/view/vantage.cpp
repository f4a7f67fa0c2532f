#include "ui/view/vantage.h"

#include "core/animation/role.h"
#include "core/formats/export_options.h"
#include "core/levels/building.h"
#include "geometry/portable_math.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/cameras.h"
#include "ui/document/text.h"
#include "ui/view/navigation.h"

namespace throng::ui {
namespace {

// In metres.
constexpr double personHeight = 1.8;
constexpr double followingReach = 7;
constexpr double usualSceneSize = 10;

Viewpoint throughEyesOf(const Pose& pose, const CastMember& member) {
    constexpr double eyeShare = 0.93;
    constexpr double gaze = 5;
    constexpr double wideLens = 24;
    const animation::Role role = animation::builtInRole(member, 0);
    const double height =
        pose.z + (pose.activity == Activity::Seated ? 0.7 : 1) *
                     (role.figure ? eyeShare * role.scale * heightOf(*role.figure) : member.radius);
    return {pose.position,       height, pose.position + directionAt(toRadians(pose.heading)) * gaze,
            height - 0.1 * gaze, 0,      wideLens};
}

/// A box in the plan, and the heights within it.
struct Volume {
    Box plan;
    double low = infinity;
    double high = -infinity;

    void add(const Box& box, double ground) {
        if (box.empty())
            return;
        plan.add(box);
        low = std::min(low, ground);
        high = std::max(high, ground + personHeight);
    }
};

} // namespace

const Actor* Vantage::camera() const {
    const Actor* actor = _mode == Mode::Camera ? _stage.document.find(_subject) : nullptr;
    return actor && actor->as<Camera>() ? actor : nullptr;
}

void Vantage::setMode(Mode mode, ActorId subject) {
    _eyes = viewpoint();
    _mode = mode;
    _subject = mode == Mode::Free ? 0 : subject;
    _feet.reset();
    if (const Pose* pose = mode == Mode::Following ? _stage.poseOf(subject) : nullptr) {
        shift(_free, {pose->position - _free.aim, pose->z + personHeight / 2 - _free.aimHeight});
        dolly(_free, std::min(followingReach / reachOf(_free), 1.0));
    }
    update();
}

void Vantage::update() {
    if (_mode == Mode::Camera && !camera())
        return setMode(Mode::Free);
    const Pose* pose = _mode == Mode::Following || _mode == Mode::Eyes ? _stage.poseOf(_subject) : nullptr;
    if (!pose)
        return;
    if (_mode == Mode::Eyes)
        _eyes = throughEyesOf(*pose, (*_stage.frame().cast)[pose->member]);
    else if (const auto before = std::exchange(_feet, Vec3d{pose->position, pose->z}))
        shift(_free, {pose->position - before->plan, pose->z - before->z});
}

Viewpoint Vantage::viewpoint() const {
    return camera() ? _stage.viewpointOf(*camera()) : _mode == Mode::Eyes ? _eyes : _free;
}

void Vantage::steer(const std::function<void(Viewpoint&)>& change) {
    Viewpoint view = viewpoint();
    change(view);
    if (const Actor* held = camera(); held && movesCamera && !held->locked)
        return _stage.document.preview(Text::tr("Move Camera"),
                                       cameraPlaced(_stage.document, *held, _stage.frame().time, view));
    view.roll = 0;
    _free = view;
    if (_mode != Mode::Following)
        setMode(Mode::Free);
}

void Vantage::reset(double aspect) {
    setMode(Mode::Free);
    _free = {};
    orbitTo(_free, toRadians(105), toRadians(-35));
    frameAll(aspect);
}

void Vantage::frameAll(double aspect) {
    const Box extent = extentOf(_stage.document.scene());
    Volume all;
    for (const Storey& storey : _stage.document.building().storeys())
        all.add(extent.empty() ? boxAround({}, usualSceneSize) : extent.grown(1), storey.elevation);
    steer([&](Viewpoint& view) { frameBox(view, aspect, all.plan, all.low, all.high); });
}

void Vantage::frameSelection(double aspect) {
    const Document& document = _stage.document;
    const std::vector<ActorId> narrowed = narrowedSelection(document);
    const std::unordered_set<ActorId> chosen(narrowed.begin(), narrowed.end());
    std::unordered_set<ActorId> present;
    Volume volume;
    for (const Pose& pose : _stage.frame().poses)
        if (const ActorId id = (*_stage.frame().cast)[pose.member].id;
            chosen.contains(id) || chosen.contains(ownerOf(id))) {
            volume.add(boxAround(pose.position, 1), pose.z);
            present.insert(ownerOf(id));
        }
    for (const Actor& actor : document.selectedActors())
        if (const Box box = boundsOf(actor); !present.contains(actor.id) && !box.empty())
            volume.add(box.grown(0.5),
                       document.building().heightAt(document.building().patchOf(_stage.levelOf(actor.id)),
                                                    box.centre()));
    if (!volume.plan.empty())
        steer([&](Viewpoint& view) { frameBox(view, aspect, volume.plan, volume.low, volume.high); });
}

} // namespace throng::ui
