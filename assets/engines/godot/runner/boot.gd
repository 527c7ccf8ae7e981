# Part of Timewright. MIT licence.
extends SceneTree
## Starts a project with the addon inside it, and changes none of its files. Godot runs this with
## `--script`, before it has read any script of the game's.

const Overlay := preload("overlay.gd")
const Saves := preload("saves.gd")

const AUTOLOAD: String = "autoload/Timewright"
const USUAL_ADDON: String = "*res://addons/timewright/timewright.gd"

var _plan: Dictionary
var _addon: String
var _overlay: Overlay = Overlay.new()


func _init() -> void:
	var path: String = OS.get_environment("TIMEWRIGHT_PASS")
	_plan = JSON.parse_string(FileAccess.get_file_as_string(path))
	Saves.use_a_copy(path.get_base_dir().path_join("saves"))
	var own: String = ProjectSettings.get_setting(AUTOLOAD, USUAL_ADDON)
	_addon = _path_of(own.trim_prefix("*")).get_base_dir()
	var staged: String = (get_script() as Script).resource_path.get_base_dir().get_base_dir()
	var keys: Dictionary = {}
	for entry: Dictionary in _plan.tunings:
		keys.merge(entry.tuning.get("game", {}))
	_overlay.mount(staged, _addon, path.get_base_dir(), keys.keys())
	# Autoloads are made before the runner is.
	_runner_script("settings.gd").retune(_plan.tunings[0].tuning.get("game", {}))
	_runner_script("luck.gd").base = int(_plan.seed)
	ProjectSettings.set_setting(AUTOLOAD, "*" + _addon.path_join("timewright.gd"))
	# Built on another thread, a path would be ready on any frame: hundreds late in a quick pass.
	for part: String in ["map", "region"]:
		ProjectSettings.set_setting("navigation/world/%s_use_async_iterations" % part, false)
	if not _plan.live and DisplayServer.get_name() != "headless":
		_hide_window()
	_runner_script("luck.gd").reseed(-2)


func _initialize() -> void:
	var runner: Node = _runner_script("runner.gd").new(self, _plan, _overlay.findings())
	var main: String = ProjectSettings.get_setting("application/run/main_scene", "")
	var scene: PackedScene = null if main.is_empty() else load(main)
	if scene == null:
		runner.call(
			"refuse", "it has no main scene" if main.is_empty() else "its main scene failed"
		)
		return
	_runner_script("luck.gd").reseed(-1)
	var level: Node = scene.instantiate()
	root.add_child(level)
	current_scene = level


## The copy inside the project, which is the one that the game's scripts share.
func _runner_script(file: String) -> Variant:
	return load(_addon.path_join("runner").path_join(file))


static func _path_of(place: String) -> String:
	if place.begins_with("uid://"):
		return ResourceUID.get_id_path(ResourceUID.text_to_id(place))
	return place


## A pass that draws needs a window, which must take no key, click or focus from the studio.
static func _hide_window() -> void:
	DisplayServer.window_set_flag(DisplayServer.WINDOW_FLAG_NO_FOCUS, true)
	DisplayServer.window_set_mode(DisplayServer.WINDOW_MODE_MINIMIZED)
	# Losing the focus lets go of every key, so that must be over before the replay holds one.
	var until: int = Time.get_ticks_msec() + 500
	while DisplayServer.window_is_focused() and Time.get_ticks_msec() < until:
		DisplayServer.force_process_and_drop_events()
		OS.delay_msec(5)
