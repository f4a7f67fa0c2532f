#include "core/animation/attention.h"
#include "core/recording/take.h"
#include "core/scene/random_stream.h"
#include "core/shot/block.h"
#include "core/shot/body_model.h"
#include "core/shot/cycles.h"
#include "core/shot/shot.h"
#include "core/shot/trails.h"
#include "tests/support/assertions.h"

#include <set>

using namespace throng;
using namespace throng::raster;

namespace {

constexpr Surface glowingRed{.colour = Rgba{0, 0, 0, 1}, .glow = Rgba{0.5F, 0, 0, 0}};

/// Level, and cut into squares whose inner corners are shaken.
shot::Block sheet(float half, float height, int squares = 1, std::uint64_t seed = 1) {
    RandomStream random(seed);
    shot::Block block;
    for (int row = 0; row <= squares; ++row)
        for (int column = 0; column <= squares; ++column) {
            const double shake = row % squares != 0 && column % squares != 0 ? 0.2 : 0;
            const auto at = [&](int i) {
                return half * (2 * (i + random.uniform(-shake, shake)) / squares - 1);
            };
            block.bounds.add(block.positions.emplace_back(animation::vec3(at(column), height, at(row))));
            block.uvs.push_back({static_cast<float>(column), static_cast<float>(row)});
            const std::uint32_t here = row * (squares + 1) + column;
            const std::uint32_t below = here + squares + 1;
            if (row < squares && column < squares)
                block.indices.insert(block.indices.end(),
                                     {here, below, below + 1, here, below + 1, here + 1});
        }
    return block;
}

Piece pieceOf(const shot::Block& block, const Surface& surface = {}, ActorId owner = 0) {
    Piece piece = block.piece();
    piece.surface = surface;
    piece.owner = owner;
    return piece;
}

struct Photo {
    Photo(const std::vector<Piece>& pieces, const Viewpoint& view, Quality quality = Quality::Draft,
          const std::vector<Contact>& contacts = {})
        : shot{view, 321, 203, quality} {
        Renderer renderer;
        picture = renderer.draw({pieces, contacts}, shot.projection(), quality, false);
        picks = renderer.pickMap(pieces);
    }

    /// Channel 0 is red.
    int at(const Vec3d& point, int channel = 0) const {
        const Vec2 pixel = shot.pixelOf(point).value();
        const std::uint32_t colour =
            picture.pixels.at(static_cast<int>(pixel.y) * shot.width + static_cast<int>(pixel.x));
        return static_cast<int>(colour >> (16 - 8 * channel) & 255);
    }

    shot::Shot shot;
    Picture picture;
    PickMap picks;
};

constexpr Viewpoint fromAbove{{0, -0.01}, 12, {}, 0};

Scene twoWalkers() {
    Scene scene;
    scene.actors = {{1, "End", Goal{Circle{{9, 3}}}},
                    {2, "Ada", Agent{.position = {0, 0}, .intent = {{{{1}}}}}},
                    {3, "Bo", Agent{.position = {8, 0}, .intent = {{{{2}}}}}}};
    return scene;
}

/// As an export has it.
animation::JointPose poseAlongWholePath(const Take& take, const animation::Role& role, double time) {
    const animation::LevelGround ground;
    const auto animator = makeAnimator(role, ground);
    take.replay(0, time + 2 * animation::foresight, animation::samplesPerSecond, [&](const Frame& frame) {
        animator->add(animation::samplesOf(frame).front());
        return true;
    });
    return animator->poseAt(time).joints;
}

} // namespace

