#include "app/command_line.h"
#include "tests/support/scratch_folder.h"

#include <QRegularExpression>
#include <QTest>

using namespace throng;

namespace {

constexpr std::string_view square =
    R"({"format": "throng-scene", "version": 1, "settings": {"frame_rate": 25},
  "area": {"polygon": [[1000, 0], [1020, 0], [1020, 10], [1000, 10]]},
  "goals": [{"name": "End", "position": [1018, 5]}],
  "agents": [{"name": "Ada", "position": [1001, 1], "goals": ["End"]},
             {"name": "Bo", "position": [1001, 9], "group": "Staff"}],
  "crowds": [{"name": "Tour", "polygon": [[1003, 3], [1006, 3], [1006, 7], [1003, 7]], "count": 3}]})";

constexpr std::string_view twoLevels = R"({"format": "throng-scene", "version": 1,
  "levels": [{"name": "Ground"}, {"name": "Roof top", "elevation": 4}],
  "gauges": [{"name": "Edge", "line": [[0, 0], [0, 1]], "level": "Roof top"}],
  "agents": [{"name": "Ada", "position": [1.2, 1.2]}, {"name": "Bo", "position": [5.2, 1.2, 4]}]})";

/// `throng run` on a scene, with a.csv for one output.
struct Run {
    explicit Run(const QString& flags, std::string_view scene = square) {
        std::vector<std::string> arguments{"run", folder.write("a.throng", scene), "-o", folder / "a.csv"};
        for (QString& flag : flags.split(' ', Qt::SkipEmptyParts))
            arguments.push_back(
                flag.replace('~', ' ').replace("FOLDER/", (folder / "").c_str()).toStdString());
        std::ostringstream words;
        Console console(words, words, false);
        status = runCommandLine(arguments, console, {});
        said = QString::fromStdString(words.str());
        rows = QString::fromStdString(folder.read("a.csv")).split('\n', Qt::SkipEmptyParts).mid(1);
    }

    ScratchFolder folder;
    int status;
    QString said;
    QStringList rows;
};

} // namespace

class ExportFlagsTest : public QObject {
    Q_OBJECT

private slots:
    void posesDoNotDependOnWhereTheExportEnds() {
        const auto framesOf = [](const QString& flags) {
            const Run run("-o FOLDER/a.bvh --only Ada " + flags);
            return QString(run.folder.read("a.bvh").c_str()).section("Frame Time", 1);
        };
        const QString whole = framesOf("--duration 25");
        // She has only just set out, or is about to stop.
        for (const char* flags : {"--to 0.2", "--duration 13", "--duration 14 --to 13.52"}) {
            const QString part = framesOf(flags);
            QVERIFY2(part.size() > 500 && part.size() < whole.size() && whole.startsWith(part), flags);
        }
    }

    void aLevelIsChosenByName() {
        const Run roof(
            "--to 1 --fps 1 --level Roof~top --heat-map density=FOLDER/d.csv --report FOLDER/r.json",
            twoLevels);
        QCOMPARE(roof.rows.size(), 2);
        QVERIFY(roof.rows[0].startsWith("0,0,2,Bo,") && roof.rows[0].endsWith(",4,Roof top"));
        QCOMPARE(roof.folder.read("d.csv").c_str(), "x,y,density\n5.25,1.25,4\n");
        const QString report = roof.folder.read("r.json").c_str();
        QVERIFY(report.contains(R"("level": "Roof top")") && report.contains(R"("most_people": 1)"));
        QVERIFY2(!roof.said.contains("warning"), qPrintable(roof.said));
    }

    void flatFilesSayWhichLevelTheyShow() {
        const Run run("--to 0 -o FOLDER/a.svg", twoLevels);
        QCOMPARE(run.rows.size(), 2);
        QVERIFY2(run.said.startsWith(R"(warning: of the 2 levels, only "Ground" is in )"),
                 qPrintable(run.said));
        QVERIFY(!run.said.section('\n', 0, 0).contains("a.csv"));
    }

    void anUnknownLevelIsRefused() {
        QCOMPARE(Run("--level ground", twoLevels).said,
                 "error: --level ground: no level is called \"ground\"; did you mean \"Ground\"?\n");
        QVERIFY(Run("--level 7", twoLevels).said.endsWith("; the scene has \"Ground\", \"Roof top\"\n"));
        QCOMPARE(Run("--level Ground").said, "error: --level Ground: the scene has no levels\n");
    }

