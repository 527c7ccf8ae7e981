# Part of Timewright's addon. MIT licence.
extends Node
## Plays what was tuned in Timewright. It is the autoload `Timewright`: see README.md beside it.

## Any event: the game's own, and those of effects and QTEs, such as "qte_success".
signal happened(kind: String, name: String)
## For the kinds that the game draws itself, such as "sparks".
signal track_started(track: Track)
## The studio has changed a value.
signal retuned

const Actors := preload("actors.gd")
const Bodies := preload("bodies.gd")
const Camera := preload("camera.gd")
const Director := preload("director.gd")
const Event := preload("event.gd")
const Feedback := preload("feedback.gd")
const Flicks := preload("flicks.gd")
const HitStops := preload("hit_stops.gd")
const Joints := preload("joints.gd")
const Names := preload("names.gd")
const Prompt := preload("prompt.gd")
const Request := preload("request.gd")
const Rumble := preload("rumble.gd")
const Screen := preload("screen.gd")
const Session := preload("session.gd")
const Signals := preload("signals.gd")
const Sounds := preload("sounds.gd")
const Track := preload("track.gd")
const Views := preload("views.gd")

## Or a hitch would use up a QTE's countdown.
const LONGEST_FRAME: float = 0.1
const STOPWATCH_SECONDS: float = 1000.0
const BUTTONS: Array[String] = [
	"light",
	"heavy",
	"shoot",
	"dodge",
	"bullet_time",
	"interact",
	"parry",
	"skill_1",
	"skill_2",
	"skill_3",
	"skill_4"
]

## The node that effects mean by the player.
var player: Node:
	get:
		return instance_from_id(_actors.player_instance) as Node
	set(node):
		_actors.player_instance = node.get_instance_id() if node else 0
## Every value, as in tuning.json.
var tuning: Dictionary:
	get:
		return director.tuning
## The input action for each of a QTE's buttons, where it has another name.
var actions: Dictionary = {}
## How large the studio's tile is in a 2D game. In a 3D one it is a metre.
var pixels_per_tile: float = 64.0

var director: Director = Director.new()
var prompt: Prompt = Prompt.new(director)
var feedback: Feedback = Feedback.new(director)
var sounds: Sounds = Sounds.new()
var screen: Screen = Screen.new()
## The link and the loop. It is null in a release build.
var session: Session

var _actors: Actors = Actors.new(director)
var _hit_stops: HitStops = HitStops.new(director)
var _camera: Camera = Camera.new()
var _bodies: Bodies = Bodies.new()
var _joints: Joints = Joints.new()
var _rumble: Rumble = Rumble.new()
var _stopwatch: SceneTreeTimer
var _applied_scale: float = 1.0
## What the game itself last set `Engine.time_scale` to.
var _games_scale: float = 1.0
var _has_own_scale: bool = false
## The one whose camera the tracks move.
var _viewport: Viewport
var _was_paused: bool = false
var _was_playing: bool = false
var _is_showing: bool = false
var _camera_travel: float
var _bend: float
var _warned: Dictionary = {}
## The key in `tuning.game`, or null, of each value that the game has asked for.
var _game_keys: Dictionary = {}


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	# After every script has had its chance to fire.
	process_priority = 1 << 30
	add_child(sounds)
	add_child(screen)
	add_child(_joints)
	retune((preload("tuning.json") as JSON).data)
	director.happened.connect(_hear_effect)
	prompt.happened.connect(event)
	feedback.started.connect(_start_track)
	var address: String = OS.get_environment("TIMEWRIGHT_LINK")
	if address.is_empty():
		address = str(ProjectSettings.get_setting("timewright/link", ""))
	if OS.is_debug_build() and address != "off":
		session = Session.new(address, director, _actors)
		session.retuned.connect(retune)
		session.looper.resetting.connect(reset)
		add_child(session)


func _ready() -> void:
	# It counts unscaled time even if the game sets Engine.time_scale too.
	_stopwatch = get_tree().create_timer(STOPWATCH_SECONDS, true, false, true)
	RenderingServer.frame_pre_draw.connect(_show_tracks)


func _process(delta_seconds: float) -> void:
	var seconds: float = STOPWATCH_SECONDS - _stopwatch.time_left
	_stopwatch.time_left = STOPWATCH_SECONDS
	end_frame(minf(seconds if seconds > 0.0 else delta_seconds, LONGEST_FRAME))


