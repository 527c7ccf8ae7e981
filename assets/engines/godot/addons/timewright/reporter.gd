# Part of Timewright's addon. MIT licence.
extends RefCounted
## What the game tells the studio, stamped with the time since it linked.

const Flicks := preload("flicks.gd")
const Link := preload("link.gd")
const Pictures := preload("pictures.gd")
const Views := preload("views.gd")

## Of Godot's built-in actions, those that games play with.
const PLAYED_WITH: Array[StringName] = [&"ui_accept", &"ui_left", &"ui_right", &"ui_up", &"ui_down"]

var link: Link
var pictures: Pictures
## More fields for this frame's line.
var frame: Dictionary = {}
## In flicks, at the end of this frame.
var now: int = 0
## While so, nothing is told and no time passes.
var is_muted: bool = false
## The strength of each action that is held.
var held: Dictionary = {}

var _actions: Array[StringName] = []
## What to say of each of the game's own values.
var _declared: Dictionary = {}
var _watched: Dictionary = {}
var _told_held: Variant = null
var _drawn_at: int = 0
var _next_picture: int = 0


func _init(address: String) -> void:
	link = Link.new(address)
	pictures = Pictures.new(link)
	find_actions()


func find_actions() -> void:
	_actions.clear()
	for action: StringName in InputMap.get_actions():
		if not action.begins_with("ui_"):
			_actions.append(action)
	_actions.append_array(PLAYED_WITH)


func greet(can_loop: bool) -> void:
	now = 0
	_next_picture = 0
	_told_held = null
	var game: String = ProjectSettings.get_setting("application/config/name", "")
	link.send({"hello": 1, "game": game, "loops": can_loop})
	for message: Dictionary in _declared.values():
		link.send(message)


func declare(name: String, default: float, least: float, most: float) -> void:
	if _declared.has(name):
		return
	var message: Dictionary = {"value": name, "default": default}
	if least < most:
		message.merge({"min": least, "max": most})
	_declared[name] = message
	link.send(message)


func watch(name: String, number: float) -> void:
	if link.is_open and is_finite(number):
		_watched[name] = number


func tell(message: Dictionary) -> void:
	if link.is_open and not is_muted:
		message.real = now / Flicks.SECOND
		link.send(message)


func read_actions() -> void:
	var before: Dictionary = held
	var has_own_begun: bool = false
	held = {}
	for action: StringName in _actions:
		if not InputMap.has_action(action) or not Input.is_action_pressed(action):
			continue
		var is_built_in: bool = action in PLAYED_WITH
		if not before.has(action):
			# It is on the key of one of the game's own, so it would only be shown twice.
			if is_built_in and has_own_begun:
				_actions = _actions.filter(func(other: StringName) -> bool: return other != action)
				continue
			has_own_begun = has_own_begun or not is_built_in
		held[action] = Input.get_action_strength(action)


func tell_frame(scale: float) -> void:
	pictures.send_ready()
	if not link.is_open or is_muted:
		return
	frame.scale = scale
	if _told_held == null or held != _told_held:
		frame.inputs = held
		_told_held = held
	if not _watched.is_empty():
		frame.watch = _watched
		_watched = {}
	tell(frame)
	frame = {}
	_drawn_at = now


## Once the frame has been drawn. With a `player`, it says where that node's world lies on it.
func send_picture(root: Window, player: Node, per_second: float, width: int) -> void:
	var is_due: bool = per_second > 0.0 and _drawn_at >= _next_picture
	if not (is_due and link.is_answered() and pictures.has_room()):
		return
	_next_picture = _drawn_at + Flicks.of(0.95 / per_second)
	var message: Dictionary = {"real": _drawn_at / Flicks.SECOND}
	message.drawn = message.real
	if player is Node2D or player is Node3D:
		var view: Projection = Views.projection_of(player, root)
		# The link's points have y up.
		var up: Vector4 = -view.y if player is Node2D else view.y
		var numbers: Array[float] = []
		for row: int in [0, 1, 3]:
			numbers.append_array([view.x[row], up[row], view.z[row], view.w[row]])
		if numbers.all(is_finite):
			message.view = numbers
	pictures.add(root.get_texture().get_image(), width, root.use_hdr_2d, message)
