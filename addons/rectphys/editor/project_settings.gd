@tool
extends RefCounted
## Shows the addon's settings in Project Settings. One left at its default is never saved, and a
## changed one outlives the plugin.

const Bridge := preload("../bridge/bridge.gd")

## Each row is a name, a default, a property hint and its text.
const _TABLE := [
	[Bridge.TIMEOUT_SETTING, Bridge.DEFAULT_TIMEOUT, PROPERTY_HINT_RANGE, "0,60,0.5,suffix:s"],
	[Bridge.RECORD_SETTING, true, PROPERTY_HINT_NONE, ""],
]


static func declare() -> void:
	for row: Array in _TABLE:
		if not ProjectSettings.has_setting(row[0]):
			ProjectSettings.set_setting(row[0], row[1])
		ProjectSettings.set_initial_value(row[0], row[1])
		ProjectSettings.set_as_basic(row[0], true)
		ProjectSettings.add_property_info(
			{"name": row[0], "type": typeof(row[1]), "hint": row[2], "hint_string": row[3]}
		)