    void aRangeIsPartOfTheWholeRunAtTheScenesRate() {
        const Run whole("--only Ada --duration 3");
        const Run part("--only Ada --from 1 --to 2");
        QCOMPARE(whole.rows.size(), 76);
        QCOMPARE(part.rows.size(), 26);
        QVERIFY(part.rows.last().startsWith("25,1,1,Ada,"));
        QCOMPARE(part.rows.last().section(',', 2), whole.rows[50].section(',', 2));
        QVERIFY(part.said.startsWith("2.0 s simulated, 0 of 5 people arrived\n"));
    }

    void onlyTakesPeopleCrowdsMembersAndGroups() {
        for (const auto& [flags, names] : {std::pair{"--only Tour", "Tour #1,Tour #2,Tour #3"},
                                           {"--only Tour~#2 --only Ada", "Ada,Tour #2"},
                                           {"--only Staff", "Bo"}}) {
            QStringList found;
            for (const QString& row : Run(QString("--to 0 ") + flags).rows)
                found.append(row.section(',', 3, 3));
            QCOMPARE(found.join(','), names);
        }
    }

    void seenByTakesThoseWhoComeNearTheFrameAtAnyTime() {
        constexpr std::string_view filmed = R"({"format": "throng-scene", "version": 1,
          "goals": [{"name": "Middle", "position": [0, 2]}],
          "agents": [{"name": "In", "position": [0, 0]}, {"name": "Near", "position": [6.5, 0]},
                     {"name": "Behind", "position": [0, -20]}, {"name": "Late", "position": [-15, 2], "goals": ["Middle"]}],
          "cameras": [{"name": "Shot", "position": [0, -10, 1.6]}]})";
        for (const auto& [flags, names] :
             {std::pair{"--to 10", "In,Near,Late"}, {"--to 1", "In,Near"}, {"--to 1 --margin 0", "In"}}) {
            QStringList found;
            for (const QString& row :
                 Run(QString("--seen-by Shot ") + flags, filmed).rows.filter(QRegularExpression("^0,")))
                found.append(row.section(',', 3, 3));
            QCOMPARE(found.join(','), names);
        }
        QVERIFY(Run("--seen-by Shoot", filmed).said.contains("--seen-by Shoot: no camera is called"));
    }

    void theOriginAndTheUnitApplyWhereTheyCan() {
        const Run run("--to 0 --origin centre --unit CM --up z -o FOLDER/a.glb");
        QVERIFY(run.rows[0].startsWith("0,0,1,Ada,-900,-400,"));
        for (const char* words : {"origin is at 1010,5", "a.glb is in metres", "--up has no effect"})
            QVERIFY2(run.said.contains(words), words);
    }

    void aTimeLapseLeavesOtherFilesAlone() {
        const Run run("--only Ada --to 2 --time-lapse 25 --size 32x32 -o FOLDER/b##.png");
        QCOMPARE(run.rows.size(), 51);
        QCOMPARE(run.folder.names(),
                 (std::set<std::string>{"a.csv", "a.throng", "b00.png", "b01.png", "b02.png"}));
    }

    void theSummarySuitsBalls() {
        const Run run("--to 3", R"({"format": "throng-scene", "version": 1, "agents": [
            {"kind": "ball", "position": [0, 0], "velocity": [1, 0]}, {"kind": "ball", "position": [2, 0]}]})");
        QVERIFY2(run.said.startsWith("3.0 s simulated, 2 balls, 1 collision\n"), qPrintable(run.said));
    }

    void refusesBadValues() {
        for (const auto& [flags, message] :
             {std::pair{"--only Adda", "did you mean \"Ada\"?"},
              {"--from 3 --to 2", "--to 2: it must be from 3"},
              {"--to 5 --duration 4", "--to 5: the run ends before that, at 4 s"},
              {"--from 500", "--from 500: the run ends before that"},
              {"--unit yd", "one of m, cm, mm, in, ft"},
              {"--size 1920", "it must look like 1920x1080"},
              {"--size 0x10", "it must be from 16"},
              {"--origin 1;2", "it must look like"},
              {"--view 0,0,0,5", "opposite corners"},
              {"--time-lapse nan", "--time-lapse nan: "}}) {
            const Run run(flags);
            QVERIFY2(run.status == 2 && run.said.contains(message), qPrintable(run.said));
            QCOMPARE(run.folder.names(), std::set<std::string>{"a.throng"});
        }
    }
};

QTEST_APPLESS_MAIN(ExportFlagsTest)
#include "export_flags_test.moc"
