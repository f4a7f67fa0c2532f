#include "core/formats/assignment.h"
#include "core/formats/property_text.h"
#include "core/formats/scene_file.h"

#include <QTest>

using namespace throng;

namespace {

Scene frozenScene() {
    return loadScene(QFINDTESTDATA("core/formats/scenes/version-1.throng").toStdString()).scene;
}

Scene after(std::initializer_list<const char*> assignments, Scene scene = frozenScene()) {
    for (const char* assignment : assignments)
        applyAssignment(scene, assignment);
    return scene;
}

template <class Kind>
Kind bodyOf(const Scene& scene, std::string_view name) {
    return std::get<Kind>(std::ranges::find(scene.actors, name, &Actor::name)->body);
}

/// Sets each property that is no text through an assignment, and reads it from `owner`.
template <class Owner>
void verifyAllAreReached(Scene& scene, const std::string& name, std::span<const Property<Owner>> properties,
                         const std::function<const Owner&()>& owner) {
    for (const Property<Owner>& property : properties) {
        if (property.type == PropertyType::Text)
            continue;
        const PropertyValue before = property.get(owner());
        PropertyValue value = before == PropertyValue(property.least) ? property.most : property.least;
        if (property.type == PropertyType::Flag)
            value = !std::get<bool>(before);
        if (property.type == PropertyType::Point)
            value = Vec2{0.125, -7};
        for (const std::string_view choice : property.choices)
            if (PropertyValue(std::string(choice)) != before)
                value = std::string(choice);
        std::string text = jsonOf(property, value);
        std::erase(text, '"');
        applyAssignment(scene, std::string(name).append(".").append(property.key).append("=").append(text));
        QVERIFY2(property.get(owner()) == value, property.key.data());
    }
}

} // namespace

class AssignmentTest : public QObject {
    Q_OBJECT

private slots:
    void reachesEveryProperty() {
        Scene scene = frozenScene();
        verifyAllAreReached<Settings>(
            scene, "settings", settingsProperties(), [&]() -> auto& { return scene.settings; });
        for (const Actor& actor : scene.actors)
            verifyAllAreReached<Actor>(
                scene, actor.name, propertiesOf(actor), [&]() -> auto& { return actor; });
        for (const char* name : {"gull", "bull", "runner"})
            verifyAllAreReached<Profile>(
                scene, name,
                profileProperties(), [&]() -> auto& { return profileNamed(name, scene.profiles); });
    }

    void aBuiltInProfileKeepsTheRest() {
        Profile expected = *findProfile("bull", {});
        expected.behaviour.runSpeed = 1.25;
        expected.behaviour.chases = "child";
        QVERIFY(after({"bull.run_speed=1.25", "bull.chases=child"}, {}).profiles == std::vector{expected});
    }

    void agentsFollowTheirKindUnlessTheyDiffer() {
        const Scene wider = after({"person.radius=0.3"});
        QCOMPARE(bodyOf<Agent>(wider, "Bo").radius, 0.3);
        QCOMPARE(bodyOf<Agent>(wider, "Zoë").radius, 0.22);
        QCOMPARE(bodyOf<Agent>(wider, "Scout").radius, 0.11);
        const Scene gulls = after({"Bo.kind=gull", "Zoë.kind=gull"});
        QCOMPARE(bodyOf<Agent>(gulls, "Bo").maxSpeed, 4.0);
        QCOMPARE(bodyOf<Agent>(gulls, "Zoë").maxSpeed, 1.2);
    }

    void anActorComesBeforeAProfileOfItsName() {
        const Scene scene = after({"Bo.name=gull", "gull.radius=1", "gull.sight=2", "profiles.gull.mass=3"});
        QCOMPARE(bodyOf<Agent>(scene, "gull").radius, 1.0);
        QVERIFY(!bodyOf<Agent>(scene, "gull").mass);
        QCOMPARE(scene.profiles[0].radius, 0.11);
        QCOMPARE(scene.profiles[0].behaviour.sight, 2.0);
        QCOMPARE(scene.profiles[0].mass, 3.0);
    }

    void reachesIntoStacksAndMixes() {
        const Scene scene = after({"Bo.goals.2.wait=7", "Tour.mix.child=5", "Tour.mix.gull=2"});
        QCOMPARE(bodyOf<Agent>(scene, "Bo").intent.goals[1].wait, 7.0);
        QVERIFY(bodyOf<Crowd>(scene, "Tour").mix ==
                (std::vector<ProfileShare>{{"adult", 3}, {"child", 5}, {"gull", 2}}));
    }

    void refusals_data() {
        QTest::addColumn<QString>("message");
        const auto row = [](const char* assignment, QString message) {
            QTest::newRow(assignment) << message.replace('\'', '"');
        };
        row("bull.run_sped=1", "'bull' has no property 'run_sped'; the nearest is 'run_speed'");
        row("runer.sight=1", "no actor or profile is called 'runer'; the nearest is 'runner'");
        row("Street.rate=-1", "'rate' must be from 0");
        row("Bo.kind=gul", "did you mean 'gull'?");
        row("gull.flees=cat", "'flees' names 'cat', but the profiles are");
        row("gull.name=tern", "a profile keeps its name");
        row("Bo.name=Bell", "the name 'Bell' is taken");
        row("settings.layout=fare", "but the layouts are 'fair'");
        row("Tour.count=2000000", "too many agents");
        row("Bo.goals.3.wait=1", "has no entry 3; it has 2");
        row("Bo.goals.1.wiat=1", "the nearest is 'wait'");
        row("Tour.mix.kid=1", "'mix' names 'kid'");
    }

    void refusals() {
        QFETCH(QString, message);
        try {
            after({QTest::currentDataTag()});
            QFAIL("no refusal");
        } catch (const InputError& error) {
            QVERIFY2(QString(error.what()).contains(message), error.what());
        }
    }
};

QTEST_APPLESS_MAIN(AssignmentTest)
#include "assignment_test.moc"