func _input(input: InputEvent) -> void:
	if prompt.qte.is_empty():
		return
	for button: String in BUTTONS:
		var action: String = actions.get(button, button)
		if InputMap.has_action(action) and input.is_action_pressed(action):
			prompt.press(button)
		elif InputMap.has_action(action) and input.is_action_released(action):
			prompt.let_go(button)


## A blow of the tuning's attack has landed: its hit-stop, and all of its feedback.
func hit(
	attack: String, attacker: Node = null, victim: Node = null, facts: Dictionary = {}
) -> void:
	_check("attack", attack, tuning.attacks)
	var is_wound: bool = victim != null and victim == player
	var blow: Event = _event("hurt" if is_wound else "hit", attack, attacker, victim, facts)
	_actors.animate(attacker)
	_actors.animate(victim)
	_announce(blow)
	_hit_stops.stop_for(blow)


## Anything else that stacks may follow: one of the studio's kinds, or one of the game's own.
func event(
	kind: String,
	title: String = "",
	attacker: Node = null,
	victim: Node = null,
	facts: Dictionary = {}
) -> void:
	_announce(_event(kind, title, attacker, victim, facts))


## Makes each signal that the node's script declares an event: `on = "game landed"`.
func listen_to(node: Node) -> Array[String]:
	return Signals.listen(node, _hear_signal)


func fire(effect: String) -> void:
	_check("effect", effect, tuning.effects)
	director.fire(effect)


func release(effect: String) -> void:
	director.release(effect)


func start_qte(title: String) -> void:
	_check("QTE", title, tuning.qte)
	prompt.start(title)


## How many times as fast as the world's this node's clock runs. Multiply its delta by this.
func pace(node: Node) -> float:
	return _actors.pace(_actors.id_of(node))


## Moves a CharacterBody2D or CharacterBody3D on its own clock.
func move_and_slide(body: Node) -> bool:
	var own: float = pace(body)
	body.set("velocity", body.get("velocity") * own)
	var has_collided: bool = body.call("move_and_slide")
	body.set("velocity", body.get("velocity") / own)
	return has_collided


## Only strong effects reach an immune node.
func set_immune(node: Node, is_immune: bool) -> void:
	_set_immune(_actors.id_of(node), is_immune)


## One of the game's own values, which gets a slider in the studio. Ask for it where it is used.
## Until a designer sets it, each call gets its own default.
func value(title: String, default: float, least: float = 0.0, most: float = 0.0) -> float:
	if session:
		session.reporter.declare(title, default, least, most)
	if not _game_keys.has(title):
		_game_keys[title] = Names.game_key(title, tuning)
	return tuning.game.get(_game_keys[title], default)


## Plots a number on the studio's timeline.
func watch(title: String, number: float) -> void:
	if session:
		session.reporter.watch(title, number)


## The value of the strongest track of this kind, or 0.
func level(kind: String) -> float:
	return feedback.level(kind)


## Lets the studio loop the game. Call it as the scene begins. `restore` puts the scene back:
## to its beginning, or, if there is a `remember`, to the state that that gave.
func loop_with(restore: Callable, remember: Callable = Callable()) -> void:
	if session:
		session.loop_with(restore, remember)


## Ends every effect, QTE and track, as a change of scene should.
func reset() -> void:
	director.reset()
	prompt.reset()
	feedback.reset()
	_hit_stops.reset()


## Takes every value, as in tuning.json. The link calls it for you.
func retune(values: Dictionary) -> void:
	var was_immune: bool = not director.tuning.is_empty() and tuning.player.immune
	director.tuning = values
	_game_keys.clear()
	_camera_travel = values.impact.camera_travel
	_bend = values.audio.bend
	if values.player.immune != was_immune:
		_set_immune(Request.PLAYER, values.player.immune)
	sounds.load_all(values, (get_script() as Script).resource_path.get_base_dir())
	retuned.emit()


