@tool
# generated: Raft part
@icon("../icons/rect_raft.svg")
class_name RectRaft
extends RectPart
## In a top-down game, carries any dynamic body whose centre is over it. Its riders are safe from
## water, and from hazards on static sensors.
# end generated
