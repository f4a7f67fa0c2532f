"""The exports in the Khronos validator, in USD's own library, in Blender and in analysts' libraries.
Start it through run.sh."""

import csv
import json
import math
import os
import subprocess
import sys
import unittest
from pathlib import Path
from typing import Any, Iterator

from pxr import Gf, Usd, UsdGeom, UsdSkel

from analysis import Floors, Workbooks  # noqa: F401
from takes import ExportCase, box, degrees_apart, house, plaza, street, yard

SURVEY_EAST = 5_334_000.5
VALIDATE = """require("gltf-validator").validateBytes(require("fs").readFileSync(process.argv[1]))
    .then(report => console.log(JSON.stringify(report.issues)))"""


class Gltf(ExportCase):
    def assert_valid(self, path: Path) -> None:
        issues = json.loads(subprocess.check_output(["node", "-e", VALIDATE, path]))
        self.assertEqual((issues["numErrors"], issues["numWarnings"]), (0, 0), issues["messages"][:5])

    def test_the_validator_has_no_complaint(self) -> None:
        cases: list[tuple[Any, ...]] = [
            (yard(), "--fps", "30000/1001"), (yard(SURVEY_EAST),), (yard(), "--to", "0"), ({},), (street(),),
            (yard(), "--figures", "markers"), (yard(), "--figures", "far"),
            (house(),), *((name, "--to", "20") for name in ("bulls", "flock", "bouncing-balls", "pub"))]
        for number, (scene, *flags) in enumerate(cases):
            with self.subTest(number):
                self.assert_valid(self.export(scene, ".glb", *flags))

    def test_a_thousand_people_for_a_minute_take_12_mb(self) -> None:
        path = self.export(plaza(1000, 60), ".glb")
        print(f"{path.stat().st_size / 1e6:.1f} MB ", end="", file=sys.stderr)
        self.assertLessEqual(path.stat().st_size, 12e6)
        self.assert_valid(path)


def people_on(stage: Usd.Stage, frame: int) -> Iterator[tuple[Gf.Matrix4d, Any]]:
    """Each visible person's transform in the world, and a function that gives their primvars."""
    people = stage.GetPrimAtPath("/World/People")
    if not people.IsA(UsdGeom.PointInstancer):
        for prim in people.GetChildren():
            if UsdGeom.Imageable(prim).ComputeVisibility(frame) != "invisible":
                yield (UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(frame),
                       lambda key: prim.GetAttribute("primvars:" + key).Get(frame))
        return
    instancer = UsdGeom.PointInstancer(people)
    transforms = instancer.ComputeInstanceTransformsAtTime(frame, frame, applyMask=instancer.IgnoreMask)
    mask = instancer.ComputeMaskAtTime(frame) or [True] * len(transforms)
    for slot, (transform, is_visible) in enumerate(zip(transforms, mask, strict=True)):
        if is_visible:
            yield (transform * instancer.ComputeLocalToWorldTransform(frame),
                   lambda key: people.GetAttribute("primvars:" + key).Get(frame)[slot])


