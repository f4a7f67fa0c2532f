"""Put on Paths: gives people copies of the user's character in place of their figures."""

from collections import defaultdict
from typing import Optional, Union

import bpy
from bpy.types import Context, Object
from mathutils import Matrix

from .characters import Choice, check
from .crowds import CROWD, Crowd, is_person
from .cycles import Cycler
from .footsteps import Walker
from .objects import ancestors_of, descendants_of, rate_of, remove
from .refusal import Refusal

HOLDER = "throng_holder"  # the custom property of the empty that a character hangs from


def chosen_people(context: Context) -> list[Object]:
    """Those who are selected, or else all but the animals."""
    everyone = [item for item in context.scene.objects if is_person(item)]
    selected = {part for item in context.selected_objects for part in (item, *ancestors_of(item))}
    return [item for item in everyone if item in selected] or [
        item for item in everyone if item["likeness"] == "person"]


def choice_worn_by(holder: Object) -> Optional[Choice]:
    stored = holder.get(HOLDER)
    return Choice(**stored.to_dict()) if hasattr(stored, "to_dict") else None


def undress(people: list[Object]) -> None:
    """The built-in figure goes, and so does an earlier character."""
    remove(part for parts in descendants_of(people).values() for part in parts
           if "throng_figure" in part or any(HOLDER in item for item in (part, *ancestors_of(part))))
    for person in people:
        if person.type == "MESH":
            person.data = bpy.data.meshes.get("Throng nobody") or bpy.data.meshes.new("Throng nobody")


def dresser_for(context: Context, choice: Choice, people: list[Object], crowd: Crowd,
                warnings: list[str]) -> Union[Walker, Cycler]:
    fps = crowd.fps or rate_of(context.scene)
    if people[0]["likeness"] == "person" and not choice.stride:
        try:
            walker = Walker(context, choice, people, crowd, fps)
            warnings += walker.warnings
            return walker
        except Refusal as cause:
            if not choice.walk:
                raise Refusal(f"Throng cannot plan the steps, and there is no Walk: {cause}") from cause
            warnings.append(f"Throng cannot plan the steps, so feet may slide: {cause}")
    return Cycler(choice, crowd, fps)


def dress(context: Context, choice: Choice, people: list[Object]) -> list[str]:
    """Returns warnings."""
    rig = choice.rig
    if not rig:
        raise Refusal("Choose an armature")
    if any(map(is_person, (rig, *ancestors_of(rig)))):
        raise Refusal("Choose your own armature, not one of the crowd's")
    for action in (choice.walk, choice.idle, choice.run, choice.sit, choice.fall):
        if action:
            check(rig, action)
    context.view_layer.update()

    groups, names = defaultdict(list), [part.name for part in (rig, *rig.children_recursive)]
    for person in people:
        groups[person.get(CROWD), person["likeness"] == "person"].append(person)
    warnings: list[str] = []
    for group in groups.values():
        crowd = Crowd.of(group[0])
        dresser = dresser_for(context, choice, group, crowd, warnings)
        undress(group)
        for person in group:
            name = person.get("name", person.name)
            holder = bpy.data.objects.new("Holder", None)
            crowd.add(holder, f"{name} character")
            holder[HOLDER] = {key: value for key, value in vars(choice).items() if value}
            holder.parent, holder.empty_display_size = person, 0.1
            # The person's scale fits the built-in figure, and may differ by axis.
            width, height = person["width_scale"], person["height_scale"]
            holder.matrix_parent_inverse = Matrix.Diagonal((1 / width, 1 / width, 1 / height, 1))
            for copy, part in zip(dresser.dress(person, holder), names):
                crowd.add(copy, f"{name} {part}")
        dresser.finish()
    return warnings
