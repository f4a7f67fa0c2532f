"""File > Import > Throng Take."""

import math

import bpy
import numpy as np
from mathutils import Vector
from mathutils.kdtree import KDTree

from add_on_case import LANES, PEN, AddOnCase, skin_of, slide_of
from takes import AWKWARD_NAME, degrees_apart, plaza, yard


def colours_of(name: str) -> list[tuple[float, ...]]:
    return [tuple(slot.material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value)
            for slot in bpy.data.objects[f"{name} body"].material_slots]


class Takes(AddOnCase):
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

    def test_bodies_are_those_that_blender_s_importer_makes(self) -> None:
        path = str(self.export(PEN, ".glb", "--fps", "24"))
        seen = []
        for importer in (bpy.ops.import_scene.throng, bpy.ops.import_scene.gltf):
            self.setUp()
            importer(filepath=path)
            skins = []
            for frame in range(0, 240, 13):
                bpy.context.scene.frame_set(frame)
                skins += [skin_of("Ada"), skin_of("Bull")]
            seen.append((skins, colours_of("Ada"), colours_of("Bull")))
        self.assertEqual(seen[0][1:], seen[1][1:])
        for ours, theirs in zip(seen[0][0], seen[1][0]):
            tree = KDTree(len(theirs))
            for number, point in enumerate(theirs):
                tree.insert(point, number)
            tree.balance()
            self.assertLess(max(tree.find(point)[2] for point in ours), 0.006)

    def test_the_feet_of_bodies_do_not_slide(self) -> None:
        self.load(LANES, "--fps", "60")
        for name in ("Quick", "Child", "Slow"):
            self.assertLess(slide_of(name), 0.015, name)

    def test_bodies_share_their_meshes_and_keep_their_colours(self) -> None:
        self.load(plaza(64, 1))
        bodies = [item for item in bpy.data.objects if item.name.endswith(" body")]
        self.assertEqual(len(bodies), 64)
        self.assertLessEqual(len({body.data for body in bodies}), 12)
        self.assertGreater(len({tuple(colours_of(f"Person {i + 1}")) for i in range(64)}), 50)
        self.assertEqual([item for item in (*bpy.data.meshes, *bpy.data.materials) if not item.users], [])
        self.assertEqual(len(bpy.context.scene.throng.crowd.objects), 3 * 64)

    def test_a_camera_moves_and_looks_as_in_the_scene(self) -> None:
        keys = [{"time": 0, "position": [0, -9, 2]}, {"time": 2, "position": [6, -4, 5]}]
        self.load({**LANES, "cameras": [{"name": "Crane", "look_at": [1, 2, 1], "keys": keys}]})
        for frame, place in ((0, Vector((0, -9, 2))), (60, Vector((6, -4, 5)))):
            bpy.context.scene.frame_set(frame)
            camera = bpy.context.scene.camera.matrix_world
            self.assertLess((camera.translation - place).length, 0.01)
            self.assertLess((camera.to_3x3() @ Vector((0, 0, -1))).angle(Vector((1, 2, 1)) - place), 0.01)

    def test_markers_lie_down(self) -> None:
        self.load(PEN, "--figures", "markers")
        heights = []
        for frame in (0, 300):
            bpy.context.scene.frame_set(frame)
            heights.append(np.ptp(skin_of("Ada")[:, 2]))
        self.assertTrue(heights[0] > 1.6 and heights[1] < 0.5, heights)

    def test_what_is_no_take_is_refused(self) -> None:
        whole = self.export(LANES, ".glb").read_bytes()
        for content in (b"", b"frame,x,y", whole[:100], whole[:-100], whole.replace(b'"fps"', b'"FPS"')):
            (self.folder / "bad.glb").write_bytes(content)
            with self.assertRaisesRegex(RuntimeError, "not a whole .glb file that Throng exported"):
                bpy.ops.import_scene.throng(filepath=str(self.folder / "bad.glb"))
        with self.assertRaisesRegex(RuntimeError, "No such file"):
            bpy.ops.import_scene.throng(filepath=str(self.folder / "missing.glb"))
        self.assertFalse(bpy.data.objects)
