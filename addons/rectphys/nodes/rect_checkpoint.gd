@tool
# generated: Checkpoint part
@icon("../icons/rect_checkpoint.svg")
class_name RectCheckpoint
extends RectPart
## A hero who has touched it comes back here after a death.
# end generated
