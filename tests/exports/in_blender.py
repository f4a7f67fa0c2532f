"""The add-on's tests, which Blender runs."""

import math
import sys
import unittest
from pathlib import Path
from typing import Any

import addon_utils
import bpy
import numpy as np
from mathutils import Vector

HERE = Path(__file__).parent
sys.dont_write_bytecode = True
sys.path += [str(HERE), str(HERE.parent.parent / "resources" / "blender")]

import puppet  # noqa: E402
from takes import AWKWARD_NAME, ExportCase, degrees_apart, yard  # noqa: E402

LANES = {
    "goals": [{"name": f"End {lane}", "position": [8, 3 * lane]} for lane in range(3)],
    "agents": [{"name": "Quick", "position": [0, 0], "max_speed": 1.8, "goals": ["End 0"]},
               {"name": "Child", "position": [0, 3], "max_speed": 1, "radius": 0.14, "goals": ["End 1"]},
               {"name": "Slow", "position": [0, 6], "max_speed": 0.4, "goals": ["End 2"]}],
    "settings": {"duration": 9}}

PEN = {"area": {"polygon": [[0, 0], [4, 0], [4, 2], [0, 2]]}, "settings": {"duration": 10, "fatal_injury": 5},
       "agents": [{"name": "Ada", "position": [3.5, 1]},
                  {"name": "Bull", "kind": "bull", "position": [0.5, 1]}]}


def rig_of(name: str) -> bpy.types.Object:
    (rig,) = [part for part in bpy.data.objects[name].children_recursive if part.type == "ARMATURE"]
    return rig


def joints_of(name: str, bones: list[str], frames: range) -> np.ndarray:
    """The tails of those bones in the world, by frame and bone."""
    places = []
    for frame in frames:
        bpy.context.scene.frame_set(frame)
        rig = rig_of(name).evaluated_get(bpy.context.evaluated_depsgraph_get())
        places.append([rig.matrix_world @ rig.pose.bones[bone].tail for bone in bones])
    return np.array(places)


