# Part of Timewright. MIT licence.
extends RefCounted
## Rewrites a script so that the runner answers for the clock, luck and the pointer. No line moves.

## Matched first and left alone, so that no rule rewrites a comment or a string.
const TEXT: String = r'#.*|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|' + r"'(?:\\.|[^'\\\n])*'"
const START: String = r"(?<![\w./$%])(?<!func )"
## A call's receiver, where that is only names: `view`, `get_viewport()`.
const RECEIVER: String = r"((?:\w+(?:\(\))?\.)*\w+(?:\(\))?)\."
## A `/` or `%` before a bare call is arithmetic, and before a receiver may be a node's path.
const GLOBAL: String = r"(?<![\w.])(?<!func )"
## Becomes a number that is the call's own.
const SITE: String = "{timewright site}"
## Each pattern, and what takes its place.
const RULES: Array[Array] = [
	[GLOBAL + r"randomize\(\)", "{luck}.randomize_global()"],
	[GLOBAL + r"seed\(", "{luck}.seed_global("],
	[GLOBAL + r"(rand[fi])\(\)", "{luck}.next_$1(%s)" % SITE],
	[GLOBAL + r"(rand[fi]_range|randfn)\(", "{luck}.next_$1(%s, " % SITE],
	[START + RECEIVER + r"randomize\(\)", "{luck}.randomize_own(%s, $1)" % SITE],
	[GLOBAL + r"RandomNumberGenerator\.new\(\)", "{luck}.generator(%s)" % SITE],
	[GLOBAL + r"Time\.get_ticks_([mu])sec\(\)", "{shims}.ticks_$1sec()"],
	[GLOBAL + r"Input\.mouse_mode\b", "{shims}.mouse.mode"],
	[GLOBAL + r"Input\.([gs]et_mouse_mode|warp_mouse)\(", "{shims}.$1("],
	[GLOBAL + r"get_(global|local)_mouse_position\(\)", "{shims}.$1_pointer(self)"],
	[START + RECEIVER + r"get_(global|local)_mouse_position\(\)", "{shims}.$2_pointer($1)"],
	[
		(
			START
			+ r"((?:\w+(?:\(\))?\.)*\w*(?i:view|window|root)\w*(?:\(\))?)\.get_mouse_position\(\)"
		),
		"{shims}.pointer($1)"
	],
]
## Most scripts have none of these words, and are passed over quickly.
const WORDS: Array[String] = ["rand", "Random", "seed", "get_ticks", "mouse"]
## An exported variable's whole declaration on one line, with no setter.
const DECLARATION: String = (
	r"(?im)^@export[^#\n]*\svar\s+(%s)\b"
	+ r"(?!.*:\s*[gs]et\b)[^#\r\n]*?(?<=[\w)])(?=[ \t]*(#|\r?$))"
)
## The same with a setter: its name, its type if that is written, and its default.
const WITH_SETTER: String = (
	r"(?im)^@export[^#\n]*\svar\s+(%s)\b\s*:?\s*(\w*)\s*=\s*([^#\r\n:]+?)"
	+ r"\s*:[ \t]*(#|\r?$|[gs]et\b)"
)

var _rules: Array[Array] = []
var _scripts: Dictionary = {}
## The keys under `game` that the pass sets at some time.
var _keys: Array


func _init(runner: String, keys: Array) -> void:
	_keys = keys
	for title: String in ["luck", "settings", "shims"]:
		_scripts[title] = 'preload("%s")' % runner.path_join(title + ".gd")
	for rule: Array in RULES:
		var unless_text: String = "(*UCP)(?:%s)(*SKIP)(*FAIL)|%s" % [TEXT, rule[0]]
		_rules.append([RegEx.create_from_string(unless_text), rule[1].format(_scripts)])


## `file` is its path in the project.
func patched(file: String, source: String) -> String:
	var text: String = _with_settings(file, source)
	if not WORDS.any(func(word: String) -> bool: return source.contains(word)):
		return text
	for rule: Array in _rules:
		text = rule[0].sub(text, rule[1], true)
	var parts: PackedStringArray = text.split(SITE)
	for nth: int in parts.size() - 1:
		parts[nth] += str(hash([file, nth]))
	return "".join(parts)


func _with_settings(file: String, source: String) -> String:
	var variables: Dictionary = {}
	for key: String in _keys:
		if key.get_slice(":", 0).nocasecmp_to(file) == 0:
			variables[key.get_slice(":", 1).get_slice(".", 0).to_lower()] = true
	var text: String = source
	for variable: String in variables:
		if not variable.is_valid_unicode_identifier():
			continue
		text = _with_default(file, text, variable)
		var found: RegExMatch = RegEx.create_from_string(DECLARATION % variable).search(text)
		if found and found.get_string().count("(") == found.get_string().count(")"):
			var key: String = "%s:%s" % [file, found.get_string(1)]
			var parts: Array = [hash(key), _scripts.settings, found.get_string(1), key.c_escape()]
			var call: String = '; var _set_%d: bool = %s.apply(self, "%s", "%s")' % parts
			text = text.insert(found.get_end(), call)
	return text


## A default runs no setter, so neither may the value that will be written in its place.
func _with_default(file: String, text: String, variable: String) -> String:
	var found: RegExMatch = RegEx.create_from_string(WITH_SETTER % variable).search(text)
	if found == null:
		return text
	var default: String = found.get_string(3)
	var type: String = found.get_string(2)
	if type.is_empty():
		type = type_string(typeof(str_to_var(default)))
	if type not in ["bool", "int", "float"] and not type.begins_with("Vector"):
		return text
	var key: String = "%s:%s" % [file, found.get_string(1)]
	var parts: Array = [type, _scripts.settings, key.c_escape(), type, default]
	var call: String = '%s(%s.initial("%s", %s(%s)))' % parts
	return text.left(found.get_start(3)) + call + text.substr(found.get_end(3))
