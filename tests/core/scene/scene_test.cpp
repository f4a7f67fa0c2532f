#include "core/scene/crowd_members.h"
#include "core/scene/edit.h"
#include "core/scene/properties.h"
#include "core/scene/random_stream.h"

#include <QTest>

#include <set>

using namespace throng;

namespace {

Actor goal(ActorId id) {
    return {id, "Goal " + std::to_string(id), Goal{}};
}

std::vector<ActorId> idsIn(const Scene& scene) {
    std::vector<ActorId> ids(scene.actors.size());
    std::transform(scene.actors.begin(), scene.actors.end(), ids.begin(),
                   [](const Actor& actor) { return actor.id; });
    return ids;
}

Edit randomEdit(RandomStream& random) {
    Edit edit;
    for (auto count = random.bits() % 4; count > 0; --count)
        edit.remove.push_back(1 + random.bits() % 20);
    for (auto count = random.bits() % 6; count > 0; --count) {
        edit.put.push_back({{1 + random.bits() % 20, std::to_string(random.bits()), Goal{}}});
        if (random.uniform() < 0.5)
            edit.put.back().index = random.bits() % 16;
    }
    if (random.uniform() < 0.2)
        edit.settings = Settings{.kp = random.uniform()};
    if (random.uniform() < 0.2)
        edit.profiles = {{"own", random.uniform()}};
    return edit;
}

bool anywhere(Vec2 /*centre*/, double /*radius*/) {
    return true;
}

Actor crowdIn(const Box& box, int count, std::vector<ProfileShare> mix = {}) {
    return {7, "Fans", Crowd{rectangle(box), count, std::move(mix)}};
}

double leastGap(const std::vector<Actor>& members) {
    double gap = infinity;
    for (std::size_t i = 0; i < members.size(); ++i)
        for (std::size_t j = 0; j < i; ++j) {
            const Agent& a = *members[i].as<Agent>();
            const Agent& b = *members[j].as<Agent>();
            gap = std::min(gap, distance(a.position, b.position) - a.radius - b.radius);
        }
    return gap;
}

/// One that is in range, and is not what the property starts with.
PropertyValue unusualValueFor(const PropertyInfo& property, const PropertyValue& usual) {
    switch (property.type) {
    case PropertyType::Flag:
        return !std::get<bool>(usual);
    case PropertyType::Choice:
        return std::string(property.choices.back());
    case PropertyType::Text:
        return std::string(property.key);
    case PropertyType::Point:
        return Vec2{property.least, property.most};
    default:
        return usual == PropertyValue(property.most) ? property.least : property.most;
    }
}

template <class Owner>
void verifyTable(std::span<const Property<Owner>> properties, const Owner& usual) {
    std::set<std::string_view> keys;
    for (const Property<Owner>& changed : properties) {
        QVERIFY(keys.insert(changed.key).second);
        QVERIFY(!faultIn(changed, changed.get(usual)));
        const PropertyValue value = unusualValueFor(changed, changed.get(usual));
        QVERIFY(!faultIn(changed, value));
        Owner owner = usual;
        changed.set(owner, value);
        QVERIFY(owner != usual);
        for (const Property<Owner>& property : properties)
            QVERIFY(property.get(owner) == (&property == &changed ? value : property.get(usual)));
    }
}

} // namespace

class SceneTest : public QObject {
    Q_OBJECT

private slots:
    void addedActorsEndUpAtTheirIndex() {
        Scene scene{.settings = {}, .profiles = {}, .actors = {goal(1), goal(2), goal(3)}};
        applyEdit(scene, {.put = {{goal(6)}, {goal(5), 2}, {goal(4), 0}, {goal(7)}}, .remove = {2}});
        QCOMPARE(idsIn(scene), (std::vector<ActorId>{4, 1, 5, 3, 6, 7}));
        QCOMPARE(unusedId(scene), 8U);
    }

