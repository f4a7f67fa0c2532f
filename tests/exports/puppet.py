"""A rigged character for Blender, with the habits of those that people download: it is in centimetres, faces
sideways, stands off the origin, has a root bone on the ground, and its walk travels and starts at frame 1."""

import math
from typing import Callable

import bmesh
import bpy
from mathutils import Matrix, Quaternion, Vector

STRIDE = 130
HIP, ANKLE, LIMB = 88, 6, 43
SIDES = {"L": 9, "R": -9}

# The name, the parent, the two ends and the thickness.
BONES: list[tuple[str, str, tuple[float, ...], tuple[float, ...], tuple[float, float]]] = [
    ("root", "", (0, 0, 0), (-20, 0, 0), (0, 0)),
    ("body", "root", (0, 0, HIP), (0, 0, 145), (20, 32)),
    ("head", "body", (0, 0, 149), (0, 0, 172), (19, 17))]
for side, y in SIDES.items():
    BONES += [("arm" + side, "body", (0, 2.3 * y, 142), (0, 2.3 * y, 82), (8, 8)),
              ("thigh" + side, "body", (0, y, HIP), (0, y, HIP - LIMB), (14, 13)),
              ("shin" + side, "thigh" + side, (0, y, HIP - LIMB), (0, y, HIP - 2 * LIMB), (11, 10)),
              ("foot" + side, "shin" + side, (0, y, HIP - 2 * LIMB), (16, y, HIP - 2 * LIMB), (0, 10))]


def material(colour: tuple[float, float, float]) -> bpy.types.Material:
    made = bpy.data.materials.new("Puppet")
    made.diffuse_color = (*colour, 1)
    return made


def make_body(rig: bpy.types.Object, shirt: tuple[float, float, float]) -> None:
    body = bpy.data.objects.new("Puppet body", bpy.data.meshes.new("Puppet"))
    bpy.context.scene.collection.objects.link(body)
    for colour in (shirt, (0.6, 0.36, 0.24), (0.03, 0.04, 0.07)):
        body.data.materials.append(material(colour))
    mesh = bmesh.new()
    weights = mesh.verts.layers.deform.verify()
    for name, _, head, tail, (depth, width) in BONES[1:]:
        size = (depth or 24, width, abs(head[2] - tail[2]) or 12, 1)
        place = Matrix.Translation((Vector(head) + Vector(tail)) / 2) @ Matrix.Diagonal(size)
        group = body.vertex_groups.new(name=name).index
        for corner in bmesh.ops.create_cube(mesh, size=1, matrix=place)["verts"]:
            corner[weights][group] = 1
            for face in corner.link_faces:
                face.material_index = 1 if name == "head" else 0 if name[:3] in ("bod", "arm") else 2
    mesh.to_mesh(body.data)
    body.parent = rig
    body.modifiers.new("Armature", "ARMATURE").object = rig


def swing(rig: bpy.types.Object, name: str, forward: float, frame: int) -> None:
    bone = rig.pose.bones[name]
    bone.rotation_quaternion = Quaternion(Vector((0, -1, 0)) @ bone.bone.matrix_local.to_3x3(), forward)
    bone.keyframe_insert("rotation_quaternion", frame=frame)


def pose(rig: bpy.types.Object, frame: int, travel: float, feet: list[tuple[float, float]],
         arms: float) -> None:
    """Each foot is given as how far ahead of the hips and how far off the ground it is."""
    down = 2 * LIMB * (0.9 if travel else 0.99)  # from the hips to the ankles
    body = rig.pose.bones["body"]
    body.location = Vector((travel, 0, ANKLE + down - HIP)) @ body.bone.matrix_local.to_3x3()
    body.keyframe_insert("location", frame=frame)
    for (side, y), (ahead, lift) in zip(SIDES.items(), feet):
        bend = math.acos(min(1, math.hypot(ahead, down - lift) / (2 * LIMB)))
        lean = math.atan2(ahead, down - lift)
        swing(rig, "thigh" + side, lean + bend, frame)
        swing(rig, "shin" + side, -2 * bend, frame)
        swing(rig, "foot" + side, bend - lean, frame)
        swing(rig, "arm" + side, arms * math.copysign(1, y), frame)


def foot_in_cycle(share: float) -> tuple[float, float]:
    if share <= 0.5:
        return STRIDE * (0.25 - share), 0
    return -STRIDE / 4 * math.cos(2 * math.pi * (share - 0.5)), 10 * math.sin(2 * math.pi * (share - 0.5))


def record(rig: bpy.types.Object, name: str, key: Callable[[int, float], None]) -> bpy.types.Action:
    action = rig.animation_data_create().action = bpy.data.actions.new(name)
    for frame in range(33):
        key(frame + 1, frame / 32)
    return action


def make(shirt: tuple[float, float, float] = (0.7, 0.1, 0.05)) -> None:
    """Chooses the puppet, its walk and its idle in the add-on's panel."""
    rig = bpy.data.objects.new("Puppet", bpy.data.armatures.new("Puppet"))
    bpy.context.scene.collection.objects.link(rig)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for name, parent, head, tail, _ in BONES:
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail, bone.parent = head, tail, rig.data.edit_bones.get(parent)
    bpy.ops.object.mode_set(mode="OBJECT")
    make_body(rig, shirt)
    rig.location, rig.scale = (-30, 7, 0), (0.01, 0.01, 0.01)

    choice = bpy.context.scene.throng
    choice.rig = rig
    choice.idle = record(rig, "Idle", lambda frame, share: pose(
        rig, frame, 0, [(0, 0), (0, 0)], 0.08 * math.sin(2 * math.pi * share)))
    choice.walk = record(rig, "Walk", lambda frame, share: pose(
        rig, frame, 1 + STRIDE * share, [foot_in_cycle(share % 1), foot_in_cycle((share + 0.5) % 1)],
        -0.4 * math.cos(2 * math.pi * share)))
