// The examples hold every kind of actor. Whatever is changed in them as they run, the run goes on and can be
// asked anything. THRONG_EDIT_SEEDS sets how many times each is tried.

#include "core/formats/scene_file.h"
#include "core/scene/actor_parts.h"
#include "core/scene/properties.h"
#include "core/scene/random_stream.h"
#include "core/scene/validation.h"
#include "core/simulation/simulation.h"
#include "tests/support/watching.h"

#include <QDir>
#include <QTest>

using namespace throng;

namespace {

class Meddler {
public:
    explicit Meddler(std::uint64_t seed) : _dice(seed) {}

    /// One that the editor would accept, or an empty one.
    Edit editOf(const Scene& scene, const Cast& cast) {
        Edit edit = !_undoes.empty() && _dice.uniform() < 0.25 ? takeUndo() : anyEditOf(scene, cast);
        Scene edited = scene;
        try {
            Edit undo = applyEdit(edited, edit);
            validate(edited);
            _undoes.push_back(std::move(undo));
            return edit;
        } catch (const std::invalid_argument&) {
            return {};
        }
    }

    int stepsToWait() { return static_cast<int>(_dice.bits() % 3 == 0 ? 0 : _dice.bits() % 20); }

private:
    const auto& oneOf(const auto& list) { return list[_dice.bits() % list.size()]; }

    Edit takeUndo() {
        Edit undo = std::move(_undoes.back());
        _undoes.pop_back();
        return undo;
    }

    Edit anyEditOf(const Scene& scene, const Cast& cast) {
        if (scene.actors.empty() || cast.size() == 0)
            return {};
        Actor actor = anyKindOf(scene);
        switch (_dice.bits() % 8) {
        case 0:
            return removalOf(scene, std::vector{actor.id});
        case 1:
            return removalOf(scene, std::vector{cast[_dice.bits() % cast.size()].id});
        case 2: {
            Settings settings = scene.settings;
            change(settings, settingsProperties());
            settings.loop.reset(); // each edit would make it anew
            return {.settings = settings};
        }
        case 3: {
            Profile profile = oneOf(builtInProfiles());
            change(profile, profileProperties());
            return {.profiles = std::vector{profile}};
        }
        case 4:
        case 5:
            if (Intent* intent = intentOf(actor))
                redirect(*intent, scene);
            return {{{actor}}};
        default:
            change(actor, propertiesOf(actor));
            return {{{actor}}};
        }
    }

    /// Each kind is as likely as the next, however many walls there are.
    const Actor& anyKindOf(const Scene& scene) {
        std::map<std::size_t, std::vector<const Actor*>> byKind;
        for (const Actor& actor : scene.actors)
            byKind[actor.body.index()].push_back(&actor);
        return *oneOf(std::next(byKind.begin(), static_cast<int>(_dice.bits() % byKind.size()))->second);
    }

    void redirect(Intent& intent, const Scene& scene) {
        intent.goals.resize(_dice.bits() % 4);
        for (StackEntry& entry : intent.goals) {
            entry = {};
            for (int tries = 0; tries < 30 && entry.anyOf.empty(); ++tries)
                if (const Actor& goal = oneOf(scene.actors); goal.as<Goal>() || goal.as<Agent>())
                    entry.anyOf.push_back(goal.id);
            change(entry, stackEntryProperties());
        }
    }

    template <class Owner>
    void change(Owner& owner, std::span<const Property<Owner>> properties) {
        const Property<Owner>& property = oneOf(properties);
        if (const PropertyValue value = valueNear(property.get(owner), property); !faultIn(property, value))
            property.set(owner, value);
    }

    PropertyValue valueNear(const PropertyValue& old, const PropertyInfo& property) {
        if (property.optional && _dice.uniform() < 0.2)
            return {};
        const double number = std::holds_alternative<double>(old) ? std::get<double>(old) : 1;
        const double scaled = number * _dice.uniform(0, 2);
        const double other = scaled + _dice.uniform(-0.2, 0.5);
        switch (property.type) {
        case PropertyType::Number:
            return other;
        case PropertyType::Integer:
        case PropertyType::Colour:
            return std::round(other);
        case PropertyType::Flag:
            return old != PropertyValue(true);
        case PropertyType::Choice:
            return std::string(oneOf(property.choices));
        case PropertyType::Text:
            return oneOf(builtInProfiles()).name;
        case PropertyType::Point:
            break;
        }
        return (std::holds_alternative<Vec2>(old) ? std::get<Vec2>(old) : Vec2{}) +
               Vec2{_dice.uniform(-3, 3), _dice.uniform(-3, 3)};
    }

    RandomStream _dice;
    std::vector<Edit> _undoes;
};

/// With few enough people to be quick.
Scene example(const QString& name) {
    Scene scene = loadScene((":/examples/" + name).toStdString()).scene;
    scene.settings.preRoll = std::min(scene.settings.preRoll, 5.0);
    for (Actor& actor : scene.actors)
        if (auto* crowd = actor.as<Crowd>())
            crowd->count = std::min(crowd->count, 20);
    return scene;
}

} // namespace

class EditedExamplesTest : public QObject {
    Q_OBJECT

private slots:
    void runOn_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(1, qEnvironmentVariableIntValue("THRONG_EDIT_SEEDS")); ++seed)
            for (const QString& name : QDir(":/examples").entryList({"*.throng"}))
                QTest::addRow("%s %d", qPrintable(name), seed) << name << seed;
    }

    void runOn() {
        QFETCH(QString, name);
        QFETCH(int, seed);
        Simulation simulation(example(name));
        Meddler meddler(RandomStream(seed, seedOf(name.toStdString())).bits());
        for (int edit = 0; edit < 60; ++edit) {
            for (int steps = meddler.stepsToWait(); steps > 0; --steps)
                simulation.step();
            simulation.apply(meddler.editOf(simulation.scene(), *simulation.frame().cast));

            const Frame frame = simulation.frame();
            const Report report = simulation.report();
            QVERIFY(std::ranges::all_of(frame.poses, isFinite));
            QVERIFY(report.arrived + report.unreachable.size() + report.stuck.size() <= report.people);
            for (const Problem& problem : simulation.problems())
                QVERIFY2(problem.message.find("\"\"") == std::string::npos, problem.message.c_str());
            for (const Pose& pose : frame.poses)
                for (const Vec2 subgoal : simulation.subgoalsOf((*frame.cast)[pose.member].id))
                    QVERIFY(std::isfinite(subgoal.x + subgoal.y));
        }
    }
};

QTEST_GUILESS_MAIN(EditedExamplesTest)
#include "edited_examples_test.moc"
