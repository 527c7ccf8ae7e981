extends Node3D
## Runs, jumps and swings. Its moves take their frame data from the tuning's attacks.

signal touchdown

const Dummy := preload("dummy.gd")

const YARD_HALF_WIDTH: float = 4.5
const MOVES: Array[String] = ["light", "heavy"]
## The blade's angles, in radians.
const AT_REST: float = -0.5
const RAISED: float = 1.1
const SWUNG: float = -2.0

@export var dummy: Dummy
## In metres.
@export_range(0.2, 3.0) var jump_height: float = 1.2
## In metres a second, each second. More makes the same jump snappier.
@export_range(5.0, 80.0) var gravity: float = 30.0
## In metres a second.
@export_range(1.0, 10.0) var run_speed: float = 4.0

var _rise: float = 0.0
var _facing: float = 1.0
var _move: String = ""
var _move_age: float = 0.0
var _has_swung: bool = false

@onready var _arm: Node3D = $Arm


func _physics_process(world_delta: float) -> void:
	var delta: float = world_delta * Timewright.pace(self)
	var push: float = Input.get_axis("left", "right") if _move.is_empty() else 0.0
	if Input.is_action_just_pressed("jump") and position.y == 0.0:
		_rise = sqrt(2.0 * gravity * jump_height)
		Timewright.event("jump")
	for move: String in MOVES:
		if Input.is_action_just_pressed(move) and _move.is_empty():
			_move = move
			_move_age = 0.0
			_has_swung = false
	_facing = signf(push) if push != 0.0 else _facing
	position.x = clampf(position.x + push * run_speed * delta, -YARD_HALF_WIDTH, YARD_HALF_WIDTH)
	rotation.y = 0.0 if _facing > 0.0 else PI
	_fall(delta)
	_arm.rotation.z = AT_REST if _move.is_empty() else _swing(delta)
	Timewright.watch("height", position.y)


func remember() -> Array:
	return [position, _rise, _facing, _move, _move_age, _has_swung]


func restore(state: Array) -> void:
	position = state[0]
	_rise = state[1]
	_facing = state[2]
	_move = state[3]
	_move_age = state[4]
	_has_swung = state[5]


func _fall(delta: float) -> void:
	var was_in_air: bool = position.y > 0.0
	position.y = maxf(0.0, position.y + (_rise - 0.5 * gravity * delta) * delta)
	_rise = _rise - gravity * delta if position.y > 0.0 else 0.0
	if was_in_air and position.y == 0.0:
		touchdown.emit()


## Gives the blade's angle.
func _swing(delta: float) -> float:
	var attack: Dictionary = Timewright.tuning.attacks[_move]
	_move_age += delta
	if _move_age < attack.startup:
		return lerpf(AT_REST, RAISED, ease(_move_age / attack.startup, 0.4))
	if not _has_swung:
		_has_swung = true
		Timewright.event("swing", _move)
		var gap: Vector3 = dummy.position - position
		if gap.x * _facing > 0.0 and gap.length() < attack.reach + dummy.RADIUS:
			Timewright.hit(_move, self, dummy)
			dummy.knock(_facing * attack.knockback)
	var follow_through: float = (
		(_move_age - attack.startup) / (attack.active + attack.recovery + 1e-6)
	)
	if follow_through >= 1.0:
		_move = ""
	# It starts at the dummy's chest, which is the pose that a hit-stop holds.
	return lerpf(
		lerpf(-PI / 2.0, SWUNG, minf(1.0, 6.0 * follow_through)), AT_REST, ease(follow_through, 3.0)
	)
