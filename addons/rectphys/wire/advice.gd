@tool
extends RefCounted
## Words for each way that the engine can fail: the cause, and what to do.

const RectInterpreter := preload("interpreter.gd")

const TIMEOUT_SETTING := "rectphys/engine/timeout"
const SET_UP := "Press Set up in the editor's rectphys panel, or run `rectphys install PROJECT`."


static func absent(program: RectInterpreter.RectProgram) -> String:
	if OS.has_feature("web"):
		return (
			"this page did not load rectphys-engine/web/rectphys.js. Upload that folder beside "
			+ "the page. If the export has none, export again with the rectphys plugin enabled."
		)
	if program.source == RectInterpreter.FROM_EXPORT:
		return "%s would not start. A virus scanner may have blocked it." % program.path
	return "there is no Python at %s. Name one that has rectphys. %s" % [program, SET_UP]


## `silence` is how many seconds it did not answer for, or 0 if it stopped.
static func failed_start(
	program: RectInterpreter.RectProgram,
	output: PackedStringArray,
	silence: float,
	is_garbage: bool
) -> String:
	var said := "\n".join(output.slice(maxi(0, output.size() - 12)))
	if program.source == RectInterpreter.FROM_EXPORT and not silence:
		return "the engine stopped while starting. Unpack the whole game again.\n" + said
	var missing := RegEx.create_from_string("No module named '?(\\w+)").search(said)
	if missing != null:
		return "the Python at %s lacks the package %s. %s" % [program, missing.strings[1], SET_UP]
	if silence:
		return (
			"%s did not answer for %s s while starting. On a slow machine, raise the setting %s."
			% [program, _number(silence), TIMEOUT_SETTING]
		)
	if is_garbage:
		return "%s did not answer as the engine does. %s" % [program, SET_UP]
	var advice := "Run `rectphys doctor` to see what is wrong."
	return "the engine at %s stopped while starting. %s\n%s" % [program, advice, said]


static func mismatch(program: RectInterpreter.RectProgram, addon: String, engine: String) -> String:
	var text := "the addon is version %s, but the engine at %s is version %s. %s"
	return text % [addon, program, engine, SET_UP]


static func hang(program: RectInterpreter.RectProgram, silence: float) -> String:
	if OS.has_feature("web"):
		return (
			"the engine did not answer for %s s, so physics is paused. " % _number(silence)
			+ "A behaviour may have an endless loop. Reload the page."
		)
	return (
		"the engine at %s did not answer for %s s and was stopped, " % [program, _number(silence)]
		+ "so physics is paused. Look for an endless loop in a behaviour, then reload the scene. "
		+ "To debug Python, set RECTPHYS_TIMEOUT=0."
	)


static func death() -> String:
	if OS.has_feature("web"):
		return "the engine died, so physics is paused. Reload the page. The console has the cause."
	return (
		"the engine died, so physics is paused. Anything that it printed is in the output. "
		+ "Reload the scene to start it again; if this repeats, run `rectphys doctor`."
	)


static func _number(seconds: float) -> String:
	return String.num(seconds).trim_suffix(".0")
