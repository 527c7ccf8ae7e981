extends CharacterBody3D

signal hit

const Gait := preload("gait.gd")

@export_group("Jump")
## In metres a second.
@export_range(1.0, 20.0) var jump_speed: float = 3.0
@export var gravity: Vector3 = Vector3(0.0, -20.0, 0.0)
@export var can_jump: bool = true
@export_group("")
@export var gait: Gait

var _is_in_air: bool = false

## It is read once, so a value that came after `_ready` would do nothing.
@onready var _take_off: float = jump_speed


func _ready() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and Input.get_mouse_mode() == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-0.1 * (event as InputEventMouseMotion).relative.x * get_process_delta_time())


func _physics_process(delta: float) -> void:
	var wanted: Vector3 = -basis.z * gait.speed * Input.get_action_strength("run")
	var level: Vector3 = Vector3(velocity.x, 0.0, velocity.z)
	velocity = level.move_toward(wanted, gait.acceleration * delta) + Vector3.UP * velocity.y
	velocity += gravity * delta
	if is_on_floor() and can_jump and Input.is_action_just_pressed("jump"):
		velocity.y = _take_off
		_is_in_air = true
	move_and_slide()
	if _is_in_air and is_on_floor():
		_is_in_air = false
		hit.emit("an argument that it does not declare")
	if position.y < -3.0:
		get_tree().reload_current_scene.call_deferred()
