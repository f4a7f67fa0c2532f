"""Running a scene, to its end or step by step."""

from __future__ import annotations

import contextlib
import json
import tempfile
import threading
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from numpy.typing import NDArray

from . import _native
from ._native import Error
from .scene import Scene, warn_of

Table = dict[str, NDArray[Any]]


class HeatMap(NamedTuple):
    values: NDArray[Any]
    """Rows from the south, and NaN where nobody came."""
    extent: tuple[float, float, float, float]
    """West, east, south and north."""


class Joints(NamedTuple):
    names: list[str]
    parents: list[int]
    """The index of each joint's parent, or -1."""
    first_frame: int
    positions: NDArray[Any]
    """By frame, joint and axis, in the scene's x, y and z."""


def use_threads(count: int) -> None:
    """Sets how many threads all runs share. 0 is all cores. It changes no result."""
    if not 0 <= count <= _native.most_threads:
        raise Error(f"the count of threads must be from 0 (all cores) to {_native.most_threads}")
    _native.use_threads(count)


def spelt(value: Any) -> str:
    """As the command line takes it."""
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _document_for(scene: Scene, duration: float | None, seed: int | None,
                  changes: Mapping[str, Any] | None) -> _native.Document:
    document = scene._document()
    given = {"settings.duration": duration, "settings.seed": seed}
    for key, value in {**(changes or {}), **{key: v for key, v in given.items() if v is not None}}.items():
        try:
            document.assign(f"{key}={spelt(value)}")
        except Error as error:
            raise Error(f"{key}: {error}") from None
    return document


class _Measured:
    def __init__(self, document: _native.Document, cell: float | None) -> None:
        self._engine = _native.Engine(document, cell)
        self._has_heat = cell is not None
        self._lock = threading.Lock()  # the engine works without the interpreter's

    def report(self) -> dict[str, Any]:
        """What `throng run --report` writes."""
        with self._lock:
            report: dict[str, Any] = json.loads(self._engine.report())
        return report

    def problems(self) -> list[str]:
        with self._lock:
            return self._engine.problems()

    def heat_map(self, kind: str, level: str | None = None) -> HeatMap:
        """Of density, speed, waiting, footfall or impacts."""
        if not self._has_heat:
            raise Error("a run keeps heat maps only if it is given the size of a cell, such as cell=0.5")
        with self._lock:
            return HeatMap(*self._engine.heat_map(kind, level))


class Run(_Measured):
    """What `run` returns."""

    def __init__(self, document: _native.Document, fps: float | None, cell: float | None) -> None:
        super().__init__(document, cell)
        self._document, self._fps = document, fps
        self._table = self._engine.record(fps)

    def table(self) -> Table:
        """The columns of a CSV export by name, unrounded."""
        return dict(self._table)

    def joints(self, name: str) -> Joints:
        """The poses of one person's body, as the 3-D exports have them. It simulates the scene again."""
        with tempfile.TemporaryDirectory() as folder:
            return Joints(*self._document.joints(name, self._fps, folder))


def run(scene: Scene, *, duration: float | None = None, fps: float | None = None, seed: int | None = None,
        set: Mapping[str, Any] | None = None, cell: float | None = None) -> Run:
    """Simulates a scene to its end. The options are those of `throng run`, and leave the scene as it is."""
    result = Run(_document_for(scene, duration, seed, set), fps, cell)
    warn_of(result.problems()[:_native.most_warnings])
    return result


class Simulation(_Measured):
    """A scene in motion, at time 0. The options are those of `run`."""

    step_seconds = _native.step_seconds

    def __init__(self, scene: Scene, *, duration: float | None = None, seed: int | None = None,
                 set: Mapping[str, Any] | None = None, cell: float | None = None) -> None:
        super().__init__(_document_for(scene, duration, seed, set), cell)
        self._last_id = scene._last_id
        warn_of(self.problems()[:_native.most_warnings])

    @property
    def time(self) -> float:
        with self._lock:
            return self._engine.time()

    @property
    def has_ended(self) -> bool:
        """Whether `run` would stop here. It can be stepped further all the same."""
        with self._lock:
            return self._engine.has_ended()

    def step(self, count: int = 1) -> None:
        with self._lock:
            self._engine.step(count)

    def frame(self) -> Table:
        """Those who are present now, in the columns of `Run.table`. "frame" counts the steps."""
        with self._lock:
            return self._engine.frame()

    @contextlib.contextmanager
    def edit(self) -> Iterator[Scene]:
        """Gives the scene to change. The changes act from the next step; after an error, none does."""
        with self._lock:
            scene = Scene._from_json(self._engine.json(), self._last_id)
        yield scene
        with self._lock:
            self._engine.adopt(scene._document())
            self._last_id = scene._last_id
