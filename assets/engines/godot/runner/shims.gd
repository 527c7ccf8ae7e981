# Part of Timewright. MIT licence.
extends RefCounted
## What a game's scripts get in a pass, in place of the wall clock, fresh luck and the pointer.

## Games take a time of 0 to mean "never".
const FIRST_USEC: int = 1_000_000

static var elapsed_usec: int = 0
## The game has seeded the global random numbers, and so counts on their order.
static var is_seeded: bool = false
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


static func randomize_global() -> void:
	is_seeded = false


static func seed_global(base: int) -> void:
	is_seeded = true
	seed(base)


static func generator() -> RandomNumberGenerator:
	var own: RandomNumberGenerator = RandomNumberGenerator.new()
	own.seed = randi()
	return own


static func randomize_own(own: Object) -> void:
	if own is RandomNumberGenerator:
		(own as RandomNumberGenerator).seed = randi()
	else:
		own.call("randomize")


static func get_mouse_mode() -> Input.MouseMode:
	return mouse.mode


static func set_mouse_mode(mode: Input.MouseMode) -> void:
	mouse.mode = mode


static func warp_mouse(position: Vector2) -> void:
	if mouse.is_real:
		Input.warp_mouse(position)


static func pointer(viewport: Node) -> Vector2:
	if not viewport is Viewport:
		return viewport.call("get_mouse_position")
	return (viewport as Viewport).get_screen_transform().affine_inverse() * mouse.position


static func global_pointer(item: Node) -> Vector2:
	var canvas: Transform2D = (item as CanvasItem).get_canvas_transform()
	return canvas.affine_inverse() * pointer(item.get_viewport())


static func local_pointer(item: Node) -> Vector2:
	return (item as CanvasItem).get_global_transform().affine_inverse() * global_pointer(item)
