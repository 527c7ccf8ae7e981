extends Camera3D

@export var catch_up: float = 0.1


# A share of the gap on each frame, however long: it differs with the frame rate.
func _process(_delta: float) -> void:
	position.z = lerpf(position.z, ($"../Hero" as Node3D).position.z, catch_up)
