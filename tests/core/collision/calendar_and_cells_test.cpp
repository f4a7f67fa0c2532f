// The event solver's two tuned containers, each beside its plain version.

#include "core/collision/calendar.h"
#include "core/collision/cell_lists.h"
#include "core/scene/random_stream.h"

#include <QTest>

#include <set>

using namespace throng;

namespace {

using Id = CellLists::Id;

/// Of three classes of size.
std::vector<CellLists::Thing> thingsWithin(double side, RandomStream& dice) {
    std::vector<CellLists::Thing> things(400);
    for (std::size_t i = 0; i < things.size(); ++i)
        things[i] = {{dice.uniform(-side, side), dice.uniform(-side, side)},
                     dice.uniform(0.1, 0.2) * (i % 50 == 0   ? 20
                                               : i % 10 == 0 ? 4
                                                             : 1)};
    return things;
}

} // namespace

class CalendarAndCellsTest : public QObject {
    Q_OBJECT

private slots:
    void theCalendarAgreesWithASortedSet() {
        RandomStream dice(1);
        Calendar calendar;
        for (const std::size_t expected : {1000, 0, 40}) {
            std::multiset<std::pair<double, std::uint32_t>> sorted;
            const auto addFrom = [&](double now) {
                const double time = now + (dice.bits() % 3 == 0 ? static_cast<double>(dice.bits() % 4) / 2
                                                                : squared(dice.uniform(0, 1.5)));
                const auto owner = static_cast<std::uint32_t>(dice.bits() % 100);
                calendar.add(time, owner);
                if (time < 2)
                    sorted.emplace(time, owner);
            };
            calendar.open(2, expected);
            while (sorted.size() < 500)
                addFrom(0);
            while (calendar.turnPage())
                for (Calendar::Entry entry{}; calendar.take(entry);) {
                    QVERIFY(!sorted.empty());
                    QVERIFY(std::pair(entry.time, entry.owner) == sorted.extract(sorted.begin()).value());
                    addFrom(entry.time);
                }
            QVERIFY(sorted.empty());
        }
    }

    void theCellsFindEachThingInABoxOnce() {
        RandomStream dice(1);
        for (const double side : {5.0, 40.0, 1e6}) {
            std::vector<CellLists::Thing> things = thingsWithin(side, dice);
            CellLists cells;
            CellLists::Scratch scratch;
            cells.lay(things, 0);
            for (Id moved = 0; moved < things.size(); ++moved) {
                things[moved] = {things[moved].centre * 1.5, dice.uniform(0.1, 9)};
                cells.move(moved, things[moved]);
                const Box box = boxAround(things[moved].centre, dice.uniform(0, 4));
                const auto reaches = [&](Id id) {
                    return box.grown(things[id].extent).contains(things[id].centre);
                };
                std::multiset<Id> expected;
                for (Id id = 0; id < things.size(); ++id)
                    if (reaches(id))
                        expected.insert(id);
                const auto found = cells.near(box, scratch, reaches);
                QVERIFY(std::multiset(found.begin(), found.end()) == expected);
            }
        }
    }

    void aShiftShowsEachNewNeighbour() {
        RandomStream dice(1);
        const std::vector<CellLists::Thing> things = thingsWithin(8, dice);
        CellLists cells;
        CellLists::Scratch scratch;
        cells.lay(things, 0);
        for (Id id = 0; id < things.size(); ++id) {
            std::set<Id> shown;
            const auto note = [&](Id other) { shown.insert(other); };
            cells.forEachNeighbour(id, things[id].extent, scratch, note);
            const auto way = static_cast<std::int16_t>(dice.bits() % 2 == 0 ? 1 : -1);
            const auto shift =
                dice.bits() % 2 == 0 ? CellLists::Shift{id, way, 0} : CellLists::Shift{id, 0, way};
            cells.shift(shift);
            cells.forEachNewNeighbour(shift, things[id].extent, scratch, note);
            for (Id other = 0; other < things.size(); ++other)
                if (cells.cellOf(id)
                        .grown(things[id].extent + things[other].extent)
                        .contains(things[other].centre))
                    QVERIFY(shown.contains(other));
            cells.move(id, things[id]);
        }
    }
};

QTEST_APPLESS_MAIN(CalendarAndCellsTest)
#include "calendar_and_cells_test.moc"
