"""What the add-on's tests share."""

from typing import Any

import addon_utils
import bpy
import numpy as np

import puppet
from takes import ExportCase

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


def skin_of(name: str) -> np.ndarray:
    """The vertices of all that hangs from that person, in the world."""
    graph, points = bpy.context.evaluated_depsgraph_get(), []
    for part in bpy.data.objects[name].children_recursive:
        if part.type == "MESH":
            posed = part.evaluated_get(graph)
            points += [posed.matrix_world @ vertex.co for vertex in posed.data.vertices]
    return np.array(points)


def slide_of(name: str, frames: range = range(90, 210)) -> float:
    """How far the lowest vertex moves while it is on the ground, as a share of the person's way."""
    skins, places = [], []
    for frame in frames:
        bpy.context.scene.frame_set(frame)
        skins.append(skin_of(name))
        places.append(bpy.data.objects[name].matrix_world.translation.xy)
    slid = way = 0.0
    for before, after, step in zip(skins, skins[1:], np.linalg.norm(np.diff(places, axis=0), axis=1)):
        heights = np.maximum(before[:, 2], after[:, 2])
        if (touching := heights < heights.min() + 0.002).any() and heights.min() < 0.02:
            slid += np.linalg.norm((after - before)[touching, :2], axis=1).min()
            way += step
    return slid / way


class AddOnCase(ExportCase):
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
        self.assertFalse([item for item in bpy.data.objects  # which would mean that Throng planned no steps
                          if item.animation_data and item.animation_data.nla_tracks])
