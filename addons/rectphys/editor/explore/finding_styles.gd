@tool
extends RefCounted
## The colour, the icon and the short label of each kind of finding.

const _STYLES := {
	"soft_lock": [Color(0.78, 0.59, 1.0), &"StatusError", "soft lock"],
	"blocked": [Color(1.0, 0.55, 0.24), &"StatusError", "blocked"],
	"parted": [Color(1.0, 0.55, 0.24), &"StatusError", "the game went another way"],
	"fix": [Color(0.43, 0.94, 1.0), &"Tools", "fix"],
	"unreached": [Color(1.0, 0.6, 0.75), &"StatusWarning", "not reached"],
	"unknown": [Color(0.75, 0.77, 0.82), &"Search", "not known"],
	"hard": [Color(1.0, 0.19, 0.19), &"NodeInfo", "hardest"],
	"tight": [Color(0.59, 0.75, 1.0), &"Time", "tight timing"],
	"bypassed": [Color(0.59, 0.9, 0.59), &"NodeInfo", "can be skipped"],
	"fine": [Color(0.59, 0.9, 0.59), &"StatusSuccess", ""],
}


static func color(kind: String) -> Color:
	return _STYLES[kind][0]


static func icon(kind: String) -> StringName:
	return _STYLES[kind][1]


static func label(kind: String) -> String:
	return _STYLES[kind][2]
