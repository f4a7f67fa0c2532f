"""Scenes to export, and the CSV that the other formats must agree with."""

import csv
import json
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

Row = dict[str, str]
AWKWARD_NAME = '2nd, "extra" <b>\\ 日本'


def box(west: float, south: float, east: float, north: float) -> list[list[float]]:
    return [[west, south], [east, south], [east, north], [west, north]]


def yard(east: float = 0) -> dict[str, Any]:
    """Zoë walks a lap, so her heading wraps. One comes late and leaves early, and a door shuts."""
    corners = {"a": (8, 0), "b": (8, 6), "c": (0, 6), "d": (0, 1)}
    return {
        "obstacles": [{"name": "1 crate", "polygon": box(east + 2, 2, east + 6, 4)}],
        "doors": [{"name": "Gate", "door": [[east + 16, 0], [east + 16, 2]], "switches": [3, 6]}],
        "goals": [*({"name": name, "position": [east + x, y]} for name, (x, y) in corners.items()),
                  {"name": 'way "out"', "polygon": box(east + 11, 8, east + 13, 9), "exit": True}],
        "agents": [{"name": "Zoë", "position": [east, 0], "goals": list(corners)},
                   {"name": AWKWARD_NAME, "position": [east + 12, 0], "goals": ['way "out"'],
                    "start_time": 2},
                   {"name": "Never", "position": [east + 14, 0], "start_time": 900}],
        "settings": {"duration": 25},
    }


def street() -> dict[str, Any]:
    """People keep coming and leaving."""
    return {"sources": [{"name": "Station", "polygon": box(0, 0, 2, 6), "rate": 2, "goals": ["Home"]}],
            "goals": [{"name": "Home", "polygon": box(8, 0, 9, 6), "exit": True}],
            "agents": [{"name": "Busker", "position": [5, 8]}], "settings": {"duration": 20}}


def house() -> dict[str, Any]:
    """Three levels with a link of each shape. Ada climbs to the terrace on top, and Porter takes the lift."""
    frozen = Path(__file__).parent.parent / "core" / "formats" / "scenes" / "version-1-levels.throng"
    agents = [{"name": "Ada", "position": [-8, 0], "goals": ["Counter"]},
              {"name": "Porter", "kind": "porter", "position": [8, 6], "goals": ["Counter"]}]
    return {**json.loads(frozen.read_text(encoding="utf-8")), "agents": agents, "settings": {"duration": 60}}


def plaza(people: int, seconds: int) -> dict[str, Any]:
    """One person to the square metre, who all walk from one random point to the next throughout."""
    draw, side = random.Random(1), round(people ** 0.5)
    goals = [{"name": f"Goal {i}", "position": [draw.uniform(0, side), draw.uniform(0, side)], "radius": 1}
             for i in range(200)]
    agents = [{"name": f"Person {i + 1}", "position": [i % side + draw.random() / 2, i // side],
               "goals": [goal["name"] for goal in draw.sample(goals, 20)]} for i in range(people)]
    return {"goals": goals, "agents": agents, "settings": {"duration": seconds}}


def degrees_apart(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)


class ExportCase(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def export(self, scene: Any, suffix: str, *flags: str) -> Path:
        """`scene` is a dictionary or an example's name."""
        source, target = self.folder / "take.throng", self.folder / f"take{suffix}"
        source.write_text(json.dumps({"format": "throng-scene", "version": 1, **scene})
                          if isinstance(scene, dict) else "")
        path = str(source) if isinstance(scene, dict) else f":/examples/{scene}.throng"
        subprocess.run([os.environ["THRONG"], "run", path, "-o", target, *flags], check=True,
                       stdout=subprocess.DEVNULL)
        return target

    def table(self, scene: Any, *flags: str) -> dict[tuple[str, int], Row]:
        """By name and frame."""
        with self.export(scene, ".csv", *flags).open(encoding="utf-8", newline="") as file:
            return {(row["name"], int(row["frame"])): row for row in csv.DictReader(file)}
