#include "core/formats/glb/skins.h"
#include "core/formats/json.h"
#include "core/formats/pose_words.h"
#include "core/formats/scene_file.h"
#include "core/formats/spatial/camera_tracks.h"
#include "core/formats/spatial/figures.h"
#include "core/formats/spatial/scenery.h"
#include "core/formats/spatial/thinned_curve.h"
#include "core/formats/unique_names.h"
#include "core/formats/writers.h"
#include "core/levels/building.h"
#include "core/recording/roster.h"
#include "geometry/portable_math.h"

#include <fmt/format.h>

namespace throng::glb {
namespace {

Document::Series seriesOf(const spatial::ThinnedCurve<1>& curve, double parts) {
    Document::Series series;
    for (const auto& key : curve.keys())
        series.emplace_back(key.frame, std::round(key.value[0] * parts) / parts);
    return series;
}

template <class Value, class Spell = std::identity>
Document::Series seriesOf(const spatial::Steps<Value>& steps, Spell spell = {}) {
    Document::Series series;
    for (const auto& [frame, value] : steps.steps())
        series.emplace_back(frame, spell(value));
    return series;
}

/// When a stepped key for this frame falls. Right on the frame it could be rounded to just after, and act
/// late.
double stepTimeOf(std::int64_t frame, double fps) {
    return std::max(0.0, static_cast<double>(frame) - 0.5) / fps;
}

/// `size` while present, and 0 while not.
Document::Channel scaleChannel(const spatial::Presence& presence, double fps,
                               const Float3& size = {1, 1, 1}) {
    Document::Channel channel{"scale", "STEP"};
    for (const auto& [frame, isPresent] : presence.steps()) {
        const double share = isPresent ? 1 : 0;
        channel.addKey(stepTimeOf(frame, fps), {size[0] * share, size[1] * share, size[2] * share});
    }
    return channel;
}

/// One person's motion, as the keys and the extras of a glTF node.
class Track {
public:
    explicit Track(CastMember member) : _member(std::move(member)) {}

    void enter(std::int64_t frame) { _presence.set(frame, true); }
    void leave(std::int64_t frame) { _presence.set(frame, false); }

    /// `isEdited` if the names of goals may have changed with this frame.
    void add(std::int64_t frame, const Pose& pose, const GoalNames& goals, bool isEdited) {
        _position.add({frame, {pose.position.x, pose.position.y, pose.z * heightWeight}});
        addUnwrapped(_heading, frame, pose.heading);
        _walked.add({frame, {pose.walked}});
        _speed.add({frame, {length(pose.velocity)}});
        if (!isEdited && _state == stateOf(pose))
            return;
        _state = stateOf(pose);
        _activity.set(frame, pose.activity);
        _goal.set(frame, goals[pose.goal]);
        _injuries.set(frame, pose.injuries);
    }

    const CastMember& member() const { return _member; }

    /// Positions are taken from the scene's point `origin`.
    Document::Channel translation(double fps, Vec2 origin) const {
        Document::Channel channel{"translation", "LINEAR"};
        for (const auto& key : _position.keys())
            channel.addKey(static_cast<double>(key.frame) / fps,
                           {key.value[0] - origin.x, key.value[2] / heightWeight, origin.y - key.value[1]});
        return channel;
    }

    Document::Channel rotation(double fps) const {
        Document::Channel channel{"rotation", "LINEAR"};
        for (const auto& key : _heading.keys()) {
            // Unturned, a figure faces +z, which is south.
            const Vec2 halfTurn = directionAt(toRadians(key.value[0] + 90) / 2);
            channel.addKey(static_cast<double>(key.frame) / fps, {0, halfTurn.y, 0, halfTurn.x});
        }
        return channel;
    }

    Document::Channel scale(double fps, const Float3& size) const {
        return scaleChannel(_presence, fps, size);
    }

