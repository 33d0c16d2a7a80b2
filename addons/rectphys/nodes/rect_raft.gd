@tool
# generated: Raft part
@icon("../icons/rect_raft.svg")
class_name RectRaft
extends RectPart
## Carries any dynamic body whose centre is over it, and keeps it from water and from static
## sensors' hazards. It is for top-down games.
# end generated
