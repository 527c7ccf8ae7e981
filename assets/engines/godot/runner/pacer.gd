# Part of Timewright. MIT licence.
extends RefCounted
## Keeps live play at true speed. Every frame is of one length, as in a replay, so a machine that
## is quick waits, and one that is slow leaves some frames undrawn.

const MOST_UNDRAWN: int = 11
## Further behind than this, as after loading a level, it does not hurry to catch up.
const STALL_USEC: int = 500_000

var _frame_usec: float
var _due_usec: float = 0.0
var _undrawn: int = 0
var _has_stalled: bool = false


func _init(frame_rate: int) -> void:
	_frame_usec = 1e6 / frame_rate
	# Waiting after the picture is shown, and not before, adds nothing to a press's delay.
	RenderingServer.frame_post_draw.connect(_wait)


func end_frame() -> void:
	_wait()
	var now: int = Time.get_ticks_usec()
	var stalls: bool = now - _due_usec > STALL_USEC
	if stalls:
		# Where every drawn frame is a stall, drawing the next at once would leave it crawling.
		_due_usec = now - (STALL_USEC / 2.0 if _has_stalled else 0.0)
	if RenderingServer.render_loop_enabled:
		_has_stalled = stalls
	_due_usec += _frame_usec
	_undrawn = _undrawn + 1 if now > _due_usec and _undrawn < MOST_UNDRAWN else 0
	RenderingServer.render_loop_enabled = _undrawn == 0


func _wait() -> void:
	var early: int = roundi(_due_usec) - Time.get_ticks_usec()
	if early > 0:
		OS.delay_usec(early)
