"""Put on Paths."""

import math
import os
import sys
import unittest
from typing import Any
from unittest import mock

import bpy
import numpy as np

import puppet
from add_on_case import LANES, PEN, AddOnCase, joints_of, rig_of, skin_of, slide_of
from takes import house
from throng_takes.curves import HAS_SLOTS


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


class Characters(AddOnCase):
    def test_feet_do_not_slide(self) -> None:
        for figures in ("auto", "markers"):
            self.setUp()
            self.dress(LANES, "--fps", "60", "--figures", figures)
            for name in ("Quick", "Child", "Slow"):
                slide = slide_of(name)
                print(f"{name}: the planted foot slides {slide:.1%} of the way", file=sys.stderr)
                self.assertLess(slide, 0.02, (figures, name))
                head = joints_of(name, ["head"], range(209, 210))[0, 0]
                self.assertLess(math.dist(head[:2], bpy.data.objects[name].location.xy), 0.2)
                self.assertAlmostEqual(head[2], 1.2 if name == "Child" else 1.72, delta=0.16)
                heel, toe = (joints_of(name, ["footL"], range(209, 210), end)[0, 0]
                             for end in ("head", "tail"))
                self.assertGreater(toe[0], heel[0] + 0.03)

    def test_feet_stay_planted_round_corners_with_no_actions(self) -> None:
        goals = [{"name": name, "position": place} for name, place in (("a", [2, 0]), ("b", [0, 0.5]))]
        self.load({"goals": goals, "settings": {"duration": 8},
                   "agents": [{"name": "Ada", "position": [0, 0], "goals": ["a", "b"], "repeat": True}]})
        puppet.make()
        bpy.context.scene.throng.walk = bpy.context.scene.throng.idle = None
        bpy.ops.throng.put_characters()
        self.assertLess(slide_of("Ada", range(240)), 0.03)

    def test_a_bone_that_only_a_constraint_moved_stays_on_the_body(self) -> None:
        self.load(LANES)
        puppet.make()
        rig = bpy.context.scene.throng.rig
        bpy.ops.object.mode_set(mode="EDIT")
        nose = rig.data.edit_bones.new("nose")
        nose.head, nose.tail = (9, 0, 160), (14, 0, 160)
        bpy.ops.object.mode_set(mode="OBJECT")
        rule = rig.pose.bones["nose"].constraints.new("CHILD_OF")
        rule.target, rule.subtarget = rig, "head"
        bpy.ops.throng.put_characters()
        gaps = np.diff(joints_of("Quick", ["head", "nose"], range(60), "head"), axis=1)
        self.assertLess(np.ptp(np.linalg.norm(gaps, axis=2)), 0.001)

    def test_feet_land_on_the_treads(self) -> None:
        table = self.table(house(), "--fps", "10")
        self.dress(house(), "--fps", "10", "--origin", "3,4")
        for name in ("Ada", "Porter"):
            gaps = []
            for frame in range(0, 600, 7):
                bpy.context.scene.frame_set(frame)
                gaps.append(skin_of(name)[:, 2].min() - float(table[name, frame]["z"]))
            self.assertGreater(float(table[name, 599]["z"]), 6.8)
            self.assertLess(np.abs(gaps).max(), 0.3)
        graph, contacts = bpy.context.evaluated_depsgraph_get(), []
        for item in bpy.context.scene.throng.crowd.objects:
            item.hide_viewport = item.type == "MESH"
        for frame in range(0, 600, 3):
            feet = joints_of("Ada", ["footL", "footR"], range(frame, frame + 1), "head")[0]
            treads = [bpy.context.scene.ray_cast(graph, foot, (0, 0, -1))[1].z for foot in feet]
            contacts.append((feet[:, 2] - treads).min())
        self.assertLess(np.percentile(np.abs(np.array(contacts) - 0.06), 90), 0.06)

    def test_whoever_stands_plays_the_idle(self) -> None:
        self.dress(LANES)
        joints = joints_of("Quick", ["footL", "footR", "armL"], range(230, 270))
        swings = np.ptp(joints, axis=0).max(axis=1)
        self.assertLess(swings[:2].max(), 0.01)
        self.assertAlmostEqual(swings[2], 2 * 0.08 * 0.6, delta=0.03)

    def test_a_second_character_replaces_the_first_on_the_selected(self) -> None:
        self.dress(LANES)
        count = len(bpy.data.objects)
        puppet.make()
        rig_of("Child").children[0].select_set(True)
        bpy.ops.throng.put_characters()
        self.assertEqual(len(bpy.data.objects), count + 2)
        mesh = bpy.context.scene.throng.rig.children[0].data
        self.assertEqual(rig_of("Child").children[0].data, mesh)
        self.assertNotEqual(rig_of("Quick").children[0].data, mesh)
        self.assertEqual(rig_of("Child").children[0].modifiers[0].object, rig_of("Child"))
        self.assertNotIn("Quick body", bpy.data.objects)

    def test_the_dead_lie_down(self) -> None:
        self.dress(PEN)
        head = joints_of("Ada", ["head"], range(0, 301, 300))[:, 0, 2]
        self.assertGreater(head[0], 1.6)
        self.assertLess(head[1], 0.3)
        self.assertTrue(bpy.data.objects["Bull body"].data.polygons)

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
                head = [joints_of("Ada", ["head"], range(300, 301), end)[0, 0] for end in ("head", "tail")]
                self.assertLess(abs(head[1][2] - head[0][2]), 0.1)
                self.assertGreater(head[0][2], 0.9)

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

    def test_a_take_from_blender_s_own_importer_is_dressed(self) -> None:
        bpy.context.scene.render.fps = 60
        vars(np).setdefault("bool", bool)
        bpy.ops.import_scene.gltf(filepath=str(self.export(LANES, ".glb", "--fps", "60")))
        puppet.make()
        bpy.ops.throng.put_characters()
        self.assertNotIn("Quick body", bpy.data.objects)
        self.assertLess(slide_of("Quick"), 0.02)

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
                choice.stride = 1.3
                bpy.ops.throng.put_characters()
                self.assertLess(slide_of("Quick"), 0.08)
                self.assertEqual(len(choice.walk.slots), 3)

    def test_mistakes_are_named(self) -> None:
        with self.assertRaisesRegex(RuntimeError, "There are no people"):
            bpy.ops.throng.put_characters()
        self.load(LANES)
        choice = bpy.context.scene.throng
        with self.assertRaisesRegex(RuntimeError, "Choose an armature"):
            bpy.ops.throng.put_characters()
        choice.rig = rig_of("Quick")
        with self.assertRaisesRegex(RuntimeError, "Choose your own armature"):
            bpy.ops.throng.put_characters()
        puppet.make()
        # A body has a bone "head" too.
        for action in (bpy.data.actions.new("Empty"), bpy.data.objects["Quick"].animation_data.action,
                       rig_of("Quick").animation_data.action):
            choice.walk = action
            with self.assertRaisesRegex(RuntimeError, 'moves no bones of "Puppet"'):
                bpy.ops.throng.put_characters()
        choice.walk, choice.stride, choice.run = bpy.data.actions["Walk"], 1.3, choice.idle
        with self.assertRaisesRegex(RuntimeError, 'No foot of "Puppet" steps in "Idle"'):
            bpy.ops.throng.put_characters()
        self.assertIn("Quick body", bpy.data.objects)


