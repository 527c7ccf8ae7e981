# Part of Timewright. MIT licence.
extends RefCounted
## What a game's scripts get in a pass, in place of the wall clock and the pointer.

## Games take a time of 0 to mean "never".
const FIRST_USEC: int = 1_000_000

static var elapsed_usec: int = 0
static var mouse: Mouse = Mouse.new()


class Mouse:
	## In a replay, the real pointer is the studio's.
	var is_real: bool = false
	## In the window's pixels, as of the last event.
	var position: Vector2 = Vector2.ZERO
	var mode: Input.MouseMode = Input.MOUSE_MODE_VISIBLE:
		set(wanted):
			mode = wanted
			if is_real:
				Input.mouse_mode = wanted


static func ticks_usec() -> int:
	return FIRST_USEC + elapsed_usec


static func ticks_msec() -> int:
	return floori(ticks_usec() / 1000.0)


static func get_mouse_mode() -> Input.MouseMode:
	return mouse.mode


static func set_mouse_mode(mode: Input.MouseMode) -> void:
	mouse.mode = mode


static func warp_mouse(position: Vector2) -> void:
	if mouse.is_real:
		Input.warp_mouse(position)


static func pointer(viewport: Viewport) -> Vector2:
	return viewport.get_screen_transform().affine_inverse() * mouse.position


static func global_pointer(item: Node) -> Vector2:
	var canvas: Transform2D = (item as CanvasItem).get_canvas_transform()
	return canvas.affine_inverse() * pointer(item.get_viewport())


static func local_pointer(item: Node) -> Vector2:
	return (item as CanvasItem).get_global_transform().affine_inverse() * global_pointer(item)
