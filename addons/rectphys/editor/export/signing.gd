@tool
extends RefCounted
## What Godot's signers need of the engine's files.

const _WINDOWS_CODE := ["exe", "dll", "pyd"]
const _RCODESIGN := 2
const _PE_HEADER_AT := 0x3C
## From a 64-bit PE header, to the size of the file's certificates.
const _CERTIFICATES_SIZE_AT := 172


## Why an app that is signed by this preset could not run its engine, or nothing.
static func refusal_for_mac(preset: EditorExportPreset) -> String:
	if preset.get("codesign/codesign") != _RCODESIGN:
		return ""
	if preset.get_or_env("codesign/certificate_file", "GODOT_MACOS_CODESIGN_CERTIFICATE_FILE"):
		return ""
	return (
		"With no certificate, rcodesign would forbid the engine to load its own libraries. "
		+ "Give the preset a certificate, or set Codesign to Built-in."
	)


## Whether it is a Windows program or library that its makers have not signed.
static func is_unsigned_code(path: String) -> bool:
	if path.get_extension().to_lower() not in _WINDOWS_CODE:
		return false
	var file := FileAccess.open(path, FileAccess.READ)
	file.seek(_PE_HEADER_AT)
	file.seek(file.get_32() + _CERTIFICATES_SIZE_AT)
	return file.get_32() == 0
