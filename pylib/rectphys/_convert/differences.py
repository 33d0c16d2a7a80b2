"""Names what scenes and resources hold that will be lost, or will act differently."""

from rectphys._convert import advice
from rectphys._convert.classes import NEW_NAMES, SHAPES, Classes
from rectphys._convert.report import LOST, NEED, NOTE, STOP
from rectphys._convert.scope import Scope
from rectphys._convert.survey import Survey
from rectphys._convert.tracks import tracks
from rectphys._godot_files.tree import Node

#: The values of `gravity_space_override` that add to other gravity.
_COMBINING = (1, 2, 4)


def tell_of_scenes(survey: Survey, scope: Scope, classes: Classes) -> None:
    for path, tree in survey.trees.items():
        for node in tree.walk():
            if node in scope:
                _tell_of_properties(survey, classes, node)
            elif node.type in advice.JOINTS:
                _tell_of_joint(survey, scope, node)
            elif scope.is_whole and node.sections[0].place.file == path:
                _tell_of_other(survey, scope, node)
        for section in survey.project.document(path).connections:
            source, name = survey.find(tree, section.text("from")), section.text("signal")
            if source is None or source not in scope:
                continue
            if name in classes.lost(source.type):
                message = f"A {NEW_NAMES[source.type]} has no signal {name}. Disconnect it."
                survey.tell(STOP, section.place, message, source.name)
            elif name in advice.SHAPE_SIGNALS:
                survey.tell(NOTE, section.place, advice.SHAPE_SIGNAL, name)
    _tell_of_tracks(survey, scope, classes)
    if scope.classes:
        _tell_of_tiles(survey, "RigidBody2D" in scope.classes)


def _tell_of_tracks(survey: Survey, scope: Scope, classes: Classes) -> None:
    for section, key, node in tracks(survey):
        name = section.properties[key].partition(":")[2].partition(":")[0]
        if node not in scope:
            continue
        if name in classes.lost(node.type):
            kind = NEED if advice.is_torque(name) else LOST
            message = f"This track animates {name}. {advice.for_member(node.type, name)}"
            survey.tell(kind, section.place_of(key), message, section.properties[key])
        elif name in advice.MARGINS or (name, node.type) == ("angular_velocity", "RigidBody2D"):
            message = advice.MARGINS.get(name, advice.NO_SPIN)
            survey.tell(NOTE, section.place_of(key), message, section.properties[key])


def _tell_of_properties(survey: Survey, classes: Classes, node: Node) -> None:
    values, name = survey.values(node), node.sections[0].text("name")
    for key in values.keys() & classes.lost(node.type):
        reason = advice.for_member(node.type, key).replace(" Remove this.", "")
        kind = NEED if advice.is_torque(key) and values[key] else LOST
        survey.tell(kind, node.place_of(key), f"{key} is not kept. {reason}", name)
    for key in values.keys() & advice.MARGINS.keys():
        is_used = node.type not in SHAPES or values.get("one_way_collision")
        if is_used and _is_wide(values[key]):
            survey.tell(NOTE, node.place_of(key), advice.MARGINS[key], name)
    if node.type == "RigidBody2D" and not values.get("lock_rotation"):
        if values.get("angular_velocity"):
            survey.tell(NOTE, node.place_of("angular_velocity"), advice.NO_SPIN, name)
        elif values.get("collision_mask") != 0 or _changes_masks(survey):
            survey.tell(NOTE, node.sections[0].place, advice.NO_SPIN, name)
    if node.type == "RigidBody2D" and not values.get("top_level") and _is_below_mover(node):
        survey.tell(NOTE, node.sections[0].place, advice.NOT_CARRIED, name)
    if values.get("gravity_space_override") in _COMBINING:
        survey.tell(NOTE, node.place_of("gravity_space_override"), advice.NOT_COMBINED, name)
    shape = survey.resource(values.get("shape")) if node.type == "ShapeCast2D" else None
    if shape is not None and shape.fields.get("type") == "SeparationRayShape2D":
        survey.tell(LOST, node.place_of("shape"), advice.SEPARATION_RAY, name)


def _changes_masks(survey: Survey) -> bool:
    return any("collision_mask" in each.code.text for each in survey.scripts.values()) or any(
        "collision_mask" in section.properties[key] for section, key, _ in tracks(survey)
    )


def _is_below_mover(node: Node) -> bool:
    while node.parent is not None:
        node = node.parent
        if node.type in ("CharacterBody2D", "AnimatableBody2D", "RigidBody2D"):
            return True
    return False


def _tell_of_tiles(survey: Survey, has_rigid_bodies: bool) -> None:
    """One entry for each atlas, since its tiles are set alike. No character feels a material."""
    for document in survey.project.documents.values():
        for section in filter(None, [*document.resources, document.resource]):
            is_atlas = section.fields.get("type") == "TileSetAtlasSource"
            margins = (key for key in section.properties if is_atlas and key.endswith("_margin"))
            wide = [key for key in margins if _is_wide(section.properties[key])]
            for key in section.properties:
                if has_rigid_bodies and key.endswith("/physics_material"):
                    survey.tell(LOST, section.place_of(key), advice.TILE_MATERIAL, key)
            if wide:
                message = advice.MARGINS["one_way_collision_margin"]
                survey.tell(NOTE, section.place_of(wide[0]), message, wide[0])


def _tell_of_joint(survey: Survey, scope: Scope, node: Node) -> None:
    values = survey.values(node)
    ends = (survey.find(node, str(values.get(key) or "/?")) for key in ("node_a", "node_b"))
    if scope.is_whole or any(each in scope for each in ends):
        survey.tell(NEED, node.sections[0].place, advice.NO_JOINTS, node.sections[0].text("name"))


def _tell_of_other(survey: Survey, scope: Scope, node: Node) -> None:
    place = node.sections[0].place
    if node.type == "NavigationRegion2D" and _bakes_from_bodies(survey, scope, node):
        survey.tell(NOTE, place, advice.NO_BAKING, node.name)
    elif node.type == "SubViewport" and any(each in scope for each in node.walk()):
        message = (
            "All viewports share the default world. To keep this one's apart, give it its own."
        )
        survey.tell(NOTE, place, message, node.name)


def _bakes_from_bodies(survey: Survey, scope: Scope, region: Node) -> bool:
    """It takes what is below it, or else a group, whose nodes may be anywhere."""
    polygon = survey.resource(survey.values(region).get("navigation_polygon"))
    settings = polygon.properties if polygon else {}
    if settings.get("parsed_geometry_type") == 0:  # meshes alone
        return False
    return bool(settings.get("source_geometry_mode")) or any(
        each in scope and each.type in ("StaticBody2D", "AnimatableBody2D")
        for each in region.walk()
    )


def _is_wide(margin: object) -> bool:
    return isinstance(margin, int | float) and margin > 1
