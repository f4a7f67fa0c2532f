"""Writes the user's rig for Throng to read: its bones, its skin and its clips, but no materials.

Blender's exporter is not used, as its versions differ in how they name actions and in the axes of bones. Here
a joint has its bone's axes.
"""

from pathlib import Path
from typing import Any, Optional

import bpy
import numpy as np
from bpy.types import Action, Object
from mathutils import Matrix

from .characters import Pose, alone, poses_of, range_of
from .glb import FROM_BLENDER, Glb, transform_of
from .refusal import Refusal

ROOT = "Throng root"  # a further bone, from which all the others hang


def rigid(matrix: Matrix) -> Matrix:
    return Matrix.LocRotScale(matrix.translation, matrix.to_quaternion(), None)


def carrier_of(item: Object) -> Optional[str]:
    """The bone that it hangs from."""
    if item.parent_type == "BONE" and item.parent:
        return item.parent_bone
    return carrier_of(item.parent) if item.parent else None


def pulls_on(item: Object, mesh: Any, joints: dict[str, int]) -> np.ndarray:
    """For each vertex, the four strongest weights with their joints. A loose vertex has none."""
    is_skinned = any(modifier.type == "ARMATURE" for modifier in item.modifiers)
    groups = {group.index: joints[group.name] for group in item.vertex_groups
              if is_skinned and group.name in joints}
    carrier = carrier_of(item)
    pulls = np.zeros((len(mesh.vertices), 4, 2), np.float32)
    for row, vertex in zip(pulls, mesh.vertices):
        own = [(link.weight, groups[link.group]) for link in vertex.groups
               if link.weight and link.group in groups]
        if not own and carrier in joints:
            own = [(1, joints[carrier])]
        if own:
            row[:len(own[:4])] = sorted(own, reverse=True)[:4]
    return pulls


def add_skin(file: Glb, rig: Object, space: Matrix, joints: dict[str, int]) -> list[dict[str, Any]]:
    """Returns the primitives."""
    primitives = []
    with alone(rig) as (scene, copies):
        resting = copies[0].data = rig.data.copy()
        resting.pose_position = "REST"
        scene.frame_set(0)
        graph = scene.view_layers[0].depsgraph
        inward = space @ copies[0].evaluated_get(graph).matrix_world.inverted()
        for item in (copy.evaluated_get(graph) for copy in copies):
            if item.type != "MESH" or item.hide_render:
                continue
            mesh = item.data
            mesh.calc_loop_triangles()
            points = np.empty((len(mesh.vertices), 3), np.float32)
            corners = np.empty((len(mesh.loop_triangles), 3), np.int32)
            mesh.vertices.foreach_get("co", points.ravel())
            mesh.loop_triangles.foreach_get("vertices", corners.ravel())
            pulls = pulls_on(item, mesh, joints)
            totals = pulls[:, :, 0].sum(axis=1)
            corners = corners[(totals[corners] > 0).all(axis=1)]
            if not len(corners):
                continue
            place = np.array(inward @ item.matrix_world)
            primitives.append({"indices": file.add_array(corners.ravel(), "<u4"), "attributes": {
                "POSITION": file.add_array(points @ place[:3, :3].T + place[:3, 3]),
                "JOINTS_0": file.add_array(pulls[:, :, 1], "<u2"),
                "WEIGHTS_0": file.add_array(pulls[:, :, 0] / np.maximum(totals, 1e-9)[:, None])}})
    bpy.data.armatures.remove(resting)
    return primitives


def write_character(path: Path, rig: Object, clips: dict[str, Action], fps: float) -> None:
    space = FROM_BLENDER @ rig.matrix_world.to_3x3().to_4x4()
    parents = {bone.name: bone.parent.name if bone.parent else ROOT for bone in rig.data.bones}

    def placed(pose: Pose) -> Pose:
        return {ROOT: rigid(space), **{bone: rigid(space @ pose[bone]) for bone in parents}}

    def local(pose: Pose, bone: str) -> Matrix:
        return pose[parents[bone]].inverted() @ pose[bone] if bone in parents else pose[bone]

    file, rest = Glb(), placed({bone.name: bone.matrix_local for bone in rig.data.bones})
    joints = {bone: file.add("nodes", {"name": bone, **transform_of(local(rest, bone))}) for bone in rest}
    file.json["scenes"][0]["nodes"].append(joints[ROOT])
    for bone, parent in parents.items():
        file.json["nodes"][joints[parent]].setdefault("children", []).append(joints[bone])

    primitives = add_skin(file, rig, space, joints)
    if not primitives:
        raise Refusal("no mesh among its children follows its bones")
    binds = file.add_array([np.array(rest[bone].inverted()).T for bone in joints])
    skin = file.add("skins", {"joints": list(joints.values()), "inverseBindMatrices": binds})
    mesh = file.add("meshes", {"primitives": primitives})
    file.add_root({"name": "Throng skin", "mesh": mesh, "skin": skin})

    for name, action in clips.items():
        start, end = range_of(rig, action)
        frames = np.linspace(start, end, round(end - start) + 1)
        poses = [placed(pose) for pose in poses_of(rig, action, frames)]
        file.add_animation(name, (frames - start) / fps,
                           {joints[bone]: [local(pose, bone) for pose in poses] for bone in parents})
    file.write(path)
