"""Work on many objects at once. Blender's `children` searches all objects each time, so it is not used."""

from collections import defaultdict
from contextlib import contextmanager
from typing import Any, Iterable, Iterator

import bpy
import numpy as np
from bpy.types import Context, Object, Scene


def rate_of(scene: Scene) -> float:
    return scene.render.fps / scene.render.fps_base


def ancestors_of(item: Object) -> list[Object]:
    return [item.parent, *ancestors_of(item.parent)] if item.parent else []


def descendants_of(items: Iterable[Object]) -> dict[Object, list[Object]]:
    wanted = set(items)
    descendants = defaultdict(list)
    for item in bpy.data.objects:
        for ancestor in wanted.intersection(ancestors_of(item)):
            descendants[ancestor].append(item)
    return descendants


def remove(items: Iterable[Object]) -> None:
    """With the actions, meshes and the like that nothing else uses."""
    doomed: set[Any] = set(items)
    while doomed:
        used = {part for item in doomed for part in parts_of(item) if part}
        bpy.data.batch_remove(doomed)
        doomed = {part for part in used if part.users == 0}


def parts_of(item: Any) -> list[Any]:
    if isinstance(item, Object):
        animation = item.animation_data
        strips = [strip for track in animation.nla_tracks for strip in track.strips] if animation else []
        return [item.data, animation and animation.action, *(strip.action for strip in strips),
                *(slot.material for slot in item.material_slots)]
    if isinstance(item, bpy.types.Material) and item.node_tree:
        return [getattr(node, "image", None) for node in item.node_tree.nodes]
    return list(getattr(item, "materials", ()))


@contextmanager
def selecting(context: Context, items: Iterable[Object]) -> Iterator[None]:
    """For one of Blender's own operators. The user's selection and render engine come back afterwards."""
    vars(np).setdefault("bool", bool)  # Blender 3.4's glTF code needs an alias that numpy 1.24 dropped
    context.view_layer.update()  # or it lists objects that have been removed
    objects, render = context.view_layer.objects, context.scene.render
    selected, active, engine = list(objects.selected), objects.active, render.engine

    def select(chosen: list[Object]) -> None:
        for item in list(objects.selected):
            item.select_set(False)
        for item in chosen:
            item.select_set(True)
        objects.active = chosen[0] if chosen else None

    select(list(items))
    try:
        yield
    finally:
        select(selected)
        objects.active = active
        if render.engine != engine:
            render.engine = engine
