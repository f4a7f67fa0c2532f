"""The Python module, as a script uses it."""

import csv
import json
import math
import os
import pathlib
import re
import signal
import subprocess
import tempfile
import threading
import unittest
import warnings

import numpy

import throng

PROGRAM = pathlib.Path(throng.__file__).with_name("throng-headless")
MANUAL = pathlib.Path(__file__).parents[2] / "docs" / "python.md"


def hall():
    scene = throng.Scene()
    scene.add("goals", name="Door", position=(9, 0), exit=True)
    scene.add("agents", name="Zoë", position=numpy.array([0.0, 0.0]), goals=["Door"])
    scene.add("crowds", name="Tour", count=12, polygon=[[0, 1], [4, 1], [4, 5], [0, 5]], goals=["Door"])
    return scene


def endless():
    scene = hall()
    scene["Door"]["exit"] = False
    scene["Tour"].update(count=5000, polygon=[[0, 1], [90, 1], [90, 90], [0, 90]])
    return scene


class ModuleTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        warnings.simplefilter("error", throng.Problem)

    def test_it_gives_what_the_command_line_does(self):
        hall().save("hall.throng")
        subprocess.run([PROGRAM, "run", "hall.throng", "--fps", "24", "--seed", "3", "--set", "Tour.count=9",
                        "-o", "a.csv", "-o", "a.glb", "--report", "a.json"], check=True, capture_output=True)
        options = {"fps": 24, "seed": 3, "set": {"Tour.count": 9}}
        throng.export(hall(), "b.csv", pathlib.Path("b.glb"), **options)
        for suffix in (".csv", ".glb"):
            self.assertEqual(pathlib.Path("a" + suffix).read_bytes(), pathlib.Path("b" + suffix).read_bytes())

        run = throng.run(throng.load("hall.throng"), **options)
        self.assertEqual(run.report(), json.loads(pathlib.Path("a.json").read_text()))
        with open("a.csv", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual(list(run.table()), list(rows[0]))
        for heading, column in run.table().items():
            if column.dtype == object:
                self.assertEqual(list(column), [row[heading] for row in rows])
            else:
                written = [float(row[heading]) for row in rows]
                numpy.testing.assert_allclose(column, written, rtol=0, atol=6e-4)

    def test_a_bad_value_raises_an_error_that_names_it(self):
        for key, value, words in [
            ("max_speed", -1, '"Zoë".*"max_speed"'),
            ("max_sped", 1, '"max_sped".*"max_speed"'),
            ("goals", ["Dor"], '"Dor"'),
            ("position", [0, math.nan], r"\['position'\]\[1\] cannot be nan"),
            ("position", object(), r"\['position'\] cannot be"),
            ("radius", "wide", '"radius"'),
        ]:
            scene = hall()
            scene["Zoë"][key] = value
            for use in (throng.run, throng.Simulation, lambda scene: scene.save("never.throng")):
                self.assertRaisesRegex(throng.Error, words, use, scene)
        self.assertEqual(os.listdir(), [])
        for options, words in [({"fps": 0}, "fps"), ({"fps": math.nan}, "fps"), ({"cell": 0}, "cell"),
                               ({"duration": -1}, "duration"), ({"set": {"Tur.count": 1}}, "Tur")]:
            self.assertRaisesRegex(throng.Error, words, throng.run, hall(), **options)
        self.assertRaisesRegex(throng.Error, "0 or more, not -1", throng.Simulation(hall()).step, -1)
        self.assertRaisesRegex(throng.Error, "to 1024", throng.use_threads, 1025)
        self.assertRaisesRegex(throng.Error, "missing.throng", throng.load, "missing.throng")
        self.assertRaisesRegex(throng.Error, "people", hall().add, "people")
        self.assertRaisesRegex(throng.Error, "--unit", throng.export, hall(), "a.csv", unit="ell")
        self.assertRaisesRegex(throng.Error, "nowhere", hall().save, "nowhere/a.throng")

    def test_saving_keeps_comments_unknown_keys_and_the_way_to_other_files(self):
        os.mkdir("a")
        pathlib.Path("a/a.throng").write_text("""{"format": "throng-scene", "version": 1,
            "underlays": [{"file": "plan.png"}], "agents": [
            // The lead
            {"name": "Ada", "position": [0, 0], "costume": "red"}]}""")
        with self.assertWarnsRegex(throng.Problem, "costume"):
            scene = throng.load("a/a.throng")
        scene["Ada"]["radius"] = 0.25
        scene.save("b.throng")
        for kept in ("// The lead", '"costume": "red"', '"radius": 0.25', '"a/plan.png"'):
            self.assertIn(kept, pathlib.Path("b.throng").read_text())

    def test_edits_between_steps_act_and_an_empty_one_changes_nothing(self):
        plain, edited = throng.Simulation(hall()), throng.Simulation(hall())
        edited.step(20)
        with edited.edit():
            pass
        with self.assertRaises(throng.Error), edited.edit() as scene:
            scene.remove("Tour")
            scene["Zoë"]["radius"] = -1
        edited.step(20)
        plain.step(40)
        numpy.testing.assert_array_equal(edited.frame()["x"], plain.frame()["x"])

        with edited.edit() as scene:
            scene.remove("Tour")
            scene.add("goals", name="Back", position=(-3, 0))
            scene.add("agents", name="Bo", position=(5, 5))
            scene["Zoë"]["goals"] = ["Back"]
        while not edited.has_ended:
            edited.step()
        frame = edited.frame()
        self.assertEqual(list(frame["name"]), ["Zoë", "Bo"])
        self.assertAlmostEqual(frame["x"][0], -3, delta=0.5)

    def test_heat_maps_and_joints_are_where_people_walk(self):
        run = throng.run(hall(), fps=20, cell=0.5)
        footfall, (west, east, south, north) = run.heat_map("footfall")
        self.assertEqual(footfall.shape, ((north - south) / 0.5, (east - west) / 0.5))
        self.assertGreater(footfall[int(-south / 0.5), int((7 - west) / 0.5)], 0)

        table, joints = run.table(), run.joints("Zoë")
        own = table["name"] == "Zoë"
        hips, head = (joints.positions[:, joints.names.index(name)] for name in ("hips", "head"))
        path = numpy.column_stack([table["x"][own], table["y"][own]])
        numpy.testing.assert_allclose(hips[:, :2], path, atol=0.2)
        self.assertTrue((head[:, 2] > 1.2).all() and (head[:, 2] < 1.9).all())
        self.assertRaisesRegex(throng.Error, "Zoe", run.joints, "Zoe")

    def test_an_empty_scene_gives_empty_columns(self):
        self.assertEqual({len(column) for column in throng.run(throng.Scene()).table().values()}, {0})

    def test_a_plan_and_people_import_into_a_copy(self):
        pathlib.Path("plan.svg").write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">'
            '<rect x="5" y="5" width="2" height="3"/></svg>')
        pathlib.Path("people.csv").write_text("name,x,y\nBo,1,9\n")
        scene = hall()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", throng.Problem)
            both = throng.import_file("people.csv", throng.import_file("plan.svg", scene, units="m"))
        self.assertEqual((len(both.data["obstacles"]), "Bo" in both, "Zoë" in both, "Bo" in scene),
                         (1, True, True, False))

    def test_other_threads_go_on_and_ctrl_c_stops_a_run(self):
        for work in (lambda: throng.run(endless(), duration=80000, fps=0.001),
                     lambda: throng.export(endless(), "a.glb", duration=80000, fps=0.001, figures="markers")):
            threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
            self.assertRaises(KeyboardInterrupt, work)
        self.assertEqual(os.listdir(), [])

    def test_the_code_in_the_manual_runs(self):
        blocks = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
        self.assertGreater(len(blocks), 3)
        exec("\n".join(blocks), {"print": lambda *values: None})
        self.assertIn("pub.glb", os.listdir())


if __name__ == "__main__":
    unittest.main()
