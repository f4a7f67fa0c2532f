"""Exports and imports. They run the program, so they give its bytes, and no file can crash Python."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from typing import Any

from ._native import Error
from .running import spelt
from .scene import Path, Scene, load, warn_of


def _program() -> str:
    found = shutil.which("throng-headless", path=os.path.dirname(__file__)) or shutil.which("throng-headless")
    if found is None:
        raise Error("exports and imports need the program throng-headless, which is not on the PATH")
    return found


def _flags(options: Mapping[str, Any]) -> Iterator[str]:
    for key, value in options.items():
        flag = "--" + key.rstrip("_").replace("_", "-")
        if isinstance(value, Mapping):
            value = [f"{name}={spelt(each)}" for name, each in value.items()]
        if value is True:
            yield flag
        elif value is not None and value is not False:
            for each in value if isinstance(value, list) else [value]:
                if spelt(each) == "":
                    raise Error(f"{key} must not be empty")
                yield f"{flag}={spelt(each)}"


def _call(command: str, file: Path, options: Mapping[str, Any]) -> None:
    arguments = [_program(), command, os.path.abspath(file), *_flags(options)]
    with subprocess.Popen(arguments, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, encoding="utf-8", errors="replace") as process:
        try:
            said = process.communicate()[1]
        except BaseException:
            process.terminate()  # it clears its work files away
            process.communicate()
            raise
    warn_of(re.findall(r"^warning: (.*)", said, re.MULTILINE))
    if process.returncode != 0:
        error = re.search(r"^error: (.*)", said, re.MULTILINE | re.DOTALL)
        raise Error(error[1].strip() if error else f"throng {command} ended with status {process.returncode}")


def export(scene: Scene, *outputs: Path, **options: Any) -> None:
    """Simulates a scene and writes these files. The options are the flags of `throng run`."""
    with tempfile.TemporaryDirectory() as folder:
        file = os.path.join(os.path.realpath(folder), "scene.throng")
        scene.save(file)
        _call("run", file, {**options, "output": [os.fspath(output) for output in outputs]})


def import_file(path: Path, scene: Scene | None = None, /, **options: Any) -> Scene:
    """A new scene, or a copy of this one, with a plan, a set or a table of people brought into it.

    The options are the flags of `throng import`.
    """
    with tempfile.TemporaryDirectory() as folder:
        file = os.path.join(os.path.realpath(folder), "scene.throng")
        if scene is not None:
            scene.save(file)
        _call("import", path, {**options, "output": file})
        return load(file)
