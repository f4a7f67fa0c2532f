"""Send to Throng: writes the set and the camera, and has Throng make or update its scene from them."""

import math
import tempfile
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Context, Object, Scene
from mathutils import Matrix

from . import program
from .crowds import CROWD, is_person
from .glb import FROM_BLENDER, Glb, transform_of
from .objects import ancestors_of, rate_of, selecting
from .refusal import Refusal

SOLID_TYPES = {"MESH", "CURVE", "SURFACE", "FONT", "META"}


def scene_file(scene: Scene) -> Path:
    """The chosen one, or else one beside the .blend file."""
    chosen = scene.throng.file
    if not bpy.data.filepath and (not chosen or chosen.startswith("//")):
        raise Refusal("Save the .blend file first, or choose a scene file")
    if not chosen:
        return Path(bpy.data.filepath).with_suffix(".throng")
    path = Path(bpy.path.abspath(chosen)).resolve()
    if path.is_dir():
        raise Refusal(f"{path} is a folder; name a .throng file in it")
    return path if path.suffix else path.with_suffix(".throng")


def time_of(scene: Scene, frame: int) -> float:
    """In Throng's run."""
    return scene.throng.start + (frame - scene.frame_start) / rate_of(scene)


def selected_set(context: Context) -> list[Object]:
    return [item for item in context.selected_objects
            if (item.type in SOLID_TYPES or item.instance_collection) and CROWD not in item
            and not any(map(is_person, (item, *ancestors_of(item))))]


def lens_of(scene: Scene, camera: Object) -> dict[str, float]:
    corners = np.array(camera.data.view_frame(scene=scene))
    width, height, _ = np.ptp(corners, axis=0)
    return {"yfov": 2 * math.atan(height / 2 / abs(corners[0, 2])), "aspectRatio": width / height,
            "znear": camera.data.clip_start}


def shots_of(context: Context, camera: Object) -> list[tuple[Matrix, dict[str, float]]]:
    """Its place and its lens in each frame, or in one if nothing can change them."""
    scene = context.scene
    if not (camera.parent or camera.constraints or camera.animation_data or camera.data.animation_data):
        context.view_layer.update()
        return [(camera.matrix_world.copy(), lens_of(scene, camera))]
    present, crowd = scene.frame_current, scene.throng.crowd
    hides_crowd = crowd and not crowd.hide_viewport and camera.name not in crowd.all_objects
    shots = []
    try:
        if hides_crowd:  # or each frame would pose everyone
            crowd.hide_viewport = True
        for frame in range(scene.frame_start, scene.frame_end + 1):
            scene.frame_set(frame)
            posed = camera.evaluated_get(context.evaluated_depsgraph_get())
            shots.append((posed.matrix_world.copy(), lens_of(scene, posed)))
    finally:
        if hides_crowd:
            crowd.hide_viewport = False
        scene.frame_set(present)
    return shots


def add_camera(context: Context, file: Glb) -> list[str]:
    """Blender's exporter counts time from frame 0, and its versions differ in which constraints they bake."""
    scene, camera = context.scene, context.scene.camera
    if not camera or camera.type != "CAMERA":
        return []
    if camera.data.type != "PERSP":
        return [f'"{camera.name}" was not sent, as it is no perspective camera']
    shots = shots_of(context, camera)
    metres = Matrix.Scale(scene.unit_settings.scale_length, 4)
    places, lens = [FROM_BLENDER @ metres @ place for place, _ in shots], shots[0][1]
    number = file.add("cameras", {"name": camera.name, "type": "perspective", "perspective": lens})
    node = file.add_root({"name": camera.name, "camera": number, **transform_of(places[0])})
    if any(place != places[0] for place in places):
        times = np.array([time_of(scene, scene.frame_start + frame) for frame in range(len(places))])
        file.add_animation(camera.name, times, {node: places})
    if any(abs(other["yfov"] - lens["yfov"]) > 1e-5 for _, other in shots):
        return [f'"{camera.name}" zooms, but Throng gets only its lens of the first frame']
    return []


def exported(context: Context, items: list[Object]) -> Glb:
    with tempfile.TemporaryDirectory() as folder, selecting(context, items):
        bpy.ops.export_scene.gltf(
            filepath=str(Path(folder, "set.glb")), export_format="GLB", use_selection=True,
            use_active_scene=True, export_apply=True, export_current_frame=True, export_animations=False,
            export_skins=False, export_morph=False, export_cameras=False)
        file = Glb.read(Path(folder, "set.glb"))
    if (unit := context.scene.unit_settings.scale_length) != 1:
        roots = file.json["scenes"][0].pop("nodes")
        file.add_root({"name": "Metres", "scale": [unit] * 3, "children": roots})
    return file


def send(context: Context) -> tuple[Path, list[str]]:
    """Returns the scene's file, and warnings. If Throng refuses the set, the files stay as they were."""
    scene, path, items = context.scene, scene_file(context.scene), selected_set(context)
    if not items:
        raise Refusal("Select the meshes of the set: the ground, and what is in the way")
    program.find(program.HEADLESS)
    file = exported(context, items)
    warnings = add_camera(context, file)
    set_path = path.with_suffix(".set.glb")
    try:
        old = set_path.read_bytes() if set_path.exists() else None
        try:
            file.write(set_path)
            warnings += program.run("import", set_path, "-o", path,
                                    "--set", f"settings.frame_rate={rate_of(scene):.6g}",
                                    "--set", f"settings.duration={time_of(scene, scene.frame_end)}")
        except (Refusal, OSError):
            if old is None:
                set_path.unlink(missing_ok=True)
            else:
                set_path.write_bytes(old)
            raise
    except OSError as error:
        raise Refusal(f"Cannot write {set_path}: {error.strerror}") from error
    scene.throng.file = scene.throng.file or f"//{path.name}"  # so that it outlasts Save As
    return path, warnings