    /// Those that they take, and when.
    std::map<spatial::Figure, spatial::Presence> figures() const {
        std::map<spatial::Figure, spatial::Presence> figures;
        for (const auto& [frame, activity] : _activity.steps()) {
            for (auto& [figure, presence] : figures)
                presence.set(frame, false);
            figures[spatial::figureOf(_member.likeness, activity)].set(frame, true);
        }
        if (figures.empty())
            figures[{_member.likeness}] = {};
        return figures;
    }

    /// What glTF has no channel for.
    Document::Extras extras(const Float3& size) const {
        const auto rounded = [](double value) { return std::round(value * 1e4) / 1e4; };
        Document::Extras extras{{{"name", _member.name},
                                 {"kind", _member.kind},
                                 {"likeness", std::string(wordFor(_member.likeness))},
                                 {"group", _member.group},
                                 {"radius", rounded(_member.radius)},
                                 {"width_scale", rounded(size[0])},
                                 {"height_scale", rounded(size[1])},
                                 {"pinned", _member.pinned}}};
        if (_state)
            extras.series = {
                {"walked", seriesOf(_walked, 1000)},
                {"speed", seriesOf(_speed, 100)},
                {"state",
                 seriesOf(_activity, [](Activity activity) { return std::string(wordFor(activity)); })},
                {"goal", seriesOf(_goal)},
                {"injuries", seriesOf(_injuries)}};
        return extras;
    }

private:
    CastMember _member;

    // These leave room for rounding, and for players that blend rotations linearly, within 1 cm and 1 degree.
    static constexpr double heightWeight = 4; ///< Makes its tolerance so much finer.
    spatial::ThinnedCurve<3> _position{0.0067, 0.95};
    spatial::ThinnedCurve<1> _heading{0.93, 0.95, 30};

    spatial::ThinnedCurve<1> _walked{0.009};
    spatial::ThinnedCurve<1> _speed{0.145};
    std::optional<PoseState> _state;
    spatial::Presence _presence;
    spatial::Steps<Activity> _activity;
    spatial::Steps<std::string> _goal;
    spatial::Steps<int> _injuries;
};

/// A scene with nothing but what feet land on, for a file in that folder.
std::string groundTextOf(const Scene& scene, const std::filesystem::path& sceneFolder,
                         const std::filesystem::path& folder) {
    Scene ground{.settings = {}, .profiles = {}, .actors = {}, .set = scene.set};
    std::ranges::copy_if(scene.actors, std::back_inserter(ground.actors), [](const Actor& actor) {
        return actor.as<Level>() || actor.as<Area>() || actor.as<Link>() || actor.as<Lift>();
    });
    if (std::error_code ignored; !ground.set.file.empty())
        ground.set.file =
            proximate(absolute(sceneFolder / ground.set.file, ignored), folder, ignored).string();
    return sceneText(ground);
}

using spatial::Figure;

class GlbWriter : public FrameWriter {
public:
    GlbWriter(const std::filesystem::path& path, ExportOptions options)
        : _file(path), _spool(path, _file), _folder(path.parent_path() / "."), _options(std::move(options)),
          _bodies(_spool, _options) {}

    bool needsSteps() const override { return _bodies.areWanted(); }
    void follow(const Frame& frame) override { _bodies.follow(frame); }
    void foresee(const Frame& frame) override { _bodies.foresee(frame); }

    std::vector<std::string> warnings() const override {
        std::vector<std::string> warnings = _bodies.warnings();
        for (const spatial::CameraTrack& track : _cameras)
            if (track.zooms())
                warnings.push_back("camera " + inQuotes(track.name) +
                                   " keeps its first lens, as glTF cannot hold a zoom; USD can");
        return warnings;
    }

    void aim(std::int64_t number, const Frame& frame) override {
        trackCameras(_cameras, number, frame, _options, UpAxis::Y);
    }

