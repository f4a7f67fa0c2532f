#include "core/formats/pose_words.h"
#include "core/formats/tables/one_polygon.h"
#include "core/formats/work_file.h"
#include "core/formats/writers.h"
#include "core/levels/building.h"
#include "core/recording/roster.h"
#include "core/scene/shapes.h"
#include "geometry/boolean.h"
#include "geometry/portable_math.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <map>

namespace throng {
namespace {

/// A new SQLite file that replaces the old one whole on `commit`, or else not at all. All throw WriteError.
class Database {
public:
    using Value = std::variant<std::int64_t, double, std::string_view>;
    using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

    explicit Database(const std::filesystem::path& path)
        : _file(path), _connection(nullptr, sqlite3_close_v2) {
        sqlite3* opened = nullptr;
        const int status = sqlite3_open_v2(_file.path().string().c_str(), &opened,
                                           SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
        _connection.reset(opened);
        check(status);
        // Whatever goes wrong, the work file is thrown away, so it needs no journal.
        execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
    }

    void execute(const char* statements) {
        check(sqlite3_exec(_connection.get(), statements, nullptr, nullptr, nullptr));
    }

    Statement prepare(const char* statement) {
        sqlite3_stmt* prepared = nullptr;
        check(sqlite3_prepare_v2(_connection.get(), statement, -1, &prepared, nullptr));
        return {prepared, sqlite3_finalize};
    }

    void run(const Statement& statement, std::initializer_list<Value> values) {
        int place = 0;
        for (const Value& value : values) {
            if (const auto* text = std::get_if<std::string_view>(&value))
                check(sqlite3_bind_text64(statement.get(), ++place, text->empty() ? "" : text->data(),
                                          text->size(), SQLITE_STATIC, SQLITE_UTF8));
            else if (const auto* real = std::get_if<double>(&value))
                check(sqlite3_bind_double(statement.get(), ++place, *real));
            else
                check(sqlite3_bind_int64(statement.get(), ++place, std::get<std::int64_t>(value)));
        }
        check(sqlite3_step(statement.get()));
        check(sqlite3_reset(statement.get()));
    }

    void commit() {
        execute("COMMIT");
        _file.commit();
    }

private:
    void check(int status) const {
        if (status == SQLITE_OK || status == SQLITE_DONE)
            return;
        // SQLite calls a quota or a limit on a file's size a "disk I/O error".
        int cause = status == SQLITE_FULL ? ENOSPC : 0;
        if (status == SQLITE_IOERR)
            sqlite3_file_control(_connection.get(), "main", SQLITE_FCNTL_LAST_ERRNO, &cause);
        _file.fail(cause != 0 ? std::generic_category().message(cause) : sqlite3_errmsg(_connection.get()));
    }

    WorkFile _file;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> _connection;
};

constexpr const char* schema = R"(
    CREATE TABLE trajectory_data(frame INTEGER NOT NULL, id INTEGER NOT NULL, pos_x REAL NOT NULL,
                                 pos_y REAL NOT NULL, ori_x REAL NOT NULL, ori_y REAL NOT NULL);
    CREATE INDEX frame_id_idx ON trajectory_data(frame, id);
    CREATE TABLE metadata(key TEXT NOT NULL PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE geometry(hash INTEGER NOT NULL PRIMARY KEY, wkt TEXT NOT NULL);
    CREATE TABLE frame_data(frame INTEGER NOT NULL, geometry_hash INTEGER NOT NULL);
    CREATE TABLE people(id INTEGER NOT NULL PRIMARY KEY, name TEXT NOT NULL, kind TEXT NOT NULL,
                        group_name TEXT NOT NULL, radius REAL NOT NULL, pinned INTEGER NOT NULL))";

/// Metres of floor round everything, if the scene has no area.
constexpr double margin = 2;
constexpr std::int64_t framesBetweenFootprints = 32;

/// Metres. Two people with a wall between them are further apart, and so leave a footprint each.
constexpr double footprintCell = 0.2;

/// Metres. Railings and the walls of lifts are this thick.
constexpr double thinWall = 0.005;

/// What makes the floor at some time.
struct Ground {
    std::optional<Polygon> area;
    std::vector<Polygon> solids;
    std::vector<Polygon> ways = {}; ///< Links and lifts, which are floor wherever they lie.

