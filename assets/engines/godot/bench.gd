extends SceneTree
## Measures what the addon costs a frame. Run it in the example game, with a studio listening:
## godot --headless --path EXAMPLE -s PATH/bench.gd

const FRAMES: int = 6000
const PICTURES: int = 100


func _initialize() -> void:
	change_scene_to_file("res://yard.tscn")


func _process(_delta: float) -> bool:
	if Engine.get_process_frames() < 10:
		return false
	print("%.3f ms a frame with no hits" % _mean_ms(0))
	print("%.3f ms a frame with a heavy hit each second" % _mean_ms(60))
	var session: Node = root.get_node("Timewright").session
	print("%.3f ms a picture of 1920 by 1080, after its readback" % _picture_ms(session))
	print("linked: ", session != null and session.reporter.link.is_answered())
	return true


func _mean_ms(frames_between_hits: int) -> float:
	var timewright: Node = root.get_node("Timewright")
	var fighter: Node = current_scene.get_node("Fighter")
	var dummy: Node = current_scene.get_node("Dummy")
	var total: int = 0
	for frame: int in FRAMES:
		var began: int = Time.get_ticks_usec()
		if frames_between_hits > 0 and frame % frames_between_hits == 0:
			timewright.hit("heavy", fighter, dummy)
		timewright.watch("speed", timewright.value("run_speed", 4.0) * timewright.pace(fighter))
		timewright.end_frame(1.0 / 60.0)
		RenderingServer.frame_pre_draw.emit()
		total += Time.get_ticks_usec() - began
		# So that the studio keeps up.
		OS.delay_usec(300)
	return total / 1000.0 / FRAMES


## What the main thread spends on one, at 30 a second.
func _picture_ms(session: Node) -> float:
	var noise: FastNoiseLite = FastNoiseLite.new()
	var frame: Image = noise.get_image(1920, 1080)
	frame.convert(Image.FORMAT_RGBA8)
	var total: int = 0
	for picture: int in PICTURES:
		var own: Image = frame.duplicate()
		var began: int = Time.get_ticks_usec()
		session.reporter.pictures.add(own, session.picture_size, false, {"real": 0.0})
		session.reporter.pictures.send_ready()
		session.reporter.link.poll()
		total += Time.get_ticks_usec() - began
		OS.delay_msec(33)
	return total / 1000.0 / PICTURES
