# Part of Timewright. MIT licence.
extends Node
## One pass: the game from its start, with a seed, values and inputs from the studio's plan. Every
## frame is of one length, so the same plan gives the same play.

const Addon := preload("../timewright.gd")
const Exports := preload("exports.gd")
const Flicks := preload("../flicks.gd")
const Inputs := preload("inputs.gd")
const Luck := preload("luck.gd")
const Pacer := preload("pacer.gd")
const Reporter := preload("../reporter.gd")
const Request := preload("../request.gd")
const Shims := preload("shims.gd")
const Signals := preload("../signals.gd")
const Tracker := preload("tracker.gd")
const Values := preload("values.gd")

## The studio may be busy, and nothing of a pass may be lost.
const PATIENCE_MS: int = 30_000
## Or the studio would take it to hang.
const LONGEST_QUIET_FRAMES: int = 600

var _plan: Dictionary
var _addon: Addon
var _reporter: Reporter
var _inputs: Inputs
var _pacer: Pacer
var _tracker: Tracker
var _values: Values = Values.new()
var _about: Dictionary
var _has_news: bool = true
var _signals: Dictionary = {}
var _guessed: Node
var _frame: int = 0
var _ticks: int = 0
var _next_tuning: int = 0
## The game's own time, which pauses and time scales change; and what it was at the last sample.
var _seconds: float = 0.0
var _sampled: float = -1.0
var _is_over: bool = false
var _refusal: String = ""


func _init(tree: SceneTree, plan: Dictionary, about: Dictionary) -> void:
	_plan = plan
	_about = about
	_addon = tree.root.get_node("Timewright")
	_addon.add_child(self)
	process_priority = _addon.process_priority + 1
	process_physics_priority = process_priority
	_reporter = _addon.session.reporter
	_addon.session.fixed_step = Flicks.of(1.0 / plan.frame_rate)
	_addon.session.frame_ending.connect(_tell_frame)
	_addon.retuned.connect(func() -> void: _values.retune(_addon.tuning.game))
	_tracker = Tracker.new(plan.player if plan.player else "")
	_inputs = Inputs.new(tree.root, plan)
	Shims.mouse.is_real = plan.live
	if plan.live:
		_pacer = Pacer.new(plan.frame_rate)
		_load_sounds()
	else:
		_addon.session.pictures_per_second = plan.frame_rate
		_reporter.pictures.keeps_all = true
		_addon.sounds.is_silent = true
		# Its window is minimised, where Godot would otherwise draw nothing.
		DisplayServer.register_additional_output(self)
		RenderingServer.render_loop_enabled = false
	_retune()
	tree.node_added.connect(_add)
	tree.node_removed.connect(_tracker.remove)
	tree.physics_frame.connect(_reseed)


func _ready() -> void:
	_reporter.link.flush(PATIENCE_MS)
	if not _refusal.is_empty():
		_end()
	_inputs.deliver(0)


func _exit_tree() -> void:
	_end()


func _notification(what: int) -> void:
	if _plan and _plan.live:
		if what == NOTIFICATION_APPLICATION_FOCUS_OUT or what == NOTIFICATION_WM_WINDOW_FOCUS_OUT:
			_inputs.note_focus(false)
		elif what == NOTIFICATION_APPLICATION_FOCUS_IN:
			_inputs.note_focus(true)


func _physics_process(delta: float) -> void:
	_ticks += 1
	_tracker.note_ground()
	if not get_tree().paused:
		_seconds += delta
	var rate: int = Engine.physics_ticks_per_second
	var is_due: bool = _ticks == 1 or _ticks % maxi(1, roundi(_plan.survey * rate)) == 0
	if is_due and not _addon.session.is_quiet:
		var moved: Dictionary = _tracker.survey()
		if not moved.is_empty():
			_reporter.tell({"nodes": moved, "surveyed": float(_ticks) / rate})
	# Between frame rates, only a physics tick is the same moment.
	if _plan.by_ticks:
		_pass_input_time(Flicks.of(1.0 / rate), Flicks.of(float(_ticks) / rate))
		Input.flush_buffered_events()


func _process(_delta: float) -> void:
	if _is_over:
		return
	var step: int = _addon.session.fixed_step
	var real: int = (_frame + 1) * step
	_draw_if_wanted()
	_frame += 1
	_addon.session.is_quiet = real < Flicks.of(_plan.quiet_until)
	Shims.elapsed_usec = roundi(1e6 * real / Flicks.SECOND)
	if not _plan.by_ticks:
		_pass_input_time(step, real)
	_retune()
	var is_overdue: bool = _addon.session.is_quiet and _frame % LONGEST_QUIET_FRAMES == 0
	if is_overdue:
		_reporter.tell({})
	if is_overdue or (_reporter.link.is_busy() and not _plan.live):
		_reporter.link.flush(PATIENCE_MS)
	var is_played_out: bool = _plan.end != null and _inputs.clock >= Flicks.of(_plan.end)
	if is_played_out or real >= Flicks.of(_plan.until) or not _reporter.link.is_open:
		_end()
	elif _pacer:
		_pacer.end_frame()


