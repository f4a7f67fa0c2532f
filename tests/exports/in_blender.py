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
from throng_takes import HAS_SLOTS  # noqa: E402
from takes import AWKWARD_NAME, ExportCase, degrees_apart, house, yard  # noqa: E402

LANES: dict[str, Any] = {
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


def joints_of(name: str, bones: list[str], frames: range, end: str = "tail") -> np.ndarray:
    """That end of those bones in the world, by frame and bone."""
    places = []
    for frame in frames:
        bpy.context.scene.frame_set(frame)
        rig = rig_of(name).evaluated_get(bpy.context.evaluated_depsgraph_get())
        places.append([rig.matrix_world @ getattr(rig.pose.bones[bone], end) for bone in bones])
    return np.array(places)


def slide_of(name: str) -> float:
    """How far the planted foot moves, as a share of the body's way."""
    joints = joints_of(name, ["footL", "footR", "body"], range(90, 210), "head")
    feet, moves = joints[:, :2], np.linalg.norm(np.diff(joints[:, :, :2], axis=0), axis=2)
    lower = feet[:, :, 2].argmin(axis=1)
    one_is_lifted = np.ptp(feet[:, :, 2], axis=1) > 0.03
    planted = np.flatnonzero((lower[1:] == lower[:-1]) & one_is_lifted[1:] & one_is_lifted[:-1])
    return moves[planted, lower[planted]].sum() / moves[planted, 2].sum()


def behind_other_slots(walk: bpy.types.Action, same_bones: bool) -> tuple[bpy.types.Action, Any]:
    """An action with a prop's slot, a longer one of another rig that stands still, and last the walk's."""
    action = bpy.data.actions.new("Everyone")
    strip = action.layers.new("Layer").strips.new(type="KEYFRAME")
    prop, other, own = (strip.channelbags.new(action.slots.new("OBJECT", name)) for name in "ABC")
    prop.fcurves.new("location").keyframe_points.insert(200, 1)
    for curve in walk.layers[0].strips[0].channelbags[0].fcurves:
        path = curve.data_path if same_bones else curve.data_path.replace("thigh", "wing")
        other.fcurves.new(path, index=curve.array_index).keyframe_points.insert(100, curve.evaluate(1))
        keys = own.fcurves.new(curve.data_path, index=curve.array_index).keyframe_points
        for key in curve.keyframe_points:
            keys.insert(*key.co)
    return action, own.slot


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

    def test_everyone_is_retimed_to_a_rate_that_is_not_whole(self) -> None:
        table = self.table(LANES, "--fps", "12.5")
        self.load(LANES, "--fps", "12.5")
        bpy.context.scene.frame_set(40)
        for name in ("Quick", "Child", "Slow"):
            self.assertAlmostEqual(bpy.data.objects[name].location.x, float(table[name, 40]["x"]), delta=0.01)

    def test_survey_coordinates_come_near_the_origin(self) -> None:
        self.load(yard(5_334_002))
        self.assertAlmostEqual(bpy.data.objects["Zoë"].matrix_world.translation.x, 2, places=3)

    def test_feet_do_not_slide(self) -> None:
        self.dress(LANES, "--fps", "60")
        for name, most in (("Quick", 0.03), ("Child", 0.03), ("Slow", 0.1)):
            slide = slide_of(name)
            print(f"{name}: the planted foot slides {slide:.1%} of the way", file=sys.stderr)
            with self.subTest(name):
                self.assertLess(slide, most)
            body = joints_of(name, ["body"], range(209, 210))[0, 0]
            self.assertLess(math.dist(body[:2], bpy.data.objects[name].location.xy), 0.03)

    def test_characters_keep_their_heights(self) -> None:
        table = self.table(house(), "--fps", "10")
        self.dress(house(), "--fps", "10")
        frames = range(0, 600, 10)
        for name in ("Ada", "Porter"):
            ground = np.array([float(table[name, frame]["z"]) for frame in frames])
            feet = joints_of(name, ["footL", "footR"], frames, "head")[:, :, 2].min(axis=1)
            self.assertGreater(ground[-1], 6.8)
            self.assertLess(np.abs(feet - ground).max(), 0.15)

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
        self.assertNotIn("Quick body", bpy.data.objects)

    def test_the_dead_lie_down(self) -> None:
        self.dress(PEN, "--figures", "markers")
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

    def test_a_walk_keeps_its_phase_when_others_come_before_it(self) -> None:
        self.dress(LANES)
        feet = joints_of("Slow", ["footL", "footR"], range(0, 200, 7))
        self.setUp()
        self.load({**LANES, "agents": LANES["agents"][::-1]})
        bpy.data.objects["Slow"].name = "Renamed"
        puppet.make()
        bpy.ops.throng.put_characters()
        again = joints_of("Renamed", ["footL", "footR"], range(0, 200, 7))
        np.testing.assert_allclose(again, feet, atol=0.001)

    def test_a_character_from_a_gltf_file_walks(self) -> None:
        """Its shape key is animated too, which from Blender 4.4 is a second slot of the walk."""
        puppet.make()
        body = bpy.data.objects["Puppet body"]
        body.shape_key_add()
        breath = body.shape_key_add()
        breath.data[0].co.z += 1
        for frame, breath.value in ((1, 0), (33, 1)):
            breath.keyframe_insert("value", frame=frame)
        bpy.data.actions.remove(bpy.data.actions["Idle"])
        for owner in (body.parent, body.data.shape_keys):
            animation = owner.animation_data
            track = animation.nla_tracks.new()
            track.name, _, animation.action = "Walk", track.strips.new("Walk", 1, animation.action), None
        path = str(self.folder / "puppet.glb")
        vars(np).setdefault("bool", bool)
        by_track = {"export_animation_mode": "NLA_TRACKS"} if bpy.app.version >= (3, 6) else {}
        bpy.ops.export_scene.gltf(filepath=path, **by_track)

        self.setUp()
        self.load(LANES, "--fps", "60")
        bpy.ops.import_scene.gltf(filepath=path)
        choice = bpy.context.scene.throng
        choice.rig = bpy.data.objects["Puppet"]
        choice.walk = choice.rig.animation_data.action
        if HAS_SLOTS:
            self.assertEqual(len(choice.walk.slots), 2)
        bpy.ops.throng.put_characters()
        self.assertLess(slide_of("Quick"), 0.03)

    @unittest.skipUnless(HAS_SLOTS, "actions have slots from Blender 4.4")
    def test_of_several_slots_the_character_s_own_plays(self) -> None:
        for way in ("it is in use", "it has the rig's name", "its bones fit"):
            with self.subTest(way):
                self.setUp()
                self.load(LANES, "--fps", "60")
                puppet.make()
                choice = bpy.context.scene.throng
                choice.walk, own = behind_other_slots(choice.walk, same_bones=way != "its bones fit")
                choice.rig.animation_data.action = choice.walk if way == "it is in use" else None
                if way == "it is in use":
                    choice.rig.animation_data.action_slot = own
                own.name_display = "Puppet" if way == "it has the rig's name" else "Take 1"
                bpy.ops.throng.put_characters()
                self.assertLess(slide_of("Quick"), 0.03)
                self.assertEqual(len(choice.walk.slots), 3)

    def test_mistakes_are_named(self) -> None:
        with self.assertRaisesRegex(RuntimeError, "not a whole .glb file that Throng exported"):
            bpy.ops.import_scene.throng(filepath=str(self.export(LANES, ".csv")))
        with self.assertRaisesRegex(RuntimeError, "There are no people"):
            bpy.ops.throng.put_characters()
        self.load(LANES, "--figures", "markers")
        with self.assertRaisesRegex(RuntimeError, "Choose an armature"):
            bpy.ops.throng.put_characters()
        puppet.make()
        bpy.context.scene.throng.walk = bpy.context.scene.throng.idle
        with self.assertRaisesRegex(RuntimeError, 'No foot of "Puppet" steps in "Idle'):
            bpy.ops.throng.put_characters()
        for action in (bpy.data.actions.new("Empty"), bpy.data.objects["Quick"].animation_data.action):
            bpy.context.scene.throng.walk = action
            with self.assertRaisesRegex(RuntimeError, 'moves no bones of "Puppet"'):
                bpy.ops.throng.put_characters()


if __name__ == "__main__":
    sys.exit(not unittest.main(argv=["in_blender"], exit=False).result.wasSuccessful())