    void theIdOfARemovedCrowdIsNotReusedWhileAMemberIsPinned() {
        Scene scene;
        scene.actors = {{1, "Tour #4", Agent{.position = {}, .standsFor = memberId(2, 3)}}};
        QCOMPARE(unusedId(scene), 3U);
    }

    void randomEditsUndoAndRedo() {
        RandomStream random(1);
        Scene scene;
        for (int round = 0; round < 2000; ++round) {
            const Scene before = scene;
            const Edit undo = applyEdit(scene, randomEdit(random));
            const Scene after = scene;
            const std::vector<ActorId> ids = idsIn(scene);
            QCOMPARE(std::set(ids.begin(), ids.end()).size(), ids.size());
            const Edit redo = applyEdit(scene, undo);
            QVERIFY(scene == before);
            applyEdit(scene, redo);
            QVERIFY(scene == after);
        }
    }

    void removalTakesReferencesAlong() {
        const Intent intent{{{{1}}, {{1, 2}, 5}, {{3}}}};
        Scene scene;
        scene.actors = {goal(1),
                        goal(2),
                        {3, "Ada", Agent{}},
                        {4, "Bo", Agent{.position = {}, .intent = intent, .knows = {{3, 1}}}},
                        {5, "Fans", Crowd{.region = {}, .intent = intent}}};
        const Scene before = scene;
        const Edit undo = applyEdit(scene, removalOf(scene, std::vector<ActorId>{1, 3}));

        QCOMPARE(idsIn(scene), (std::vector<ActorId>{2, 4, 5}));
        const Intent left{{{{2}, 5}}};
        QVERIFY(scene.actors[1].as<Agent>()->intent == left);
        QVERIFY(scene.actors[1].as<Agent>()->knows.empty());
        QVERIFY(scene.actors[2].as<Crowd>()->intent == left);
        applyEdit(scene, undo);
        QVERIFY(scene == before);
    }

    void eachPropertyHasAFieldOfItsOwn() {
        verifyTable(settingsProperties(), Settings{});
        verifyTable(profileProperties(), Profile{});
        verifyTable(stackEntryProperties(), StackEntry{});
        for (const auto& body : std::initializer_list<decltype(Actor::body)>{
                 Agent{}, Goal{}, Goal{Polygon{}}, Obstacle{}, Obstacle{Wall{}}, Area{}, Crowd{}, Underlay{},
                 Source{}, Door{}, Cue{}, Gauge{}}) {
            const Actor actor{1, "", body};
            QVERIFY(propertiesOf(actor)[0].key == "name" && propertiesOf(actor)[1].key == "colour");
            verifyTable(propertiesOf(actor), actor);
        }
    }

    void faultsAreInPlainWords() {
        const PropertyInfo count{"count", {}, {}, PropertyType::Integer, "m", 0, 10};
        QCOMPARE(faultIn(count, 11.0), "must be from 0 to 10 m, not 11");
        QCOMPARE(faultIn(count, 1.5), "must be a whole number, not 1.5");
        QCOMPARE(faultIn(count, std::string("many")), "must be a number");
        QCOMPARE(faultIn(count, {}), "must be a number");
        QVERIFY(faultIn(count, std::nan("")));
    }

    void crowdsFillTheirRegion_data() {
        QTest::addColumn<int>("count");
        QTest::addColumn<double>("gap");
        QTest::newRow("loose") << 30 << 0.1;
        QTest::newRow("busy") << 250 << 0.0;
        QTest::newRow("dense") << 400 << 0.01;
        QTest::newRow("crush") << 600 << 0.0;
    }