    bool operator==(const Ground&) const = default;
};

std::vector<Polygon> waysFrom(PatchIndex level, const Building& building) {
    std::vector<Polygon> ways;
    for (const std::size_t index : building.seamsOf(level)) {
        const Seam& seam = building.seams()[index];
        const LinkShape& shape = building.links()[seam.link].shape;
        ways.push_back(shape.outline(0, shape.length(), thinWall));
        ways.push_back(bandBeside(extended(seam.span, -thinWall), -sill, thinWall));
    }
    for (const Shaft& shaft : building.shafts()) {
        if (shaft.stopAt(level) < 0)
            continue;
        Ring walls = shaft.outline.outline;
        walls.push_back(walls.front());
        std::ranges::move(subtracted({&shaft.outline, 1}, wallPieces(walls, 2 * thinWall)),
                          std::back_inserter(ways));
        ways.push_back(bandBeside(extended(shaft.door, -thinWall), -sill, sill));
    }
    return ways;
}

Ground groundIn(const Frame& frame, ActorId level) {
    const PatchIndex patch = frame.building->patchOf(level);
    const Storey& storey = frame.building->storeys()[patch];
    Ground ground{storey.area, obstaclePieces(*frame.scene, storey.id), waysFrom(patch, *frame.building)};
    for (const auto* pieces : {&storey.wells, &storey.solids})
        ground.solids.insert(ground.solids.end(), pieces->begin(), pieces->end());
    for (const Actor& actor : frame.scene->actors)
        if (const auto* door = actor.as<Door>(); door && std::ranges::count(frame.shutDoors, actor.id) > 0 &&
                                                 frame.building->patchOf(actor.level) == patch)
            std::ranges::move(piecesOf(*door), std::back_inserter(ground.solids));
    return ground;
}

std::string wktOf(std::span<const Polygon> parts, Vec2 origin) {
    if (parts.empty())
        return "POLYGON EMPTY";
    const auto corner = [&](Vec2 point) {
        return fmt::format("{} {}", point.x - origin.x, point.y - origin.y);
    };
    std::vector<std::string> polygons;
    for (const Polygon& part : parts) {
        std::vector<std::string> rings;
        for (const Ring& ring : ringsOf({&part, 1})) {
            std::string& text = rings.emplace_back("(");
            for (const Vec2 point : ring)
                text.append(corner(point)).append(", ");
            text.append(corner(ring.front())).append(")");
        }
        polygons.push_back(fmt::format("({})", fmt::join(rings, ", ")));
    }
    return parts.size() == 1 ? "POLYGON " + polygons[0]
                             : fmt::format("MULTIPOLYGON ({})", fmt::join(polygons, ", "));
}

class JuPedSimWriter : public FrameWriter {
public:
    JuPedSimWriter(const std::filesystem::path& path, ExportOptions options)
        : _database(path), _options(std::move(options)) {
        _database.execute(schema);
        _addPose = _database.prepare("INSERT INTO trajectory_data VALUES (?, ?, ?, ?, ?, ?)");
        _addFrame = _database.prepare("INSERT INTO frame_data VALUES (?, ?)");
        _addPerson = _database.prepare("INSERT OR REPLACE INTO people VALUES (?, ?, ?, ?, ?, ?)");
    }

    void add(std::int64_t number, const Frame& frame) override {
        const bool isNewGround = followGround(frame);
        _database.run(_addFrame, {number, _groundNumber});
        const auto enter = [&](const Pose& pose) {
            const CastMember& member = (*frame.cast)[pose.member];
            _database.run(_addPerson, {exportIdOf(pose.member), member.name, member.kind, member.group,
                                       member.radius, std::int64_t{member.pinned}});
            addFootprint(pose.position);
            return exportIdOf(pose.member);
        };
        _present.update(
            frame, enter, [](std::int64_t) {},
            [&](std::int64_t id, const Pose& pose) {
                const Vec2 place = _options.placed(pose.position);
                const Vec2 facing = directionAt(toRadians(pose.heading));
                _database.run(_addPose, {number, id, place.x, place.y, facing.x, facing.y});
                _everything.add(pose.position);
                if (isNewGround || number % framesBetweenFootprints == 0)
                    addFootprint(pose.position);
            });
    }

