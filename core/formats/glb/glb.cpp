#include "core/formats/glb/skins.h"
#include "core/formats/glb/track.h"
#include "core/formats/json.h"
#include "core/formats/pose_words.h"
#include "core/formats/scene_file.h"
#include "core/formats/spatial/camera_tracks.h"
#include "core/formats/spatial/figures.h"
#include "core/formats/spatial/scenery.h"
#include "core/formats/unique_names.h"
#include "core/formats/writers.h"
#include "core/levels/building.h"
#include "core/recording/roster.h"
#include "geometry/portable_math.h"

#include <fmt/format.h>

namespace throng::glb {
namespace {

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

/// The tracks of all people together keep about so many bytes back from the disk, and each at least so many.
constexpr std::size_t heldByAll = 50'000'000;
constexpr std::size_t leastHeld = 110;

struct Person {
    explicit Person(CastMember who) : member(std::move(who)) {}

    CastMember member;
    TrackLog log;
};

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
            for (const std::uint32_t expected : spatial::expectedIn(frame, _options))
                _people.try_emplace(expected, (*frame.cast)[expected]);
        _frames = number + 1;
        _start = number == 0 ? frame.time : _start;
        _uneven = frame.building->isFlat() && frame.scene->set.file.empty() ? nullptr : frame.scene;
        _scenery.add(number, frame);
        _bodies.add(number, frame);
        const bool isEdited = _goals.follow(frame);
        const TrackLog::Store store{
            _spool, std::clamp(heldByAll / (_people.size() + 1), leastHeld, Spool::usuallyHeld)};
        _present.update(
            frame,
            [&](const Pose& pose) {
                TrackLog& log =
                    _people.try_emplace(pose.member, (*frame.cast)[pose.member]).first->second.log;
                log.setPresent(store, number, true);
                return &log;
            },
            [&](TrackLog* log) { log->setPresent(store, number, false); },
            [&](TrackLog* log, const Pose& pose) { log->add(store, number, pose, _goals, isEdited); });
    }

    void commit() override {
        // Importers rename one of two nodes that share a name, and that must not be a person.
        for (const auto& [number, person] : _people)
            _names.take(person.member.name);
        for (const spatial::CameraTrack& track : _cameras)
            _names.take(track.name);

        // Keys are 32-bit floats, so a scene in survey coordinates hangs from a node that takes it there.
        const Vec2 anchor = spatial::anchorFor(_scenery.bounds(), _options.origin);
        _origin = _options.origin + anchor;
        if (anchor != Vec2{})
            _root = _document.addNode(
                {.name = _names.takeLike("Origin"), .translation = {anchor.x, 0, -anchor.y}});

        for (const auto& [number, person] : _people)
            addPerson(number, person.member, person.log.read(_spool));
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

    void addPerson(std::uint32_t number, const CastMember& member, const Track& track) {
        const Colour colour = spatial::colourOf(member);
        const auto body = _bodies.appearanceOf(number);
        const auto figures = body ? std::map<Figure, spatial::Presence>{} : track.figures(member.likeness);
        Float3 size = spatial::sizeOf(member);
        if (body)
            size.fill(static_cast<float>(body->role.scale));
        Document::Node node{.name = member.name, .parent = _root, .extras = track.extras(member, size)};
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
    std::map<std::uint32_t, Person> _people;
    Roster<TrackLog*> _present;
    std::int64_t _frames = 0;
    double _start = 0;
    std::shared_ptr<const Scene> _uneven; ///< The latest scene, unless its ground is flat.

    Document _document{_spool};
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
