# Part of Timewright. MIT licence.
extends RefCounted
## Every pass starts from a copy of the game's saves. So all start alike, and none spoils them.

## Godot's own, which a game does not read.
const CACHES: Array[String] = ["shader_cache", "vulkan", "logs"]


static func use_a_copy(home: String) -> void:
	var real: String = OS.get_user_data_dir()
	var variable: String = {"Windows": "APPDATA", "macOS": "HOME"}.get(
		OS.get_name(), "XDG_DATA_HOME"
	)
	OS.set_environment(variable, home)
	var own: String = OS.get_user_data_dir()
	_copy(real, own, CACHES)
	# Where links cannot be made, a pass compiles its shaders afresh.
	for cache: String in CACHES:
		if DirAccess.dir_exists_absolute(real.path_join(cache)):
			DirAccess.open(own).create_link(real.path_join(cache), own.path_join(cache))


static func _copy(from: String, to: String, left_out: Array[String]) -> void:
	DirAccess.make_dir_recursive_absolute(to)
	var folder: DirAccess = DirAccess.open(from)
	if folder == null:
		return
	folder.include_hidden = true
	for file: String in folder.get_files():
		DirAccess.copy_absolute(from.path_join(file), to.path_join(file))
	for inner: String in folder.get_directories():
		if inner not in left_out and not folder.is_link(inner):
			_copy(from.path_join(inner), to.path_join(inner), [])
