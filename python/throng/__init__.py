"""Build, run and export Throng's scenes. The manual's page python.md shows how."""

from ._native import Error
from ._native import version as __version__
from .commands import export, import_file
from .running import HeatMap, Joints, Run, Simulation, run, use_threads
from .scene import Problem, Scene, load, schema

__all__ = [
    "Error", "HeatMap", "Joints", "Problem", "Run", "Scene", "Simulation", "__version__",
    "export", "import_file", "load", "run", "schema", "use_threads",
]
