"""Plays the motion of Throng's joints on Blender's bones, whose axes may differ."""

import bpy
import numpy as np
from bpy.types import Armature
from mathutils import Matrix, Quaternion

from .curves import needed_keys, new_curves, set_keys
from .takes import Figure, Motion

# How far curves may stray when keys are left out, in metres or in a quaternion's numbers.
FINE, COARSE = 0.00004, 0.001

CHANNELS = [(path, index) for path, size in (("location", 3), ("rotation_quaternion", 4))
            for index in range(size)]
AT_REST = (0, 0, 0, 1, 0, 0, 0)
UNITS = [Quaternion(unit) for unit in np.eye(4)[[1, 2, 3, 0]]]  # in glTF's order


def tolerances_of(figure: Figure) -> np.ndarray:
    """Fine for the joints that carry a foot, since the eye sees that tremble."""
    heights = np.array([rest.translation.y for rest in figure.rests])
    carries = heights < 0.3 * heights.max()
    for joint, parent in reversed(list(enumerate(figure.parents))):
        carries[max(parent, 0)] |= carries[joint]
    return np.where(carries, FINE, COARSE)


class Binding:
    def __init__(self, figure: Figure, armature: Armature, bones: list[str], joints: list[Matrix],
                 space: Matrix) -> None:
        """`joints` are where the figure's lie while the bones rest, and `space` is the figure's own. Both
        are in the armature's space."""
        shifts, turns = [], []
        for bone, joint, parent in zip(bones, joints, figure.parents):
            rest = armature.bones[bone].matrix_local
            before = rest.inverted() @ (space if parent < 0 else joints[parent])
            after = (joint.inverted() @ rest).to_quaternion()
            shifts.append(np.array(before)[:3])
            turns.append(np.array([before.to_quaternion() @ unit @ after for unit in UNITS]).T)
        self.shifts, self.turns = np.array(shifts, np.float32), np.array(turns, np.float32)
        self.channels = [(f'pose.bones["{bpy.utils.escape_identifier(bone)}"].{path}', index, rest)
                         for bone in bones for (path, index), rest in zip(CHANNELS, AT_REST)]
        self.tolerances = np.outer(tolerances_of(figure), [space.median_scale] * 3 + [1] * 4).ravel()

    def animate(self, rig: bpy.types.Object, motion: Motion, first_frame: int) -> None:
        """The rig is at rest, and its bones turn by quaternions."""
        places = self.shifts[:, :, :3] @ motion.places.swapaxes(1, 2) + self.shifts[:, :, 3:]
        turns = self.turns @ motion.turns.swapaxes(1, 2)
        turns *= np.where(turns[:, :1, :1] < 0, -1, 1).astype(np.float32)
        rows = np.concatenate((places, turns), axis=1).reshape(len(self.channels), -1)
        needed = needed_keys(rows, self.tolerances)
        curves, frames = new_curves(rig), motion.frames + first_frame
        for (path, index, rest), row, keys, count, tolerance in zip(
                self.channels, rows, needed, needed.sum(axis=1), self.tolerances):
            if count > 1 or abs(row[0] - rest) > tolerance:
                set_keys(curves.new(path, index=index), frames[keys], row[keys])
