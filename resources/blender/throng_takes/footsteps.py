"""Has Throng walk a humanoid along people's paths, and plays its poses on copies of the rig."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

import bpy
import numpy as np
from bpy.types import Context, Object
from mathutils import Matrix

from . import program
from .character_file import ROOT, rigid, write_character
from .characters import Choice, copy_rig, poses_of, range_of
from .crowds import Crowd
from .curves import needed_keys, new_curves, set_keys
from .glb import TO_BLENDER, transform_of
from .objects import selecting
from .paths import Track, pinned_agent, share_of_state, track_of
from .posing import FINE, Binding
from .refusal import Refusal
from .takes import Body, Figure, Motion, Take

NAME = "Blender's character"


@dataclass
class Walk:
    track: Track  # as it was sent
    body: Optional[Body] = None


def walked(choice: Choice, people: list[Object], crowd: Crowd,
           fps: float) -> tuple[Take, dict[Object, Walk], list[str]]:
    """With Throng's warnings about the character."""
    walks = {person: Walk(track_of(person, crowd)) for person in people}
    named: dict[str, Object] = {}
    for person in people:  # their height and their manner follow from the name
        name = person.get("name", person.name)
        while name in named:
            name += "'"
        named[name] = person
    clips = {state: action for state in ("walk", "run", "idle", "sit") if (action := getattr(choice, state))}
    scene = {**crowd.ground, "format": "throng-scene", "version": 1,
             "characters": [{"name": NAME, "file": "character.glb",
                             "clips": {state: [{"clip": state}] for state in clips}}],
             "agents": [{"name": name, "character": NAME,
                         **pinned_agent(person, walks[person].track, crowd.origin, fps)}
                        for name, person in named.items()]}
    last = max(1, *(walk.track.frames[-1] for walk in walks.values()))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_character(folder / "character.glb", choice.rig, clips, fps)
        (folder / "paths.throng").write_text(json.dumps(scene))
        warnings = program.run("run", folder / "paths.throng", "-o", folder / "take.glb",
                               "--figures", "bodies", "--fps", fps, "--to", last / fps,
                               "--origin={},{}".format(*crowd.origin))
        take = Take(folder / "take.glb")
    causes = [warning.split(": ", 1)[-1] for warning in warnings if NAME in warning]
    if [figure.name for figure in take.figures.values()] != [NAME]:
        raise Refusal(causes[-1].split(";")[0] if causes else "it gave no bodies")
    for body in take.bodies:
        walks[named[take.nodes[body.person]["extras"]["name"]]].body = body
    return take, walks, causes


def strays_of(figure: Figure) -> dict[str, str]:
    """Joints that only constraints would move, as in Rigify's face, each with the nearest of the trunk."""
    numbers = {bone: figure.joints.index(joint) for bone, joint in figure.bones.items()}
    lines: list[set[int]] = []  # each joint with its ancestors
    for joint, parent in enumerate(figure.parents):
        lines.append({joint} | (lines[parent] if parent >= 0 else set()))
    played = set(numbers.values())
    carriers = {joint for bone in played for joint in lines[bone]}
    trunk = [numbers[bone] for bone in ("hips", "spine", "chest", "neck", "head") if bone in numbers]

    def nearest(joint: int) -> int:
        return min(trunk, key=lambda bone: (figure.rests[bone] - figure.rests[joint]).translation.length)

    return {name: figure.joints[nearest(joint)] for joint, name in enumerate(figure.joints)
            if joint not in carriers and not lines[joint] & played}


def free_rig(context: Context, rig: Object, strays: dict[str, str]) -> list[Object]:
    """A copy at rest, with its descendants, whose bones do just what their own curves say."""
    parts = list(copy_rig([rig, *rig.children_recursive]).values())
    free = parts[0]
    free.data = rig.data.copy()
    free.data.pose_position = "POSE"
    free.animation_data_clear()
    free.constraints.clear()
    context.scene.collection.objects.link(free)
    with selecting(context, [free]):
        bpy.ops.object.mode_set(mode="EDIT")
        bones = list(free.data.edit_bones)
        root = free.data.edit_bones.new(ROOT)
        root.tail.y, root.use_deform = 0.1 / rig.matrix_world.median_scale, False
        for bone in bones:
            bone.use_connect, bone.use_inherit_rotation, bone.use_local_location = False, True, True
            bone.bbone_segments = 1
            bone.parent = free.data.edit_bones.get(strays.get(bone.name, "")) or bone.parent or root
        bpy.ops.object.mode_set(mode="OBJECT")
    context.scene.collection.objects.unlink(free)
    for bone in free.pose.bones:
        for rule in list(bone.constraints):
            bone.constraints.remove(rule)
        bone.rotation_mode, bone.matrix_basis = "QUATERNION", Matrix()
    return parts


