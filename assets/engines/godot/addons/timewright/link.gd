# Part of Timewright's addon. MIT licence.
extends RefCounted
## The socket to the studio: one JSON object a line. It never waits, and tries again by itself.

## It is time to say hello. What is sent from now on is kept until the studio answers the call.
signal calling
signal heard(message: Dictionary)

const USUAL_HOST: String = "127.0.0.1"
const USUAL_PORT: int = 7717
const RETRY_MS: int = 1000
## A write costs more than all else in a frame, so several frames share one.
const POLLS_BETWEEN_WRITES: int = 4
const HURRIED_BYTES: int = 2 << 10
const PARTING_MS: int = 250
## With more than the first waiting, pictures are left out. Past the second, the link is dropped.
const BUSY_BYTES: int = 512 << 10
const MOST_BYTES: int = 16 << 20
const NEWLINE: int = 10

var is_open: bool = false

var _host: String = USUAL_HOST
var _port: int = USUAL_PORT
var _socket: StreamPeerTCP = StreamPeerTCP.new()
var _polls: int = 0
var _was_answered: bool = false
var _next_call_ms: int = 0
var _inbox: PackedByteArray = []
var _outbox: PackedByteArray = []


## `address` is a port, or an IP address and a port, or empty.
func _init(address: String) -> void:
	var colon: int = address.rfind(":")
	if colon > 0:
		_host = address.left(colon).trim_prefix("[").trim_suffix("]").replace(
			"localhost", USUAL_HOST
		)
	if not address.is_empty():
		_port = address.substr(colon + 1).to_int()
	# A name would have to be looked up, which stalls the game.
	if not _host.is_valid_ip_address() or _port < 1 or _port > 65535:
		push_error("Timewright cannot link to '%s': write a port, or IP:PORT." % address)
		_next_call_ms = 1 << 62


func is_answered() -> bool:
	return is_open and _was_answered


func is_busy() -> bool:
	return _outbox.size() > BUSY_BYTES


func send(message: Dictionary) -> void:
	if is_open:
		send_line(JSON.stringify(_as_json(message), "", false, true).to_utf8_buffer())


func send_line(line: PackedByteArray) -> void:
	if is_open:
		_outbox.append_array(line)
		_outbox.append(NEWLINE)


func poll() -> void:
	if not is_open:
		if Time.get_ticks_msec() >= _next_call_ms:
			_call()
		return
	_socket.poll()
	var status: StreamPeerTCP.Status = _socket.get_status()
	if status == StreamPeerTCP.STATUS_CONNECTED:
		if not _was_answered:
			_was_answered = true
			_socket.set_no_delay(true)
		_read()
		_polls += 1
		if _polls % POLLS_BETWEEN_WRITES == 0 or _outbox.size() > HURRIED_BYTES:
			_write()
	elif status != StreamPeerTCP.STATUS_CONNECTING:
		_hang_up()
	if _outbox.size() + _inbox.size() > MOST_BYTES:
		_hang_up()


## Waits until all is sent, or for this long.
func flush(patience_ms: int) -> void:
	var until: int = Time.get_ticks_msec() + patience_ms
	while is_open and not _outbox.is_empty() and Time.get_ticks_msec() < until:
		poll()
		OS.delay_usec(100)


## Sends what is left, unless the studio is too slow for it.
func close() -> void:
	flush(PARTING_MS if is_answered() else 0)
	_hang_up()


## Godot writes NaN, infinities and some control characters in ways that no other reader takes.
static func _as_json(value: Variant) -> Variant:
	match typeof(value):
		TYPE_FLOAT:
			return value if is_finite(value) else null
		TYPE_STRING, TYPE_STRING_NAME:
			return String(value).strip_escapes()
		TYPE_DICTIONARY:
			var table: Dictionary = {}
			for key: Variant in value:
				table[_as_json(key)] = _as_json(value[key])
			return table
	return value


func _call() -> void:
	_next_call_ms = Time.get_ticks_msec() + RETRY_MS
	is_open = _socket.connect_to_host(_host, _port) == OK
	_was_answered = false
	if is_open:
		calling.emit()


func _hang_up() -> void:
	_socket.disconnect_from_host()
	is_open = false
	_inbox.clear()
	_outbox.clear()


func _write() -> void:
	if not _outbox.is_empty():
		var result: Array = _socket.put_partial_data(_outbox)
		_outbox = _outbox.slice(result[1])


func _read() -> void:
	var waiting: int = _socket.get_available_bytes()
	if waiting <= 0:
		return
	var searched: int = _inbox.size()
	_inbox.append_array(_socket.get_partial_data(waiting)[1])
	var end: int = _inbox.find(NEWLINE, searched)
	while end >= 0:
		var message: Variant = JSON.parse_string(_inbox.slice(0, end).get_string_from_utf8())
		_inbox = _inbox.slice(end + 1)
		if message is Dictionary:
			heard.emit(message)
		end = _inbox.find(NEWLINE)