## The pass cannot go on.
func refuse(cause: String) -> void:
	_refusal = cause
	if is_inside_tree():
		_end()


func _end() -> void:
	if _is_over:
		return
	_is_over = true
	_reporter.pictures.finish()
	_tell_news()
	_reporter.tell({"played": _inputs.clock / Flicks.SECOND})
	_reporter.link.send({"done": true, "refused": null if _refusal.is_empty() else _refusal})
	_reporter.link.flush(PATIENCE_MS)
	get_tree().quit()


func _load_sounds() -> void:
	for file: String in DirAccess.get_files_at(_plan.sounds):
		_addon.sounds.add(file, AudioStreamWAV.load_from_file(_plan.sounds.path_join(file)))


## Each entry of the plan has the tables that differ from the one before.
func _retune() -> void:
	var tunings: Array = _plan.tunings
	var real: int = _frame * _addon.session.fixed_step
	while _next_tuning < tunings.size() and Flicks.of(tunings[_next_tuning].real) <= real:
		_addon.retune(_addon.tuning.merged(tunings[_next_tuning].tuning, true))
		_next_tuning += 1


## Between frame rates a timer runs out on different ticks, and must draw the same.
func _reseed() -> void:
	if _ticks == 0 or not _plan.by_ticks:
		Luck.reseed(_ticks)


func _pass_input_time(step: int, real: int) -> void:
	var scale: float = 1.0 if get_tree().paused else _addon.director.scale_of(Request.PLAYER)
	_inputs.clock += maxi(1, roundi(step * scale))
	_inputs.deliver(real)


## Drawing costs far more than playing, so only the frames that become pictures are drawn.
func _draw_if_wanted() -> void:
	var span: Variant = _plan.pictures
	if span != null:
		var seconds: float = _frame / _plan.frame_rate
		RenderingServer.render_loop_enabled = (
			seconds >= span.from and seconds <= span.to and _frame % int(span.every) == 0
		)


func _add(node: Node) -> void:
	if _addon == node or _addon.is_ancestor_of(node):
		return
	_tracker.add(node)
	if node is VisibleOnScreenNotifier2D or node is VisibleOnScreenNotifier3D:
		_note_hazard("%s depends on what is drawn" % Signals.label(node.get_parent()))
	var script: Script = node.get_script()
	if script == null:
		return
	_values.add(node)
	if not node.is_node_ready():
		node.ready.connect(func() -> void: _values.add_resources(node), CONNECT_ONE_SHOT)
	for title: String in _addon.listen_to(node):
		_has_news = _has_news or not _signals.has(title)
		_signals[title] = true


func _note_hazard(hazard: String) -> void:
	if _about.hazards.size() < 8 and hazard not in _about.hazards:
		_about.hazards.append(hazard)
		_has_news = true


## After the game's scripts have had the frame.
func _tell_frame() -> void:
	if _is_over:
		return
	if _frame == 0 and not _inputs.unknown_action().is_empty():
		var own: Array = InputMap.get_actions().filter(
			func(action: String) -> bool: return not action.begins_with("ui_")
		)
		refuse("it has no action `%s`. It has: %s" % [_inputs.unknown_action(), ", ".join(own)])
		return
	_follow_player()
	if _values.count > _plan.most_values:
		refuse("it is past the limit of %d values" % _plan.most_values)
		return
	for message: Dictionary in _values.take_declarations(_tracker.describe):
		_reporter.link.send(message)
	_tell_news()
	if _signals.size() > _plan.most_signals:
		refuse("it is past the limit of %d signals" % _plan.most_signals)
	if _tracker.player and _seconds > _sampled and not _addon.session.is_quiet:
		_sampled = _seconds
		_reporter.frame.player = _tracker.sample(_seconds)
	if _plan.inputs == null:
		_reporter.frame.played = _inputs.clock / Flicks.SECOND


func _follow_player() -> void:
	var told: Node = _addon.player
	if is_instance_valid(_guessed) and told == _guessed:
		told = null
	_tracker.find_player(told)
	if told or _tracker.player == null or _addon.player == _tracker.player:
		return
	_guessed = _tracker.player
	_addon.player = _guessed
	var script: Script = _guessed.get_script()
	if script and not _about.has("constants"):
		_about.constants = Exports.constants(script)
		_about.script = script.resource_path.trim_prefix("res://")
		_has_news = true


func _tell_news() -> void:
	if _has_news:
		_has_news = false
		_reporter.link.send({"about": _about.merged({"signals": _signals.keys()})})
	if not _inputs.recorded.is_empty():
		_reporter.link.send({"recorded": _inputs.recorded})
		_inputs.recorded = []
