"""A scene as the dicts and lists of its file. The file's own reader checks them whenever they are used."""

from __future__ import annotations

import copy
import functools
import json
import os
import warnings
from collections.abc import Iterable, Iterator
from typing import Any, Union

from . import _native
from ._native import Error

Path = Union[str, "os.PathLike[str]"]
Item = dict[str, Any]


class Problem(UserWarning):
    """What the command line warns of, such as an unknown key in a file or a goal that nobody can reach."""


def warn_of(messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(message, Problem, stacklevel=3)


def schema() -> dict[str, Any]:
    """The JSON Schema of a scene, with the meaning, the range and the default of every key."""
    result: dict[str, Any] = json.loads(_native.schema())
    return result


@functools.cache
def _lists() -> dict[str, bool]:
    """The keys of a scene's lists of things, and whether those are actors, which have ids."""
    return {key: key not in ("profiles", "characters") for key, part in schema()["properties"].items()
            if part.get("type") == "array" and key != "order"}


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else os.fspath(value)


def _json_of(value: Any) -> str:
    return json.dumps(value, allow_nan=False, default=_plain)


def _refuse_what_is_no_json(value: Any, place: str) -> None:
    """Raises an error that names the innermost such value."""
    try:
        _json_of(value)
    except (TypeError, ValueError):
        items = value if isinstance(value, list) else []
        parts = value.items() if isinstance(value, dict) else enumerate(items)
        for key, part in parts:
            _refuse_what_is_no_json(part, f"{place}[{key!r}]")
        raise Error(f"{place} cannot be {value!r}") from None


class Scene:
    """An empty scene. `data` holds what its file would, and may be changed freely."""

    def __init__(self) -> None:
        self._original = _native.Document()
        self.data: dict[str, Any] = json.loads(self._original.json())
        self._last_id = 0

    @classmethod
    def _from_json(cls, text: str, last_id: int = 0) -> Scene:
        scene = cls()
        scene.data = json.loads(text)
        areas = [part["area"] for part in (scene.data, *scene.data.get("levels", ())) if "area" in part]
        scene._last_id = max([last_id, *(item.get("id", 0) for item in (*scene._items(), *areas))])
        return scene

    @property
    def settings(self) -> Item:
        settings: Item = self.data.setdefault("settings", {})
        return settings

    def add(self, to: str, /, **keys: Any) -> Item:
        """Adds an item to one of the file's lists, such as "agents", and returns it."""
        if to not in _lists():
            raise Error(f"a scene has no list {to!r}; it has {', '.join(_lists())}")
        if _lists()[to] and "id" not in keys:
            # An id is never used again, or a run would take the newcomer for someone who was removed.
            self._last_id = keys["id"] = self._last_id + 1
        elif isinstance(keys.get("id"), int):
            self._last_id = max(self._last_id, keys["id"])
        self.data.setdefault(to, []).append(keys)
        return keys

    def __getitem__(self, name: str) -> Item:
        """The one item of that name."""
        found = [item for item in self._items() if item.get("name") == name]
        if len(found) != 1:
            raise Error(f"{len(found) or 'no'} things in the scene are called {name!r}")
        return found[0]

    def __contains__(self, name: str) -> bool:
        return any(item.get("name") == name for item in self._items())

    def remove(self, name: str) -> None:
        gone = self[name]
        for key in _lists().keys() & self.data.keys():
            self.data[key][:] = [item for item in self.data[key] if item is not gone]

    def copy(self) -> Scene:
        twin = copy.copy(self)
        twin.data = copy.deepcopy(self.data)
        return twin

    def check(self) -> None:
        """Raises an error that names the first bad key or value, if there is one."""
        warn_of(self._document().warnings())

    def save(self, path: Path) -> None:
        """Keeps the comments and the unknown keys of the file that it was loaded from."""
        self._document().save(path)

    def _items(self) -> Iterator[Item]:
        for key in _lists():
            yield from self.data.get(key, ())

    def _document(self) -> _native.Document:
        try:
            text = _json_of(self.data)
        except (TypeError, ValueError):
            _refuse_what_is_no_json(self.data, "data")
            raise
        return _native.Document.from_json(text, self._original)


def load(path: Path) -> Scene:
    """Reads a scene file, or an example such as ":/examples/pub.throng"."""
    document = _native.Document.open(path)
    warn_of(document.warnings())
    scene = Scene._from_json(document.json())
    scene._original = document
    return scene