class AddOn(ExportCase):
    def setUp(self) -> None:
        super().setUp()
        bpy.ops.wm.read_factory_settings(use_empty=True)
        addon_utils.enable("throng_takes", default_set=True)

    def load(self, scene: Any, *flags: str) -> None:
        bpy.ops.import_scene.throng(filepath=str(self.export(scene, ".glb", *flags)))

    def dress(self, scene: Any, *flags: str) -> None:
        self.load(scene, *flags)
        puppet.make()
        bpy.ops.throng.put_characters()

    def test_the_rate_the_range_and_the_motion_are_the_take_s(self) -> None:
        flags = ("--fps", "30000/1001", "--from", "1")
        table = self.table(yard(), *flags)
        self.load(yard(), *flags)
        scene = bpy.context.scene
        self.assertAlmostEqual(scene.render.fps / scene.render.fps_base, 30000 / 1001, places=4)
        self.assertEqual((scene.frame_start, scene.frame_end), (0, max(frame for _, frame in table)))
        for frame in range(scene.frame_end + 1):
            scene.frame_set(frame)
            for name in ("Zoë", AWKWARD_NAME, "Never"):
                place, row = bpy.data.objects[name].matrix_world, table.get((name, frame))
                facing = place.to_3x3() @ Vector((0, -1, 0))
                self.assertEqual(facing.length > 0, row is not None, (name, frame))
                if row:
                    self.assertLess(math.dist(place.translation.xy, (float(row["x"]), float(row["y"]))), 0.01)
                    heading = math.degrees(math.atan2(facing.y, facing.x))
                    self.assertLess(degrees_apart(heading, float(row["heading"])), 1)

    def test_survey_coordinates_come_near_the_origin(self) -> None:
        self.load(yard(5_334_002))
        self.assertAlmostEqual(bpy.data.objects["Zoë"].matrix_world.translation.x, 2, places=3)

    def test_feet_do_not_slide(self) -> None:
        self.dress(LANES, "--fps", "60")
        for name, most in (("Quick", 0.03), ("Child", 0.03), ("Slow", 0.1)):
            joints = joints_of(name, ["footL", "footR", "body"], range(90, 210))
            feet, moves = joints[:, :2], np.linalg.norm(np.diff(joints[:, :, :2], axis=0), axis=2)
            lower = feet[:, :, 2].argmin(axis=1)
            one_is_lifted = np.ptp(feet[:, :, 2], axis=1) > 0.03
            planted = np.flatnonzero((lower[1:] == lower[:-1]) & one_is_lifted[1:] & one_is_lifted[:-1])
            slide = moves[planted, lower[planted]].sum() / moves[planted, 2].sum()
            print(f"{name}: the planted foot slides {slide:.1%} of the way", file=sys.stderr)
            with self.subTest(name):
                self.assertLess(slide, most)
            self.assertLess(math.dist(joints[-1, 2, :2], bpy.data.objects[name].location.xy), 0.03)

    def test_whoever_stands_plays_the_idle(self) -> None:
        self.dress(LANES)
        joints = joints_of("Quick", ["footL", "footR", "armL"], range(230, 270))
        swings = np.ptp(joints, axis=0).max(axis=1)
        self.assertLess(swings[:2].max(), 0.01)
        self.assertAlmostEqual(swings[2], 2 * 0.08 * 0.6, delta=0.015)
        self.assertLess(abs(joints[0, 0, 0] - joints[0, 1, 0]), 0.02)  # side by side

    def test_a_second_character_replaces_the_first_on_the_selected(self) -> None:
        self.dress(LANES)
        count = len(bpy.data.objects)
        puppet.make()
        rig_of("Child").children[0].select_set(True)
        bpy.ops.throng.put_characters()
        self.assertEqual(len(bpy.data.objects), count + 2)
        self.assertEqual(rig_of("Child").data, bpy.context.scene.throng.rig.data)
        self.assertNotEqual(rig_of("Quick").data, bpy.context.scene.throng.rig.data)
        self.assertEqual(rig_of("Child").children[0].modifiers[0].object, rig_of("Child"))
        self.assertFalse(bpy.data.objects["Quick"].data.polygons)

    def test_the_dead_lie_down(self) -> None:
        self.dress(PEN)
        head = joints_of("Ada", ["head"], range(0, 301, 300))[:, 0, 2]
        self.assertGreater(head[0], 1.6)
        self.assertLess(head[1], 0.3)
        self.assertTrue(bpy.data.objects["Bull"].data.polygons)

    def test_running_sitting_and_dying_play_their_own_actions(self) -> None:
        bench = {"goals": [{"name": "Bench", "position": [3, 0], "places": [[3, 0]], "seats": True}],
                 "agents": [{"name": "Ada", "position": [0, 0], "goals": [{"goal": "Bench", "wait": 60}]}],
                 "settings": {"duration": 10}}
        sprint = {"goals": [{"name": "Bus", "position": [90, 0]}], "settings": {"duration": 10},
                  "agents": [{"name": "Ada", "position": [0, 0], "max_speed": 4, "goals": ["Bus"]}]}
        for slot, scene in (("run", sprint), ("sit", bench), ("fall", PEN)):
            with self.subTest(slot):
                self.setUp()
                self.load(scene)
                puppet.make()
                choice = bpy.context.scene.throng
                # The walk again, but with the head bowed, which no other action does.
                choice.rig.animation_data.action = choice.walk.copy()
                puppet.swing(choice.rig, "head", math.pi / 2, 1)
                setattr(choice, slot, choice.rig.animation_data.action)
                choice.rig.animation_data.action = None
                choice.rig.pose.bones["head"].rotation_quaternion.identity()
                bpy.ops.throng.put_characters()
                neck = np.diff(joints_of("Ada", ["body", "head"], range(0, 301, 300))[:, :, 2])[:, 0]
                np.testing.assert_allclose(neck, (0.27, 0.04), atol=0.01)

    def test_mistakes_are_named(self) -> None:
        with self.assertRaisesRegex(RuntimeError, "not a whole .glb file that Throng exported"):
            bpy.ops.import_scene.throng(filepath=str(self.export(LANES, ".csv")))
        with self.assertRaisesRegex(RuntimeError, "There are no people"):
            bpy.ops.throng.put_characters()
        self.load(LANES)
        with self.assertRaisesRegex(RuntimeError, "Choose an armature"):
            bpy.ops.throng.put_characters()
        puppet.make()
        bpy.context.scene.throng.walk = bpy.context.scene.throng.idle
        with self.assertRaisesRegex(RuntimeError, 'No foot of "Puppet" steps in "Idle'):
            bpy.ops.throng.put_characters()


if __name__ == "__main__":
    sys.exit(not unittest.main(argv=["in_blender"], exit=False).result.wasSuccessful())
