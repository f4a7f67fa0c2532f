"""The Throng tab of the 3D view's sidebar."""

from typing import Any

import bpy
from bpy.types import Context

from .characters import Choice
from .operators import ImportTake, PutCharacters, Send, Update


class Sidebar(bpy.types.Panel):
    bl_category = "Throng"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"

    def add_fields(self, context: Context, *keys: str) -> None:
        self.layout.use_property_split, self.layout.use_property_decorate = True, False
        for key in keys:
            self.layout.prop(context.scene.throng, key)


class Shot(Sidebar):
    bl_idname = "VIEW3D_PT_throng_shot"
    bl_label = "Shot"

    def draw(self, context: Context) -> None:
        self.add_fields(context, "file", "start", "opens_editor")
        self.layout.operator(Send.bl_idname, icon="EXPORT")
        self.layout.separator()
        self.add_fields(context, "figures", "crowd")
        self.layout.operator(Update.bl_idname, icon="FILE_REFRESH")
        self.layout.operator(ImportTake.bl_idname, icon="IMPORT")


class Characters(Sidebar):
    bl_idname = "VIEW3D_PT_throng"
    bl_label = "Characters"

    def draw(self, context: Context) -> None:
        self.add_fields(context, *Choice.__annotations__)
        self.layout.operator(PutCharacters.bl_idname, icon="OUTLINER_OB_ARMATURE")


def add_to_menu(menu: Any, _: Context) -> None:
    menu.layout.operator(ImportTake.bl_idname, text="Throng Take (.glb)")


CLASSES = (Shot, Characters)
