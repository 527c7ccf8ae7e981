# Part of Timewright's addon. MIT licence.
extends Node
## All that a debug build adds: the link to the studio, and the loop that it can ask for.

signal retuned(tuning: Dictionary)
## The game's scripts have had the frame, and it is about to be told.
signal frame_ending

const Actors := preload("actors.gd")
const Director := preload("director.gd")
const Flicks := preload("flicks.gd")
const Looper := preload("looper.gd")
const Reporter := preload("reporter.gd")
const Request := preload("request.gd")

var reporter: Reporter
var looper: Looper = Looper.new()
## Small pictures of the game, for the studio's timeline and clips. 0 sends none.
var pictures_per_second: float = 30.0
var picture_size: int = 640
## In a pass that the studio has started, the length of every frame in flicks. Otherwise 0.
var fixed_step: int = 0
## While so, no frame is told. Requests and events still are.
var is_quiet: bool = false

var _director: Director
var _actors: Actors
## The game's real time in flicks, and what that was at the link's 0.
var _time: int = 0
var _linked_at: int = 0
var _ticks: int = 0


func _init(address: String, director: Director, actors: Actors) -> void:
	_director = director
	_actors = actors
	process_physics_priority = 1 << 30
	reporter = Reporter.new(address)
	reporter.link.calling.connect(_greet)
	reporter.link.heard.connect(_hear)
	director.asked.connect(reporter.tell)
	looper.happened.connect(func(kind: String) -> void: reporter.tell({"event": kind}))


func _ready() -> void:
	get_tree().root.window_input.connect(looper.hear_input)
	looper.resetting.connect(get_tree().set_pause.bind(false))
	RenderingServer.frame_post_draw.connect(_send_picture)
	# Before the game's first frame, so that a studio which is listening misses none of it.
	reporter.link.poll()


func _exit_tree() -> void:
	reporter.pictures.finish()
	reporter.link.close()


func _physics_process(delta: float) -> void:
	_ticks += 1
	if looper.is_ready():
		var pace: float = _actors.pace(Request.PLAYER)
		var moves: bool = (
			not _director.is_paused and pace * _actors.world_scale > 2.0 * Actors.LEAST_SCALE
		)
		looper.tick(Flicks.of(delta * pace) if moves else 0)


func loop_with(restore: Callable, remember: Callable) -> void:
	if fixed_step > 0:
		return
	looper.begin(restore, remember, _time)
	reporter.link.send({"loops": true})


## Gives the length of the next frame in flicks, which in a loop goes by physics ticks.
func end_frame(step: int, is_calm: bool) -> int:
	var ticks: int = _ticks
	_ticks = 0
	if (reporter.link.is_open and not is_quiet) or looper.is_ready():
		reporter.read_actions()
	if looper.is_looping:
		looper.replay_frame(ticks)
		reporter.is_muted = looper.speed > 1
	elif looper.is_ready():
		looper.record_frame(_time, reporter.held, is_calm)
	frame_ending.emit()
	if not is_quiet:
		reporter.link.poll()
	if not looper.is_looping:
		return fixed_step if fixed_step > 0 else step
	return ticks * Flicks.of(float(looper.speed) / Engine.physics_ticks_per_second)


func pass_time(step: int) -> void:
	if not reporter.is_muted:
		_time += step
		reporter.now += step


func _greet() -> void:
	_linked_at = _time
	reporter.find_actions()
	reporter.greet(looper.is_ready())
	reporter.tell({"paused": _director.is_paused})
	for request: Request in _director.requests:
		if request.length == Flicks.NEVER:
			reporter.tell(
				{"fire": request.name, "attacker": request.attacker, "victim": request.victim}
			)


func _hear(message: Dictionary) -> void:
	if message.get("tuning") is Dictionary:
		retuned.emit(message.tuning)
	if message.get("loop") is Dictionary:
		looper.loop(
			_linked_at + Flicks.of(message.loop.from), _linked_at + Flicks.of(message.loop.to)
		)
	elif message.has("loop"):
		looper.restart(_time)
	reporter.is_muted = looper.speed > 1


func _send_picture() -> void:
	var player: Node = instance_from_id(_actors.player_instance) as Node
	reporter.send_picture(get_tree().root, player, pictures_per_second, picture_size)