    void crowdsFillTheirRegion() {
        QFETCH(int, count);
        QFETCH(double, gap);
        const Box box{{1e6, -5}, {1e6 + 10, 5}};
        const std::vector<Actor> members = membersOf(crowdIn(box, count), {}, anywhere);
        QCOMPARE(members.size(), count);
        QVERIFY(leastGap(members) > gap);
        int north = 0;
        for (const Actor& member : members) {
            QVERIFY(box.contains(member.as<Agent>()->position));
            QCOMPARE(crowdOf(member.id), 7U);
            north += member.as<Agent>()->position.y > 0 ? 1 : 0;
        }
        QVERIFY(north > 0.3 * count && north < 0.7 * count);
        QCOMPARE(members[1].name, "Fans #2");
    }

    void aCrowdTakesOnlyTheRoomThatThereIs() {
        const auto westOnly = [](Vec2 centre, double radius) { return centre.x + radius < 2; };
        const std::vector<Actor> members = membersOf(crowdIn({{0, 0}, {4, 4}}, 1000), {}, westOnly);
        QVERIFY(members.size() > 45 && members.size() < 70);
        QVERIFY(leastGap(members) > 0);
        for (const Actor& member : members)
            QVERIFY(westOnly(member.as<Agent>()->position, member.as<Agent>()->radius));

        QVERIFY(membersOf(crowdIn({{0, 0}, {1e7, 1e7}}, 5), {}, [](Vec2, double) { return false; }).empty());
        QVERIFY(membersOf(crowdIn({{0, 0}, {0, 0}}, 5), {}, anywhere).empty());
    }

    void aLargerCountLeavesTheOthersAsTheyWere() {
        const Box box{{0, 0}, {10, 10}};
        const std::vector<Actor> few = membersOf(crowdIn(box, 50), {}, anywhere);
        const std::vector<Actor> more = membersOf(crowdIn(box, 200), {}, anywhere);
        const std::vector<Actor> packed = membersOf(crowdIn(box, 500), {}, anywhere);
        for (std::size_t i = 0; i < few.size(); ++i) {
            QVERIFY(few[i] == more[i]);
            QCOMPARE(packed[i].as<Agent>()->maxSpeed, few[i].as<Agent>()->maxSpeed);
            QCOMPARE(packed[i].as<Agent>()->radius, few[i].as<Agent>()->radius);
        }
    }

    void eitherSeedGivesAnotherCrowd() {
        Actor crowd = crowdIn({{0, 0}, {10, 10}}, 5);
        Scene scene;
        const std::vector<Actor> first = membersOf(crowd, scene, anywhere);
        scene.settings.seed = 2;
        QVERIFY(membersOf(crowd, scene, anywhere) != first);
        crowd.as<Crowd>()->seed = 2;
        QVERIFY(membersOf(crowd, {}, anywhere) != first);
    }

    void theOrderOfTheMixDoesNotMatter() {
        const Box box{{0, 0}, {10, 10}};
        QVERIFY(membersOf(crowdIn(box, 20, {{"adult", 2}, {"child", 1}}), {}, anywhere) ==
                membersOf(crowdIn(box, 20, {{"child", 1}, {"adult", 2}}), {}, anywhere));
    }

    void membersFollowTheMix() {
        Scene scene;
        scene.profiles = {{"child", 3, 0.25, 0.1, 0}};
        const Actor crowd = crowdIn({{0, 0}, {100, 100}}, 8000, {{"adult", 3}, {"child", 1}, {"elderly", 0}});
        double children = 0;
        double deviation = 0;
        double variance = 0;
        for (const Actor& member : membersOf(crowd, scene, anywhere))
            if (const Agent& agent = *member.as<Agent>(); agent.radius == 0.1) {
                ++children;
                deviation += agent.maxSpeed - 3;
                variance += squared(agent.maxSpeed - 3);
            }
        QVERIFY(std::abs(children - 2000) < 120);
        QVERIFY(std::abs(deviation / children) < 0.02);
        QVERIFY(std::abs(std::sqrt(variance / children) - 0.25) < 0.015);
    }
};

QTEST_APPLESS_MAIN(SceneTest)
#include "scene_test.moc"
