"""The tables in the libraries that analysts read them with."""

import csv
import os
import random
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from typing import Any

import openpyxl
import shapely

from takes import ExportCase, box, house, yard


def cluttered_room(seed: int) -> dict[str, Any]:
    """Squares and diamonds on a grid, which touch each other and the walls, and shut many people in."""
    draw = random.Random(seed)
    obstacles: list[Any] = []
    agents = []
    for x, y in ((x, y) for x in range(0, 24, 2) for y in range(0, 16, 2)):
        diamond = [[x + 1, y], [x + 2, y + 1], [x + 1, y + 2], [x, y + 1]]
        if shape := draw.choice([box(x, y, x + 2, y + 2), diamond, None, None]):
            obstacles.append(shape)
        elif draw.random() < 0.5:
            agents.append([x + 1, y + 1])
    turn = complex(0.8, 0.6) if seed % 2 else 1

    def placed(point: list[Any]) -> list[float]:
        place = complex(*point) * turn
        return [place.real + 691_000 * (seed % 3), place.imag]

    return {"area": {"polygon": [placed(corner) for corner in box(0, 0, 24, 16)]},
            "obstacles": [{"polygon": [placed(corner) for corner in shape]} for shape in obstacles],
            "agents": [{"position": placed(place)} for place in agents], "settings": {"duration": 0.1}}


def two_rooms(switches: list[int]) -> dict[str, Any]:
    return {"area": {"polygon": box(0, 0, 10, 4)},
            "obstacles": [{"polygon": box(4.9, 0, 5.1, 1.5)}, {"polygon": box(4.9, 2.5, 5.1, 4)}],
            "doors": [{"name": "Door", "door": [[5, 1.5], [5, 2.5]], "switches": switches}],
            "agents": [{"position": [2, 2]}, {"position": [8, 2]}], "settings": {"duration": 2}}


class Floors(ExportCase):
    def floor_of(self, scene: Any, *flags: str) -> shapely.Polygon:
        """PedPy unites the floors of all frames, and wants one simple polygon with everyone inside it."""
        with closing(sqlite3.connect(self.export(scene, ".sqlite", *flags))) as database:
            floors = [shapely.from_wkt(text) for text, in database.execute("select wkt from geometry")]
            people = shapely.MultiPoint(list(database.execute("select pos_x, pos_y from trajectory_data")))
        whole = shapely.union_all(floors)
        for floor in (*floors, whole):
            self.assertEqual((floor.geom_type, shapely.is_valid_reason(floor)), ("Polygon", "Valid Geometry"))
            self.assertTrue(floor.is_simple and floor.contains(people))
        return whole

    def test_obstacles_that_touch_at_a_point(self) -> None:
        for seed in range(70):
            with self.subTest(seed):
                scene = cluttered_room(seed)
                solid = shapely.union_all([shapely.Polygon(each["polygon"]) for each in scene["obstacles"]])
                self.assertLess(self.floor_of(scene).intersection(solid).area, 0.2)

    def test_each_level_has_a_floor_with_its_links(self) -> None:
        for level in ("Ground", "First", "Café"):
            with self.subTest(level):
                floor = self.floor_of(house(), "--level", level)
                self.assertEqual(floor.contains(shapely.Point(15, 0)), level != "First")  # the kiosk
                self.assertEqual(floor.contains(shapely.Point(1, 0)), level != "Café")  # the stair

    def test_a_door_that_splits_the_floor(self) -> None:
        for switches, area in (([0], 39.3), ([1], 39.4)):
            with self.subTest(switches):
                self.assertAlmostEqual(self.floor_of(two_rooms(switches)).area, area, delta=0.01)


class Workbooks(ExportCase):
    def assert_same(self, book: Path, sheet: str, table: Path, texts: set[str]) -> None:
        """The columns `texts` hold text, and the others numbers."""
        headings, *rows = openpyxl.load_workbook(book)[sheet].iter_rows()
        with table.open(encoding="utf-8", newline="") as file:
            expected = list(csv.DictReader(file))
        self.assertTrue(rows)
        self.assertEqual([cell.value for cell in headings], [key for key in expected[0] if key != "setup"])
        for row, written in zip(rows, expected, strict=True):
            written.pop("setup", None)
            for cell, (key, text) in zip(row, written.items(), strict=True):
                if not text:
                    self.assertIsNone(cell.value)
                elif key in texts:
                    self.assertEqual((cell.data_type, cell.value), ("s", text.removeprefix("'")))
                else:
                    self.assertAlmostEqual(cell.value, float(text), delta=0.001)

    def test_the_frames_are_the_csv_s(self) -> None:
        scene = yard()
        scene["agents"] += [{"name": name, "position": [20, y]} for y, name in enumerate(("=1+1", "007"))]
        flags = ("--fps", "4", "--unit", "cm", "--origin", "1,2")
        self.assert_same(self.export(scene, ".xlsx", *flags), "Frames", self.export(scene, ".csv", *flags),
                         {"name", "state", "goal", "kind", "group"})

    def test_names_that_xml_cannot_hold_are_escaped(self) -> None:
        scene = {"agents": [{"name": "<a>\x01\uffff", "position": [0, 0]}], "settings": {"duration": 1}}
        self.assertEqual(openpyxl.load_workbook(self.export(scene, ".xlsx"))["Frames"]["D2"].value,
                         "<a>_x0001__xFFFF_")

    def test_a_heat_map(self) -> None:
        book, table = self.folder / "map.xlsx", self.folder / "map.csv"
        self.export(yard(), ".txt", "--heat-map", f"speed={book}", "--heat-map", f"speed={table}")
        self.assert_same(book, "Heat map", table, set())

    def test_a_sweep(self) -> None:
        self.export(yard(), ".txt")
        for summary in ("means.csv", "all.xlsx"):
            subprocess.run([os.environ["THRONG"], "sweep", "take.throng", "--seeds", "1..2", "--set",
                            "Zoë.max_speed=1,1.5", "-o", "runs.csv", "--summary", summary],
                           cwd=self.folder, check=True, capture_output=True)
        self.assert_same(self.folder / "all.xlsx", "Means", self.folder / "means.csv", {"figure"})
        self.assert_same(self.folder / "all.xlsx", "Runs", self.folder / "runs.csv", {"status"})
