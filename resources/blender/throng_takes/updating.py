"""Update from Throng: runs the scene, and puts its crowd in the place of the old one."""

import random
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Optional

import bpy
from bpy.types import Context, Object
from mathutils import Matrix

from . import program
from .building import build
from .characters import Choice
from .crowds import CROWD, PART, Crowd, is_person
from .dressing import choice_worn_by, dress
from .objects import rate_of, remove
from .refusal import Refusal
from .sending import scene_file, time_of
from .takes import Take


class OldCrowd:
    """What the user has done with a crowd, and the new one inherits."""

    def __init__(self, context: Context, crowd: Crowd) -> None:
        """Removes its objects, except those that something else refers to."""
        parts = crowd.parts()
        people = [item for item in parts if is_person(item)]
        layer = context.view_layer.objects
        self.names = {item[PART]: item.name for item in parts}
        self.hidden = {item[PART]: (item.hide_viewport, item.hide_render) for item in parts}
        self.selected = {item.get(PART) for item in layer.selected}
        self.active = layer.active and layer.active.get(PART)
        self.parents = {item[PART]: (item.parent, item.matrix_parent_inverse.copy().freeze())
                        for item in people}
        self.choices = {item.parent.get(PART): choice for item in parts
                        if item.parent and (choice := choice_worn_by(item))}
        self.all_were_dressed = all(item[PART] in self.choices for item in people
                                    if item["likeness"] == "person")

        own = {*parts, crowd.collection, *bpy.data.scenes}
        self.in_use = [item for item, users in bpy.data.user_map(subset=parts).items() if users - own]
        remove(set(parts) - set(self.in_use))
        for item in self.in_use:
            item.name, item[CROWD] = "Throng's old", ""
            if item.name in crowd.collection.objects:
                crowd.collection.objects.unlink(item)

    def place(self, roots: list[Object], usual: Optional[Object]) -> None:
        """Newcomers go under the parent that most had."""
        most = Counter(self.parents.values()).most_common(1)
        for root in roots:
            root.parent, root.matrix_parent_inverse = self.parents.get(
                root.get(PART), most[0][0] if most else (usual, Matrix()))

    def cast(self, people: list[Object]) -> dict[Choice, list[Object]]:
        """Newcomers get a character too if all the others had one."""
        choices = list(self.choices.values())
        cast = defaultdict(list)
        for person in people:
            if person[PART] in self.choices:
                cast[self.choices[person[PART]]].append(person)
            elif choices and self.all_were_dressed and person["likeness"] == "person":
                cast[random.Random(person[PART]).choice(choices)].append(person)
        return cast

    def hand_over(self, context: Context, parts: list[Object]) -> None:
        heirs = {item[PART]: item for item in parts}
        for item in self.in_use:
            if item[PART] in heirs:
                item.user_remap(heirs[item[PART]])
        remove(self.in_use)
        for name, item in heirs.items():
            if name in self.names:
                item.name = self.names[name]
                if any(self.hidden[name]):
                    item.hide_viewport, item.hide_render = self.hidden[name]
        context.view_layer.update()
        for name in heirs.keys() & {*self.selected, self.active}:
            if heirs[name].visible_get():
                heirs[name].select_set(name in self.selected)
                if name == self.active:
                    context.view_layer.objects.active = heirs[name]


def holder_in_metres(context: Context, crowd: Crowd) -> Optional[Object]:
    """For a scene whose unit is not the metre."""
    unit = context.scene.unit_settings.scale_length
    if unit == 1:
        return None
    holder = bpy.data.objects.new(crowd.collection.name, None)
    holder.scale = [1 / unit] * 3
    crowd.collection.objects.link(holder)
    return holder


def update(context: Context) -> tuple[int, list[str]]:
    """Returns the number of people, and warnings."""
    scene, path = context.scene, scene_file(context.scene)
    if not path.is_file():
        raise Refusal(f"There is no scene {path}; choose one, or begin with Send to Throng")
    known = scene.throng.crowd if scene.throng.crowd in scene.collection.children_recursive else None
    with tempfile.TemporaryDirectory() as folder:
        target = Path(folder, "take.glb")
        warnings = program.run(
            "run", path, "-o", target, "--fps", rate_of(scene), "--figures", scene.throng.figures,
            "--from", time_of(scene, scene.frame_start), "--to", time_of(scene, scene.frame_end),
            "--origin={},{}".format(*(Crowd(known).origin if known else (0, 0))))
        take = Take(target)
        crowd = Crowd(known) if known else Crowd.new(path.stem)
        crowd.describe(take, scene.frame_start)

    old = OldCrowd(context, crowd)
    holder = None if old.parents else holder_in_metres(context, crowd)
    old.place([item for item in build(context, take, crowd, agents_only=True).values() if not item.parent],
              holder)
    if not known:
        scene.collection.children.link(crowd.collection)
        scene.throng.crowd = crowd.collection
    people = [item for item in crowd.parts() if is_person(item)]
    for choice, players in old.cast(people).items():
        try:
            warnings += dress(context, choice, players)
        except Refusal as refusal:
            warnings.append(f"{len(players)} people have lost their character: {refusal}")
    old.hand_over(context, crowd.parts())
    return len(people), warnings
