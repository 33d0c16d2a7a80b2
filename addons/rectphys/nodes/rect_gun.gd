@tool
# generated: Gun part
@icon("../icons/rect_gun.svg")
class_name RectGun
extends RectPart
## Fires shots from its body's edge. A shot ends at the first solid or foe.

## How fast a shot flies.
@export_range(0, 1000, 1, "or_greater", "suffix:px/s") var speed := 240.0:
	set(value):
		speed = value
		emit_changed()
## The health that a shot takes.
@export_range(1, 20, 1, "or_greater") var damage := 1:
	set(value):
		damage = value
		emit_changed()
## The shortest time between two attacks.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var cooldown := 0.4:
	set(value):
		cooldown = value
		emit_changed()
## If set, it works only while this channel is on.
@export var channel := "":
	set(value):
		channel = value
		emit_changed()
## How far a shot flies, along its path.
@export_range(0, 2000, 1, "or_greater", "suffix:px") var shot_range := 1024.0:
	set(value):
		shot_range = value
		emit_changed()
## The width of a shot. It is never larger than the body.
@export_range(1, 32, 0.5, "or_greater", "suffix:px") var shot_size := 4.0:
	set(value):
		shot_size = value
		emit_changed()
## How much of the world's gravity a shot feels.
@export_range(0, 4, 0.01, "or_less", "or_greater") var gravity_scale := 0.0:
	set(value):
		gravity_scale = value
		emit_changed()
## How often a shot bounces off what it cannot hurt.
@export_range(0, 8, 1, "or_greater") var bounces := 0:
	set(value):
		bounces = value
		emit_changed()
## It fires only when it sees a hero of another team, and aims at the nearest.
@export var aimed := false:
	set(value):
		aimed = value
		emit_changed()
## How far it sees.
@export_range(0, 1000, 1, "or_greater", "suffix:px") var sight := 240.0:
	set(value):
		sight = value
		emit_changed()
## How fast a hurt body is thrown back.
@export_range(0, 600, 1, "or_greater", "suffix:px/s") var knock_back := 0.0:
	set(value):
		knock_back = value
		emit_changed()
## Where it points if it is on a tile, a fixed body or a [code]Tank[/code]. It turns with the body.
@export var direction := Vector2(1, 0):
	set(value):
		direction = value
		emit_changed()
## The layers of solids that a shot flies over, such as water.
@export_flags_2d_physics var passes := 0:
	set(value):
		passes = value
		emit_changed()
# end generated

@export_group("Art")
## The picture of a shot that flies to the right. With none, a shot is a bright dot.
@export var shot_texture: Texture2D
