"""Actions and their keys, in bulk, with or without slots."""

from typing import Any, Optional

import bpy
import numpy as np
from bpy.types import Action, Object

HAS_SLOTS = bpy.app.version >= (4, 4)  # one action may then move many objects, each through a slot
CONSTANT, LINEAR = 0, 1  # Keyframe.interpolation as foreach_set takes it


def bags_of(action: Action) -> list[Any]:
    """Whatever holds the action's `fcurves`: a bag for each of its slots, or else the action itself."""
    if not HAS_SLOTS:
        return [action]
    return [bag for layer in action.layers for strip in layer.strips for bag in strip.channelbags]


def play(item: Object, action: Action) -> None:
    """The action has one slot at most."""
    item.animation_data_create().action = action
    if HAS_SLOTS:
        item.animation_data.action_slot = action.slots[0]


def new_curves(item: Object) -> Any:
    """Gives it an empty action, and returns the curves of that."""
    action = bpy.data.actions.new(item.name)
    action["throng_take"] = True
    if HAS_SLOTS:
        strip = action.layers.new("Layer").strips.new(type="KEYFRAME")
        strip.channelbags.new(action.slots.new("OBJECT", item.name))
    play(item, action)
    return bags_of(action)[0].fcurves


def set_keys(curve: Any, frames: np.ndarray, values: np.ndarray, interpolation: int = LINEAR) -> None:
    points = np.empty((len(frames), 2), np.float32)
    points[:, 0], points[:, 1] = frames, values
    keys = curve.keyframe_points
    keys.add(len(frames) - len(keys))
    keys.foreach_set("co", points.ravel())
    keys.foreach_set("interpolation", [interpolation] * len(frames))
    curve.update()


def change_keys(curve: Any, change: Any) -> None:
    """Calls `change` on the array of the keys' frames and values, and on those of their handles."""
    for part in ("co", "handle_left", "handle_right"):
        points = np.empty((len(curve.keyframe_points), 2), np.float32)
        curve.keyframe_points.foreach_get(part, points.ravel())
        change(points)
        curve.keyframe_points.foreach_set(part, points.ravel())
    curve.update()


def needed_keys(rows: np.ndarray, tolerances: np.ndarray) -> np.ndarray:
    """Which values of each row to keep, so that straight lines between them are within its tolerance."""
    spare = np.zeros(rows.shape, bool)
    for span in (2, 4, 8, 16, 32):
        end = (rows.shape[1] - 1) // span * span
        runs = rows[:, :end].reshape(len(rows), end // span, span)
        firsts, lasts = runs[:, :, :1], rows[:, span:end + 1:span, None]
        lines = firsts + (lasts - firsts) * np.arange(span, dtype=rows.dtype) / span
        fits = (np.abs(lines - runs) <= tolerances[:, None, None]).all(axis=2, keepdims=True)
        spare[:, :end] |= (fits & (np.arange(span) > 0)).reshape(len(rows), end)
    spare[np.ptp(rows, axis=1) <= tolerances, 1:] = True
    return ~spare


def sampled(item: Object, path: str, frames: np.ndarray) -> np.ndarray:
    """A property such as "location" as the object's own action moves it, with a row for each frame."""
    animation = item.animation_data
    bags = bags_of(animation.action) if animation and animation.action else []
    bag: Optional[Any] = next(
        (bag for bag in bags if not HAS_SLOTS or bag.slot_handle == animation.action_slot_handle), None)
    rows = np.tile(np.array(getattr(item, path), float), (len(frames), 1))
    for index in range(rows.shape[1]):
        if curve := bag and bag.fcurves.find(path, index=index):
            rows[:, index] = [curve.evaluate(frame) for frame in frames.tolist()]
    return rows
