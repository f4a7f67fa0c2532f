"""Send to Throng, Update from Throng, and installing the add-on."""

import json
import math
import os
import subprocess
from pathlib import Path
from typing import Any
from unittest import mock

import bpy
from mathutils import Vector

import puppet
from add_on_case import LANES, AddOnCase, rig_of, slide_of
from takes import yard
from throng_takes import program


def add_box(name: str, middle: tuple[float, ...], size: tuple[float, ...]) -> bpy.types.Object:
    bpy.ops.mesh.primitive_cube_add(size=1, location=middle)
    box = bpy.context.object
    box.name, box.scale = name, size
    return box


def place_of(name: str, frame: int) -> Vector:
    bpy.context.scene.frame_set(frame)
    return bpy.data.objects[name].matrix_world.translation.copy()


def census() -> list[list[str]]:
    data = bpy.data
    return [sorted(items.keys()) for items in (data.objects, data.collections, data.scenes)] + [
        [str(len(items)) for items in (data.actions, data.meshes, data.armatures, data.materials)]]


class RoundTrip(AddOnCase):
    def setUp(self) -> None:
        super().setUp()
        self.file = self.folder / "my shot.throng"
        bpy.context.scene.throng.file = str(self.file)
        bpy.context.scene.frame_end = 121

    def save(self, scene: dict[str, Any]) -> None:
        self.file.write_text(json.dumps({"format": "throng-scene", "version": 1, **scene}))

    def send(self, *names: str) -> dict[str, Any]:
        for item in bpy.context.scene.objects:
            item.select_set(item.name in names)
        bpy.ops.throng.send()
        self.assertEqual({item.name for item in bpy.context.selected_objects}, set(names))
        return json.loads(self.file.read_text())

    def test_a_set_goes_there_and_a_crowd_comes_back(self) -> None:
        scene = bpy.context.scene
        scene.frame_start, scene.frame_end, scene.render.fps = 1001, 1301, 25
        add_box("Floor", (0, 0, 0.9), (12, 8, 0.2))
        crate = add_box("Crate", (0, 0, 2), (2, 2, 2))
        add_box("Unsent", (3, 0, 2), (0.2, 9, 2))
        sent = self.send("Floor", "Crate")
        self.assertEqual((sent["settings"]["frame_rate"], sent["settings"]["duration"]), (25, 12))
        self.assertEqual(sent["set"]["file"], "my shot.set.glb")

        self.save({**sent, "goals": [{"name": "End", "position": [5, 0]}],
                   "agents": [{"name": "Ada", "position": [-5, 0], "goals": ["End"]}]})
        for crate.location.y, detours in ((0, True), (3, False)):
            self.send("Floor", "Crate", *(["Ada body"] if "Ada" in bpy.data.objects else []))
            bpy.ops.throng.update()
            way = [place_of("Ada", frame) for frame in range(1001, 1302, 10)]
            self.assertLess(math.dist(way[0], (-5, 0, 1)), 0.05)
            self.assertLess(math.dist(way[-1], (5, 0, 1)), 0.6)
            self.assertEqual(max(abs(place.y) for place in way) > 1.1, detours)

    def test_the_camera_goes_along_from_the_start_of_the_range(self) -> None:
        scene = bpy.context.scene
        scene.frame_start, scene.frame_end = 101, 149
        scene.render.resolution_x, scene.render.resolution_y = 2000, 1000
        floor = add_box("Floor", (0, 0, -0.1), (12, 8, 0.2))
        bpy.ops.object.camera_add()
        camera = scene.camera = bpy.context.object
        camera.name, camera.data.lens = "Crane", 28
        camera.constraints.new("TRACK_TO").target = floor
        for frame, camera.location in ((101, (0, -9, 2)), (149, (6, -9, 5))):
            camera.keyframe_insert("location", frame=frame)
        scene.frame_set(120)
        (sent,) = self.send("Floor")["cameras"]
        self.assertEqual((sent["name"], scene.frame_current), ("Crane", 120))
        self.assertAlmostEqual(sent["aspect"], 2, places=3)
        for key, time, place in ((sent["keys"][0], 0, (0, -9, 2)), (sent["keys"][-1], 2, (6, -9, 5))):
            self.assertAlmostEqual(key["time"], time, places=3)
            self.assertAlmostEqual({**sent, **key}["lens"], 28, places=1)
            self.assertLess(math.dist(key["position"], place), 0.002)
            sight = Vector(key["look_at"]) - Vector(place)
            self.assertLess(sight.angle(floor.location - Vector(place)), 0.002)

    def test_the_scene_is_named_after_the_blend_file_once(self) -> None:
        bpy.context.scene.throng.file = ""
        add_box("Floor", (0, 0, -0.1), (12, 8, 0.2))
        for name in ("my shot.blend", "version 2.blend"):
            bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / name))
            self.send("Floor")
        self.assertEqual(list(self.folder.glob("*.throng")), [self.file])

    def test_one_editor_is_opened_on_the_scene(self) -> None:
        editor, log = self.folder / "throng", self.folder / "log"
        editor.write_text(f'#!/bin/sh\necho "$1" >> "{log}"\nexec sleep 60\n')
        editor.chmod(0o755)
        with mock.patch.dict(os.environ, THRONG=str(editor)):
            for _ in range(2):
                program.open_editor(self.file)
        self.addCleanup(program.editors[self.file].wait)
        self.addCleanup(program.editors[self.file].kill)
        with self.assertRaises(subprocess.TimeoutExpired):
            program.editors[self.file].wait(1)
        self.assertEqual(log.read_text(), f"{self.file}\n")

    def test_a_scene_in_centimetres_keeps_its_size(self) -> None:
        bpy.context.scene.unit_settings.scale_length = 0.01
        add_box("Floor", (0, 0, -10), (1200, 800, 20))
        self.save({**self.send("Floor"), "agents": [{"name": "Ada", "position": [5, 3]}]})
        for _ in range(2):
            bpy.ops.throng.update()
            self.assertLess(math.dist(place_of("Ada", 100), (500, 300, 0)), 2)

    def test_an_update_touches_nothing_but_the_crowd(self) -> None:
        scene = bpy.context.scene
        self.save(LANES)
        bpy.ops.throng.update()
        hat, prop = add_box("Hat", (0, 0, 2), (1, 1, 1)), add_box("Prop", (0, 0, 0), (1, 1, 1))
        hat.parent, hat.parent_type, hat.parent_bone = rig_of("Quick"), "BONE", "head"
        scene.throng.crowd.objects.link(prop)
        prop.constraints.new("TRACK_TO").target = bpy.data.objects["Slow"]
        bpy.data.objects["Child"].name = "Hero"
        bpy.data.objects["Hero"].select_set(True)
        bpy.data.objects["Slow body"].hide_render = True
        turntable = add_box("Turntable", (100, 0, 0), (1, 1, 1))
        for name in ("Quick", "Hero", "Slow"):
            bpy.data.objects[name].parent = turntable
        bpy.data.objects["Hero"].select_set(True)
        scene.render.engine = "BLENDER_WORKBENCH"
        scene.frame_set(50)

        def state() -> Any:
            return (census(), scene.frame_current, scene.frame_start, scene.frame_end, scene.render.fps,
                    scene.render.engine, bpy.context.object.name,
                    {item.name for item in bpy.context.selected_objects})

        before = state()
        self.save({**LANES, "agents": [{**agent, "position": [-1, agent["position"][1]]}
                                       for agent in LANES["agents"]]})
        bpy.ops.throng.update()
        self.assertEqual(state(), before)
        self.assertEqual((hat.parent, hat.parent_bone), (rig_of("Quick"), "head"))
        self.assertEqual(prop.constraints[0].target, bpy.data.objects["Slow"])
        self.assertTrue(bpy.data.objects["Slow body"].hide_render)
        self.assertLess(math.dist(place_of("Hero", 1), (99, 3, 0)), 0.01)

    def test_characters_outlast_an_update(self) -> None:
        bpy.context.scene.render.fps, bpy.context.scene.frame_end = 60, 240
        self.save({**LANES, "agents": LANES["agents"][:2]})
        bpy.ops.throng.update()
        puppet.make()
        bpy.ops.throng.put_characters()
        self.save({**LANES, "agents": LANES["agents"][1:]})
        bpy.ops.throng.update()
        self.assertFalse([name for name in bpy.data.objects.keys() if name.startswith("Quick")])
        for name in ("Child", "Slow"):
            self.assertEqual(rig_of(name).children[0].data, bpy.data.meshes["Puppet"])
            self.assertLess(slide_of(name), 0.02)
        before = census()
        bpy.ops.throng.update()
        self.assertEqual(census(), before)

    def test_an_imported_take_is_updated_where_it_stands(self) -> None:
        self.load(yard(5_334_002), "--from", "3", "--to", "6")
        before, places = census(), [place_of("Zoë", frame) for frame in (0, 90)]
        self.save(yard(5_334_002))
        bpy.ops.throng.update()
        self.assertEqual(census()[:3], before[:3])
        for frame, place in zip((0, 90), places):
            self.assertLess(math.dist(place_of("Zoë", frame), place), 0.01)

    def test_a_refusal_loses_nothing(self) -> None:
        with self.assertRaisesRegex(RuntimeError, "There is no scene"):
            bpy.ops.throng.update()
        with self.assertRaisesRegex(RuntimeError, "Select the meshes"):
            bpy.ops.throng.send()
        add_box("Floor", (0, 0, -0.1), (30, 30, 0.2))
        self.save({**self.send("Floor"), **LANES})
        bpy.ops.throng.update()
        self.file.write_text("my notes")
        before, old_set = census(), (self.folder / "my shot.set.glb").read_bytes()
        with self.assertRaisesRegex(RuntimeError, "my shot.throng, line 1"):
            bpy.ops.throng.update()
        bpy.data.objects["Floor"].location.x = 1
        with self.assertRaisesRegex(RuntimeError, "is no scene"):
            bpy.ops.throng.send()
        self.assertEqual((census(), (self.folder / "my shot.set.glb").read_bytes(), self.file.read_text()),
                         (before, old_set, "my notes"))
        bpy.context.scene.throng.file = ""
        with self.assertRaisesRegex(RuntimeError, "Save the .blend file first"):
            bpy.ops.throng.send()


