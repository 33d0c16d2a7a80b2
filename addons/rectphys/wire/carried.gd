@tool
extends RefCounted
## The runtime that an addon zip carries. It stays one archive in the project, and is unpacked once
## for each user, which also gives it the run bits that most ways of unzipping lose.

const PROGRAM := "bin/rectphys-engine"
## rwxr-xr-x
const RUNNABLE := 0b111_101_101

const _ARCHIVE := "res://addons/rectphys/library/runtime-%s-%s.zip"
const _PLUGIN := "res://addons/rectphys/plugin.cfg"
const _ENTRY := 0x04034B50
const _END_OF_ENTRIES := 0x02014B50


## What `rectphys bundle --target` calls this machine. Windows on Arm emulates x86-64.
static func host() -> String:
	if OS.get_name() == "Windows":
		return "windows-x86_64"
	return "%s-%s" % [OS.get_name().to_lower(), Engine.get_architecture_name()]


static func program_in(folder: String) -> String:
	return folder.path_join(PROGRAM + (".exe" if OS.get_name() == "Windows" else ""))


## Where the runtime's Python is, or will be once unpacked. "" if none came for this machine.
static func program() -> String:
	var archive := FileAccess.open(_archive_path(), FileAccess.READ)
	var first := [] if archive == null else _next_entry(archive)
	if first.is_empty() or first[0] != ".id":
		return ""
	var id: String = first[1].get_string_from_ascii().validate_filename()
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
	var archive := FileAccess.open(_archive_path(), FileAccess.READ)
	var made := ""
	while archive.get_32() != _END_OF_ENTRIES:
		archive.seek(archive.get_position() - 4)
		var entry := _next_entry(archive)
		if entry.is_empty() or ".." in entry[0].replace("\\", "/").split("/"):
			return "%s is damaged. Unzip the addon again." % _archive_path()
		var path := folder.path_join(entry[0])
		if path.get_base_dir() != made:
			made = path.get_base_dir()
			DirAccess.make_dir_recursive_absolute(made)
		var file := FileAccess.open(path, FileAccess.WRITE)
		if file == null or not file.store_buffer(entry[1]):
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


## A name and a content, or [] for damage. ZIPReader would search the whole zip for each of them.
static func _next_entry(archive: FileAccess) -> Array:
	var header := archive.get_buffer(30)
	if header.size() < 30 or header.decode_u32(0) != _ENTRY:
		return []
	var name := archive.get_buffer(header.decode_u16(26)).get_string_from_utf8()
	archive.seek(archive.get_position() + header.decode_u16(28))
	var size := header.decode_u32(22)
	# Framed as gzip, with the entry's own checksum and size.
	var packed := PackedByteArray([0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 0xFF])
	packed.append_array(archive.get_buffer(header.decode_u32(18)))
	packed.append_array(header.slice(14, 18) + header.slice(22, 26))
	var content := (
		packed.decompress(size, FileAccess.COMPRESSION_GZIP) if size else PackedByteArray()
	)
	return [name, content] if content.size() == size else []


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
