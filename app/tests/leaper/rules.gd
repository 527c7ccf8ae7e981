extends Node

const Moth := preload("moth.gd")

@export var slow_motion: float = 0.5


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	randomize()
	# A pass that found the last one's save would start elsewhere.
	if FileAccess.file_exists("user://visited"):
		get_tree().paused = true
	FileAccess.open("user://visited", FileAccess.WRITE)
	await get_tree().create_timer(1.0).timeout
	var moth: Moth = Moth.new()
	add_child(moth)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("pause"):
		get_tree().paused = not get_tree().paused
	elif event.is_action("slow"):
		Engine.time_scale = slow_motion if event.is_pressed() else 1.0
	elif event.is_action_pressed("crash"):
		push_error("The floor gave way")
		OS.kill(OS.get_process_id())
