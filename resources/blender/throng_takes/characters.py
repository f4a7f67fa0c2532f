"""The user's rig and its actions: checking, copying and sampling them."""

import re
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Iterable, Iterator, Optional

import bpy
from bpy.types import Action, Object, Scene
from mathutils import Matrix

from .curves import HAS_SLOTS, bags_of, play
from .refusal import Refusal

Pose = dict[str, Matrix]  # by bone, in the armature's space


@dataclass(frozen=True)
class Choice:
    rig: Optional[Object] = None
    walk: Optional[Action] = None
    idle: Optional[Action] = None
    run: Optional[Action] = None
    sit: Optional[Action] = None
    fall: Optional[Action] = None
    stride: float = 0


def bone_moved_by(curve: Any) -> Optional[str]:
    found = re.match(r'pose\.bones\["((?:[^"\\]|\\.)*)"\]', curve.data_path)
    return bpy.utils.unescape_identifier(found[1]) if found else None


def fit_of(rig: Object, bag: Any) -> int:
    """How many of its bones the curves move. 0 if they are for another skeleton with a few names alike."""
    moved, own = set(map(bone_moved_by, bag.fcurves)) - {None}, set(rig.data.bones.keys())
    shared = len(moved & own)
    return shared if 2 * shared >= min(len(moved), len(own)) else 0


def slot_for(rig: Object, action: Action) -> Any:
    """Of the slots that move its bones: the one that it plays, or that has its name, or that fits best."""
    animation = rig.animation_data
    strips = [strip for track in animation.nla_tracks for strip in track.strips] if animation else []
    played = [player.action_slot for player in (animation, *strips) if player and player.action == action]
    fit = {bag.slot_handle: fit_of(rig, bag) for bag in bags_of(action)}
    return max((slot for slot in action.slots if fit.get(slot.handle)),
               key=lambda slot: (slot in played, slot.name_display == rig.name, fit[slot.handle]))


def check(rig: Object, action: Action) -> None:
    if not any(fit_of(rig, bag) for bag in bags_of(action)):
        raise Refusal(f'The action "{action.name}" moves no bones of "{rig.name}", or too few')
    if "throng_take" in action:
        raise Refusal(f'The action "{action.name}" is a whole take of one person, and no cycle')


def bones_only(rig: Object, action: Action) -> Action:
    """A copy without the slots of other objects, and without curves that are not for the rig's bones."""
    copy = action.copy()
    copy.use_fake_user = False
    if HAS_SLOTS:
        own = slot_for(rig, action)
        for slot in [slot for slot in copy.slots if slot.identifier != own.identifier]:
            copy.slots.remove(slot)
    curves = bags_of(copy)[0].fcurves
    for curve in [curve for curve in curves if (bone_moved_by(curve) or "") not in rig.data.bones]:
        curves.remove(curve)
    return copy


def copy_rig(parts: list[Object]) -> dict[Object, Object]:
    """Of a rig, which comes first, and its descendants. The copies share their data, and play nothing."""
    rig, copies = parts[0], {part: part.copy() for part in parts}
    for part, copy in copies.items():
        copy.parent = copies.get(part.parent, part.parent)
        copy.matrix_parent_inverse = part.matrix_parent_inverse
        copy.hide_viewport = part.hide_viewport and not rig.hide_viewport
        copy.hide_render = part.hide_render and not rig.hide_render
        links = [(modifier, "object") for modifier in copy.modifiers]
        for owner in (copy, *(copy.pose.bones if copy.pose else ())):
            links += [(rule, key) for rule in owner.constraints for key in ("target", "pole_target")]
        for link, key in links:
            if getattr(link, key, None) in copies:
                setattr(link, key, copies[getattr(link, key)])
    animation = copies[rig].animation_data_create()
    animation.action = None
    for track in list(animation.nla_tracks):
        animation.nla_tracks.remove(track)
    return copies


@contextmanager
def alone(rig: Object) -> Iterator[tuple[Scene, list[Object]]]:
    """Copies of the rig and its descendants in a scene of their own, where a frame is quick to evaluate."""
    scene = bpy.data.scenes.new("Throng")
    copies = list(copy_rig([rig, *rig.children_recursive]).values())
    try:
        for copy in copies:
            scene.collection.objects.link(copy)
        for bone in copies[0].pose.bones:
            bone.matrix_basis = Matrix()
        yield scene, copies
    finally:
        bpy.data.batch_remove([scene, *copies])


def poses_of(rig: Object, action: Action, frames: Iterable[float]) -> list[Pose]:
    """With the rig's constraints at work."""
    own, poses = bones_only(rig, action), []
    with alone(rig) as (scene, copies):
        play(copies[0], own)
        for frame in frames:
            scene.frame_set(int(frame // 1), subframe=frame % 1)
            posed = copies[0].evaluated_get(scene.view_layers[0].depsgraph)
            poses.append({bone.name: bone.matrix.copy() for bone in posed.pose.bones})
    bpy.data.actions.remove(own)
    return poses


def range_of(rig: Object, action: Action) -> tuple[float, float]:
    """Of the curves that move the rig."""
    own = bones_only(rig, action)
    start, end = own.frame_range
    bpy.data.actions.remove(own)
    return start, max(end, start + 1)
