@tool
# generated: Sword part
@icon("../icons/rect_sword.svg")
class_name RectSword
extends RectPart
## Hurts and knocks back what is in front of its body. It never reaches through a wall.

## How far it reaches from the body's edge.
@export_range(0, 64, 1, "or_greater", "suffix:px") var reach := 16.0:
	set(value):
		reach = value
		emit_changed()
## The health that a blow takes.
@export_range(1, 20, 1, "or_greater") var damage := 1:
	set(value):
		damage = value
		emit_changed()
## How long a swing lasts.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var time := 0.15:
	set(value):
		time = value
		emit_changed()
## The shortest time between two attacks.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var cooldown := 0.3:
	set(value):
		cooldown = value
		emit_changed()
## If set, it works only while this channel is on.
@export var channel := "":
	set(value):
		channel = value
		emit_changed()
## How wide a swing is. 0 uses the body's width.
@export_range(0, 64, 1, "or_greater", "suffix:px") var width := 0.0:
	set(value):
		width = value
		emit_changed()
## How fast a hurt body is thrown back.
@export_range(0, 600, 1, "or_greater", "suffix:px/s") var knock_back := 120.0:
	set(value):
		knock_back = value
		emit_changed()
## Where it points if it is on a tile, a fixed body or a [code]Tank[/code]. It turns with the body.
@export var direction := Vector2(1, 0):
	set(value):
		direction = value
		emit_changed()
# end generated