class RendererTest : public QObject {
    Q_OBJECT

private slots:
    void aMeshHasNoCracks() {
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            RandomStream random(seed);
            // Near the ground, so that triangles are clipped at every side.
            const shot::Block ground = sheet(seed % 2 == 0 ? 12 : 300, 0, 60, seed);
            const Viewpoint view{
                {random.uniform(-1, 1), -1}, random.uniform(1, 2), {}, -1, random.uniform(0, 360)};
            const Picture picture = Photo({pieceOf(ground, glowingRed)}, view).picture;
            QCOMPARE(std::ranges::count(picture.pixels, picture.pixels.front()), std::ssize(picture.pixels));
            QCOMPARE(picture.pixels.front() & 0xffffffU, srgbOf(0.5F) << 16);
        }
    }

    void theNearerOfTwoCloseSheetsIsSeenFromAfar() {
        const shot::Block ground = sheet(100, 0);
        const shot::Block mark = sheet(20, 0.005F, 3);
        for (const bool isMarkFirst : {false, true}) {
            std::vector pieces{pieceOf(ground, {}, 1), pieceOf(mark, glowingRed, 2)};
            if (isMarkFirst)
                std::ranges::reverse(pieces);
            const Photo photo(pieces, {{0, -200}, 60, {}, 0, 0, 100});
            for (const double x : {-15, 0, 15})
                QCOMPARE(photo.at({{x, x}}, 1), 0);
            QCOMPARE(photo.picks.at(0.5, 0.5).owner, 2);
            VERIFY_NEAR(photo.picks.at(0.5, 0.5).depth, std::hypot(200, 60), 2);
        }
    }

    void twoFacesInOnePlaneDoNotSpeckle() {
        const shot::Block pale = sheet(40, 0.7F, 9);
        const shot::Block dark = sheet(40, 0.7F, 5);
        const Picture picture =
            Photo({pieceOf(pale), pieceOf(dark, glowingRed)}, {{3, -7}, 9, {1, 0}, 0}).picture;
        QCOMPARE(std::ranges::count(picture.pixels, picture.pixels.front()), std::ssize(picture.pixels));
    }

    void edgesAreSmooth() {
        const shot::Block ground = sheet(100, 0);
        const shot::Block square = sheet(2, 0.01F);
        const auto shadesIn = [&](Quality quality) {
            Viewpoint tilted = fromAbove;
            tilted.roll = 7;
            const Photo photo({pieceOf(ground, {.colour = Rgba{0, 0, 0, 1}}), pieceOf(square, glowingRed)},
                              tilted, quality);
            return std::set(photo.picture.pixels.begin(), photo.picture.pixels.end()).size();
        };
        QCOMPARE(shadesIn(Quality::Draft), 5);
        VERIFY_BETWEEN(shadesIn(Quality::Final), 12, 17);
    }

    void shadowsFallAwayFromTheSun() {
        const shot::Block ground = sheet(50, 0, 7);
        const shot::Block roof = sheet(0.8F, 3);
        const Vec2 middle = Vec2{-towardSun.x, towardSun.z} * (3 / towardSun.y);
        for (const Quality quality : {Quality::Draft, Quality::Final}) {
            const Photo photo({pieceOf(ground), pieceOf(roof)}, fromAbove, quality);
            const int lit = photo.at({-middle});
            VERIFY_BETWEEN(photo.at({middle}), lit - 80, lit - 25);
            for (const Vec2 clear : {middle + Vec2{1.1, 0}, Vec2{-5, 3}, Vec2{4, -3}})
                QCOMPARE(photo.at({clear}), lit); // so nothing shades itself
        }
    }

    void whatIsCloseByDarkensTheGround() {
        const shot::Block ground = sheet(50, 0);
        const shot::Block table = sheet(1, 0.3F);
        const Photo photo({pieceOf(ground), pieceOf(table, {.castsShadow = false})}, fromAbove,
                          Quality::Final);
        VERIFY_BETWEEN(photo.at({{-3, 0}}) - photo.at({{-1.1, 0}}), 3, 60);
        const Photo trodden({pieceOf(ground)}, {{0, -5}, 1.5, {}, 0}, Quality::Draft,
                            {{{1, 0, 0}, 0.5F, 0.6F}, {{-1, 1, 0}, 0.5F, 0.6F}});
        VERIFY_BETWEEN(trodden.at({}) - trodden.at({{1, 0}}), 30, 90);
        QCOMPARE(trodden.at({{-1, 0}}), trodden.at({}));
    }

    void aCeilingCutsAndGlassLetsThrough() {
        const shot::Block ground = sheet(50, 0);
        const shot::Block roof = sheet(2, 3);
        std::vector pieces{pieceOf(ground, glowingRed), pieceOf(roof, {.colour = Rgba{0, 0, 0, 0.5F}})};
        QCOMPARE(Photo(pieces, fromAbove).at({}), 0);
        pieces[1].surface.isOpaque = false;
        QCOMPARE(Photo(pieces, fromAbove).at({}), srgbOf(0.25F));
        pieces[1].ceiling = 2;
        QCOMPARE(Photo(pieces, fromAbove).at({}), srgbOf(0.5F));
    }

    void texturesLieAsInGltfAndBlurFromAfar() {
        const Texture quarters(2, 2, {0xffff0000, 0xff00ff00, 0xff0000ff, 0x00000000});
        const shot::Block square = sheet(2, 0);
        const Surface cutOut{.texture = &quarters, .isOpaque = false, .cutoff = 0.5F};
        const Photo near({pieceOf(square, cutOut)}, fromAbove);
        QVERIFY(near.at({{-1, 1}}, 0) > 200 && near.at({{-1, 1}}, 2) < 60);
        QVERIFY(near.at({{1, 1}}, 1) > 200 && near.at({{-1, -1}}, 2) > 200);
        QCOMPARE(near.at({{1, -1}}), Photo({}, fromAbove).at({{1, -1}}));

        const shot::Block tiled = sheet(3, 0, 300);
        const Photo far({pieceOf(tiled, {.texture = &quarters})}, fromAbove);
        VERIFY_NEAR(far.at({{1, 1}}, 0), far.at({{-0.7, 0.2}}, 0), 1);
    }

    void blocksHoldEveryTriangle() {
        const shot::Block ground = sheet(5, 0, 70);
        std::vector<Piece> pieces;
        const std::vector<shot::Block> blocks = shot::blocksOf(ground.piece());
        QCOMPARE(blocks.size(), 10);
        pieces.reserve(blocks.size());
        for (const shot::Block& block : blocks)
            pieces.push_back(pieceOf(block, glowingRed));
        QVERIFY(Photo(pieces, fromAbove).picture.pixels ==
                Photo({pieceOf(ground, glowingRed)}, fromAbove).picture.pixels);
    }

    void threadsChangeNothing() {
        const shot::Block ground = sheet(9, 0, 90);
        const shot::Block roof = sheet(1, 1, 40);
        const auto pixelsWith = [&](int threads) {
            limitThreads(threads);
            return Photo({pieceOf(ground), pieceOf(roof)}, {{3, -7}, 3, {}, 0}).picture.pixels;
        };
        QVERIFY(pixelsWith(1) == pixelsWith(0));
    }

    void eachLevelOfDetailKeepsTheHeight() {
        const CastMember member{.name = "Ada", .colour = {}, .radius = 0.2};
        const auto near = animation::builtInRole(member, 0).figure;
        const shot::BodyModel model(*near, *animation::builtInRole(member, 0, animation::Detail::Far).figure,
                                    {});
        std::size_t triangles = SIZE_MAX;
        for (const float error : {0.0F, 0.02F, 0.04F, 1.0F}) {
            const shot::BodyModel::Level& level = model.levelWithin(error);
            QVERIFY(level.triangles < triangles);
            triangles = level.triangles;
            std::vector<Vec3> positions(level.vertices);
            std::vector<Vec3> normals(level.vertices);
            std::vector<Piece> pieces(level.parts.size());
            model.skin(level, restPoseOf(near->joints), {}, 2, positions, normals, pieces);
            VERIFY_NEAR(std::ranges::max(positions, {}, &Vec3::y).y, 2 * heightOf(*near), 0.2);
        }
        VERIFY_BETWEEN(triangles, 20, 150);
    }

    void trailsPoseAsExportsDo() {
        Simulation simulation(twoWalkers());
        Take take(simulation);
        const animation::Role role = animation::builtInRole((*simulation.frame().cast)[0], 0);
        const animation::LevelGround ground;
        shot::Trails trails(10);
        const auto poseAt = [&](double time) {
            for (int slices = 0; !trails.catchUp(take, time, [] { return false; }) && slices < 1000;
                 ++slices) {
            }
            return trails.find(0)->poseAt(time, role, ground)->joints;
        };
        for (const double time : {0.0, 3.33, 30.0, 2.1}) // all past the take's end, and the last is forgotten
            QVERIFY(poseAt(time) == poseAlongWholePath(take, role, time));

        const animation::JointPose unedited = poseAt(4);
        take.advance(simulation, [&] { return simulation.time() < 2; });
        take.apply(simulation, {{{{1, "End", Goal{Circle{{-5, 3}}}}}}});
        trails.rewind(take.steps());
        QVERIFY(poseAt(4) == poseAlongWholePath(take, role, 4));
        QVERIFY(poseAt(4) != unedited);
    }

    void cyclesKeepAFootStillOnAStraightWalk() {
        const animation::Role role = animation::builtInRole({.name = "Ada", .colour = {}, .radius = 0.2}, 0);
        const shot::Cycles cycles(role);
        const auto footAt = [&](double walked) {
            animation::JointPose joints;
            cycles.pose(role, {.position = {}, .velocity = {1.3, 0}, .acceleration = {}, .walked = walked}, 0,
                        joints);
            return walked +
                   role.scale * inFigureSpace(role.figure->joints, joints)[animation::LeftFoot].translation.z;
        };
        int still = 0;
        for (int i = 0; i < 300; ++i)
            still += std::abs(footAt(0.02 * (i + 1)) - footAt(0.02 * i)) < 0.003 ? 1 : 0;
        VERIFY_BETWEEN(still, 60, 200);
    }
};

QTEST_APPLESS_MAIN(RendererTest)
#include "renderer_test.moc"
