extends Node3D
## The scene. It names the player, has its signals heard, and says how it is put back for a link's
## loops.

const Dummy := preload("dummy.gd")
const Fighter := preload("fighter.gd")

@onready var _fighter: Fighter = $Fighter
@onready var _dummy: Dummy = $Dummy


func _ready() -> void:
	Timewright.player = _fighter
	Timewright.listen_to(_fighter)
	Timewright.loop_with(_restore, _remember)


func _remember() -> Array:
	return [_fighter.remember(), _dummy.remember()]


func _restore(state: Array) -> void:
	_fighter.restore(state[0])
	_dummy.restore(state[1])
