"""Times the add-on against Blender's own glTF importer, on people who walk for 10 s at 24 fps.

export THRONG=build/throng-headless
blender -b --factory-startup --python tests/benchmarks/blender_bench.py -- 100 1000
"""

import resource
import sys
import time
from pathlib import Path
from typing import Any

import bpy

ROOT = Path(__file__).resolve().parent.parent.parent
sys.dont_write_bytecode = True
sys.path += [str(ROOT / "tests" / "exports"), str(ROOT / "resources" / "blender")]

import puppet  # noqa: E402
from add_on_case import AddOnCase  # noqa: E402
from takes import plaza  # noqa: E402

MOST_FOR_BLENDER = 300


def cpu_seconds() -> float:
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def timed(people: int, what: str, operator: Any, **arguments: Any) -> None:
    start = cpu_seconds()
    operator(**arguments)
    bpy.context.scene.frame_set(1)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"{people} people, {what}: {cpu_seconds() - start:.1f} s of CPU, {memory:.1f} GB at most so far",
          file=sys.stderr)


for people in map(int, sys.argv[sys.argv.index("--") + 1:]):
    case = AddOnCase()
    case.setUp()
    take = case.export(plaza(people, 10), ".glb", "--figures", "bodies", "--fps", "24")
    timed(people, "Import Throng Take", bpy.ops.import_scene.throng, filepath=str(take))
    bpy.context.scene.throng.file = str(take.with_suffix(".throng"))
    timed(people, "Update from Throng", bpy.ops.throng.update)
    puppet.make()
    timed(people, "Put on Paths", bpy.ops.throng.put_characters)
    if people <= MOST_FOR_BLENDER:
        case.setUp()
        timed(people, "Blender's importer", bpy.ops.import_scene.gltf, filepath=str(take))
    case.doCleanups()