INSTALL = """
import bpy
if bpy.app.version >= (4, 2):
    bpy.ops.extensions.package_install_files(filepath={archive!r}, repo="user_default",
                                             enable_on_install=True)
    name = "bl_ext.user_default.throng_takes"
else:
    bpy.ops.preferences.addon_install(filepath={archive!r})
    bpy.ops.preferences.addon_enable(module=(name := "throng_takes"))
bpy.context.preferences.addons[name].preferences.program = {program!r}
bpy.context.scene.throng.file = {scene!r}
bpy.context.scene.frame_end = 10
bpy.ops.throng.update()
assert "Quick body" in bpy.data.objects
bpy.ops.preferences.addon_disable(module=name)
assert not hasattr(bpy.context.scene, "throng")
"""


class Installing(AddOnCase):
    def test_the_archive_installs_and_works(self) -> None:
        environment = {key: value for key, value in os.environ.items() if not key.startswith("BLENDER_USER")}
        throng = environment.pop("THRONG")
        script = INSTALL.format(archive=str(Path(throng).with_name("throng_takes.zip")), program=throng,
                                scene=str(self.export(LANES, ".csv").with_suffix(".throng")))
        done = subprocess.run(
            [bpy.app.binary_path, "--background", "--python-exit-code", "1", "--python-expr", script],
            env={**environment, "XDG_CONFIG_HOME": str(self.folder)}, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
