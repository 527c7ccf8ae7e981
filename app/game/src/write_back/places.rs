//! Where in a script, a scene or a resource a variable's value is spelled.

use std::ops::Range;

/// The text with its strings and comments blanked out, byte for byte, so that nothing in them reads as code.
fn code_of(text: &str, comment: char, quotes: &[&str]) -> String {
    let (mut code, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(first) = rest.chars().next() {
        let (length, blank) = match quotes.iter().find(|quote| rest.starts_with(**quote)) {
            Some(quote) => (string_length(rest, quote), Some("\"")),
            None if first == comment => (rest.find(['\r', '\n']).unwrap_or(rest.len()), Some(" ")),
            None => (first.len_utf8(), None),
        };
        code += &blank.map_or_else(|| first.into(), |blank| blank.repeat(length));
        rest = &rest[length..];
    }
    code
}

fn string_length(text: &str, quote: &str) -> usize {
    let mut letters = text.char_indices().skip(quote.len());
    while let Some((at, letter)) = letters.next() {
        if letter == '\\' {
            letters.next();
        } else if text[at..].starts_with(quote) {
            return at + quote.len();
        }
    }
    text.len()
}

/// Each line of `code` with where it starts.
fn lines(code: &str) -> impl Iterator<Item = (usize, &str)> {
    code.split_inclusive('\n')
        .scan(0, |start, line| Some((std::mem::replace(start, *start + line.len()), line)))
}

/// From `start` to the end of the statement, or to the colon of a setter, with no space around it. `None` if that is
/// empty, or its brackets do not pair.
fn expression(code: &str, start: usize) -> Option<Range<usize>> {
    let mut depth = 0;
    let ends = |&(at, letter): &(usize, char)| {
        depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        let goes_on = letter == '\n' && code[..start + at].trim_end_matches('\r').ends_with('\\');
        depth <= 0 && "\n:;".contains(letter) && !goes_on
    };
    let end = code[start..].char_indices().find(ends).map_or(code.len(), |(at, _)| start + at);
    let own = &code[start..end];
    Some(end - own.trim_start().len()..start + own.trim_end().len())
        .filter(|own| depth == 0 && !own.is_empty())
}

/// Its default. Where it has none, the empty range after which one would go.
pub(super) fn in_a_script(text: &str, variable: &str) -> Option<Range<usize>> {
    let code = code_of(text, '#', &["\"\"\"", "'''", "\"", "'"]);
    let is_of_a_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    // What is indented belongs to a function or an inner class.
    let mut members = lines(&code).filter(|(_, line)| !line.starts_with([' ', '\t']));
    let named = members.find_map(|(start, line)| {
        let mut keywords = line.match_indices("var").filter(|(at, _)| !line[..*at].ends_with(is_of_a_word));
        let rest = keywords.find_map(|(at, _)| {
            let rest = line[at + 3..].strip_prefix([' ', '\t'])?.trim_start().strip_prefix(variable)?;
            Some(rest).filter(|rest| !rest.starts_with(is_of_a_word))
        })?;
        Some(start + line.len() - rest.len())
    })?;
    let after_blanks = |at: usize| code.len() - code[at..].trim_start_matches([' ', '\t']).len();
    let mut typed = named;
    if code[after_blanks(named)..].starts_with(':') {
        let kind = after_blanks(after_blanks(named) + 1);
        let end = code.len() - code[kind..].trim_start_matches(is_of_a_word).len();
        // With no type, the colon is that of `:=`, or of a setter.
        typed = if end > kind || code[kind..].starts_with('=') { end } else { named };
    }
    let equals = after_blanks(typed);
    let rest = &code[equals..];
    if rest.starts_with('=') {
        return expression(&code, equals + 1);
    }
    // Where the declaration goes on, a value put here would break it.
    (rest.is_empty() || ["\n", "\r\n", ":", ";"].iter().any(|end| rest.starts_with(end)))
        .then_some(typed..typed)
}

/// `section` is a node's path, a resource's id, or empty for a file's own resource.
pub(super) fn in_a_scene(text: &str, section: &str, variable: &str) -> Option<Range<usize>> {
    let code = code_of(text, ';', &["\""]);
    let mut is_inside = false;
    lines(&code).find_map(|(start, line)| {
        let header = &text[start..start + line.len()];
        let attribute = |name: &str| {
            let at = line.find(&format!(" {name}=\""))? + name.len() + 2;
            serde_json::from_str::<String>(&header[at..at + string_length(&header[at..], "\"")]).ok()
        };
        match line.split([' ', ']']).next() {
            Some("[resource") => is_inside = section.is_empty(),
            Some("[sub_resource") => is_inside = attribute("id").is_some_and(|id| id == section),
            Some("[node") => {
                let path = attribute("parent")
                    .zip(attribute("name"))
                    .map(|(parent, name)| format!("{parent}/{name}"));
                is_inside = path.as_deref().map_or(".", |path| path.trim_start_matches("./")) == section;
            }
            _ => {}
        }
        let value = line.strip_prefix(variable)?.trim_start().strip_prefix('=').filter(|_| is_inside)?;
        expression(&code, start + line.len() - value.len())
    })
}
