# Part of Timewright's addon. MIT licence.
extends RefCounted
## Hears every signal that a node's script declares, whatever it is emitted with.

const HEARD: StringName = &"_timewright_heard"


## Godot numbers the nodes that a game does not name, and the numbers differ from run to run.
static func label(node: Node) -> String:
	if not node.name.contains("@"):
		return node.name
	var script: Script = node.get_script()
	var file: String = node.scene_file_path
	if file.is_empty() and script:
		file = script.resource_path
	return node.get_class() if file.is_empty() else file.get_file().get_basename().to_pascal_case()


## `hear` gets a signal's name and the node. Gives the names.
static func listen(node: Node, hear: Callable) -> Array[String]:
	var titles: Array[String] = []
	var script: Script = node.get_script()
	# A duplicate has its original's metadata, and none of these connections.
	if script == null or node.get_meta(HEARD, 0) == node.get_instance_id():
		return titles
	node.set_meta(HEARD, node.get_instance_id())
	for own: Dictionary in script.get_script_signal_list():
		titles.append(own.name)
		node.connect(own.name, _listener(own.name, node.get_instance_id(), hear))
	return titles


## Games emit more arguments than they declare, so it takes any number up to ten.
static func _listener(title: String, id: int, hear: Callable) -> Callable:
	return func(
		_a: Variant = null,
		_b: Variant = null,
		_c: Variant = null,
		_d: Variant = null,
		_e: Variant = null,
		_f: Variant = null,
		_g: Variant = null,
		_h: Variant = null,
		_i: Variant = null,
		_j: Variant = null
	) -> void:
		var sender: Node = instance_from_id(id) as Node
		if sender and sender.is_inside_tree() and hear.is_valid():
			hear.call(title, sender)