class Cycles(AddOnCase):
    """Where Throng plans no steps, the character's own actions play."""

    def assert_walks_by_strips(self, name: str) -> None:
        bpy.ops.throng.put_characters()
        self.assertTrue(rig_of(name).animation_data.nla_tracks)
        self.assertLess(slide_of(name), 0.08)

    def test_with_a_stride(self) -> None:
        self.load(LANES, "--fps", "60")
        puppet.make()
        bpy.context.scene.throng.stride = puppet.STRIDE / 100
        self.assert_walks_by_strips("Quick")

    def test_without_the_program(self) -> None:
        self.load(LANES, "--fps", "60")
        puppet.make()
        with mock.patch.dict(os.environ, THRONG=str(self.folder / "nothing")):
            self.assert_walks_by_strips("Child")
            bpy.context.scene.throng.walk = None
            with self.assertRaisesRegex(RuntimeError, "nothing is no program"):
                bpy.ops.throng.put_characters()

    def test_for_what_is_no_humanoid(self) -> None:
        self.load(LANES, "--fps", "60")
        puppet.make()
        rig = bpy.context.scene.throng.rig
        bpy.ops.object.mode_set(mode="EDIT")
        for name in ("head", "armL", "armR", "footL", "footR"):
            rig.data.edit_bones.remove(rig.data.edit_bones[name])
        bpy.ops.throng.put_characters()
        self.assertTrue(rig_of("Quick").animation_data.nla_tracks)
        bpy.context.scene.throng.walk = None
        with self.assertRaisesRegex(RuntimeError, "it is no humanoid"):
            bpy.ops.throng.put_characters()

    def test_on_a_beast(self) -> None:
        self.load(PEN)
        puppet.make()
        bpy.data.objects["Bull"].select_set(True)
        bpy.ops.throng.put_characters()
        self.assertTrue(rig_of("Bull").animation_data.nla_tracks)
        self.assertEqual(["Ada body" in bpy.data.objects, "Bull body" in bpy.data.objects], [True, False])
