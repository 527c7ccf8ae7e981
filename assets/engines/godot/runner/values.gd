# Part of Timewright. MIT licence.
extends RefCounted
## The game's exported values. Each is known by the line that it comes from, so nodes that share a
## line share a slider, and setting one does just what changing that line would.

const Exports := preload("exports.gd")
const Settings := preload("settings.gd")
const Sources := preload("sources.gd")

## How far resources inside resources are followed.
const DEEPEST: int = 6
const MOST_OWNERS: int = 4

## Of numbers, with each axis of a vector counted.
var count: int = 0

var _sources: Sources = Sources.new()
var _exports: Dictionary = {}
var _values: Dictionary = {}
## How many keys there are of each spelling in lower case, since a tuning cannot tell those apart.
var _spellings: Dictionary = {}
## Each is a Value and a node's id, until the studio has been told.
var _fresh: Array[Array] = []
## For each resource's id, its Values.
var _resources: Dictionary = {}
## For each script, its resources that are in files, as keys. This keeps them loaded, and so set.
var _stored: Dictionary = {}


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


## Before the node's `_ready`.
func add(node: Node) -> void:
	var own: Array[Value] = []
	for variable: Exports.Variable in _exports_of(node.get_script()).variables:
		own.append(_bind(node, variable, _sources.of_node(node, variable.name)))
	_note(own, node)
	add_resources(node)


## Again after the node's `_ready`, for those that it loads or copies there.
func add_resources(node: Node) -> void:
	var script: Script = node.get_script()
	for holder: String in _exports_of(script).holders:
		var source: Sources.Source = _sources.of_node(node, holder)
		_note(_add_held(node.get(holder), source.value if source else null, 0), node)
	_note(_add_held(script.get_script_constant_map(), null, 0), node)


func retune(game: Dictionary) -> void:
	Settings.retune(game)
	# A resource is set before whatever loads it can read it.
	for key: String in game:
		var path: String = "res://" + key.get_slice(":", 0)
		if path.ends_with(".tres") and not path.contains("..") and ResourceLoader.exists(path):
			_add_held(load(path), null, 0)
	for value: Value in _values.values():
		var wanted: Variant = Settings.wanted(value.key, value.source.value)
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
				"value": Settings.key_of(value.key, axis),
				"default": float(own if axis.is_empty() else own[axis]),
				"exported": exported.merged(value.variable.facts),
			}
			messages.append(message.merged(value.variable.limits))
	return messages


func _note(values: Array[Value], node: Node) -> void:
	for value: Value in values:
		if value:
			_fresh.append([value, node.get_instance_id()])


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
		var is_alike: bool = typeof(original) == typeof(held) and original.size() == held.size()
		for place: Variant in range(held.size()) if held is Array else held.keys():
			if typeof(held[place]) == TYPE_OBJECT:
				var own: Variant = original.get(place) if is_alike else null
				found.append_array(_add_held(held[place], own, depth + 1))
	elif held is Resource and held.get_script():
		if not held.resource_path.is_empty():
			_stored.get_or_add(held.get_script(), {})[held] = true
			return _add_resource(held, held, depth)
		return _add_resource(held, original if original is Resource else _original_of(held), depth)
	return found


## The stored resource of which the game's code has made this copy, or else itself.
func _original_of(copy: Resource) -> Resource:
	var variables: Array[Exports.Variable] = _exports_of(copy.get_script()).variables
	for stored: Resource in _stored.get(copy.get_script(), {}):
		var is_same: Callable = func(own: Exports.Variable) -> bool:
			return stored.get(own.name) == copy.get(own.name)
		if variables.all(is_same):
			return stored
	return copy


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
	if source == null or source.value == null:
		var given: Variant = Settings.defaults.get(
			"%s:%s" % [variable.file.trim_prefix("res://"), variable.name], held
		)
		source = Sources.Source.new(
			variable.file, "", given if variable.default == null else variable.default
		)
	elif variable.has_setter and holder is Node:
		# It may keep something other than it was given.
		held = type_convert(source.value, variable.type)
	var value: Value = _value_at(source, variable)
	if held != value.source.value and held != value.current:
		return null
	value.holders[holder.get_instance_id()] = true
	if held != value.current:
		holder.set(variable.name, value.current)
	return value


func _value_at(source: Sources.Source, variable: Exports.Variable) -> Value:
	var parts: Array = [source.file, source.section, variable.name]
	var key: String = ":".join(parts.filter(func(part: String) -> bool: return not part.is_empty()))
	if not _values.has(key):
		var value: Value = Value.new()
		var nth: int = _spellings.get(key.to_lower(), 0) + 1
		_spellings[key.to_lower()] = nth
		value.key = key if nth == 1 else "%s %d" % [key, nth]
		value.variable = variable
		value.source = source
		source.value = type_convert(source.value, variable.type)
		value.current = Settings.wanted(value.key, source.value)
		_values[key] = value
		count += Exports.AXES[variable.type].size()
	return _values[key]