    void add(std::int64_t number, const Frame& frame) override {
        // They get a node even if they are absent throughout.
        if (number == 0)
            for (const auto& [expected, member] : spatial::expectedIn(frame, _options))
                _tracks.try_emplace(expected, member);
        _frames = number + 1;
        _start = number == 0 ? frame.time : _start;
        _uneven = frame.building->isFlat() && frame.scene->set.file.empty() ? nullptr : frame.scene;
        _scenery.add(number, frame);
        _bodies.add(number, frame);
        const bool isEdited = _goals.follow(frame);
        _present.update(
            frame,
            [&](const Pose& pose) {
                Track& track = _tracks.try_emplace(pose.member, (*frame.cast)[pose.member]).first->second;
                track.enter(number);
                return &track;
            },
            [&](Track* track) { track->leave(number); },
            [&](Track* track, const Pose& pose) { track->add(number, pose, _goals, isEdited); });
    }

    void commit() override {
        // Importers rename one of two nodes that share a name, and that must not be a person.
        for (const auto& [number, track] : _tracks)
            _names.take(track.member().name);
        for (const spatial::CameraTrack& track : _cameras)
            _names.take(track.name);

        // Keys are 32-bit floats, so a scene in survey coordinates hangs from a node that takes it there.
        const Vec2 anchor = spatial::anchorFor(_scenery.bounds(), _options.origin);
        _origin = _options.origin + anchor;
        if (anchor != Vec2{})
            _root = _document.addNode(
                {.name = _names.takeLike("Origin"), .translation = {anchor.x, 0, -anchor.y}});

        for (; !_tracks.empty(); _tracks.erase(_tracks.begin()))
            addPerson(_tracks.begin()->first, _tracks.begin()->second);
        for (const spatial::CameraTrack& track : _cameras)
            addCamera(track);
        const int scenery = _document.addNode({_names.takeLike("Scenery"), _root});
        addProps(_scenery.takeProps(), scenery);
        _document.describeScene(extras());
        _document.writeTo(_file);
        _file.commit();
    }

private:
    Document::Extras extras() const {
        Document::Extras extras{{{"fps", _options.fps},
                                 {"frames", static_cast<int>(_frames)},
                                 {"start", _start},
                                 {"origin_x", _options.origin.x},
                                 {"origin_y", _options.origin.y}}};
        if (_uneven)
            extras.facts.emplace("ground", groundTextOf(*_uneven, _options.sceneFolder, _folder));
        return extras;
    }

    int meshOf(Figure figure, Colour colour) {
        if (!_shapes.contains(figure))
            for (const spatial::BodyPart& part : partsOf(figure))
                _shapes[figure].emplace_back(_document.addShape(part.mesh), part.colour);
        if (!_meshes.contains({figure, colour})) {
            std::vector<std::pair<Document::Shape, Colour>> parts;
            for (const auto& [shape, own] : _shapes[figure])
                parts.emplace_back(shape, own.value_or(colour));
            _meshes[{figure, colour}] = _document.addMesh(nameOf(figure), parts);
        }
        return _meshes[{figure, colour}];
    }

    void addPerson(std::uint32_t number, const Track& track) {
        const Colour colour = spatial::colourOf(track.member());
        const auto body = _bodies.appearanceOf(number);
        const auto figures = body ? decltype(track.figures()){} : track.figures();
        Float3 size = spatial::sizeOf(track.member());
        if (body)
            size.fill(static_cast<float>(body->role.scale));
        Document::Node node{.name = track.member().name, .parent = _root, .extras = track.extras(size)};
        node.extras.facts.emplace("id", static_cast<int>(exportIdOf(number)));
        if (figures.size() == 1)
            node.mesh = meshOf(figures.begin()->first, colour);
        const double fps = _options.fps;
        const std::array channels{track.translation(fps, _origin), track.rotation(fps),
                                  track.scale(fps, size)};
        const int person = _document.addNode(node, channels);
        if (body)
            _skins.add(*body, {person, channels[0], channels[1], _origin, fps},
                       _names.takeLike(node.name + " body"));

        // Whoever sits down or falls has a child for each posture, so that their own node keeps to the path.
        if (figures.size() > 1)
            for (const auto& [figure, presence] : figures)
                _document.addNode({.name = _names.takeLike(node.name + ' ' + nameOf(figure)),
                                   .parent = person,
                                   .mesh = meshOf(figure, colour),
                                   .extras = {{{"throng_figure", nameOf(figure)}}}},
                                  std::array{scaleChannel(presence, fps)});
    }

