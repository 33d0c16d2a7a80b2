"""Which nodes are converted, and which scripts get a new base."""

from collections import defaultdict

from rectphys._convert.classes import BODIES, CASTS, NEW_NAMES, NODES, OLD_NAMES, SHAPES
from rectphys._convert.report import STOP
from rectphys._convert.survey import Script, Survey
from rectphys._godot_files.classes import is_node_2d
from rectphys._godot_files.document import Section
from rectphys._godot_files.tree import Node


class Scope:
    """A node goes by the section that declares it, so it is converted in every scene or in none.

    Nodes whose scripts have one root go together, and so do a body and its shapes.
    """

    def __init__(self, survey: Survey, chosen: list[Node] | None) -> None:
        """With `chosen`, only those nodes and what goes with them."""
        self._survey = survey
        self.is_whole = chosen is None
        self.sections: set[Section] = set()
        #: For each root script that gets a new base, Godot's class that the base stands for.
        self.rebased: dict[Script, str] = {}
        self._ties: dict[Section | Script, set[Section | Script]] = defaultdict(set)
        self._stuck: set[Section | Script] = set()
        self._types: dict[Script, set[str]] = defaultdict(set)
        for node in survey.nodes():
            self._tie(node)
        self._find_bases()
        left = self._reach(self._stuck)
        if chosen is None:
            wanted = {*self._ties, *(s for s in survey.scripts.values() if s.extends in NEW_NAMES)}
        else:
            wanted = self._reach({node.sections[0] for top in chosen for node in top.walk()})
        for each in wanted - left:
            if isinstance(each, Section) and each.fields.get("type") in NODES:
                self.sections.add(each)
            elif isinstance(each, Script) and (base := self._base_of(each)):
                self.rebased[each] = base
        #: Godot's classes of node that the game has or makes, be they converted now or before.
        self.classes = self._classes_used()

    def __contains__(self, node: Node | None) -> bool:
        return node is not None and node.sections[0] in self.sections

    def _classes_used(self) -> list[str]:
        survey = self._survey
        names = {token.text for each in survey.scripts.values() for token in each.code.tokens}
        names |= {survey.class_of(node) for node in survey.nodes()}
        return sorted({OLD_NAMES.get(name, name) for name in names}.intersection(NODES))

    def _tie(self, node: Node) -> None:
        own, survey = node.sections[0], self._survey
        for section in node.sections:
            reference = section.properties.get("script")
            script = survey.script_in(reference)
            if script is not None:
                self._types[script.root].add(node.type)
            if node.type not in NODES or reference is None:
                continue
            if script is not None:
                self._join(own, script.root)
            else:
                self._stuck.add(own)
                message = (
                    f"This {node.type} is left as it is, since its script is missing or is not "
                    "GDScript. Give it one in GDScript, or none, and convert again."
                )
                survey.tell(STOP, section.place_of("script"), message, node.name)
        if node.type in SHAPES and node.parent is not None and node.parent.type in BODIES:
            self._join(own, node.parent.sections[0])
        elif node.type in (*BODIES, *CASTS):
            self._ties[own].update(())
            if node.type in CASTS and node.parent is not None and node.parent.type in BODIES:
                self._ties[node.parent.sections[0]].add(own)
        elif node.type in SHAPES and (node.parent is None or node.parent.type != "PhysicalBone2D"):
            self._ties[own].update(())

    def _join(self, one: Section | Script, other: Section | Script) -> None:
        self._ties[one].add(other)
        self._ties[other].add(one)

    def _base_of(self, root: Script) -> str:
        """A script that extends Node2D, say, takes the one physics class that its nodes have."""
        types = self._types.get(root, set())
        if root.extends in NODES or not types & set(NODES):
            return root.extends if root.extends in NEW_NAMES else ""
        others = types - set(NODES)
        is_shared = bool(others) and all(map(is_node_2d, others)) and types & set(BODIES)
        is_clear = len(types - others) == 1 and (not others or is_shared)
        return next(iter(types - others)) if is_clear else ""

    def _find_bases(self) -> None:
        for root, types in self._types.items():
            if types & set(NODES) and not self._base_of(root):
                self._stuck.add(root)
                message = (
                    f"The nodes of this script are left as they are, since it is on "
                    f"{' and '.join(sorted(types))} nodes and can extend only one class. Give each "
                    "kind a script of its own, and convert again."
                )
                self._survey.tell(STOP, root.place, message)

    def _reach(self, start: set[Section] | set[Section | Script]) -> set[Section | Script]:
        found: set[Section | Script] = set(start)
        waiting = list(found)
        while waiting:
            fresh = self._ties.get(waiting.pop(), set()) - found
            found |= fresh
            waiting += fresh
        return found