class UniversalSceneDescription(ExportCase):
    def open(self, path: Path) -> Usd.Stage:
        checker = subprocess.run([Path(sys.executable).with_name("usdchecker"), "--strict", path],
                                 capture_output=True, text=True)
        self.assertEqual(checker.returncode, 0, checker.stdout + checker.stderr)
        stage = Usd.Stage.Open(str(path))
        stage.Reload()  # USD remembers a layer by its path
        return stage

    def assert_agrees_with_csv(self, scene: Any, *flags: str) -> Usd.Stage:
        table = self.table(scene, "--fps", "24")
        stage = self.open(self.export(scene, ".usda", "--fps", "24", *flags))
        self.assertEqual(stage.GetTimeCodesPerSecond(), 24)
        metres, y_is_up = UsdGeom.GetStageMetersPerUnit(stage), UsdGeom.GetStageUpAxis(stage) == "Y"
        origin = stage.GetRootLayer().customLayerData["origin"]

        def flat(vector: Gf.Vec3d) -> Gf.Vec2d:
            return Gf.Vec2d(vector[0], -vector[2] if y_is_up else vector[1])

        seen = set()
        for frame in range(int(stage.GetEndTimeCode()) + 1):
            for transform, primvar in people_on(stage, frame):
                seen.add((primvar("name"), frame))
                row = table[primvar("name"), frame]
                place = flat(transform.ExtractTranslation()) * metres + origin
                self.assertLess(math.dist(place, (float(row["x"]), float(row["y"]))), 0.001)
                height = transform.ExtractTranslation()[1 if y_is_up else 2] * metres
                self.assertAlmostEqual(height, float(row["z"]), delta=0.001)
                x, y = flat(transform.TransformDir(Gf.Vec3d(0, 0, 1) if y_is_up else Gf.Vec3d(0, -1, 0)))
                self.assertLess(degrees_apart(math.degrees(math.atan2(y, x)), float(row["heading"])), 0.25)
                self.assertAlmostEqual(primvar("walked") * metres, float(row["walked"]), delta=0.002)
                self.assertAlmostEqual(primvar("speed") * metres, float(row["speed"]), delta=0.011)
                for key in ("id", "state", "goal", "injuries", "kind", "group"):
                    self.assertEqual(str(primvar(key)), row[key])
        self.assertEqual(seen, set(table))
        return stage

    def test_positions_read_back(self) -> None:
        cases: list[tuple[Any, ...]] = [
            (yard(),), (yard(SURVEY_EAST), "--up", "z", "--unit", "cm"), (street(),),
            (yard(SURVEY_EAST), "--origin", "centre", "--unit", "ft"), (house(),),
            (house(), "--up", "z", "--unit", "cm")]
        for layout in ("prims", "instancer"):
            for number, (scene, *flags) in enumerate(cases):
                with self.subTest(f"{layout} {number}"):
                    self.assert_agrees_with_csv(scene, "--usd", layout, *flags)

    def test_a_big_crowd_is_an_instancer(self) -> None:
        stage = self.open(self.export(plaza(1001, 1), ".usda", "--fps", "2"))
        self.assertTrue(stage.GetPrimAtPath("/World/People").IsA(UsdGeom.PointInstancer))
        self.assertEqual(len(list(people_on(stage, 2))), 1001)

    def test_figures_and_scenery_have_their_size(self) -> None:
        stage = self.open(self.export(yard(), ".usda", "--up", "z", "--unit", "cm", "--figures", "markers"))
        for path, height in (("People/Zoe", 174.5), ("Scenery/_1_crate", 250)):
            bound = UsdGeom.BBoxCache(0, ["default"]).ComputeWorldBound(stage.GetPrimAtPath("/World/" + path))
            self.assertAlmostEqual(bound.ComputeAlignedRange().GetMax()[2], height, delta=0.1)
        gate = UsdGeom.Imageable(stage.GetPrimAtPath("/World/Scenery/Gate"))
        self.assertEqual([gate.ComputeVisibility(30 * second) for second in (2, 4, 7)],
                         ["invisible", "inherited", "invisible"])

    def test_a_skeleton_has_its_foot_on_each_footfall(self) -> None:
        with self.export(yard(), ".footfalls.csv", "--unit", "cm").open(encoding="utf-8", newline="") as file:
            footfalls = [row for row in csv.DictReader(file) if row["name"] == "Zoë"]
        shot = self.shot_of(yard(), "--up", "z", "--unit", "cm")
        shot.SetTimeCodesPerSecond(30)
        body = shot.GetPrimAtPath("/Shot/Crowd/People/Zoe/Body")
        self.assertTrue(body.IsInstance())
        cache = UsdSkel.Cache()
        cache.Populate(UsdSkel.Root(body), Usd.TraverseInstanceProxies())
        skeleton = UsdSkel.Skeleton(body.GetChild("Skeleton"))
        query = cache.GetSkelQuery(skeleton)
        joints = [path.rpartition("/")[2] for path in query.GetJointOrder()]
        self.assertGreater(len(footfalls), 30)
        for row in footfalls:
            frame = int(row["frame"]) + 5
            place = query.ComputeJointSkelTransforms(frame)[joints.index(row["foot"] + "Toes")]
            toes = (place * skeleton.ComputeLocalToWorldTransform(frame)).ExtractTranslation()
            self.assertAlmostEqual(math.dist(toes, (float(row["x"]), float(row["y"]), 0)), 6.8, delta=0.6)

    def shot_of(self, scene: Any, *flags: str) -> Usd.Stage:
        shot = Usd.Stage.CreateInMemory()
        take = self.export(scene, ".usda", *flags)
        self.open(take)
        shot.DefinePrim("/Shot/Crowd").GetReferences().AddReference(str(take))
        return shot

    def test_a_shot_that_references_the_file_can_replace_a_figure(self) -> None:
        for layout, path in (("prims", "Zoe/person"), ("instancer", "Prototypes/person")):
            with self.subTest(layout):
                shot = self.shot_of(yard(), "--usd", layout, "--figures", "markers")
                for part in shot.GetPrimAtPath("/Shot/Crowd/Figures/person").GetAllChildren():
                    part.SetActive(False)
                UsdGeom.Capsule.Define(shot, "/Shot/Crowd/Figures/person/Mine")
                figure = shot.GetPrimAtPath("/Shot/Crowd/People/" + path)
                parts = figure.GetFilteredChildren(Usd.TraverseInstanceProxies())
                self.assertEqual([part.GetName() for part in parts], ["Mine"])

    def test_hiding_a_prop_leaves_those_that_look_alike(self) -> None:
        crates = [{"name": f"Crate{x}", "polygon": box(x, 0, x + 1, 1)} for x in (0, 2, 4)]
        take = Usd.Stage.CreateInMemory()
        path = self.export({"obstacles": crates}, ".usda")
        self.open(path)
        take.GetRootLayer().subLayerPaths.append(str(path))
        props = [UsdGeom.Mesh(take.GetPrimAtPath(f"/World/Scenery/Crate{x}")) for x in (0, 2, 4)]
        props[0].MakeInvisible()
        self.assertEqual([prop.ComputeVisibility() != "invisible" for prop in props], [False, True, True])
        self.assertTrue(all(prop.GetPointsAttr().Get() for prop in props))

    def test_the_checker_passes_every_kind_of_scene(self) -> None:
        for scene in ({}, "bulls", "flock", "pub"):
            for layout in ("prims", "instancer"):
                with self.subTest(f"{scene} {layout}"):
                    self.open(self.export(scene, ".usda", "--usd", layout, "--to", "20", "--fps", "1"))


class Blender(unittest.TestCase):
    def test_the_add_on(self) -> None:
        blender = os.environ.get("BLENDER", "blender")
        done = subprocess.run([blender, "--background", "--factory-startup", "--python-exit-code", "1",
                               "--python", Path(__file__).with_name("in_blender.py")],
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)


if __name__ == "__main__":
    unittest.main()
