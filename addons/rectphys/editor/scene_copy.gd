@tool
extends RefCounted
## Saves the edited scene as it is now, for the engine's scene reader.

const RectEditorMessages := preload("wire/messages.gd")

var _folder: DirAccess


## The file lasts until the next call, or as long as this does.
func save() -> RectEditorMessages.RectSceneCopy:
	if _folder == null:
		_folder = DirAccess.create_temp("rectphys")
	var path := _folder.get_current_dir().path_join("explored.tscn")
	var root := EditorInterface.get_edited_scene_root()
	var scene := PackedScene.new()
	scene.pack(root)
	ResourceSaver.save(scene, path)
	return RectEditorMessages.RectSceneCopy.new(path, root.scene_file_path)
