# Part of Timewright. MIT licence.
extends RefCounted
## The values that the tuning gives the game at this moment.

const Exports := preload("exports.gd")

## For each key that `initial` has answered, what its script gave it.
static var defaults: Dictionary = {}
## The tuning's `game`, with its keys in lower case.
static var _numbers: Dictionary = {}


static func retune(game: Dictionary) -> void:
	_numbers.clear()
	for key: String in game:
		_numbers[key.to_lower()] = game[key]


static func key_of(key: String, axis: String) -> String:
	return key if axis.is_empty() else key + "." + axis


## `original` is what the game's files have.
static func wanted(key: String, original: Variant) -> Variant:
	var own: Variant = original
	for axis: String in Exports.AXES.get(typeof(original), []):
		var number: Variant = _numbers.get(key_of(key, axis).to_lower())
		if number == null:
			continue
		if typeof(original) in Exports.WHOLE:
			number = roundi(number)
		if axis.is_empty():
			own = type_convert(number, typeof(original))
		else:
			own[axis] = number
	return own


static func initial(key: String, default: Variant) -> Variant:
	defaults[key] = default
	return wanted(key, default)


## Runs right after a script's default, so the members that are worked out from it get the new one.
static func apply(holder: Object, variable: String, key: String) -> bool:
	holder.set(variable, initial(key, holder.get(variable)))
	return true
