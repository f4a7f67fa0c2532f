"""File > Import > Throng Take."""

from pathlib import Path

from bpy.types import Context

from .building import build
from .crowds import Crowd
from .takes import Take


def import_take(context: Context, path: Path, near_origin: bool) -> None:
    take, scene = Take(path), context.scene
    scene.render.fps = max(1, round(take.fps))
    scene.render.fps_base = scene.render.fps / take.fps
    scene.frame_start, scene.frame_end = 0, take.frames - 1

    crowd = Crowd.new(path.stem)
    crowd.describe(take, 0)
    made = build(context, take, crowd, agents_only=False)
    if near_origin and take.anchor is not None:
        made[take.anchor].location = (0, 0, 0)
    scene.camera = scene.camera or next((item for item in made.values() if item.type == "CAMERA"), None)
    context.collection.children.link(crowd.collection)
    scene.throng.crowd, scene.throng.start = crowd.collection, take.extras.get("start", 0)
    scene.frame_set(0)
