@tool
extends RefCounted
## Each call that the editor can make of the engine. `tools/generate.py` writes it from handlers.

const RectEditorMessages := preload("messages.gd")
const RectMessage := preload("../../wire/message.gd")
const RectMessages := preload("../../wire/messages.gd")


# generated: editor requests
## Follow an update with each scene that its spawners copy.
static func add_template(world: int, template: RectMessages.RectTemplateDescription) -> Array:
	return ["editor_add_template", world, template.write()]


## Forget a world.
static func close(world: int) -> Array:
	return ["editor_close", world]


## Begin a search in place of any other.
static func explore(order: RectEditorMessages.RectSearchOrder) -> Array:
	return ["editor_explore", order.write()]


## What the search has learned since the last call, after a short wait if that is nothing.
static func explore_news(stop: bool) -> Array:
	return ["editor_explore_news", stop]


## Each simulated world on that tick. The `favourites` come first for trails.
static func frame(tick: int, favourites: Array) -> Array:
	return ["editor_frame", tick, favourites]


## The warnings for nodes that a RectWorld takes no notice of.
static func ignored() -> Array:
	return ["editor_ignored"]


## The fall to the floor, and from there each standing and running jump, with jump held.
static func jumps(world: int, key: int) -> Array:
	return ["editor_jumps", world, key]


## Replay the next recording of the open folder.
static func next_tester_recording() -> Array:
	return ["editor_next_tester_recording"]


## Find the scene's recordings, and count those of other scenes.
static func open_tester_recording(folder: String, scene: String) -> Array:
	return ["editor_open_tester_recording", folder, scene]


## A behaviour's parameters. A file that cannot be read gets a warning.
static func parameters(path: String) -> Array:
	return ["editor_parameters", path]


## Replay the scene's newest recording, and give the paths of the bodies that moved most.
static func play_test(folder: String, scene: String) -> Array:
	return ["editor_play_test", folder, scene]


## The jumps of a scripted hero from a place. With no scene, the last one is used again.
static func scripted_jumps(
	scene: RectEditorMessages.RectSceneCopy,
	hero: String,
	position: Vector2,
) -> Array:
	return ["editor_scripted_jumps", scene.write() if scene else null, hero, position]


## Start over with these worlds. With none, this frees the last ones.
static func simulate(levels: Array) -> Array:
	return ["editor_simulate", RectMessage.write_all(levels)]


## Have the hero of a new simulation play a run. Gives the last tick.
static func steer(hero: int, holds: Array, edits: Array) -> Array:
	return ["editor_steer", hero, holds, RectMessage.write_all(edits)]


## Open a world or follow its edits. `changed` is in tree order, each node with its subtree.
static func update(world: int, properties: Dictionary, removed: Array, changed: Array) -> Array:
	return ["editor_update", world, properties, removed, RectMessage.write_all(changed)]


## Each node's findings, from node number `start` on.
static func warnings(world: int, start: int) -> Array:
	return ["editor_warnings", world, start]
# end generated