    void addCamera(const spatial::CameraTrack& track) {
        std::array<Document::Channel, 2> channels{{{"translation", "LINEAR"}, {"rotation", "LINEAR"}}};
        Document::Node node{.name = track.name, .parent = _root};
        const bool zooms = track.zooms();
        for (const auto& [frame, view, turn] :
             std::span(track.keys).first(track.moves() ? track.keys.size() : 1)) {
            const double time = static_cast<double>(frame) / _options.fps;
            channels[0].addKey(time, {view.position.x - _origin.x, view.height, _origin.y - view.position.y});
            channels[1].addKey(time, {turn[0], turn[1], turn[2], turn[3]});
            if (zooms)
                node.extras.series["lens"].emplace_back(frame, view.lens);
        }
        const double aspect = track.camera.aspect;
        node.camera = _document.add(
            Document::CameraPart, fmt::format(R"({{"name":{},"type":"perspective","perspective":)"
                                              R"({{"aspectRatio":{},"yfov":{},"znear":0.05,"zfar":10000}}}})",
                                              inQuotes(track.name), aspect,
                                              2 * angleOf({aspect, halfWidthOf(track.keys.front().view)})));
        _document.addNode(node, channels);
    }

    Document::Channel translationOf(const spatial::Prop& prop) const {
        Document::Channel channel{"translation", prop.glides() ? "LINEAR" : "STEP"};
        if (prop.glides())
            for (const auto& [frame, place] : prop.course.keys())
                channel.addKey(static_cast<double>(frame) / _options.fps,
                               {place[0] - _origin.x, place[2], _origin.y - place[1]});
        else
            for (const auto& [frame, centre] : prop.centre.steps())
                channel.addKey(stepTimeOf(frame, _options.fps),
                               {centre.position.x - _origin.x, centre.height, _origin.y - centre.position.y});
        return channel;
    }

    void addProps(const std::vector<spatial::Prop>& props, int parent) {
        std::vector<std::optional<int>> meshes(props.size());
        for (std::size_t i = 0; i < props.size(); ++i) {
            const spatial::Prop& prop = props[i];
            if (const Mesh mesh = prop.twin == i ? prop.mesh() : Mesh{}; !mesh.indices.empty())
                meshes[i] = _document.addMesh(prop.name, {{_document.addShape(mesh), prop.colour}});
            if (!meshes[prop.twin])
                continue;
            _document.addNode({_names.takeLike(prop.name), parent, meshes[prop.twin]},
                              std::array{translationOf(prop), scaleChannel(prop.presence, _options.fps)});
        }
    }

    AtomicFile _file;
    Spool _spool;
    std::filesystem::path _folder;
    ExportOptions _options;
    spatial::Bodies _bodies;
    spatial::Scenery _scenery;
    std::vector<spatial::CameraTrack> _cameras;
    GoalNames _goals;
    std::map<std::uint32_t, Track> _tracks;
    Roster<Track*> _present;
    std::int64_t _frames = 0;
    double _start = 0;
    std::shared_ptr<const Scene> _uneven; ///< The latest scene, unless its ground is flat.

    Document _document;
    Skins _skins{_document, _spool, _bodies};
    Vec2 _origin;
    std::optional<int> _root;
    UniqueNames _names;
    std::map<Figure, std::vector<std::pair<Document::Shape, std::optional<Colour>>>> _shapes;
    std::map<std::pair<Figure, Colour>, int> _meshes;
};

} // namespace

std::unique_ptr<FrameWriter> makeWriter(const std::filesystem::path& path, const ExportOptions& options) {
    return std::make_unique<GlbWriter>(path, options);
}

} // namespace throng::glb
