"""What the user chooses. Properties are given as dictionaries, which type checkers can read."""

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, PointerProperty, StringProperty
from bpy.types import Action, Collection, Context, Object

from .crowds import CROWD


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__
    __annotations__ = {
        "program": StringProperty(name="Throng", subtype="FILE_PATH",
                                  description="The program throng. Leave this empty if it is on the PATH"),
    }

    def draw(self, _: Context) -> None:
        self.layout.prop(self, "program")


class Settings(bpy.types.PropertyGroup):
    __annotations__ = {
        "file": StringProperty(name="Scene", subtype="FILE_PATH",
                               description="Throng's scene file. If empty, it is named after the .blend"),
        "start": FloatProperty(name="Start", min=0, max=86_400, unit="TIME_ABSOLUTE",
                               description="The time of Throng's run at the first frame of the range"),
        "opens_editor": BoolProperty(name="Open the Editor", default=True,
                                     description="Start Throng on the scene when it has been sent"),
        "figures": EnumProperty(name="Figures", items=[
            ("bodies", "Bodies", "People who walk"),
            ("far", "Far Bodies", "The same with a fifth of the triangles"),
            ("markers", "Markers", "Rigid figures that glide. They are the quickest")]),
        "crowd": PointerProperty(name="Crowd", type=Collection, poll=lambda _, item: CROWD in item,
                                 description="The crowd that is replaced. With none, a new one is made"),

        "rig": PointerProperty(name="Character", type=Object,
                               poll=lambda _, item: item.type == "ARMATURE" and CROWD not in item,
                               description="An armature with its meshes as children"),
        "walk": PointerProperty(name="Walk", type=Action, poll=lambda _, item: "throng_take" not in item,
                                description="One cycle, on the spot or not. A humanoid needs none"),
        **{key: PointerProperty(name=key.title(), type=Action, poll=lambda _, item: "throng_take" not in item,
                                description=f"Optional. {use}")
           for key, use in (("idle", "For those who stand"), ("run", "For those who run"),
                            ("sit", "For those who are seated"), ("fall", "Played once on dying"))},
        "stride": FloatProperty(name="Stride", min=0, unit="LENGTH",
                                description="At 0, Throng plans the steps. Otherwise the actions play as "
                                            "they are, with this distance to a cycle of the walk"),
    }


CLASSES = (Preferences, Settings)
