# Part of Timewright. MIT licence.
extends RefCounted
## What a script exports: its numbers, switches and vectors, with their ranges, groups and comments.

const AXES: Dictionary = {
	TYPE_BOOL: [""],
	TYPE_INT: [""],
	TYPE_FLOAT: [""],
	TYPE_VECTOR2: ["x", "y"],
	TYPE_VECTOR2I: ["x", "y"],
	TYPE_VECTOR3: ["x", "y", "z"],
	TYPE_VECTOR3I: ["x", "y", "z"],
	TYPE_VECTOR4: ["x", "y", "z", "w"],
	TYPE_VECTOR4I: ["x", "y", "z", "w"],
}
const WHOLE: Array[int] = [TYPE_INT, TYPE_VECTOR2I, TYPE_VECTOR3I, TYPE_VECTOR4I]
## An enum or a set of layers is stored as a number, and is none.
const NUMBER_HINTS: Array[int] = [
	PROPERTY_HINT_NONE, PROPERTY_HINT_RANGE, PROPERTY_HINT_EXP_EASING, PROPERTY_HINT_LINK
]

var variables: Array[Variable] = []
## Those that may hold resources, exported or not.
var holders: Array[String] = []

## For the script and each that it extends, the most basic first.
var _texts: Array[Text] = []


class Variable:
	var name: String
	var type: int
	## The script that declares it.
	var file: String
	## Null where Godot does not know it without running the script.
	var default: Variant
	var has_setter: bool
	## The fields of the link's `exported` that are the same wherever it is set.
	var facts: Dictionary
	## Its `min` and `max`, if it has them.
	var limits: Dictionary


## A script's source, read once for all of its variables.
class Text:
	var script_file: Script
	var lines: PackedStringArray
	## Its own and those that it inherits, as keys.
	var properties: Dictionary = {}
	## For each variable's name, where it is in `lines`.
	var declarations: Dictionary = {}
	## Names, as keys.
	var with_setters: Dictionary = {}

	func _init(own: Script) -> void:
		script_file = own
		lines = own.source_code.split("\n")
		for property: Dictionary in own.get_script_property_list():
			properties[property.name] = true
		var declaration: RegEx = RegEx.create_from_string(r"^(?:@.*?\s)?var\s+([^\s:=;#]+)")
		for index: int in lines.size():
			var found: RegExMatch = declaration.search(lines[index])
			if found:
				declarations.get_or_add(found.get_string(1), index)
		var setter: RegEx = RegEx.create_from_string(
			r"\bvar\s+([^\s:=;#]+)[^\n]*:\s*(#.*\s*)?[gs]et\b"
		)
		for found: RegExMatch in setter.search_all(own.source_code):
			with_setters[found.get_string(1)] = true


func _init(script: Script) -> void:
	var base: Script = script
	while base:
		_texts.push_front(Text.new(base))
		base = base.get_base_script()
	var group: String = ""
	var subgroup: String = ""
	for property: Dictionary in script.get_script_property_list():
		if property.usage & PROPERTY_USAGE_CATEGORY:
			group = ""
			subgroup = ""
		elif property.usage & PROPERTY_USAGE_GROUP:
			group = property.name
			subgroup = ""
		elif property.usage & PROPERTY_USAGE_SUBGROUP:
			subgroup = property.name
		elif property.type in [TYPE_NIL, TYPE_OBJECT, TYPE_ARRAY, TYPE_DICTIONARY]:
			holders.append(property.name)
		elif (
			property.usage & PROPERTY_USAGE_EDITOR
			and AXES.has(property.type)
			and property.hint in NUMBER_HINTS
		):
			variables.append(_variable(property, group if subgroup.is_empty() else subgroup))


## The names of its constants that are numbers, which no slider can reach.
static func constants(script: Script) -> Array:
	var all: Dictionary = script.get_script_constant_map()
	return all.keys().filter(
		func(name: Variant) -> bool: return all[name] is float or all[name] is int
	)


func _variable(property: Dictionary, group: String) -> Variable:
	var variable: Variable = Variable.new()
	variable.name = property.name
	variable.type = property.type
	var has_it: Callable = func(text: Text) -> bool: return text.properties.has(property.name)
	var declaring: Text = _texts.filter(has_it).front()
	variable.file = declaring.script_file.resource_path
	variable.default = declaring.script_file.get_property_default_value(variable.name)
	variable.has_setter = declaring.with_setters.has(variable.name)
	var kind: String = "whole" if property.type in WHOLE else "number"
	variable.facts = {
		"kind": "switch" if property.type == TYPE_BOOL else kind,
		"variable": variable.name,
		"group": group,
		"help": _comment(declaring.lines, declaring.declarations.get(variable.name, -1)),
	}
	if property.hint == PROPERTY_HINT_RANGE:
		_read_range(variable, property.hint_string.split(","))
	return variable


static func _read_range(variable: Variable, parts: PackedStringArray) -> void:
	var is_angle: bool = "radians_as_degrees" in parts or "radians" in parts
	var factor: float = PI / 180.0 if is_angle else 1.0
	if parts.size() >= 2:
		variable.limits = {"min": factor * parts[0].to_float(), "max": factor * parts[1].to_float()}
	for part: String in parts:
		if part.begins_with("suffix:"):
			variable.facts.unit = part.trim_prefix("suffix:")
	if is_angle:
		variable.facts.unit = "rad"


## The comment over the variable, or else the one after it.
static func _comment(lines: PackedStringArray, index: int) -> String:
	if index < 0:
		return ""
	var above: PackedStringArray = []
	for earlier: int in range(index - 1, -1, -1):
		var line: String = lines[earlier].strip_edges()
		if line.begins_with("#") and not line.contains("region"):
			above.insert(0, line.lstrip("# "))
		elif not line.begins_with("@") or line.contains("var ") or line.contains("group"):
			break
	var after: int = lines[index].rfind(" #")
	var text: String = " ".join(above)
	if above.is_empty() and after >= 0:
		text = lines[index].substr(after).strip_edges().lstrip("# ")
	var markup: RegEx = RegEx.create_from_string(r"\[(?:member |/?(?:code|b|i|br)(?=\]))([^\]]*)\]")
	return markup.sub(text, "$1", true)
