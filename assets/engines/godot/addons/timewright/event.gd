# Part of Timewright's addon. MIT licence.
extends RefCounted
## Something that happened, with what a stack may ask about it.

const ABOUT_AN_ATTACK: Array[String] = [
	"attack",
	"swing",
	"shot",
	"hit",
	"hurt",
	"parry",
	"charged",
	"launch",
	"knockdown",
	"wall_hit",
	"foe_attack",
	"foe_swing"
]
const DAMAGING: Array[String] = ["hit", "hurt", "wall_hit"]

var kind: String
## Its kind is none of the studio's.
var is_own_kind: bool = false
var name: String
## The values of the attack that it is part of, or empty.
var attack: Dictionary = {}
## The keys are listed in the README.
var facts: Dictionary = {}
## As the director numbers them.
var attacker: int = 0
var victim: int = 0
## In tiles. In a 2D game, z is 0.
var place: Vector3 = Vector3.ZERO
## As of the last frame in which one of its tracks played.
var distance_from_player: float = 0.0
## The way that the blow went, of length 1.
var way: Vector3 = Vector3.RIGHT

# Ids, since a node may be freed while its tracks still play.
var attacker_instance: int = 0
var victim_instance: int = 0


## What its charge multiplies the attack's damage and hit-stop by.
func power() -> float:
	if kind != "hit" or attack.get("charge") == null:
		return 1.0
	return lerpf(1.0, attack.charge_power, clampf(_number("charge", 0.0), 0.0, 1.0))


func damage() -> float:
	if not (is_own_kind or kind in DAMAGING):
		return 0.0
	var usual: Variant = attack.get("wall_damage" if kind == "wall_hit" else "damage")
	return maxf(0.0, _number("damage", 0.0 if usual == null else usual * power()))


func resistance() -> float:
	return _number("resistance", 1.0)


## With no victim named, the attacker stands in for one.
func hurts_a_foe() -> bool:
	return kind == "hurt" and victim != 0 and victim != attacker


## The tuning's built-in tracks are those of the player's wound, and of a foe's death.
func takes_built_in(track_kind: String) -> bool:
	if track_kind == "blood":
		return _is("bleeds", true) and not hurts_a_foe() and not (kind == "death" and victim == 0)
	return not (hurts_a_foe() and attack.is_empty() and track_kind in ["shake", "rumble", "sound"])


func meets(conditions: Dictionary) -> bool:
	var is_last: bool = _is("last_kill")
	var health: float = floorf(100.0 * _number("health", 1.0)) / 100.0
	return (
		(not conditions.kill or is_last or _is("kill"))
		and (not conditions.last_kill or is_last)
		and (conditions.victim == null or conditions.victim == str(facts.get("victim_kind", "")))
		and (conditions.combo == null or conditions.combo == _number("combo", 0.0))
		and (conditions.damage_above == null or damage() > conditions.damage_above)
		and (conditions.health_below == null or health < conditions.health_below)
	)


## As the link reports it.
func message() -> Dictionary:
	var told: Dictionary = {"event": kind, "name": name, "attacker": attacker, "victim": victim}
	if is_own_kind:
		told.own = true
	told.damage = _number("damage", damage())
	for key: String in ["kill", "last_kill"]:
		if facts.has(key):
			told[key] = _is(key)
	for key: String in ["combo", "health"]:
		if facts.has(key):
			told[key] = _number(key, NAN)
	return told


func _is(fact: String, otherwise: bool = false) -> bool:
	return true if facts.get(fact, otherwise) else false


## A fact that is no finite number counts as not given, or one NaN would become the time scale.
func _number(fact: String, otherwise: float) -> float:
	var given: Variant = facts.get(fact)
	return given if (given is int or given is float) and is_finite(given) else otherwise