def space_of(figure: Figure, rests: list[Matrix]) -> Matrix:
    """Throng has scaled and turned the armature to stand it up. This leads back from there."""
    def size_of(joints: list[Matrix]) -> float:
        return sum((joint.translation - joints[parent].translation).length
                   for joint, parent in zip(joints, figure.parents) if parent >= 0)

    return rests[0] @ Matrix.Scale(size_of(rests) / size_of(figure.rests), 4) @ figure.rests[0].inverted()


class Walker:
    """Dresses the people that it was made for."""

    def __init__(self, context: Context, choice: Choice, people: list[Object], crowd: Crowd,
                 fps: float) -> None:
        """Raises Refusal, with the bare cause, if Throng cannot walk this character."""
        program.find(program.HEADLESS)
        self.crowd, self.fps, self.follows_ground = crowd, fps, bool(crowd.ground)
        self.take, self.walks, self.warnings = walked(choice, people, crowd, fps)
        (figure,) = self.take.figures.values()
        self.strays = strays_of(figure)
        self.parts = free_rig(context, choice.rig, self.strays)
        armature = self.parts[0].data
        rests = [armature.bones[name].matrix_local.copy() for name in figure.joints]
        self.space = space_of(figure, rests)
        size = Matrix.Scale(self.space.median_scale, 4)
        self.binding = Binding(figure, armature, figure.joints, [rest @ size for rest in rests], self.space)
        self.fall = self.fall_of(choice, figure) if choice.fall else None

    def fall_of(self, choice: Choice, figure: Figure) -> Motion:
        start, end = range_of(choice.rig, choice.fall)
        frames, inward, keys = np.arange(start, end + 1), self.space.inverted(), []
        for pose in poses_of(choice.rig, choice.fall, frames):
            joints = [rigid(inward @ pose.get(name, Matrix())) for name in figure.joints]
            keys.append([transform_of(figure.local(figure.rests if name in self.strays else joints, joint))
                         for joint, name in enumerate(figure.joints)])
        return Motion(frames - start, *(np.array([[key[path] for key in row] for row in keys]).swapaxes(0, 1)
                                        for path in ("translation", "rotation")))

    def blend_fall(self, person: Object, motion: Motion) -> None:
        share = share_of_state(person, "dead", motion.frames, self.fps)[:, None]
        if not self.fall or not share.any():
            return
        since = np.clip(np.arange(len(share)) - np.flatnonzero(share)[0], 0, len(self.fall.frames) - 1)
        turns = self.fall.turns[:, since]
        turns *= np.where((turns * motion.turns).sum(axis=2, keepdims=True) < 0, -1, 1)
        motion.places += share * (self.fall.places[:, since] - motion.places)
        motion.turns += share * (turns - motion.turns)

    def follow(self, holder: Object, track: Track, node: int) -> None:
        """The poses count from Throng's new node. The holder makes up what that differs from the person's."""
        east, up, south = self.take.sampled(node, "translation", track.frames).T
        turns = self.take.sampled(node, "rotation", track.frames)
        gap = (east - track.places[:, 0] - 1j * (south + track.places[:, 1])) * np.exp(-1j * track.yaws)
        yaw = np.angle(np.exp(1j * (2 * np.arctan2(turns[:, 1], turns[:, 3]) - track.yaws)))
        rows = np.array([gap.real, gap.imag, (up - track.places[:, 2]) * self.follows_ground, yaw])
        curves, frames = new_curves(holder), track.frames + self.crowd.first_frame
        channels = [("location", 0), ("location", 1), ("location", 2), ("rotation_euler", 2)]
        for (path, index), row, keys in zip(channels, rows, needed_keys(rows, np.full(4, FINE))):
            set_keys(curves.new(path, index=index), frames[keys], row[keys])

    def dress(self, person: Object, holder: Object) -> list[Object]:
        """Returns the copies of the rig and its descendants."""
        walk, copies = self.walks[person], list(copy_rig(self.parts).values())
        rig = copies[0]
        rig.parent, rig.parent_type, rig.matrix_parent_inverse = holder, "OBJECT", Matrix()
        rig.matrix_basis = TO_BLENDER @ self.space.inverted()
        if walk.body:
            holder.scale = [self.take.nodes[walk.body.person]["extras"]["height_scale"]] * 3
            motion = self.take.motion_of(walk.body)
            self.blend_fall(person, motion)
            self.binding.animate(rig, motion, self.crowd.first_frame)
            self.follow(holder, walk.track, walk.body.person)
        return copies

    def finish(self) -> None:
        bpy.data.batch_remove(self.parts)
