# Part of Timewright. MIT licence.
extends RefCounted
## Which node is the player, and where it, its camera and the other nodes are. Points have y up.

const Signals := preload("../signals.gd")
const Views := preload("../views.gd")

const MOST_SURVEYED: int = 128
const PLAYER_WORDS: Array[String] = ["player", "hero", "character", "fighter"]

var player: Node

## The name that the designer chose, or "".
var _chosen: String
## For each surveyed node's id, its name. No two that are in the tree share one.
var _names: Dictionary = {}
var _taken: Dictionary = {}
var _surveyed: Dictionary = {}
var _score: int = 0
var _is_new: bool = true
var _needs_a_guess: bool = false
var _is_grounded: bool = false
## Since the last sample. With several ticks to a frame, it may have left the ground again.
var _has_landed: bool = false


func _init(chosen: String) -> void:
	_chosen = chosen


static func point_of(node: Node) -> Array:
	if node is Camera2D:
		return _point((node as Camera2D).get_screen_center_position())
	return _point(node.get("global_position"))


static func _point(place: Variant) -> Array:
	return [place.x, -place.y, 0.0] if place is Vector2 else [place.x, place.y, place.z]


func add(node: Node) -> void:
	var is_placed: bool = node is Node2D or node is Node3D
	var is_camera: bool = node is Camera2D or node is Camera3D
	if not (is_placed and (is_camera or node.get_script())):
		return
	var score: int = _score_of(node, Signals.label(node))
	if _names.size() >= MOST_SURVEYED and not is_camera and score <= _score:
		return
	var name: String = Signals.label(node)
	var nth: int = 1
	while _taken.has(name):
		nth += 1
		name = "%s %d" % [Signals.label(node), nth]
	_names[node.get_instance_id()] = name
	_taken[name] = true
	_needs_a_guess = _needs_a_guess or score > _score or name == _chosen


func remove(node: Node) -> void:
	_taken.erase(_names.get(node.get_instance_id()))
	_names.erase(node.get_instance_id())
	if node == player:
		player = null
		_score = 0
		_needs_a_guess = true


## `told` is the node that the game itself has named, or null.
func find_player(told: Node) -> void:
	var best: Node = player
	if _chosen.is_empty() and told and _names.has(told.get_instance_id()):
		best = told
	elif _needs_a_guess:
		for id: int in _names:
			var score: int = _score_of(instance_from_id(id), _names[id])
			if score > _score:
				_score = score
				best = instance_from_id(id)
	_needs_a_guess = false
	_is_new = _is_new or best != player
	player = best


## A node's name, and its rank: the player (0), a part of it or of its camera (1), or neither (2).
func describe(node: Node) -> Array:
	var camera: Node = (
		Views.camera_of(player, node.get_tree().root) if node.is_inside_tree() else null
	)
	var is_players: bool = player != null and player.is_ancestor_of(node)
	var is_cameras: bool = camera != null and (node == camera or node.is_ancestor_of(camera))
	var holds_player: bool = player != null and node.is_ancestor_of(player)
	var is_near: bool = is_players or (is_cameras and not holds_player)
	return [Signals.label(node), 0 if node == player else (1 if is_near else 2)]


## After each physics tick.
func note_ground() -> void:
	var was: bool = _is_grounded
	var is_character: bool = player is CharacterBody2D or player is CharacterBody3D
	_is_grounded = is_character and player.call("is_on_floor")
	_has_landed = _has_landed or (_is_grounded and not was)


## The link's `player`. `clock` is the game's own time in seconds.
func sample(clock: float) -> Dictionary:
	var told: Dictionary = {"clock": clock, "at": point_of(player)}
	var camera: Node = Views.camera_of(player, player.get_tree().root)
	if camera:
		told.camera = point_of(camera)
	if player is CharacterBody2D or player is CharacterBody3D:
		told.grounded = _has_landed or player.call("is_on_floor")
	_has_landed = false
	if _is_new:
		told.name = _names[player.get_instance_id()]
		told.unit = "px" if player is Node2D else "m"
		_is_new = false
	return told


## The link's `nodes`: those that have moved. A node that only rides on its parent has not.
func survey() -> Dictionary:
	var moved: Dictionary = {}
	for id: int in _names:
		var node: Node = instance_from_id(id)
		var place: Array = _point(node.get("position"))
		if node is Camera2D and (node as Camera2D).position_smoothing_enabled:
			var lag: Vector2 = node.call("get_screen_center_position") - node.get("global_position")
			place = _point(node.get("position") + lag)
		if _surveyed.get(_names[id]) != place:
			_surveyed[_names[id]] = place
			moved[_names[id]] = place
	return moved


func _score_of(node: Node, name: String) -> int:
	if not _chosen.is_empty():
		return 1 if name.nocasecmp_to(_chosen) == 0 else 0
	var script: Script = node.get_script()
	if script == null or node is Camera2D or node is Camera3D:
		return 0
	var words: String = " ".join([name, script.resource_path.get_file()] + node.get_groups())
	var is_named: bool = PLAYER_WORDS.any(func(word: String) -> bool: return words.containsn(word))
	var reads_input: bool = false
	while script and not reads_input:
		reads_input = script.source_code.contains("Input.")
		script = script.get_base_script()
	var is_body: bool = node is PhysicsBody2D or node is PhysicsBody3D
	var is_character: bool = node is CharacterBody2D or node is CharacterBody3D
	var score: int = 3 * int(is_named) + 3 * int(reads_input) + 2 * int(is_body) + int(is_character)
	return score if score >= 3 else 0
