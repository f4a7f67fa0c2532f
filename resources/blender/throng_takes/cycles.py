"""Plays a character's own actions as NLA strips, for those whose steps Throng cannot plan."""

import math
import random
from dataclasses import dataclass
from typing import Optional

import numpy as np
from bpy.types import Action, Object
from mathutils import Matrix, Vector

from .characters import Choice, bones_only, copy_rig, poses_of, range_of
from .crowds import Crowd
from .curves import HAS_SLOTS, bags_of, change_keys, set_keys
from .paths import ramp, share_of_state
from .refusal import Refusal

# Metres a second, between which the idle gives way to the walk, and the walk to the run.
WALK_SPEEDS = (0.05, 0.6)
RUN_SPEEDS = (2.0, 2.8)


@dataclass
class Clip:
    """A copy of an action that begins at frame 0 and moves only bones."""

    action: Action
    length: float


def clip_of(rig: Object, action: Action, in_place: bool) -> Clip:
    copy, (start, end) = bones_only(rig, action), range_of(rig, action)
    copy.name, copy.use_frame_range = action.name + " (Throng)", False
    for curve in bags_of(copy)[0].fcurves:
        travels = in_place and curve.data_path.endswith("location")
        drift = (curve.evaluate(end) - curve.evaluate(start)) / (end - start) if travels else 0

        def change(points: np.ndarray) -> None:
            points[:, 0] -= start
            points[:, 1] -= drift * points[:, 0]

        change_keys(curve, change)
    return Clip(copy, end - start)


def stride_of(rig: Object, clip: Clip) -> Vector:
    """Where one cycle takes the character, from how the foot on the ground moves."""
    samples = 32
    poses = poses_of(rig, clip.action, np.arange(samples + 1) * clip.length / samples)
    heads, tails = (np.array([[rig.matrix_world @ pose[bone.name] @ Vector((0, end * bone.length, 0))
                               for bone in rig.data.bones] for pose in poses]) for end in (0, 1))
    # The glTF importer guesses the tails, and for a rig in centimetres it puts them far outside the body.
    tails_fit = np.linalg.norm(tails[0] - heads[0], axis=1).max() < 2 * heads[0, :, 2].max()
    joints = np.concatenate((heads, tails), axis=1) if tails_fit else heads
    swing = np.linalg.norm(np.ptp(joints[:, :, :2], axis=0), axis=1)
    limbs = joints[:, swing >= 0.5 * swing.max()]  # a root bone lies on the ground too
    heights = (limbs[1:, :, 2] + limbs[:-1, :, 2]) / 2
    slides = np.diff(limbs[:, :, :2], axis=0)[np.arange(samples), heights.argmin(axis=1)]
    grounded = heights.min(axis=1) <= np.median(heights.min(axis=1))
    return Vector(-np.median(slides[grounded], axis=0) * samples)


