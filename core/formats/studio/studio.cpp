#include "core/formats/studio/studio.h"

#include "core/formats/errors.h"
#include "core/formats/sets/set_file.h"
#include "core/formats/spatial/figures.h"
#include "core/formats/studio/textures.h"
#include "core/scene/visiting.h"

namespace throng::studio {
namespace {

/// The marker of the exports, on one joint.
std::shared_ptr<const animation::Figure> ballFigure() {
    const spatial::Mesh marker = partsOf(spatial::Figure{Likeness::Ball}).front().mesh;
    animation::SkinnedMesh mesh{.name = "Ball", .indices = marker.indices};
    for (std::size_t i = 0; i < marker.positions.size(); ++i)
        mesh.vertices.push_back({std::bit_cast<animation::Vec3>(marker.positions[i]),
                                 std::bit_cast<animation::Vec3>(marker.normals[i])});
    return std::make_shared<animation::Figure>(animation::Figure{.name = "Ball",
                                                                 .likeness = Likeness::Ball,
                                                                 .joints = {{"Ball"}},
                                                                 .meshes = {mesh},
                                                                 .materials = {{"Ball"}}});
}

} // namespace

bool isScenery(const Actor& actor) {
    return byKind(
        actor, [](const OneOf<Goal, Obstacle, Area, Door, Level, Link, Lift> auto&) { return true; },
        [](const OneOf<Agent, Crowd, Source, Underlay, Cue, Gauge, Camera, Zone> auto&) { return false; });
}

Studio::Studio(const std::filesystem::path& sceneFolder, std::size_t mostPlanned)
    : _folder(sceneFolder), _troupe(sceneFolder), _footholds(sceneFolder), _trails(mostPlanned) {}

void Studio::build(const Scene& scene, const Set& set, const std::vector<Character>& characters,
                   const std::stop_token& stop) {
    if (characters != _characters) {
        _characters = characters;
        _troupe = Troupe(_folder);
        _people = {};
        _trails.recast();
    }
    Scene scenery;
    scenery.settings.layout = scene.settings.layout;
    std::ranges::copy_if(scene.actors, std::back_inserter(scenery.actors), isScenery);
    const bool isSameSet = std::exchange(_setChoice, set) == set;
    if (isSameSet && _backdrop && scenery == *_scenery)
        return;
    _trails.recast();
    _backdrop.reset(); // so that a failure leaves none that refers to a former set
    if (!isSameSet)
        showSet(stop);
    _scenery = std::make_shared<Scene>(std::move(scenery));
    _backdrop.emplace(_scenery, _set ? &*_set : nullptr);
    _ground = _footholds.groundOf(&_backdrop->building(), set);
}

void Studio::showSet(const std::stop_token& stop) {
    std::shared_ptr<const SetModel> model;
    _setFault.clear();
    try {
        model = _setChoice.file.empty() ? nullptr : readSet(_setChoice, _folder, stop);
    } catch (const InputError& error) {
        _setFault = std::string("plain scenery stands in for the set: ") + error.what();
    }
    if (!model)
        _set.reset();
    else if (!_set || _set->model() != model)
        _set.emplace(model);
}

raster::Picture Studio::shoot(const Frame& frame, const shot::Shot& shot,
                              const std::atomic<bool>& isCancelled) {
    const Backdrop& backdrop = _backdrop.value();
    _subject.pieces.clear();
    _subject.hazeStart = backdrop.hazeStartIn(shot);
    _people.add(_subject, frame, shot, backdrop.ceilingIn(shot), *this, _trails, *_ground);
    backdrop.add(_subject.pieces, frame, shot);
    return _renderer.draw(_subject, shot.projection(), shot.quality, isCancelled);
}

std::vector<std::string> Studio::warnings() const {
    std::vector<std::string> warnings = _troupe.warnings();
    if (const std::string fault = _setFault.empty() ? _footholds.warning().value_or("") : _setFault;
        !fault.empty())
        warnings.insert(warnings.begin(), fault);
    return warnings;
}

animation::Role Studio::roleOf(const CastMember& member, animation::Detail detail) {
    static const auto ball = ballFigure();
    const Colour colour = spatial::colourOf(member);
    if (member.likeness == Likeness::Ball)
        return {ball, spatial::sizeOf(member)[0], {colour}};
    return _troupe.cast(member, animation::builtInRole(member, colour, detail), _characters);
}

shot::Textures Studio::texturesOf(const animation::Figure& figure) {
    return studio::texturesOf(figure.materials, figure.images);
}

} // namespace throng::studio
