"""Makes the objects of a take.

Blender's glTF importer takes a time that grows with the square of the number of skins. So it is given a
file with one sample of each figure and no motion. The bodies are copies of these, and share their meshes.
"""

import tempfile
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Context, Material, Object
from mathutils import Quaternion

from .crowds import Crowd
from .curves import CONSTANT, LINEAR, new_curves, set_keys
from .glb import TO_BLENDER, Glb, transform_of
from .objects import remove, selecting
from .posing import Binding
from .takes import Body, Figure, Take

KEY = "throng_key"  # an extra by which to find what the importer made
LONGEST_NAME = 63  # in bytes


def bone_names(figure: Figure) -> list[str]:
    return [name if len(name.encode()) <= LONGEST_NAME else f"{name[:14]} {number}"
            for number, name in enumerate(figure.joints)]


def add_sample(file: Glb, take: Take, body: Body) -> None:
    figure = take.figures[body.figure]
    nodes = file.json["nodes"]
    rig = file.add_root({"name": figure.name, "extras": {KEY: f"rig {body.figure}"}})
    joints: list[int] = []
    for joint, (name, parent) in enumerate(zip(bone_names(figure), figure.parents)):
        joints.append(file.add("nodes", {"name": name, **transform_of(figure.local(figure.rests, joint))}))
        nodes[rig if parent < 0 else joints[parent]].setdefault("children", []).append(joints[-1])
    skin = file.add("skins", {"name": figure.name, "joints": joints, "inverseBindMatrices": body.figure})
    file.add_root({"mesh": body.mesh, "skin": skin, "extras": {KEY: f"body {body.figure}"}})


def add_swatches(file: Glb, take: Take) -> None:
    """A mesh with a triangle in each of the bodies' materials, as the importer makes only those in use."""
    swatches = {}
    triangle = file.add_array([0, 1, 2], "<u4")
    for body in take.bodies:
        for part in file.json["meshes"][body.mesh]["primitives"]:
            attributes = {key: value for key, value in part["attributes"].items()
                          if key in ("POSITION", "TEXCOORD_0")}
            swatches[part["material"]] = {**part, "attributes": attributes, "indices": triangle}
    for material in swatches:
        file.json["materials"][material]["extras"] = {KEY: material}
    mesh = file.add("meshes", {"primitives": list(swatches.values())})
    file.add_root({"mesh": mesh, "extras": {KEY: "swatches"}})


def still_file(take: Take, wanted: list[int], samples: list[Body]) -> Glb:
    numbers = {node: number for number, node in enumerate(wanted)}
    nodes = []
    for node in wanted:
        source = take.nodes[node]
        children = [numbers[child] for child in source.get("children", ()) if child in numbers]
        nodes.append({**source, "extras": {**source.get("extras", {}), KEY: str(node)}, "children": children})
    kept = {key: value for key, value in take.file.json.items() if key not in ("animations", "skins")}
    roots = [numbers[node] for node in wanted if node not in take.parents]
    file = Glb({**kept, "nodes": nodes, "scenes": [{"nodes": roots}]}, take.file.binary)
    for body in samples:
        add_sample(file, take, body)
    if samples:
        add_swatches(file, take)
    return file


def imported(context: Context, file: Glb) -> dict[str, Object]:
    """By their keys."""
    old = set(bpy.data.objects)
    with tempfile.TemporaryDirectory() as folder, selecting(context, ()):
        file.write(Path(folder, "take.glb"))
        bpy.ops.import_scene.gltf(filepath=str(Path(folder, "take.glb")), bone_heuristic="TEMPERANCE")
    return {item.pop(KEY): item for item in set(bpy.data.objects) - old if KEY in item}


def animate(item: Object, take: Take, node: int, first_frame: int) -> None:
    def turned(values: np.ndarray) -> np.ndarray:
        return values[:, [3, 0, 2, 1]] * (1, 1, -1, 1)

    # The importer turns a camera, as its axes differ.
    resting = Quaternion(turned(np.array([take.resting(node, "rotation")]))[0])
    correction = resting.inverted() @ item.rotation_quaternion
    curves = new_curves(item)
    for path, channel in take.channels[node].items():
        if path == "translation":
            path, values = "location", channel.values[:, [0, 2, 1]] * (1, -1, 1)
        elif path == "rotation":
            corrected = np.array([Quaternion(unit) @ correction for unit in np.eye(4)])
            path, values = "rotation_quaternion", turned(channel.values) @ corrected
        else:
            values = channel.values[:, [0, 2, 1]]
        frames = np.round(channel.times.astype(float) * take.fps, 3) + first_frame
        for index, row in enumerate(values.T):
            set_keys(curves.new(path, index=index), frames, row, CONSTANT if channel.is_stepped else LINEAR)


class Sample:
    """What the importer made of one figure."""

    def __init__(self, take: Take, body: Body, made: dict[str, Object],
                 materials: dict[int, Material]) -> None:
        self.take, self.materials = take, materials
        self.rig, self.skin = made[f"rig {body.figure}"], made[f"body {body.figure}"]
        figure = take.figures[body.figure]
        self.binding = Binding(figure, self.rig.data, bone_names(figure),
                               [TO_BLENDER @ rest for rest in figure.rests], TO_BLENDER)
        self.slots = [list(self.skin.data.materials).index(material) for material in self.materials_of(body)]
        self.rig["throng_figure"] = self.skin["throng_figure"] = figure.name
        self.rig.show_in_front, self.rig.data.display_type = False, "WIRE"

    def materials_of(self, body: Body) -> list[Material]:
        return [self.materials[part["material"]]
                for part in self.take.file.json["meshes"][body.mesh]["primitives"]]

    def copy_for(self, body: Body, person: Object, crowd: Crowd) -> None:
        rig, skin = self.rig.copy(), self.skin.copy()
        crowd.add(rig, f"{person['name']} rig")
        crowd.add(skin, body.name)
        rig.parent, skin.parent, skin.modifiers[0].object = person, rig, rig
        for slot, material in zip(self.slots, self.materials_of(body)):
            skin.material_slots[slot].link = "OBJECT"
            skin.material_slots[slot].material = material
        self.binding.animate(rig, self.take.motion_of(body), crowd.first_frame)


def build(context: Context, take: Take, crowd: Crowd, agents_only: bool) -> dict[int, Object]:
    """The agents go into the crowd. Returns the objects by their nodes."""
    joints = {joint for body in take.bodies for joint in body.joints}
    agents = {node for node in range(len(take.nodes)) if node not in joints and take.is_agent(node)}
    anchor = take.anchor
    wanted = [node for node, source in enumerate(take.nodes) if node not in joints and "skin" not in source
              and (not agents_only or node in agents or node == anchor)]
    firsts = {body.figure: body for body in reversed(take.bodies)}
    made = imported(context, still_file(take, wanted, list(firsts.values())))

    for node in wanted:
        item = made[str(node)]
        if node in take.channels:
            animate(item, take, node, crowd.first_frame)
        if node in agents:
            item.empty_display_size = 0.2
            crowd.add(item, take.nodes[node]["name"])
    if take.bodies:
        swatches = made["swatches"]
        materials = {material.pop(KEY): material for material in swatches.data.materials}
        samples = {figure: Sample(take, body, made, materials) for figure, body in firsts.items()}
        for body in take.bodies:
            samples[body.figure].copy_for(body, made[str(body.person)], crowd)
        remove([swatches, *(part for sample in samples.values() for part in (sample.rig, sample.skin))])
    return {node: made[str(node)] for node in wanted}
