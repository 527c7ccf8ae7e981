# Part of Timewright. MIT licence.
extends RefCounted
## Where an exported variable gets its value from: a scene, a resource or its script's default.

## For each scene's path: for each node's path in it, the Source of each property that it sets.
var _scenes: Dictionary = {}
## For each text resource's path: for each section in it, the properties that it sets.
var _resources: Dictionary = {}


class Source:
	## A path in the project.
	var file: String
	## In a scene, the node's path or the resource's id. Otherwise it is empty.
	var section: String
	var value: Variant

	func _init(path: String, inner: String, own: Variant) -> void:
		file = path.trim_prefix("res://").get_slice("::", 0)
		section = path.get_slice("::", 1) if path.contains("::") else inner
		value = own


## The outermost scene that sets it, or null.
func of_node(node: Node, property: String) -> Source:
	var found: Source = null
	var holder: Node = node
	while holder:
		if not holder.scene_file_path.is_empty():
			var nodes: Dictionary = _scene(holder.scene_file_path)
			found = nodes.get(String(holder.get_path_to(node)), {}).get(property, found)
		holder = holder.owner
	return found


## The resource's file if that sets it, or null.
func of_resource(resource: Resource, property: String, default: Variant) -> Source:
	var path: String = resource.resource_path
	var file: String = path.get_slice("::", 0)
	var is_set: bool = not file.is_empty() and resource.get(property) != default
	if file.get_extension() in ["tres", "tscn"]:
		var section: String = path.get_slice("::", 1) if path.contains("::") else ""
		is_set = property in _text_resource(file).get(section, [])
	return Source.new(path, "", resource.get(property)) if is_set else null


func _scene(path: String) -> Dictionary:
	if _scenes.has(path):
		return _scenes[path]
	var scene: PackedScene = load(path)
	var nodes: Dictionary = {}
	_scenes[path] = nodes
	var state: SceneState = scene.get_state() if scene else null
	if state == null or state.get_node_count() == 0:
		return nodes
	var base: PackedScene = state.get_node_instance(0)
	if base:
		nodes.merge(_scene(base.resource_path).duplicate(true))
	for index: int in state.get_node_count():
		var place: String = String(state.get_node_path(index)).trim_prefix("./")
		var properties: Dictionary = nodes.get_or_add(place, {})
		for nth: int in state.get_node_property_count(index):
			var value: Variant = state.get_node_property_value(index, nth)
			properties[String(state.get_node_property_name(index, nth))] = Source.new(
				path, place, value
			)
	return nodes


func _text_resource(file: String) -> Dictionary:
	if _resources.has(file):
		return _resources[file]
	var sections: Dictionary = {}
	var properties: Array = []
	for line: String in FileAccess.get_file_as_string(file).split("\n"):
		if line.begins_with("[sub_resource "):
			properties = sections.get_or_add(line.get_slice(' id="', 1).get_slice('"', 0), [])
		elif line.begins_with("[resource]"):
			properties = sections.get_or_add("", [])
		elif line.begins_with("[node "):
			properties = []
		else:
			properties.append(line.get_slice("=", 0).strip_edges())
	_resources[file] = sections
	return sections
