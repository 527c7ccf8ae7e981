# Part of Timewright. MIT licence.
extends RefCounted
## A game's random numbers in a pass. Each call in its scripts has a stream of its own, so what the
## engine or another script draws, at whatever frame rate, does not change it.

static var base: int = 0
## The game has seeded the global random numbers, and so counts on their order.
static var _is_seeded: bool = false
static var _streams: Dictionary = {}


## For `pick_random` and `shuffle`, which share the global numbers with sound and drawing.
static func reseed(step: int) -> void:
	if not _is_seeded:
		seed(hash([base, step]))


static func randomize_global() -> void:
	_is_seeded = false


static func seed_global(own: int) -> void:
	_is_seeded = true
	seed(own)


static func generator(site: int) -> RandomNumberGenerator:
	var own: RandomNumberGenerator = RandomNumberGenerator.new()
	randomize_own(site, own)
	return own


static func randomize_own(site: int, own: Object) -> void:
	if own is RandomNumberGenerator:
		(own as RandomNumberGenerator).seed = _stream(site).randi()
	else:
		own.call("randomize")


static func next_randf(site: int) -> float:
	return randf() if _is_seeded else _stream(site).randf()


static func next_randi(site: int) -> int:
	return randi() if _is_seeded else _stream(site).randi()


static func next_randf_range(site: int, from: float, to: float) -> float:
	return randf_range(from, to) if _is_seeded else _stream(site).randf_range(from, to)


static func next_randi_range(site: int, from: int, to: int) -> int:
	return randi_range(from, to) if _is_seeded else _stream(site).randi_range(from, to)


static func next_randfn(site: int, mean: float, deviation: float) -> float:
	return randfn(mean, deviation) if _is_seeded else _stream(site).randfn(mean, deviation)


static func _stream(site: int) -> RandomNumberGenerator:
	if not _streams.has(site):
		_streams[site] = RandomNumberGenerator.new()
		_streams[site].seed = hash([base, site])
	return _streams[site]
