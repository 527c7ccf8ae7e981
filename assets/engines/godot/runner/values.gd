# Part of Timewright. MIT licence.
extends RefCounted
## The game's exported values. Each is known by the line that it comes from, so nodes that share a
## line share a slider, and setting one does just what changing that line would.

const Exports := preload("exports.gd")
const Sources := preload("sources.gd")

## How far resources inside resources are followed.
const DEEPEST: int = 6
const MOST_OWNERS: int = 4

## Of numbers, with each axis of a vector counted.
var count: int = 0

var _sources: Sources = Sources.new()
var _exports: Dictionary = {}
var _values: Dictionary = {}
## The tuning's `game`, with its keys in lower case.
var _set: Dictionary = {}
## Each is a Value and a node's id, until the studio has been told.
var _fresh: Array[Array] = []
## For each resource's id, its Values.
var _resources: Dictionary = {}


class Value:
	var key: String
	var variable: Exports.Variable
	var source: Sources.Source
	## The ids of the nodes and resources that have it, as keys.
	var holders: Dictionary = {}
	var current: Variant
	var owners: PackedStringArray = []
	## Lower comes first.
	var rank: int = 1 << 30

	func key_of(axis: String) -> String:
		return key if axis.is_empty() else key + "." + axis


## Before the node's `_ready`.
func add(node: Node) -> void:
	var script: Script = node.get_script()
	var exports: Exports = _exports_of(script)
	var own: Array[Value] = []
	for variable: Exports.Variable in exports.variables:
		own.append(_bind(node, variable, _sources.of_node(node, variable.name)))
	for holder: String in exports.holders:
		var source: Sources.Source = _sources.of_node(node, holder)
		own.append_array(_add_held(node.get(holder), source.value if source else null, 0))
	own.append_array(_add_held(script.get_script_constant_map(), null, 0))
	for value: Value in own:
		if value:
			_fresh.append([value, node.get_instance_id()])


func retune(game: Dictionary) -> void:
	_set.clear()
	for key: String in game:
		_set[key.to_lower()] = game[key]
	for value: Value in _values.values():
		var wanted: Variant = _wanted(value)
		if wanted == value.current:
			continue
		value.current = wanted
		for id: int in value.holders.keys():
			if is_instance_id_valid(id):
				instance_from_id(id).set(value.variable.name, wanted)
			else:
				value.holders.erase(id)


## The link's `value` messages, for all that is news. `describe` gives a node's name and rank.
func take_declarations(describe: Callable) -> Array[Dictionary]:
	var changed: Dictionary = {}
	for pair: Array in _fresh:
		var value: Value = pair[0]
		var node: Node = instance_from_id(pair[1]) as Node
		var about: Array = describe.call(node) if node else ["", 1 << 20]
		if about[1] < value.rank:
			value.rank = about[1]
			value.owners.insert(0, about[0])
			changed[value] = true
		elif about[0] not in value.owners and value.owners.size() < MOST_OWNERS:
			value.owners.append(about[0])
			changed[value] = true
	_fresh.clear()
	var messages: Array[Dictionary] = []
	for value: Value in changed:
		for axis: String in Exports.AXES[value.variable.type]:
			var own: Variant = value.source.value
			var exported: Dictionary = {
				"axis": axis,
				"file": value.source.file,
				"section": value.source.section,
				"owner": ", ".join(value.owners),
				"rank": value.rank,
			}
			var message: Dictionary = {
				"value": value.key_of(axis),
				"default": float(own if axis.is_empty() else own[axis]),
				"exported": exported.merged(value.variable.facts),
			}
			messages.append(message.merged(value.variable.limits))
	return messages


func _exports_of(script: Script) -> Exports:
	if not _exports.has(script):
		_exports[script] = Exports.new(script)
	return _exports[script]


## `original` is what the scene holds, of which a resource that is local to it is a copy.
func _add_held(held: Variant, original: Variant, depth: int) -> Array[Value]:
	var found: Array[Value] = []
	if depth > DEEPEST or (typeof(held) == TYPE_OBJECT and not is_instance_valid(held)):
		return found
	if held is Array or held is Dictionary:
		for item: Variant in held if held is Array else held.values():
			if typeof(item) == TYPE_OBJECT:
				found.append_array(_add_held(item, null, depth + 1))
	elif held is Resource and held.get_script():
		var is_copy: bool = held.resource_path.is_empty() and original is Resource
		return _add_resource(held, original if is_copy else held, depth)
	return found


func _add_resource(resource: Resource, original: Resource, depth: int) -> Array[Value]:
	if _resources.has(resource.get_instance_id()):
		return _resources[resource.get_instance_id()]
	var found: Array[Value] = []
	_resources[resource.get_instance_id()] = found
	var exports: Exports = _exports_of(resource.get_script())
	for variable: Exports.Variable in exports.variables:
		var source: Sources.Source = _sources.of_resource(original, variable.name, variable.default)
		found.append(_bind(resource, variable, source))
	for holder: String in exports.holders:
		found.append_array(_add_held(resource.get(holder), original.get(holder), depth + 1))
	return found


## Null if the game's code has set it already, since no line of a file decides it then.
func _bind(holder: Object, variable: Exports.Variable, source: Sources.Source) -> Value:
	var held: Variant = type_convert(holder.get(variable.name), variable.type)
	var is_default: bool = source == null or source.value == null
	if is_default:
		var default: Variant = held if variable.default == null else variable.default
		source = Sources.Source.new(variable.file, "", default)
	var parts: Array = [source.file, source.section, variable.name]
	var key: String = ":".join(parts.filter(func(part: String) -> bool: return not part.is_empty()))
	var value: Value = _values.get(key)
	if value == null:
		value = Value.new()
		value.key = key
		value.variable = variable
		value.source = source
		source.value = type_convert(source.value, variable.type)
		value.current = _wanted(value)
		_values[key] = value
		count += Exports.AXES[variable.type].size()
	if held != value.source.value and held != value.current:
		return null
	value.holders[holder.get_instance_id()] = true
	if held != value.current:
		holder.set(variable.name, value.current)
	return value


func _wanted(value: Value) -> Variant:
	var wanted: Variant = value.source.value
	var is_whole: bool = value.variable.type in Exports.WHOLE
	for axis: String in Exports.AXES[value.variable.type]:
		var number: Variant = _set.get(value.key_of(axis).to_lower())
		if number == null:
			continue
		if is_whole:
			number = roundi(number)
		if axis.is_empty():
			wanted = type_convert(number, value.variable.type)
		else:
			wanted[axis] = number
	return wanted
