"""The editor's configuration warnings, by the rules that `rectphys check` applies."""

import time
from functools import cache

from rectphys._bridge.dispatch import Session, request
from rectphys._checking import rules
from rectphys._checking.findings import Finding
from rectphys._checking.project_rules import ProjectRules
from rectphys._editor.level import EditedLevel, level_of
from rectphys._editor.protocol import Checked, Ignored, NodeWarning
from rectphys._editor.wording import plain
from rectphys._nodes.descriptions import BodyNode
from rectphys._nodes.ignored import IGNORED_CLASSES

#: A large level is checked over several of the editor's frames, so that it stays responsive.
_SECONDS_A_CALL = 0.01


@request("editor_warnings")
def warnings(session: Session, world: int, start: int) -> Checked:
    """Each node's findings, from node number `start` on."""
    level = level_of(session, world)
    if start == 0 or level.rules is None:
        project = level.project_rules = ProjectRules(session.project) if session.project else None
        is_scripted = cache(
            lambda name: bool(project and project.mention(level.nodes.values(), name))
        )
        later_layers = project.later_layers if project else frozenset
        level.rules = rules.Rules(level.builder.world, is_scripted, later_layers)
    deadline = time.monotonic() + _SECONDS_A_CALL
    found = {}
    keys = list(level.nodes)
    for key in keys[start:]:
        findings = _check(level, level.rules, key)
        found[key] = [NodeWarning(each.rule, plain(each.message)) for each in findings]
        if time.monotonic() > deadline:
            break
    end = start + len(found)
    return Checked(found, end if end < len(keys) else 0)


@request("editor_ignored")
def ignored(session: Session) -> Ignored:
    """The warnings for nodes that a RectWorld takes no notice of."""
    messages = {name: rules.ignored(name).message for name in IGNORED_CLASSES}
    return Ignored(messages, rules.OUTSIDE_WORLD.message)


def _check(level: EditedLevel, checker: rules.Rules, key: int) -> list[Finding]:
    node = level.nodes[key]
    findings = rules.check_node(node) if isinstance(node, BodyNode) else []
    if key in level.refusals and not any(each.severity == "error" for each in findings):
        return [Finding("refused", level.refusals[key], "error"), *findings]
    if isinstance(node, BodyNode) and level.project_rules is not None:
        findings += level.project_rules.check(node)
    if key in level.builder:
        findings += checker.check_body(level.builder[key])
    return findings