## Shows this frame's tracks, and sets the time scale for the next, of this many real seconds.
## It is called for you.
func end_frame(seconds: float) -> void:
	director.is_paused = get_tree().paused
	if director.is_paused != _was_paused:
		_was_paused = director.is_paused
		# The studio works these out for itself.
		feedback.hear(_event("pause" if _was_paused else "resume", "", null, null, {}))
	feedback.sample(_place_of(player) if player else null)
	# For one frame more, which puts everything back.
	_is_showing = _was_playing or not feedback.playing.is_empty()
	_was_playing = not feedback.playing.is_empty()
	if _is_showing:
		screen.show_tracks(feedback, pixels_per_tile)
		_rumble.follow([] as Array[Track] if director.is_paused else feedback.playing)
	if Engine.time_scale != _applied_scale:
		_games_scale = Engine.time_scale
		_has_own_scale = true
	var step: int = Flicks.of(seconds)
	if session == null:
		_advance(step, 1)
		return
	step = session.end_frame(step, director.requests.is_empty() and prompt.is_idle())
	if _has_own_scale:
		watch("its own time scale", _games_scale)
	if not session.is_quiet:
		session.reporter.tell_frame(director.scale_of(Request.WORLD))
	# What ends within the next frame is told at that frame's time.
	session.pass_time(step)
	_advance(step, session.looper.speed)


func _advance(step: int, speed: int) -> void:
	if step > 0:
		director.advance(step)
		prompt.tell_takeovers()
		if not director.requests.is_empty():
			_actors.animate(player)
		_actors.begin_frame(step)
	_joints.speed = speed
	var scale: float = _actors.world_scale
	sounds.end_frame(maxf(0.05, lerpf(1.0, minf(scale, 2.5), _bend)))
	Engine.time_scale = scale * speed * _games_scale
	_applied_scale = Engine.time_scale


func _set_immune(actor: int, is_immune: bool) -> void:
	if is_immune:
		director.immune[actor] = true
	else:
		director.immune.erase(actor)


func _event(kind: String, title: String, attacker: Node, victim: Node, facts: Dictionary) -> Event:
	var made: Event = Event.new()
	var doer: Node = attacker if attacker else player
	var subject: Node = victim if victim else doer
	made.kind = kind
	made.is_own_kind = kind not in tuning.playback.event_kinds
	made.name = title
	made.facts = facts
	if kind in Event.ABOUT_AN_ATTACK:
		made.attack = tuning.attacks.get(title, {})
	made.attacker = _actors.id_of(doer)
	made.victim = _actors.id_of(subject)
	made.attacker_instance = doer.get_instance_id() if doer else 0
	made.victim_instance = subject.get_instance_id() if subject else 0
	made.place = _place_of(subject)
	if player:
		made.distance_from_player = made.place.distance_to(_place_of(player))
	var given: Variant = facts.get("direction", made.place - _place_of(doer))
	var way: Vector3 = Vector3(given.x, given.y, 0.0) if given is Vector2 else given
	made.way = way.normalized() if way.is_finite() and not way.is_zero_approx() else Vector3.RIGHT
	return made


func _place_of(node: Node) -> Vector3:
	if node is Node2D:
		var pixels: Vector2 = (node as Node2D).global_position
		return Vector3(pixels.x, pixels.y, 0.0) / pixels_per_tile
	return (
		(node as Node3D).global_position
		if node is Node3D and node.is_inside_tree()
		else Vector3.ZERO
	)


func _announce(told: Event) -> void:
	if session:
		session.reporter.tell(told.message())
	feedback.hear(told)
	if not told.is_own_kind:
		_hit_stops.hear(told)
	happened.emit(told.kind, told.name)


## Whatever it is called, it is of the game's own kind.
func _hear_signal(title: String, sender: Node) -> void:
	var heard: Event = _event(title, Signals.label(sender), sender, sender, {})
	heard.is_own_kind = true
	heard.attack = {}
	_announce(heard)


## The studio works these out for itself.
func _hear_effect(kind: String, title: String) -> void:
	feedback.hear(_event(kind, title, null, null, {}))
	happened.emit(kind, title)


func _start_track(track: Track) -> void:
	if track.kind == "sound" and not (session and session.reporter.is_muted):
		sounds.play(track, tuning)
	track_started.emit(track)


func _show_tracks() -> void:
	if _is_showing or _camera.was_jolted or _bodies.has_any():
		if not (_camera.was_jolted and is_instance_valid(_viewport)):
			_viewport = Views.viewport_of(player, get_tree().root)
		_camera.show(feedback, _viewport, _camera_travel, pixels_per_tile)
		_bodies.show(feedback.playing, pixels_per_tile)


func _check(noun: String, title: String, known: Dictionary) -> void:
	if not known.has(title) and not _warned.has(noun + title):
		_warned[noun + title] = true
		var names: String = ", ".join(known.keys())
		push_warning("Timewright's tuning has no %s '%s'. It has: %s." % [noun, title, names])
