# Part of Timewright's addon. MIT licence.
extends CanvasLayer
## What tracks do to the whole picture. It lies under a game's own canvas layers, and so its HUD.

const Feedback := preload("feedback.gd")
const Track := preload("track.gd")
const Views := preload("views.gd")

const TINTS: Dictionary = {
	"screen_flash": Color.WHITE, "vignette": Color.BLACK, "impact_frame": Color.WHITE
}
const LEVELS: Array[String] = ["drain", "chromatic", "radial_blur", "letterbox"]
const KINDS: Array[String] = [
	"screen_flash", "vignette", "impact_frame", "drain", "chromatic", "radial_blur", "letterbox"
]
const CENTRED: Array[String] = ["radial_blur", "impact_frame", "chromatic"]

var _material: ShaderMaterial = ShaderMaterial.new()


func _init() -> void:
	layer = 0
	visible = false
	_material.shader = preload("screen.gdshader")
	var sheet: ColorRect = ColorRect.new()
	sheet.material = _material
	sheet.mouse_filter = Control.MOUSE_FILTER_IGNORE
	sheet.set_anchors_preset(Control.PRESET_FULL_RECT)
	add_child(sheet)


func show_tracks(feedback: Feedback, pixels_per_tile: float) -> void:
	var tracks: Dictionary = feedback.strongest
	var is_shown: bool = feedback.plays_any(KINDS)
	if is_shown != visible:
		visible = is_shown
	if not is_shown:
		return
	for kind: String in TINTS:
		var track: Track = tracks.get(kind)
		var color: Color = track.color(TINTS[kind]) if track else Color.BLACK
		var strength: float = clampf(feedback.level(kind), 0.0, 1.0)
		_material.set_shader_parameter(kind, Vector4(color.r, color.g, color.b, strength))
	for kind: String in LEVELS:
		_material.set_shader_parameter(kind, clampf(feedback.level(kind), 0.0, 1.0))
	var centred: Track = null
	for kind: String in CENTRED:
		if tracks.has(kind) and (centred == null or absf(tracks[kind].value) > absf(centred.value)):
			centred = tracks[kind]
	if centred:
		_material.set_shader_parameter("centre", _on_screen(centred, pixels_per_tile))


## Where its blow landed, from 0 to 1 each way.
func _on_screen(track: Track, pixels_per_tile: float) -> Vector2:
	var subject: Node = instance_from_id(track.event.victim_instance) as Node
	var is_flat: bool = (
		subject is Node2D or (subject == null and not get_viewport().get_camera_3d())
	)
	var place: Vector3 = track.event.place * (pixels_per_tile if is_flat else 1.0)
	var seen: Vector4 = (
		Views.projection_of(subject, get_tree().root) * Vector4(place.x, place.y, place.z, 1.0)
	)
	if seen.w <= 0.0:
		return Vector2(0.5, 0.5)
	return (Vector2(seen.x, seen.y) / seen.w).clamp(Vector2.ZERO, Vector2.ONE)
