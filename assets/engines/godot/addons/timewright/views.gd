# Part of Timewright's addon. MIT licence.
extends RefCounted
## Which camera shows a node, and where on the window: in a SubViewport or a split screen too.


## The camera that rides on the node, or else the nearest of those that look at its world. Null if
## there is none.
static func camera_of(node: Node, root: Window) -> Node:
	var own: Viewport = node.get_viewport() if node and node.is_inside_tree() else root
	var viewports: Array[Node] = [own]
	# The screens of a split lie side by side, or under one ancestor.
	if own != root or _camera_in(root, node) == null:
		viewports.append_array(_sub_viewports(root))
	var best: Node = null
	var nearest: float = INF
	for viewport: Viewport in viewports:
		var camera: Node = _camera_in(viewport, node)
		if camera == null:
			continue
		var distance: float = _distance(camera, node, viewport == own or _shares(viewport, node))
		if distance < nearest or (best == null and own == root):
			best = camera
			nearest = distance
	return best


static func viewport_of(node: Node, root: Window) -> Viewport:
	var camera: Node = camera_of(node, root)
	if camera is Camera2D and (camera as Camera2D).custom_viewport:
		return (camera as Camera2D).custom_viewport as Viewport
	var inside: Node = camera if camera else node
	return inside.get_viewport() if inside and inside.is_inside_tree() else root


## From a point of the node's world to the window, which runs from 0 to 1 each way after dividing
## by w. In 2D the point is in pixels.
static func projection_of(node: Node, root: Window) -> Projection:
	var viewport: Viewport = viewport_of(node, root)
	var camera: Camera3D = null if node is Node2D else viewport.get_camera_3d()
	var size: Vector2 = viewport.get_visible_rect().size
	var frame: Transform2D = Transform2D.IDENTITY
	var container: SubViewportContainer = viewport.get_parent() as SubViewportContainer
	if container:
		var shown: Vector2 = container.size if container.stretch else Vector2(viewport.get("size"))
		var whole: Vector2 = root.get_visible_rect().size
		frame = container.get_global_transform_with_canvas().scaled_local(shown).scaled(
			Vector2.ONE / whole
		)
	if camera == null:
		return _flat(frame * viewport.canvas_transform.scaled(Vector2.ONE / size))
	var eye: Projection = Projection(camera.get_camera_transform().affine_inverse())
	var unit: Transform2D = Transform2D(Vector2(0.5, 0.0), Vector2(0.0, -0.5), Vector2(0.5, 0.5))
	return _flat(frame * unit) * camera.get_camera_projection() * eye


static func _flat(plane: Transform2D) -> Projection:
	return Projection(
		Vector4(plane.x.x, plane.x.y, 0.0, 0.0),
		Vector4(plane.y.x, plane.y.y, 0.0, 0.0),
		Vector4.ZERO,
		Vector4(plane.origin.x, plane.origin.y, 0.0, 1.0)
	)


## Walking the whole tree is slow, so the list is kept on the root until the scene changes.
static func _sub_viewports(root: Window) -> Array[Node]:
	var scene: Node = root.get_tree().current_scene
	var stamp: Array = [scene.get_instance_id() if scene else 0, Engine.get_process_frames() >> 7]
	var kept: Array = root.get_meta(&"_timewright_viewports", [[], []])
	if kept[0] != stamp:
		kept = [stamp, root.find_children("*", "SubViewport", true, false)]
		root.set_meta(&"_timewright_viewports", kept)
	var alive: Array[Node] = []
	alive.assign(kept[1].filter(func(own: Variant) -> bool: return is_instance_valid(own)))
	return alive


static func _camera_in(viewport: Viewport, node: Node) -> Node:
	var deep: Camera3D = null if node is Node2D else viewport.get_camera_3d()
	if deep or node is Node3D:
		return deep
	return viewport.get_camera_2d()


static func _shares(viewport: Viewport, node: Node) -> bool:
	if node is Node2D:
		return viewport.find_world_2d() == (node as Node2D).get_world_2d()
	return node is Node3D and viewport.find_world_3d() == (node as Node3D).get_world_3d()


static func _distance(camera: Node, node: Node, sees_it: bool) -> float:
	if not (node is Node2D or node is Node3D) or not node.is_inside_tree() or not sees_it:
		return INF
	if node.is_ancestor_of(camera):
		return -1.0
	return camera.get("global_position").distance_to(node.get("global_position"))
