# Part of Timewright. MIT licence.
extends RefCounted
## Records the inputs of a pass, or replays them. Each is stamped with the input clock, which stands
## while a hit-stop holds the player, so it keeps its place when that is changed.

const Flicks := preload("../flicks.gd")
const Shims := preload("shims.gd")

## A take may come from anyone, so it can make only these, and can give them no script.
const CLASSES: Array[String] = [
	"InputEventAction",
	"InputEventKey",
	"InputEventMouseButton",
	"InputEventMouseMotion",
	"InputEventJoypadButton",
	"InputEventJoypadMotion",
	"InputEventScreenTouch",
	"InputEventScreenDrag",
	"InputEventMagnifyGesture",
	"InputEventPanGesture",
]
const SCRIPTED: StringName = &"_timewright_scripted"

## In flicks.
var clock: int = 0
## What is yet to be told to the studio: pairs of a clock in seconds and a text.
var recorded: Array[Array] = []

var _root: Window
var _is_recording: bool
var _replayed: Array
var _next: int = 0
## Each is a real time in flicks, an action, and whether it goes down.
var _presses: Array[Array] = []
## What lets go of each key or pad's button that is held.
var _releases: Dictionary = {}


func _init(root: Window, plan: Dictionary) -> void:
	_root = root
	_is_recording = plan.inputs == null
	_replayed = [] if _is_recording else plan.inputs
	for press: Dictionary in plan.presses:
		_presses.append([Flicks.of(press.from), press.action, true])
		_presses.append([Flicks.of(press.to), press.action, false])
	_presses.sort()
	root.window_input.connect(_hear)
	root.tree_entered.connect(_size_window.bind(plan.live))


## The first of the plan's actions that the game lacks, or "".
func unknown_action() -> String:
	for press: Array in _presses:
		if not InputMap.has_action(press[1]):
			return press[1]
	return ""


## Queues all that is due, as the system would: the game gets it before its next frame.
func deliver(real: int) -> void:
	while _next < _replayed.size() and Flicks.of(_replayed[_next][0]) <= clock:
		_replay_next()
	while not _presses.is_empty() and _presses[0][0] <= real:
		var press: Array = _presses.pop_front()
		var event: InputEventAction = InputEventAction.new()
		event.action = press[1]
		event.pressed = press[2]
		event.set_meta(SCRIPTED, true)
		_queue(event)


## Godot lets go of every key then, with no event that a recording could keep.
func note_focus(has_focus: bool) -> void:
	if not _is_recording:
		return
	_record(["focus", has_focus])
	if not has_focus:
		for release: InputEvent in _releases.values():
			_queue(release)


static func _setting(side: String) -> int:
	return ProjectSettings.get_setting("display/window/size/" + side)


static func _queue(event: InputEvent) -> void:
	var accumulates: bool = Input.use_accumulated_input
	Input.use_accumulated_input = true
	Input.parse_input_event(event)
	Input.use_accumulated_input = accumulates


static func _decode(text: String) -> Array:
	var entry: Variant = Marshalls.base64_to_variant(text)
	return entry if entry is Array and entry.size() == 2 else ["", null]


func _record(entry: Array) -> void:
	recorded.append([clock / Flicks.SECOND, Marshalls.variant_to_base64(entry)])


## Before the first scene enters, since a game may depend on it. With no window it would be 64.
func _size_window(is_live: bool) -> void:
	while _next < _replayed.size() and _decode(_replayed[_next][1]).front() == "size":
		_replay_next()
	if _is_recording:
		if not is_live:
			_root.size = Vector2i(_setting("viewport_width"), _setting("viewport_height"))
		_root.size_changed.connect(_note_size)
		_note_size()


func _note_size() -> void:
	_record(["size", _root.size])


func _hear(event: InputEvent) -> void:
	if event is InputEventMouse:
		Shims.mouse.position = (event as InputEventMouse).position
	# The game makes its own actions again, and Godot its emulated events.
	var is_derived: bool = (
		event.device == InputEvent.DEVICE_ID_EMULATION
		or (event is InputEventAction and not event.has_meta(SCRIPTED))
	)
	if not _is_recording or is_derived or event.get_class() not in CLASSES:
		return
	var blank: InputEvent = ClassDB.instantiate(event.get_class())
	var values: Dictionary = {}
	for property: String in _properties(event):
		if event.get(property) != blank.get(property):
			values[property] = event.get(property)
	_record([event.get_class(), values])
	if event is InputEventKey or event is InputEventJoypadButton:
		var release: InputEvent = event.duplicate()
		release.set("pressed", false)
		release.set("echo", false)
		var id: Array = [event.device, event.get("physical_keycode"), event.get("button_index")]
		if event.is_pressed():
			_releases[id] = release
		else:
			_releases.erase(id)


static func _properties(event: InputEvent) -> Array[String]:
	var names: Array[String] = []
	for property: Dictionary in event.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE and property.type != TYPE_OBJECT:
			names.append(property.name)
	return names


func _replay_next() -> void:
	var entry: Array = _decode(_replayed[_next][1])
	_next += 1
	if entry[0] == "size" and entry[1] is Vector2i:
		_root.size = (entry[1] as Vector2i).clampi(1, 8192)
	elif entry[0] == "focus" and _root.is_inside_tree():
		_root.propagate_notification(
			(
				Node.NOTIFICATION_APPLICATION_FOCUS_IN
				if entry[1]
				else Node.NOTIFICATION_APPLICATION_FOCUS_OUT
			)
		)
	elif entry[0] in CLASSES and entry[1] is Dictionary:
		var event: InputEvent = ClassDB.instantiate(entry[0])
		for property: String in _properties(event):
			if entry[1].has(property):
				event.set(property, entry[1][property])
		_queue(event)
