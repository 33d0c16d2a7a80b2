@tool
extends RefCounted
## The runtime that an addon zip carries. It stays one archive in the project, and is unpacked once
## for each user, which also gives it the run bits that most ways of unzipping lose.

const PROGRAM := "bin/rectphys-engine"
## rwxr-xr-x
const RUNNABLE := 0b111_101_101

const _ARCHIVE := "res://addons/rectphys/library/runtime-%s-%s.zip"
const _PLUGIN := "res://addons/rectphys/plugin.cfg"


## What `rectphys bundle --target` calls this machine. Windows on Arm emulates x86-64.
static func host() -> String:
	if OS.get_name() == "Windows":
		return "windows-x86_64"
	return "%s-%s" % [OS.get_name().to_lower(), Engine.get_architecture_name()]


static func program_in(folder: String) -> String:
	return folder.path_join(PROGRAM + (".exe" if OS.get_name() == "Windows" else ""))


## Where the runtime's Python is, or will be once unpacked. "" if none came for this machine.
static func program() -> String:
	var archive := _open()
	if archive == null or not archive.file_exists("id"):
		return ""
	var id: String = archive.read_file("id").get_string_from_ascii().validate_filename()
	return program_in(OS.get_data_dir().path_join("rectphys/runtimes").path_join(id))


## Unpacks it unless that is done, and returns what went wrong, if anything did.
static func unpack() -> String:
	var python := program()
	if FileAccess.file_exists(python):
		return ""
	var folder := python.get_base_dir().get_base_dir()
	# The editor and a game may both be at it. Each works aside, and the first to finish wins.
	var draft := "%s.%d-%d" % [folder, OS.get_process_id(), OS.get_thread_caller_id()]
	var problem := _unpack_into(draft)
	if problem.is_empty() and not FileAccess.file_exists(python):
		remove_folder(folder)  # a virus scanner may have taken the program and left the rest
		DirAccess.rename_absolute(draft, folder)
	remove_folder(draft)
	if problem.is_empty() and not FileAccess.file_exists(python):
		return "%s could not be written. Check that folder's permissions." % python
	return problem


static func _unpack_into(folder: String) -> String:
	var archive := _open()
	for name: String in archive.get_files():
		var path := folder.path_join(name).simplify_path()
		var content: PackedByteArray = archive.read_file(name)
		if not path.begins_with(folder.simplify_path() + "/"):
			return "%s is damaged. Unzip the addon again." % _archive_path()
		DirAccess.make_dir_recursive_absolute(path.get_base_dir())
		var file := FileAccess.open(path, FileAccess.WRITE)
		if file == null or not file.store_buffer(content):
			return "%s could not be written. Check that the disk has room." % path
	if OS.get_name() != "Windows":
		FileAccess.set_unix_permissions(program_in(folder), RUNNABLE)
	return ""


static func _archive_path() -> String:
	var plugin := ConfigFile.new()
	var version: String = (
		plugin.get_value("plugin", "version", "") if plugin.load(_PLUGIN) == OK else ""
	)
	return _ARCHIVE % [version, host()]


## By name, since a game's export template may have been built without that class.
static func _open() -> RefCounted:
	if not (ClassDB.class_exists("ZIPReader") and FileAccess.file_exists(_archive_path())):
		return null
	var archive: RefCounted = ClassDB.instantiate("ZIPReader")
	return archive if archive.open(_archive_path()) == OK else null


static func remove_folder(folder: String) -> void:
	var inside := DirAccess.open(folder)
	if inside != null:
		inside.include_hidden = true
		for name in inside.get_directories():
			if inside.is_link(name):
				inside.remove(name)
			else:
				remove_folder(folder.path_join(name))
		for name in inside.get_files():
			inside.remove(name)
		DirAccess.remove_absolute(folder)
