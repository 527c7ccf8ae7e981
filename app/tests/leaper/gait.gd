extends Resource

@export var speed: float = 1.0
@export var acceleration: float = 20.0