class Cycler:
    def __init__(self, choice: Choice, crowd: Crowd, fps: float) -> None:
        rig = choice.rig
        if not rig or not choice.walk:
            raise Refusal("Choose the character's walk")
        self.parts, self.first_frame, self.fps = [rig, *rig.children_recursive], crowd.first_frame, fps
        self.walk = clip_of(rig, choice.walk, True)
        self.idle, self.run, self.sit = (action and clip_of(rig, action, True)
                                         for action in (choice.idle, choice.run, choice.sit))
        self.fall = choice.fall and clip_of(rig, choice.fall, False)
        ahead = stride_of(rig, self.walk)
        self.stride = choice.stride or ahead.length
        self.run_stride = stride_of(rig, self.run).length if self.run else self.stride
        if min(self.stride, self.run_stride) <= 0.01:
            still = choice.run if choice.run and self.stride > 0.01 else choice.walk
            raise Refusal(f'No foot of "{rig.name}" steps in "{still.name}"')
        turn = -math.pi / 2 - math.atan2(ahead.y, ahead.x) if ahead.length > 0.01 else 0
        place = rig.matrix_world
        self.placing = (Matrix.Rotation(turn, 4, "Z") @ Matrix.Translation(-place.translation.xy.to_3d())
                        @ place @ rig.matrix_basis.inverted())

    def dress(self, person: Object, holder: Object) -> list[Object]:
        """Returns the copies of the rig and its descendants."""
        copies = list(copy_rig(self.parts).values())
        size = person["height_scale"] if person["likeness"] == "person" else 1
        holder.scale = [size] * 3
        copies[0].parent, copies[0].matrix_parent_inverse = holder, self.placing
        self.animate(copies[0], person, size)
        return copies

    def add_strip(self, rig: Object, clip: Clip, times: np.ndarray,
                  weights: Optional[np.ndarray] = None) -> None:
        """Over those before it. For each frame, `times` has the clip's frame and `weights` its share."""
        track = rig.animation_data.nla_tracks.new()
        track.name = clip.action.name
        strip = track.strips.new(track.name, self.first_frame, clip.action)
        if HAS_SLOTS:
            strip.action_slot = clip.action.slots[0]
        strip.action_frame_start, strip.action_frame_end = 0, clip.length
        strip.frame_end = self.first_frame + len(times)
        strip.use_animated_time = strip.use_animated_time_cyclic = True
        strip.use_animated_influence = weights is not None
        for path, values in (("strip_time", times), ("influence", weights)):
            if values is not None:
                bends = np.flatnonzero(np.abs(np.diff(values, 2)) > 1e-7) + 1
                frames = np.unique([0, *bends, len(values) - 1])
                set_keys(strip.fcurves.find(path), frames + self.first_frame, values[frames])

    def animate(self, rig: Object, person: Object, size: float) -> None:
        series, fps = person["walked"], self.fps
        frames = np.arange(series["frames"][-1] + 1)

        def walked_by(times: np.ndarray) -> np.ndarray:
            return np.interp(times, series["frames"], series["values"])

        walked = walked_by(frames)
        before, after = (np.clip(frames + shift * fps, series["frames"][0], frames[-1])
                         for shift in (-0.15, 0.15))
        speed = (walked_by(after) - walked_by(before)) * fps / np.maximum(after - before, 1e-6)
        # So that no two are in step. Unlike the id, the name outlasts changes to the others.
        start = random.Random(person.get("name", person.name)).random()
        if self.idle:
            self.add_strip(rig, self.idle, frames + start * self.idle.length)

        # A walk that is blended with the idle takes shorter steps, and so needs more of them.
        walking, running = ramp(speed, WALK_SPEEDS), ramp(speed, RUN_SPEEDS)
        stride = self.stride * np.maximum(walking, 0.2)
        stride += running * (self.run_stride - stride)
        cycles = start + np.cumsum(np.diff(walked, prepend=walked[0]) / (stride * size))
        self.add_strip(rig, self.walk, cycles * self.walk.length, walking)
        if self.run and running.any():
            self.add_strip(rig, self.run, cycles * self.run.length, running)

        seated, dead = (share_of_state(person, state, frames, fps) for state in ("seated", "dead"))
        if self.sit and seated.any():
            self.add_strip(rig, self.sit, frames + start * self.sit.length, seated)
        if self.fall and dead.any():
            since = np.clip(frames - np.flatnonzero(dead)[0], 0, self.fall.length - 0.01)
            self.add_strip(rig, self.fall, since, dead)
        elif dead.any():
            for frame in {0, max(0, int(np.flatnonzero(dead)[0]) - 1), int(dead.argmax())}:
                tip_over(rig.parent, frame + self.first_frame, dead[frame])

    def finish(self) -> None:
        """It has nothing to clear away."""


def tip_over(holder: Object, frame: int, share: float) -> None:
    """On their back, with their middle where they stood."""
    holder.rotation_euler.x = -math.pi / 2 * share
    holder.location = (0, -0.85 * share, 0.12 * share)
    for path in ("rotation_euler", "location"):
        holder.keyframe_insert(path, frame=frame)
