"""A crowd: the collection of one take's people, with what has to be known of that take later."""

import json
import uuid
from dataclasses import dataclass
from typing import Any, Optional

import bpy
from bpy.types import Collection, Object

from .takes import Take

# Custom properties. What lacks the first is the user's own, wherever it lies and whatever it hangs from.
CROWD, PART = "throng_crowd", "throng_part"


def is_person(item: Object) -> bool:
    return "likeness" in item and "walked" in item


@dataclass(frozen=True)
class Crowd:
    collection: Collection

    @staticmethod
    def new(name: str) -> "Crowd":
        """It is in no scene yet."""
        collection = bpy.data.collections.new(f"{name} crowd")
        collection[CROWD] = uuid.uuid4().hex
        return Crowd(collection)

    @staticmethod
    def of(person: Object) -> "Crowd":
        """Whoever came in through Blender's own importer has only their collection."""
        own = (known for known in bpy.data.collections
               if CROWD in person and known.get(CROWD) == person[CROWD])
        return Crowd(next(own, None) or person.users_collection[0])

    def describe(self, take: Take, first_frame: int) -> None:
        east, _, south = (0, 0, 0) if take.anchor is None else take.resting(take.anchor, "translation")
        self.collection["origin"] = [float(take.extras.get("origin_x", 0) + east),
                                     float(take.extras.get("origin_y", 0) - south)]
        self.collection["first_frame"], self.collection["fps"] = first_frame, take.fps
        ground = json.loads(take.extras.get("ground", "{}"))
        if "set" in ground:
            ground["set"]["file"] = str((take.folder / ground["set"]["file"]).resolve())
        self.collection["ground"] = json.dumps(ground)

    @property
    def origin(self) -> list[float]:
        """The point of Throng's scene from which the people's locations count."""
        return list(self.collection.get("origin", (0, 0)))

    @property
    def first_frame(self) -> int:
        return self.collection.get("first_frame", 0)

    @property
    def fps(self) -> Optional[float]:
        return self.collection.get("fps")

    @property
    def ground(self) -> dict[str, Any]:
        """As a scene of Throng's. It is empty where the ground is flat."""
        return json.loads(self.collection.get("ground", "{}"))

    def add(self, item: Object, name: str) -> None:
        """By that name it is known again in a later take."""
        item.name = item[PART] = name
        item[CROWD] = self.collection.get(CROWD, "")
        # The importer links to one of these. Asking the object where it is would search all of them.
        for collection in (bpy.context.collection, bpy.context.scene.collection):
            if item.users and collection != self.collection and item.name in collection.objects:
                collection.objects.unlink(item)
        if not item.users:
            self.collection.objects.link(item)

    def parts(self) -> list[Object]:
        return [item for item in bpy.data.objects if item.get(CROWD) == self.collection[CROWD]]
