"""Binary glTF files, as JSON and arrays. Their y is up."""

import json
import math
import struct
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from mathutils import Matrix

TO_BLENDER = Matrix.Rotation(math.pi / 2, 4, "X")
FROM_BLENDER = TO_BLENDER.inverted()

NUMBERS = {5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}


@dataclass
class Channel:
    times: np.ndarray
    values: np.ndarray  # a row for each time
    is_stepped: bool = False


def transform_of(matrix: Matrix) -> dict[str, list[float]]:
    """As a node has it, without the scale."""
    w, x, y, z = matrix.to_quaternion()
    return {"translation": list(matrix.translation), "rotation": [x, y, z, w]}


@dataclass
class Glb:
    json: dict[str, Any] = field(
        default_factory=lambda: {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]})
    binary: bytearray = field(default_factory=bytearray)

    @staticmethod
    def read(path: Path) -> "Glb":
        """Raises ValueError for what is no whole file of this format."""
        content = path.read_bytes()
        magic, size, length = struct.unpack("<4s4xII", content[:16].ljust(16))
        if magic != b"glTF" or size != len(content):
            raise ValueError(path)
        return Glb(json.loads(content[20:20 + length]), bytearray(content[28 + length:]))

    def write(self, path: Path) -> None:
        chunks = []
        if self.binary:
            self.json["buffers"] = [{"byteLength": len(self.binary)}]
            chunks.append((b"BIN", bytes(self.binary) + bytes(-len(self.binary) % 4)))
        text = json.dumps(self.json).encode()
        chunks.insert(0, (b"JSON", text + b" " * (-len(text) % 4)))
        body = b"".join(struct.pack("<I4s", len(chunk), kind) + chunk for kind, chunk in chunks)
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)

    def array(self, number: int) -> np.ndarray:
        """Of an accessor whose items lie side by side."""
        accessor = self.json["accessors"][number]
        view = self.json["bufferViews"][accessor["bufferView"]]
        start, width = view.get("byteOffset", 0) + accessor.get("byteOffset", 0), WIDTHS[accessor["type"]]
        values = np.frombuffer(self.binary, NUMBERS[accessor["componentType"]], accessor["count"] * width,
                               start).reshape(-1, width)
        if accessor.get("normalized"):
            return values / np.float32(np.iinfo(values.dtype).max)
        return values.copy()

    def channels(self) -> dict[int, dict[str, Channel]]:
        """Of the first animation, by node and path."""
        channels: dict[int, dict[str, Channel]] = {}
        for animation in self.json.get("animations", [])[:1]:
            for channel in animation["channels"]:
                target, sampler = channel["target"], animation["samplers"][channel["sampler"]]
                channels.setdefault(target["node"], {})[target["path"]] = Channel(
                    self.array(sampler["input"])[:, 0], self.array(sampler["output"]),
                    sampler.get("interpolation") == "STEP")
        return channels

    def add(self, kind: str, item: dict[str, Any]) -> int:
        """Adds to a list such as "nodes", and returns the number."""
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def add_root(self, node: dict[str, Any]) -> int:
        number = self.add("nodes", node)
        self.json["scenes"][0].setdefault("nodes", []).append(number)
        return number

    def add_array(self, rows: Any, dtype: str = "<f4") -> int:
        """Returns the accessor."""
        values = np.array(rows, dtype).reshape(len(rows), -1)
        self.binary += bytes(-len(self.binary) % 4)
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.binary),
                                        "byteLength": values.nbytes})
        self.binary += values.tobytes()
        return self.add("accessors", {
            "bufferView": view, "count": len(values),
            "componentType": next(code for code, known in NUMBERS.items() if known == dtype),
            "type": next(name for name, width in WIDTHS.items() if width == values.shape[1]),
            "min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()})

    def add_animation(self, name: str, times: np.ndarray, matrices: dict[int, list[Matrix]]) -> None:
        """`matrices` has, by node, one for each time."""
        clock = self.add_array(times)
        samplers: list[dict[str, Any]] = []
        channels = []
        for node, track in matrices.items():
            keys = [transform_of(matrix) for matrix in track]
            turns = np.array([key["rotation"] for key in keys])
            turns[1:] *= np.cumprod(np.where((turns[1:] * turns[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
            for path, values in (("translation", [key["translation"] for key in keys]), ("rotation", turns)):
                channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
                samplers.append({"input": clock, "output": self.add_array(values)})
        self.add("animations", {"name": name, "samplers": samplers, "channels": channels})
