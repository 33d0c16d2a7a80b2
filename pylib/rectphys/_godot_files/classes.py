"""Which of Godot's nodes have a place on the canvas. A test holds this to Godot's class list."""

from collections.abc import Collection

_CONTROLS = """
AspectRatioContainer BaseButton BoxContainer Button CenterContainer CheckBox CheckButton CodeEdit
ColorPicker ColorPickerButton ColorRect Container Control FlowContainer FoldableContainer
GraphEdit GraphElement GraphFrame GraphNode GridContainer HBoxContainer HFlowContainer HScrollBar
HSeparator HSlider HSplitContainer ItemList Label LineEdit LinkButton MarginContainer MenuBar
MenuButton NinePatchRect OptionButton Panel PanelContainer ProgressBar Range ReferenceRect
RichTextLabel ScrollBar ScrollContainer Separator Slider SpinBox SplitContainer
SubViewportContainer TabBar TabContainer TextEdit TextureButton TextureProgressBar TextureRect
Tree VBoxContainer VFlowContainer VScrollBar VSeparator VSlider VSplitContainer VideoStreamPlayer
VirtualJoystick
"""
_CONTROL_NAMES = frozenset(_CONTROLS.split())
_ODD_NODE_2DS = {"BackBufferCopy", "CanvasGroup", "CanvasModulate", "ParallaxLayer", "TileMap"}
_ODD_NODE_2DS |= {"TileMapLayer", "TouchScreenButton"}
#: They have a `position`, or a name that ends in 2D, and hand down no transform.
_ODD_PLAIN = {"NavigationAgent2D", "Window", "AcceptDialog", "ConfirmationDialog", "FileDialog"}
_ODD_PLAIN |= {"Popup", "PopupMenu", "PopupPanel"}
_LAYOUT = {"layout_mode", "anchors_preset", "offset_left", "offset_right", "offset_bottom"}


def is_node_2d(kind: str, properties: Collection[str] = ()) -> bool:
    """A class of an extension or of a later Godot is judged by its name and its properties."""
    if kind in _ODD_PLAIN or kind.endswith("3D"):
        return False
    return kind in _ODD_NODE_2DS or kind.endswith("2D") or "position" in properties


def is_control(kind: str, properties: Collection[str] = ()) -> bool:
    return kind in _CONTROL_NAMES or not _LAYOUT.isdisjoint(properties)
