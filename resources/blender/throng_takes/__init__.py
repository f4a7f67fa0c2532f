"""Sends a set to Throng, brings its crowd into Blender, and puts rigged characters on the paths."""

import bpy

from . import operators, panels, settings

# For Blender before 4.2. Later ones read blender_manifest.toml.
bl_info = {
    "name": "Throng Takes",
    "description": "Send a set to Throng, and bring back its crowd",
    "version": (2, 0, 0),
    "blender": (3, 4, 0),
    "location": "File > Import > Throng Take, and the Throng tab of the 3D view's sidebar",
    "category": "Import-Export",
}

register_classes, unregister_classes = bpy.utils.register_classes_factory(
    (*settings.CLASSES, *operators.CLASSES, *panels.CLASSES))


def register() -> None:
    register_classes()
    bpy.types.Scene.throng = bpy.props.PointerProperty(type=settings.Settings)
    bpy.types.TOPBAR_MT_file_import.append(panels.add_to_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(panels.add_to_menu)
    del bpy.types.Scene.throng
    unregister_classes()
