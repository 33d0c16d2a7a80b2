@tool
extends RefCounted
## Each call that a game can make of the engine. `tools/generate.py` writes it from the handlers.

const RectMessage := preload("message.gd")
const RectMessages := preload("messages.gd")


# generated: game requests
## Add a body that has no template.
static func add_body(world: int, slot: int, description: RectMessages.RectBodyDescription) -> Array:
	return ["add_body", world, slot, description.write()]


## Add a tile layer, which has a map only if it is solid.
static func add_layer(
	world: int,
	slot: int,
	description: RectMessages.RectLayerDescription,
) -> Array:
	return ["add_layer", world, slot, description.write()]


## Add the bodies of a scene that a spawner copies. They have no slots.
static func add_template(world: int, template: RectMessages.RectTemplateDescription) -> Array:
	return ["add_template", world, template.write()]


## A question about a polygon that must be checked and split first.
static func ask_of_polygon(
	world: int,
	question: int,
	points: PackedVector2Array,
	numbers: PackedFloat64Array,
) -> Array:
	return ["ask_of_polygon", world, question, points, numbers]


## A body's bounding box.
static func bounds(world: int, slot: int) -> Array:
	return ["bounds", world, slot]


## Give a restored body the node in this slot.
static func claim(
	world: int,
	slot: int,
	node: RectMessages.RectBodyDescription,
	body_id: int,
) -> Array:
	return ["claim", world, slot, node.write(), body_id]


## Ends the claims of a step's copies. One whose node has freed itself is removed.
static func claim_copies(world: int) -> Array:
	return ["claim_copies", world]


## All of a body's properties, and its pose, for the node that claimed it.
static func claimed(world: int, slot: int) -> Array:
	return ["claimed", world, slot]


## Forget a world, and finish its recording.
static func close(world: int) -> Array:
	return ["close", world]


## Set one of the world's properties.
static func configure(world: int, name: String, value: Variant) -> Array:
	return ["configure", world, name, value]


## Apply the queued edits of bodies' motion: see `_state/questions.py`.
static func edit(world: int, targets: PackedInt64Array, values: PackedVector2Array) -> Array:
	return ["edit", world, targets, values]


## The slots of a body's collision exceptions.
static func exceptions(world: int, slot: int) -> Array:
	return ["exceptions", world, slot]


## Remove the bodies that nobody claimed, and say what is in each sensor.
static func finish_restore(world: int) -> Array:
	return ["finish_restore", world]


## Do what is left of a step that Godot ran through the kernels alone.
static func finish_step(world: int, ticks: int) -> Array:
	return ["finish_step", world, ticks]


## Whether a hero has reached a goal.
static func finished(world: int) -> Array:
	return ["finished", world]


## Let hazards and goals work again, once the finished level has left a world that lasts.
static func forget_finish(world: int) -> Array:
	return ["forget_finish", world]


## Have the bodies of nodes that are not processing stand still, or go on.
static func halt(world: int, slots: PackedInt32Array, is_halted: bool) -> Array:
	return ["halt", world, slots, is_halted]


## Say what identifies some nodes. With `is_level`, they are among those that it begins with.
static func identify(world: int, slots: PackedInt32Array, keys: Array, is_level: bool) -> Array:
	return ["identify", world, slots, keys, is_level]


## Apart from the packed edits, because its duration needs 64 bits.
static func knock_back(world: int, slot: int, velocity: Vector2, duration: float) -> Array:
	return ["knock_back", world, slot, velocity, duration]


## A character's node keeps these itself, and needs them anew after a restore.
static func last_slides(world: int) -> Array:
	return ["last_slides", world]


## Make an empty world for the RectWorld at `path` in `scene`.
static func open(world: int, scene: String, path: String, tick_rate: int) -> Array:
	return ["open", world, scene, path, tick_rate]


## Set some of a layer's cells, or with `whole` all of them.
static func paint(world: int, slot: int, cells: PackedByteArray, whole: bool) -> Array:
	return ["paint", world, slot, cells, whole]


## Follow a nested or scaled node to where its transforms now put it.
static func place(
	world: int,
	slot: int,
	placement: RectMessages.RectPlacement,
	parts: int,
) -> Array:
	return ["place", world, slot, placement.write(), parts]


## Remove the bodies and tile layers of those slots that have one.
static func remove_all(world: int, slots: PackedInt32Array) -> Array:
	return ["remove_all", world, slots]


## Attach or release a body, after its node moved in the tree or changed kind.
static func reparent(world: int, slot: int, description: RectMessages.RectBodyDescription) -> Array:
	return ["reparent", world, slot, description.write()]


## Build a tile layer afresh, after its TileSet, scale or switches changed.
static func replace_layer(
	world: int,
	slot: int,
	description: RectMessages.RectLayerDescription,
) -> Array:
	return ["replace_layer", world, slot, description.write()]


## Note in the recording that a body won or died.
static func report_body(world: int, slot: int, is_win: bool) -> Array:
	return ["report_body", world, slot, is_win]


## The same for whoever the player is, in every world.
static func report_player(is_win: bool) -> Array:
	return ["report_player", is_win]


## Restore, and say which nodes must go, which must change, and which bodies have none.
static func restore(world: int, saved: PackedByteArray) -> Array:
	return ["restore", world, saved]


## A name and a content for all that was played: the one recording, or a zip of several.
static func save_play_test() -> Array:
	return ["save_play_test"]


## Give a channel a count.
static func set_channel(world: int, name: String, value: int) -> Array:
	return ["set_channel", world, name, value]


## Add or remove a collision exception.
static func set_exception(world: int, slot: int, other: int, wanted: bool) -> Array:
	return ["set_exception", world, slot, other, wanted]


## Change any other property of a body.
static func set_property(world: int, slot: int, name: String, value: Variant) -> Array:
	return ["set_property", world, slot, name, value]


## The same bytes as `World.snapshot`.
static func snapshot(world: int) -> Array:
	return ["snapshot", world]


## One that is refused is reported, and the rest are still added.
static func spawn(world: int, bodies: RectMessages.RectSpawn) -> Array:
	return ["spawn", world, bodies.write()]


## The world's hash.
static func state_hash(world: int) -> Array:
	return ["state_hash", world]


## Run ticks, or none, and report what changed.
static func step(world: int, ticks: int) -> Array:
	return ["step", world, ticks]
# end generated
