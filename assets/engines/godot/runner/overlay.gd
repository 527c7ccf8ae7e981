# Part of Timewright. MIT licence.
extends RefCounted
## Lays a pack over the project, in memory only. It holds the addon, and a copy of each script that
## patcher.gd changes.

const Patcher := preload("patcher.gd")

## What no shim answers, and how to say it.
const HAZARDS: Dictionary = {
	r"Time\.get_(unix_time|datetime|date|time)_\w*from_system": "reads the date or time of day",
	r"Thread\.new|WorkerThreadPool|load_threaded_": "works on other threads",
	r"bake_navigation_\w+\((?!false)|geometry_data_async": "bakes its navigation on another thread",
	r"frame_p(re|ost)_draw": "waits for a frame to be drawn",
	r"HTTPRequest|HTTPClient|MultiplayerPeer": "uses the network",
	r"get_playback_position": "follows the sound card's clock",
	r"\.get_(global_|local_|)mouse_position": "asks where the pointer is",
}
const SOURCES: Array[String] = ["gd", "cs", "tscn", "tres", "godot"]
const CALLS: Array[String] = ["Timewright.hit", "Timewright.event", "Timewright.tuning"]

var _patcher: Patcher
var _hazard_patterns: Dictionary = {}
var _hazards: Array[String] = []
var _build: HashingContext = HashingContext.new()
var _packer: PCKPacker = PCKPacker.new()
var _packed: int = 0
var _calls_addon: bool = false


## `staged` is a folder with the addon, which comes to lie at `addon`. `scratch` is for the pack.
## `keys` are the game's values that the pass sets.
func mount(staged: String, addon: String, scratch: String, keys: Array) -> void:
	_patcher = Patcher.new(addon.path_join("runner"), keys)
	for pattern: String in HAZARDS:
		_hazard_patterns[RegEx.create_from_string(pattern)] = HAZARDS[pattern]
	_build.start(HashingContext.HASH_MD5)
	var pack: String = scratch.path_join("overlay.pck")
	_packer.pck_start(pack)
	_read_project("res://", addon, scratch)
	for inner: String in ["", "runner"]:
		for file: String in DirAccess.get_files_at(staged.path_join(inner)):
			var path: String = inner.path_join(file)
			_packer.add_file(addon.path_join(path), staged.path_join(path))
	_packer.flush()
	ProjectSettings.load_resource_pack(pack)


## A digest of the game's sources, and what in them may not replay alike.
func findings() -> Dictionary:
	return {"build": _build.finish().hex_encode(), "hazards": _hazards, "calls_addon": _calls_addon}


func _read_project(folder: String, addon: String, scratch: String) -> void:
	if folder == addon or FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file: String in DirAccess.get_files_at(folder):
		var path: String = folder.path_join(file)
		if file.get_extension() in SOURCES:
			_build.update((path + FileAccess.get_md5(path)).to_utf8_buffer())
		if file.get_extension() == "gd":
			_read_script(path, scratch)
		elif file.get_extension() == "cs":
			_note("it has C#, whose clocks and random numbers are its own")
	for inner: String in DirAccess.get_directories_at(folder):
		if not inner.begins_with("."):
			_read_project(folder.path_join(inner), addon, scratch)


func _read_script(path: String, scratch: String) -> void:
	var source: String = FileAccess.get_file_as_string(path)
	_calls_addon = _calls_addon or CALLS.any(func(call: String) -> bool: return call in source)
	var patched: String = _patcher.patched(path.trim_prefix("res://"), source)
	# An editor's plugins are full of these, and never run in the game.
	if not source.contains("@tool"):
		for pattern: RegEx in _hazard_patterns:
			if pattern.search(patched):
				_note("%s %s" % [path.trim_prefix("res://"), _hazard_patterns[pattern]])
	if patched != source:
		_packed += 1
		var copy: String = scratch.path_join("%d.gd" % _packed)
		FileAccess.open(copy, FileAccess.WRITE).store_string(patched)
		_packer.add_file(path, copy)


func _note(hazard: String) -> void:
	if hazard not in _hazards:
		_hazards.append(hazard)
