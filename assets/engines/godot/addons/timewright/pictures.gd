# Part of Timewright's addon. MIT licence.
extends RefCounted
## Small pictures of the game for the studio. The main thread only reads each one back: workers
## shrink and pack it.

const Link := preload("link.gd")

const JPEG_QUALITY: float = 0.75
const MOST_AT_ONCE: int = 3

## It waits for a worker, where it would otherwise leave a picture out.
var keeps_all: bool = false

var _link: Link
## Oldest first.
var _jobs: Array[Job] = []


class Job:
	var task: int
	var picture: Image
	var width: int
	var is_linear: bool
	var message: Dictionary
	var line: PackedByteArray

	func pack() -> void:
		var shrink: float = minf(
			1.0, float(width) / maxi(picture.get_width(), picture.get_height())
		)
		picture.resize(ceili(shrink * picture.get_width()), ceili(shrink * picture.get_height()))
		if picture.get_format() != Image.FORMAT_RGB8:
			picture.convert(Image.FORMAT_RGB8)
		if is_linear:
			picture.linear_to_srgb()
		message.picture = Marshalls.raw_to_base64(picture.save_jpg_to_buffer(JPEG_QUALITY))
		line = JSON.stringify(message, "", false, true).to_utf8_buffer()
		picture = null


func _init(link: Link) -> void:
	_link = link


func has_room() -> bool:
	return keeps_all or (_jobs.size() < MOST_AT_ONCE and not _link.is_busy())


## `message` has the other fields of its line.
func add(picture: Image, width: int, is_linear: bool, message: Dictionary) -> void:
	while _jobs.size() >= MOST_AT_ONCE:
		_send_oldest()
	var job: Job = Job.new()
	job.picture = picture
	job.width = width
	job.is_linear = is_linear
	job.message = message
	job.task = WorkerThreadPool.add_task(job.pack)
	_jobs.append(job)


func send_ready() -> void:
	while not _jobs.is_empty() and WorkerThreadPool.is_task_completed(_jobs[0].task):
		_send_oldest()


func finish() -> void:
	while not _jobs.is_empty():
		_send_oldest()


func _send_oldest() -> void:
	var job: Job = _jobs.pop_front()
	WorkerThreadPool.wait_for_task_completion(job.task)
	_link.send_line(job.line)
