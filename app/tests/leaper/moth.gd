extends Node3D

@export var flutter: float = 2.0

var _luck: RandomNumberGenerator = RandomNumberGenerator.new()


func _physics_process(delta: float) -> void:
	position += Vector3(randf(), _luck.randf(), 0.0) * flutter * delta
	position.z = sin(Time.get_ticks_msec() * 0.0001) * 0.1
