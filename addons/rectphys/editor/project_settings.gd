@tool
extends RefCounted
## Shows the addon's settings in Project Settings. One left at its default is never saved, and a
## changed one outlives the plugin.

const Advice := preload("../wire/advice.gd")
const Options := preload("../wire/options.gd")
const OwnScenes := preload("building/own_scenes.gd")

const _QUIET_SETTING := "rectphys/editor/turn_off_missing_tool_warning"
const _WARNING := "debug/gdscript/warnings/missing_tool"

## Each row is a name, a default, a property hint and its text.
const _TABLE := [
	[Options.MODE_SETTING, "auto", PROPERTY_HINT_ENUM, "auto,inside,process"],
	[Advice.TIMEOUT_SETTING, Options.DEFAULT_TIMEOUT, PROPERTY_HINT_RANGE, "0,60,0.5,suffix:s"],
	[Options.RECORD_SETTING, true, PROPERTY_HINT_NONE, ""],
	[_QUIET_SETTING, true, PROPERTY_HINT_NONE, ""],
]


static func declare() -> void:
	for row: Array in _TABLE + [[OwnScenes.SETTING, PackedStringArray(), PROPERTY_HINT_NONE, ""]]:
		if not ProjectSettings.has_setting(row[0]):
			ProjectSettings.set_setting(row[0], row[1])
		ProjectSettings.set_initial_value(row[0], row[1])
		ProjectSettings.set_as_basic(row[0], true)
		ProjectSettings.add_property_info(
			{"name": row[0], "type": typeof(row[1]), "hint": row[2], "hint_string": row[3]}
		)
	# The nodes are tools so that they can draw and warn. Godot would therefore warn of every game
	# script that extends one, and only the whole project can be told not to.
	if (
		ProjectSettings.get_setting(_QUIET_SETTING)
		and ProjectSettings.get_setting(_WARNING, 0) != 0
	):
		ProjectSettings.set_setting(_WARNING, 0)
		ProjectSettings.save()