    void commit() override {
        const Box all = (_everything.empty() ? Box{{}, {}} : _everything).grown(margin);
        const auto addGeometry = _database.prepare("INSERT INTO geometry VALUES (?, ?)");
        Box bounds;
        std::int64_t number = 0;
        for (const Ground& ground : _grounds) {
            const Polygon whole = ground.area.value_or(rectangle(all));
            bounds.add(boundsOf(whole.outline));
            std::vector<Polygon> pieces = subtracted({&whole, 1}, ground.solids);
            for (const Polygon& way : ground.ways) {
                bounds.add(boundsOf(way.outline));
                pieces.push_back(way);
            }
            // PedPy takes only one simple polygon.
            const auto floor = asOnePolygon(ground.ways.empty() ? pieces : merged(pieces),
                                            [&](const Polygon& piece) { return isTrodden(piece); });
            _database.run(addGeometry, {++number, wktOf(floor, _options.origin)});
        }
        const Vec2 low = _options.placed(bounds.low);
        const Vec2 high = _options.placed(bounds.high);
        const auto addFact = _database.prepare("INSERT INTO metadata VALUES (?, ?)");
        for (const auto& [key, value] : std::map<std::string_view, double>{{"version", 2},
                                                                           {"fps", _options.fps},
                                                                           {"xmin", low.x},
                                                                           {"xmax", high.x},
                                                                           {"ymin", low.y},
                                                                           {"ymax", high.y}})
            _database.run(addFact, {key, fmt::format("{}", value)});
        _database.commit();
    }

private:
    /// Whether it may have changed with this frame.
    bool followGround(const Frame& frame) {
        if (frame.scene == _scene && frame.shutDoors == _shutDoors)
            return false;
        _scene = frame.scene;
        _shutDoors = frame.shutDoors;
        _extent = extentOf(*_scene);
        _everything.add(_extent);
        Ground ground = groundIn(frame, _options.level.value_or(0));
        _groundNumber = std::ranges::find(_grounds, ground) - _grounds.begin() + 1;
        if (_groundNumber > std::ssize(_grounds))
            _grounds.push_back(std::move(ground));
        return true;
    }

    void addFootprint(Vec2 place) {
        if (_extent.contains(place)) // those who fly off for ever would fill the memory
            _footprints.try_emplace(
                {std::floor(place.x / footprintCell), std::floor(place.y / footprintCell)}, place);
    }

    bool isTrodden(const Polygon& piece) const {
        const Box box = boundsOf(piece.outline);
        return std::any_of(
            _footprints.lower_bound({std::floor(box.low.x / footprintCell), -infinity}),
            _footprints.upper_bound({std::floor(box.high.x / footprintCell), infinity}),
            [&](const auto& print) { return box.contains(print.second) && contains(piece, print.second); });
    }

    Database _database;
    ExportOptions _options;
    Database::Statement _addPose{nullptr, nullptr};
    Database::Statement _addFrame{nullptr, nullptr};
    Database::Statement _addPerson{nullptr, nullptr};
    Roster<std::int64_t> _present;

    std::shared_ptr<const Scene> _scene;
    std::vector<ActorId> _shutDoors;
    std::vector<Ground> _grounds;
    std::int64_t _groundNumber = 0; ///< From 1. It serves for the hash.
    Box _extent;
    Box _everything;
    std::map<std::pair<double, double>, Vec2> _footprints; ///< One in each cell that has any.
};

} // namespace

std::unique_ptr<FrameWriter> makeJuPedSimWriter(const std::filesystem::path& path,
                                                const ExportOptions& options) {
    return std::make_unique<JuPedSimWriter>(path, options);
}

} // namespace throng
