// Whatever values the tables of properties accept, motion stays finite and nobody goes through a wall.

#include "core/scene/properties.h"
#include "core/scene/random_stream.h"
#include "tests/support/assertions.h"
#include "tests/support/referee.h"
#include "tests/support/sketch.h"
#include "tests/support/watching.h"

using namespace throng;

namespace {

constexpr int seconds = 12;
constexpr std::array<std::string_view, 4> constants{"kp", "kv", "epsilon", "repulsion"};
constexpr std::array<std::string_view, 3> traits{"radius", "mass", "max_speed"};

template <class Owner>
const Property<Owner>& propertyIn(std::span<const Property<Owner>> table, std::string_view key) {
    return *std::ranges::find(table, key, &PropertyInfo::key);
}

/// Gives each key the least or the most that it takes, as the bits of `corner` say, and names the values.
template <class Owner>
QString goToCorner(Owner& owner, std::span<const Property<Owner>> table,
                   std::span<const std::string_view> keys, unsigned corner) {
    QStringList values;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Property<Owner>& property = propertyIn(table, keys[i]);
        const double value = (corner >> i & 1U) != 0 ? property.most : property.least;
        property.set(owner, value);
        values << QString("%1 %2").arg(QString::fromStdString(std::string(keys[i]))).arg(value);
    }
    return values.join(", ");
}

/// Two rooms with a pillar, and a thin wall with a door between them. Four friends and foes cross each way.
/// It is laid out for bodies of up to 0.2 m times `scale`.
Sketch rooms(double scale) {
    Sketch sketch;
    const auto scaled = [&](double west, double south, double east, double north) {
        return box(west * scale, south * scale, east * scale, north * scale);
    };
    sketch.area(scaled(-4, -2, 4, 2));
    sketch.obstacle(scaled(1.2, -0.2, 1.6, 0.2));
    for (const double side : {-1, 1})
        sketch.add(Obstacle{Wall{{Vec2{0, 0.5 * side} * scale, Vec2{0, 2 * side} * scale}, 0.01}});
    for (const double side : {-1, 1}) {
        const ActorId goal = sketch.goal(Vec2{3 * side, 1.5} * scale, 0.5 * scale);
        for (int i = 0; i < 4; ++i) {
            const ActorId previous = sketch.lastId();
            Agent& person = sketch.person(Vec2{-2.2 * side, i - 1.5} * scale, {goal});
            if (i > 0)
                person.knows = {{previous, i == 2 ? -1.0 : 1.0}};
        }
    }
    return sketch;
}

void verifyMotion(const Scene& scene) {
    Referee referee(scene);
    for (int second = 0; second < seconds; ++second)
        QVERIFY(std::ranges::all_of(referee.play(1).simulation.frame().poses, isFinite));
    QCOMPARE(referee.simulation.frame().poses.size(), 8U);
    QCOMPARE(referee.wallCrossings, 0);
    VERIFY_BETWEEN(referee.deepestInWall, 0, 0.002);
}

} // namespace

Q_DECLARE_METATYPE(Scene)

class ExtremesTest : public QObject {
    Q_OBJECT

private slots:
    void withUsualValuesAllCross() {
        Referee referee(rooms(1).scene);
        QCOMPARE(referee.play(seconds).crossings({{0, -1}, {0, 1}}).size(), 8U);
    }

    void motionIsFiniteAndKeepsOutOfWalls_data() {
        QTest::addColumn<Scene>("scene");
        for (unsigned corner = 0; corner < 1U << constants.size(); ++corner) {
            Scene scene = rooms(1).scene;
            const QString name = goToCorner(scene.settings, settingsProperties(), constants, corner);
            QTest::newRow(qPrintable(name)) << scene;

            // Everyone at a corner of the traits, and then every other one among plain people.
            for (unsigned body = 0; body < 1U << traits.size(); ++body)
                for (const ActorId every : {1, 2}) {
                    Actor sample{1, "", Agent{}};
                    const QString values = goToCorner(sample, propertiesOf(sample), traits, body);
                    Scene odd = rooms(std::max(1.0, sample.as<Agent>()->radius / 0.2)).scene;
                    odd.settings = scene.settings;
                    for (Actor& actor : odd.actors)
                        if (actor.as<Agent>() != nullptr && actor.id % every == 0)
                            goToCorner(actor, propertiesOf(actor), traits, body);
                    QTest::newRow(qPrintable(name + (every == 1 ? "; all " : "; half ") + values)) << odd;
                }
        }

        // Within the ranges, evenly over their orders of magnitude.
        for (std::uint64_t seed = 1; seed <= 40; ++seed) {
            RandomStream random(seed);
            Scene scene = rooms(1).scene;
            for (const std::string_view key : constants) {
                const Property<Settings>& property = propertyIn(settingsProperties(), key);
                property.set(scene.settings, property.most * std::pow(10, random.uniform(-4, 0)));
            }
            QTest::addRow("seed %d", static_cast<int>(seed)) << scene;
        }
    }

    void motionIsFiniteAndKeepsOutOfWalls() {
        QFETCH(Scene, scene);
        verifyMotion(scene);
    }
};

QTEST_APPLESS_MAIN(ExtremesTest)
#include "extremes_test.moc"
