"""Reads people's paths and states from their objects, and spells them as Throng's pinned agents."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from bpy.types import Object

from .crowds import Crowd
from .curves import sampled

SECONDS_TO_SIT_OR_FALL = 0.4
MARGIN = 0.2  # seconds by which a path is drawn out, so that its ends are not taken for a start and a stop


def ramp(values: np.ndarray, ends: tuple[float, float]) -> np.ndarray:
    return np.interp(values, ends, (0, 1))


def share_of_state(person: Object, state: str, frames: np.ndarray, fps: float) -> np.ndarray:
    """1 while they are in that state and 0 while not, with a short change between."""
    states = person["state"]
    changes = np.diff([0, *(states["words"][value] == state for value in states["values"])])
    share = np.full(len(frames), float(changes[0]))
    for frame, change in list(zip(states["frames"], changes))[1:]:
        if change:
            share += change * ramp(frames, (frame, frame + SECONDS_TO_SIT_OR_FALL * fps))
    return share


@dataclass
class Track:
    frames: np.ndarray  # of the take, in which they are present
    places: np.ndarray
    yaws: np.ndarray  # radians from facing south


def track_of(person: Object, crowd: Crowd) -> Track:
    frames = np.arange(person["walked"]["frames"][0], person["walked"]["frames"][-1] + 1)
    turns = sampled(person, "rotation_quaternion", frames + crowd.first_frame)
    return Track(frames, sampled(person, "location", frames + crowd.first_frame),
                 np.unwrap(2 * np.arctan2(turns[:, 3], turns[:, 0])))


def pinned_agent(person: Object, track: Track, origin: list[float], fps: float) -> dict[str, Any]:
    keys = np.column_stack((track.frames / fps, track.places + (*origin, 0), np.degrees(track.yaws) - 90))
    slopes = np.gradient(keys, axis=0) * fps if len(keys) > 1 else np.eye(1, 5)
    before = [keys[0] - slopes[0] * min(MARGIN, keys[0, 0])] if keys[0, 0] > 0 else []
    keys = np.vstack((*before, keys, keys[-1] + slopes[-1] * MARGIN)).round(5)
    states = person["state"]
    return {
        # Of other kinds the figure is an adult's.
        "kind": person["kind"] if person["kind"] in ("person", "child", "elderly") else "adult",
        "radius": person["radius"], "group": person["group"], "leaves_at_end": True,
        "path": [[time, x, y, (heading + 180) % 360 - 180, None, None, z]
                 for time, x, y, z, heading in keys.tolist()],
        "states": [{"time": frame / fps if number else keys[0, 0], "state": states["words"][value]}
                   for number, (frame, value) in enumerate(zip(states["frames"], states["values"]))]}
