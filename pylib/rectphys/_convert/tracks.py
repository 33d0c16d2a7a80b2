"""The tracks of a project's animations, with the node that each acts on."""

import re
from collections.abc import Iterator

from rectphys._convert.report import NOTE
from rectphys._convert.survey import Survey
from rectphys._godot_files.document import Section
from rectphys._godot_files.tree import Node

_PATH = re.compile(r"(?:tracks|properties)/\d+/path")


def tracks(survey: Survey) -> Iterator[tuple[Section, str, Node]]:
    """Each as a resource, the name of its path there, and the node. Synchronizers count too."""
    for player in survey.nodes():
        if player.type not in ("AnimationPlayer", "AnimationTree", "MultiplayerSynchronizer"):
            continue
        values = survey.values(player)
        top = survey.find(player, values.get("root_node", values.get("root_path", "..")))
        given = [v for k, v in values.items() if k.startswith(("libraries", "replication_config"))]
        for section in _resources(survey, player, given):
            for key in filter(_PATH.fullmatch, section.properties):
                if top is not None and (node := survey.find(top, section.properties[key])):
                    yield section, key, node


def _resources(survey: Survey, player: Node, value: object) -> Iterator[Section]:
    if isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _resources(survey, player, each)
    elif (section := survey.resource(value)) is not None:
        yield section
        if section.fields.get("type") == "AnimationLibrary":
            yield from _resources(survey, player, section.properties.get("_data"))
    elif isinstance(value, Section):
        message = "These animations are in a binary file, so their tracks were not looked at."
        survey.tell(NOTE, value.place, message, value.text("path", ""))
