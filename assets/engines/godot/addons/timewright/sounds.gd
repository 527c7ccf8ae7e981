# Part of Timewright's addon. MIT licence.
extends Node
## Plays sound tracks, and bends their pitch with time.

const Track := preload("track.gd")

## Leaves room for several sounds at once, as the studio does.
const HEADROOM: float = 0.55

var bus: StringName = &"Master"
var is_silent: bool = false

var _streams: Dictionary = {}
## Longest unused first.
var _voices: Array[AudioStreamPlayer] = []
## For each voice that bends, its pitch at normal speed.
var _bending: Dictionary = {}
## A swing through a crowd is one sound, not the same one five times as loud.
var _heard_this_frame: Array = []
var _bend: float = 1.0
var _luck: RandomNumberGenerator = RandomNumberGenerator.new()


## Loads them now, so that the first hit does not wait for a file.
func load_all(tuning: Dictionary, folder: String) -> void:
	for file: String in tuning.playback.sounds.values():
		var path: String = folder.path_join("sounds").path_join(file)
		if _streams.get(file) == null and ResourceLoader.exists(path):
			_streams[file] = load(path)


func add(file: String, stream: AudioStream) -> void:
	_streams[file] = stream


func play(track: Track, tuning: Dictionary) -> void:
	if is_silent:
		return
	var title: Variant = track.values.get("sound")
	var stream: AudioStream = _stream_of(tuning.playback.sounds.get(title))
	var layer: Array = [title] if track.stack.is_empty() else [track.stack, track.index]
	if stream == null or layer in _heard_this_frame:
		return
	_heard_this_frame.append(layer)
	var sound: Dictionary = tuning.sounds[title]
	var variety: float = (sound.variety + track.values.variety) * _luck.randf_range(-1.0, 1.0)
	var pitch: float = sound.pitch * track.values.pitch * (1.0 + variety)
	var volume: float = tuning.audio.volume * sound.volume * clampf(track.amount, 0.0, 4.0)
	var voice: AudioStreamPlayer = _free_voice(tuning.audio.voices)
	voice.stream = stream
	voice.bus = bus
	voice.volume_db = linear_to_db(maxf(1e-5, HEADROOM * volume))
	voice.pitch_scale = pitch * (_bend if sound.bends else 1.0)
	_bending.erase(voice)
	if sound.bends:
		_bending[voice] = pitch
	voice.play()


func end_frame(bend: float) -> void:
	_heard_this_frame.clear()
	if bend == _bend:
		return
	_bend = bend
	for voice: AudioStreamPlayer in _bending:
		voice.pitch_scale = _bending[voice] * bend


## `file` is null for a sound that is switched off.
func _stream_of(file: Variant) -> AudioStream:
	if file != null and not _streams.has(file):
		_streams[file] = null
		push_warning("Timewright lacks the sound '%s'. Export again, with all resources." % file)
	return _streams.get(file)


## A silent one, or else the one that has played the longest.
func _free_voice(most: int) -> AudioStreamPlayer:
	if _voices.is_empty() or (_voices[0].playing and _voices.size() < most):
		_voices.push_front(AudioStreamPlayer.new())
		add_child(_voices[0])
	_voices.append(_voices.pop_front())
	return _voices[-1]
