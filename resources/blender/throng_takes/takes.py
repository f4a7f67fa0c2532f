"""Reads a glTF file that Throng exported."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional

import numpy as np
from mathutils import Matrix

from .glb import Glb
from .refusal import Refusal

AT_REST = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}


@dataclass
class Figure:
    """A skeleton, which many bodies share."""

    name: str
    joints: list[str]
    parents: list[int]  # -1 for none
    rests: list[Matrix]  # in the figure's space
    bones: dict[str, str]  # the joint that plays each of VRM's bones

    def local(self, pose: list[Matrix], joint: int) -> Matrix:
        """From its parent, of a pose in the figure's space."""
        parent = self.parents[joint]
        return pose[joint] if parent < 0 else pose[parent].inverted() @ pose[joint]


@dataclass
class Body:
    person: int  # a node, as are the joints
    joints: list[int]
    name: str
    mesh: int
    figure: int


@dataclass
class Motion:
    """Each joint from its parent, by joint and frame."""

    frames: np.ndarray
    places: np.ndarray
    turns: np.ndarray  # x, y, z and w


class Take:
    def __init__(self, path: Path) -> None:
        try:
            self.file = Glb.read(path)
            self.folder = path.parent
            self.extras: dict[str, Any] = self.file.json["scenes"][0]["extras"]
            self.fps, self.frames = float(self.extras["fps"]), int(self.extras["frames"])
            self.nodes: list[dict[str, Any]] = self.file.json["nodes"]
            self.parents = {child: number for number, node in enumerate(self.nodes)
                            for child in node.get("children", ())}
            self.channels = self.file.channels()
            self.figures: dict[int, Figure] = {}
            self.bodies = [self.body_of(node) for node in self.nodes if "skin" in node]
        except OSError as error:
            raise Refusal(f"Cannot read {path}: {error.strerror}") from error
        except (ValueError, LookupError, TypeError) as error:
            raise Refusal(f"{path} is not a whole .glb file that Throng exported") from error

    def body_of(self, node: dict[str, Any]) -> Body:
        skin = self.file.json["skins"][node["skin"]]
        joints, binds = skin["joints"], skin["inverseBindMatrices"]
        if binds not in self.figures:
            numbers = {joint: number for number, joint in enumerate(joints)}
            names = [self.nodes[joint]["name"] for joint in joints]
            self.figures[binds] = Figure(
                node["extras"]["throng_figure"], names,
                [numbers.get(self.parents[joint], -1) for joint in joints],
                [Matrix(bind.reshape(4, 4).T.tolist()).inverted() for bind in self.file.array(binds)],
                self.file.json["meshes"][node["mesh"]].get("extras", {}).get("bones")
                or dict(zip(names, names)))
        return Body(self.parents[joints[0]], joints, node["name"], node["mesh"], binds)

    def is_agent(self, node: int) -> bool:
        """Or a part of one."""
        return "likeness" in self.nodes[node].get("extras", ()) or (
            node in self.parents and self.is_agent(self.parents[node]))

    @property
    def anchor(self) -> Optional[int]:
        """The node that takes everything to its survey coordinates, if there is one."""
        return next((node for node in set(self.parents.values()) - self.parents.keys()
                     if "translation" in self.nodes[node] and not self.is_agent(node)), None)

    def resting(self, node: int, path: str) -> list[float]:
        return self.nodes[node].get(path, AT_REST[path])

    def sampled(self, node: int, path: str, frames: np.ndarray) -> np.ndarray:
        """With a row for each frame."""
        channel = self.channels.get(node, {}).get(path)
        if not channel:
            return np.tile(self.resting(node, path), (len(frames), 1))
        return np.column_stack([np.interp(frames, channel.times * self.fps, row) for row in channel.values.T])

    def motion_of(self, body: Body) -> Motion:
        """A joint has a key in each frame in which the body is present, or none."""
        moving = [channel for joint in body.joints for channel in self.channels.get(joint, {}).values()]
        frames = np.rint(moving[0].times * self.fps) if moving else np.zeros(1)

        def values(path: str) -> np.ndarray:
            rows = np.empty((len(body.joints), len(frames), len(AT_REST[path])), np.float32)
            for row, joint in zip(rows, body.joints):
                channel = self.channels.get(joint, {}).get(path)
                row[:] = channel.values if channel else self.resting(joint, path)
            return rows

        return Motion(frames, values("translation"), values("rotation"))
