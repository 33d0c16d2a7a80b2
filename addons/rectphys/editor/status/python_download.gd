@tool
extends RefCounted
## Gets a Python for a machine that has none. Godot downloads micromamba, which does the rest.
## Every file is pinned by its hash, in the archive that came with the addon.

const Carried := preload("../../wire/carried.gd")
const Proxy := preload("../proxy.gd")

const _ARCHIVE := "res://addons/rectphys/library/rectphys.zip"
const _PINS := "rectphys/pylib/rectphys/_packaging/export/pins.json"
## Only a wheel has this, as only a wheel has the compiled engine.
const _CHANNEL := "rectphys/pylib/rectphys/_packaging/export/channel.txt"
const _CPP_RUNTIME := "vc14_runtime"
const _MOST_UNPACKED := 64 << 20

var python := ""

var _pins := {}
var _channel := OS.get_environment("RECTPHYS_CONDA_MIRROR").trim_suffix("/")
var _folder := ""


func _init() -> void:
	var archive := ZIPReader.new()
	if FileAccess.file_exists(_ARCHIVE) and archive.open(_ARCHIVE) == OK:
		if archive.file_exists(_CHANNEL):
			var pins: Dictionary = JSON.parse_string(
				archive.read_file(_PINS).get_string_from_utf8()
			)
			_pins = pins.get(Carried.host(), {})
			_channel = _channel if _channel else archive.read_file(_CHANNEL).get_string_from_utf8()
	var id := JSON.stringify(_pins.get("python")).sha256_text().left(12)
	_folder = OS.get_data_dir().path_join("rectphys/pythons").path_join(id)
	python = _folder.path_join("env/python.exe" if _is_windows() else "env/bin/python3")


func is_possible() -> bool:
	return not _pins.is_empty()


func is_done() -> bool:
	return FileAccess.file_exists(_folder.path_join("done")) and FileAccess.file_exists(python)


## The packages that Godot itself must fetch. On Windows, micromamba needs the C++ runtime.
func first_packages() -> Array:
	return (
		_pins.micromamba
		+ _pins.python.filter(func(pin: Dictionary) -> bool: return pin.name == _CPP_RUNTIME)
	)


func clear() -> void:
	Carried.remove_folder(_folder)
	DirAccess.make_dir_recursive_absolute(_folder.path_join("cache"))


## Has the request fetch one of those. Pass its outcome to `check`.
func begin(pin: Dictionary, request: HTTPRequest) -> Error:
	request.download_file = _package(pin.name)
	request.use_threads = true
	Proxy.apply_to(request)
	return request.request(_address(pin))


## What is wrong with the download, if anything is.
func check(pin: Dictionary, result: int, status: int) -> String:
	var address := _address(pin)
	if (
		result
		in [
			HTTPRequest.RESULT_DOWNLOAD_FILE_CANT_OPEN, HTTPRequest.RESULT_DOWNLOAD_FILE_WRITE_ERROR
		]
	):
		return "%s cannot be written to. Check that the disk has room." % _folder
	if result != HTTPRequest.RESULT_SUCCESS or status != 200:
		return (
			"%s could not be downloaded. Connect to the internet and press Set up again, " % address
			+ "or unzip the addon's zip for %s over this project." % Carried.host()
		)
	if FileAccess.get_sha256(_package(pin.name)) != pin.sha256:
		return "%s does not have the pinned hash, so it was not used." % address
	return ""


## Each is [what it does, program, arguments].
func commands() -> Array:
	var lines := ["@EXPLICIT"]
	for pin: Dictionary in _pins.python:
		lines.append("%s#%s" % [_address(pin), pin.sha256])
	var list := _folder.path_join("python.txt")
	FileAccess.open(list, FileAccess.WRITE).store_string("\n".join(lines) + "\n")
	var program := "Library/bin/micromamba.exe" if _is_windows() else "bin/micromamba"
	# On Windows, the tar on PATH may be Git's, which takes a drive letter for a host.
	var tar := OS.get_environment("SystemRoot") + "/System32/tar.exe" if _is_windows() else "tar"
	var create := ["create", "--yes", "--quiet", "--no-rc", "--file", list]
	create += ["--root-prefix", _folder.path_join("cache"), "--prefix", _folder.path_join("env")]
	var tools := _folder.path_join("cache")
	var steps := [
		["Unpacking micromamba", tar, ["-xjf", _package("micromamba"), "-C", tools, program]]
	]
	if _is_windows():
		steps.append(["Unpacking its runtime", tar, ["-xf", _as_tar(_CPP_RUNTIME), "-C", tools]])
	return steps + [["Downloading Python", tools.path_join(program), create]]


func finish() -> void:
	Carried.remove_folder(_folder.path_join("cache"))
	FileAccess.open(_folder.path_join("done"), FileAccess.WRITE)


## A .conda file is a zip that holds a tar in Zstandard, which not every tar can read.
func _as_tar(name: String) -> String:
	var archive := ZIPReader.new()
	archive.open(_package(name))
	var file := FileAccess.open(_package(name) + ".tar", FileAccess.WRITE)
	for entry in archive.get_files():
		if entry.begins_with("pkg-"):
			var packed := archive.read_file(entry)
			file.store_buffer(packed.decompress(_MOST_UNPACKED, FileAccess.COMPRESSION_ZSTD))
	return _package(name) + ".tar"


func _package(name: String) -> String:
	return _folder.path_join("cache").path_join(name + ".download")


func _address(pin: Dictionary) -> String:
	return _channel + "/" + pin.file


func _is_windows() -> bool:
	return OS.get_name() == "Windows"
