"""The commands."""

from pathlib import Path

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy.types import Context
from bpy_extras.io_utils import ImportHelper

from . import program
from .characters import Choice
from .dressing import chosen_people, dress
from .importing import import_take
from .refusal import Refusal
from .sending import send
from .updating import update

MOST_WARNINGS = 10


class Command(bpy.types.Operator):
    bl_options = {"UNDO"}

    def carry_out(self, context: Context) -> tuple[str, list[str]]:
        """Returns what was done, and warnings."""
        raise NotImplementedError

    def execute(self, context: Context) -> set[str]:
        if context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        try:
            outcome, warnings = self.carry_out(context)
        except Refusal as refusal:
            self.report({"ERROR"}, str(refusal))
            return {"CANCELLED"}
        # The status bar shows the last.
        self.report({"INFO"}, outcome)
        for warning in reversed(warnings[:MOST_WARNINGS]):
            self.report({"WARNING"}, warning)
        return {"FINISHED"}


class ImportTake(Command, ImportHelper):
    """Import a take that Throng exported, and set the frame rate and the range to it"""

    bl_idname = "import_scene.throng"
    bl_label = "Import Throng Take"
    __annotations__ = {
        "filter_glob": StringProperty(default="*.glb", options={"HIDDEN"}),
        "near_origin": BoolProperty(name="Near the Origin", default=True,
                                    description="Bring survey coordinates to where Blender is precise"),
    }

    def carry_out(self, context: Context) -> tuple[str, list[str]]:
        import_take(context, Path(self.filepath), self.near_origin)
        return f"Imported {Path(self.filepath).name}", []


class Send(Command):
    """Make or update Throng's scene from the selected meshes, the camera, the frame rate and the range"""

    bl_idname = "throng.send"
    bl_label = "Send to Throng"
    bl_options: set[str] = set()

    def carry_out(self, context: Context) -> tuple[str, list[str]]:
        path, warnings = send(context)
        if context.scene.throng.opens_editor and not bpy.app.background:
            try:
                program.open_editor(path)
            except Refusal as refusal:
                warnings.insert(0, str(refusal))
        return f"Sent to {path.name}", warnings


class Update(Command):
    """Run the scene as it was last saved in Throng, and replace the crowd. Nothing else changes"""

    bl_idname = "throng.update"
    bl_label = "Update from Throng"

    def carry_out(self, context: Context) -> tuple[str, list[str]]:
        people, warnings = update(context)
        return f"The crowd has {people} {'person' if people == 1 else 'people'}", warnings


class PutCharacters(Command):
    """Put a copy of the character on each selected person, or on all people if none is selected"""

    bl_idname = "throng.put_characters"
    bl_label = "Put on Paths"

    def carry_out(self, context: Context) -> tuple[str, list[str]]:
        people = chosen_people(context)
        if not people:
            raise Refusal("There are no people; begin with Update from Throng, or import a take")
        choice = Choice(**{key: getattr(context.scene.throng, key) for key in Choice.__annotations__})
        warnings = dress(context, choice, people)
        return f"Put the character on {len(people)} {'path' if len(people) == 1 else 'paths'}", warnings


CLASSES = (ImportTake, Send, Update, PutCharacters)
