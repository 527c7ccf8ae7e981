# Part of Timewright's addon. MIT licence.
extends RefCounted
## Shake, kick, zoom, roll and turn. They go to the renderer just before it draws, so the game's
## camera node is never moved, and its own scripts cannot undo them.

const Feedback := preload("feedback.gd")
const Track := preload("track.gd")

const KINDS: Array[String] = ["shake", "kick", "zoom", "roll", "turn"]
## However the tracks are set, in tiles.
const FARTHEST_JOLT: float = 4.0
const STEEPEST_ROLL_DEGREES: float = 45.0
## The share of a shake along or across the blow that goes the other ways.
const STRAY: float = 0.15

var was_jolted: bool = false


func show(feedback: Feedback, viewport: Viewport, travel: float, pixels_per_tile: float) -> void:
	var tracks: Dictionary = feedback.strongest
	var is_jolted: bool = feedback.plays_any(KINDS)
	# Once more after the last track, which puts the camera back.
	if not is_jolted and not was_jolted:
		return
	was_jolted = is_jolted
	var camera: Camera3D = viewport.get_camera_3d()
	var offset: Vector3 = Vector3.ZERO
	var shake: Track = tracks.get("shake")
	var kick: Track = tracks.get("kick")
	if shake:
		offset += shake.tremor(STRAY, camera == null) * shake.value * travel
	if kick:
		offset += kick.event.way * kick.value
	offset = offset.limit_length(FARTHEST_JOLT)
	var zoom: float = clampf(1.0 + feedback.level("zoom"), 0.5, 6.0)
	var degrees: float = clampf(
		feedback.level("roll"), -STEEPEST_ROLL_DEGREES, STEEPEST_ROLL_DEGREES
	)
	if camera:
		_show_3d(camera, offset, zoom, deg_to_rad(degrees), tracks.get("turn"))
		return
	var middle: Vector2 = 0.5 * viewport.get_visible_rect().size
	var canvas: Transform2D = viewport.canvas_transform
	var turn: Track = tracks.get("turn")
	if turn:
		var looked_at: Vector2 = canvas.affine_inverse() * middle / pixels_per_tile
		offset += (
			(turn.event.place - Vector3(looked_at.x, looked_at.y, 0.0)) * clampf(turn.value, -1, 1)
		)
	# The blow keeps its place on the screen, and all else spreads from it.
	var pivot: Vector2 = middle
	var zooming: Track = tracks.get("zoom")
	if zooming and zooming.event.victim_instance != 0:
		var blow: Vector2 = pixels_per_tile * Vector2(zooming.event.place.x, zooming.event.place.y)
		pivot = (canvas * blow).clamp(Vector2.ZERO, 2.0 * middle)
	var centre: Vector2 = pivot + zoom * (middle - pivot)
	var lens: Transform2D = Transform2D(deg_to_rad(degrees), Vector2(zoom, zoom), 0.0, centre)
	canvas = canvas.translated_local(-pixels_per_tile * Vector2(offset.x, offset.y))
	RenderingServer.viewport_set_canvas_transform(
		viewport.get_viewport_rid(),
		viewport.find_world_2d().canvas,
		lens * canvas.translated(-middle)
	)


func _show_3d(camera: Camera3D, offset: Vector3, zoom: float, roll: float, turn: Track) -> void:
	var eye: Transform3D = camera.get_camera_transform().translated(offset)
	if turn and not turn.event.place.is_equal_approx(eye.origin):
		var toward: Vector3 = eye.origin.direction_to(turn.event.place)
		var whole: Quaternion = Quaternion(-eye.basis.z, toward)
		eye.basis = Basis(Quaternion.IDENTITY.slerp(whole, clampf(turn.value, -1, 1))) * eye.basis
	var rid: RID = camera.get_camera_rid()
	RenderingServer.camera_set_transform(rid, eye.rotated_local(Vector3.BACK, roll))
	match camera.projection:
		Camera3D.PROJECTION_PERSPECTIVE:
			var field: float = 2.0 * atan(tan(0.5 * deg_to_rad(camera.fov)) / zoom)
			RenderingServer.camera_set_perspective(rid, rad_to_deg(field), camera.near, camera.far)
		Camera3D.PROJECTION_ORTHOGONAL:
			RenderingServer.camera_set_orthogonal(rid, camera.size / zoom, camera.near, camera.far)
