"""Finds the program Throng, and runs it."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

import bpy

from .refusal import Refusal

HEADLESS, EDITOR = "throng-headless", "throng"

editors: dict[Path, "subprocess.Popen[bytes]"] = {}  # by the scene that they were started on


def find(name: str) -> str:
    """That one of the two programs, or else the other."""
    add_on = bpy.context.preferences.addons.get(__package__)
    chosen = bpy.path.abspath(add_on.preferences.program) if add_on else ""
    if given := chosen or os.environ.get("THRONG"):
        places = [os.path.join(os.path.dirname(given), name), os.path.join(given, name), given]
    else:
        checkout = Path(__file__).resolve().parent.parent.parent.parent
        places = [str(checkout / "build" / name), name]
    for place in places:
        if program := shutil.which(place):
            return program
    raise Refusal((f"{given} is no program" if given else "Throng is not on the PATH")
                  + "; choose the program throng in the add-on's preferences")


def run(*arguments: Any) -> list[str]:
    """Returns the warnings."""
    program = find(HEADLESS)
    try:
        done = subprocess.run([program, *map(str, arguments)], stdin=subprocess.DEVNULL, capture_output=True,
                              encoding="utf-8", errors="replace")
    except OSError as error:
        raise Refusal(f"Cannot run {program}: {error.strerror}") from error
    lines = [line.removeprefix("error: ").removeprefix("warning: ") for line in done.stderr.splitlines()]
    if done.returncode:
        raise Refusal(lines[-1] if lines else f"{program} stopped with the status {done.returncode}")
    return lines


def open_editor(scene: Path) -> None:
    """Unless it is open already. It then reloads the scene by itself."""
    if scene in editors and editors[scene].poll() is None:
        return
    program = find(EDITOR)
    if Path(program).name == HEADLESS:
        raise Refusal(f"{program} has no editor, and there is no {EDITOR} beside it")
    try:
        editors[scene] = subprocess.Popen([program, str(scene)], stdin=subprocess.DEVNULL,
                                          start_new_session=True)
    except OSError as error:
        raise Refusal(f"Cannot run {program}: {error.strerror}") from error
