//! The `.map` format of the Moving AI benchmarks: a header that ends in `map`, then a row a line.

use super::Grid;

impl Grid {
    pub const MOST_MAP_BYTES: usize = 16 << 20;

    /// `.`, `G` and `S` are open, and anything else blocks.
    pub fn from_moving_ai(text: &str) -> Result<Self, String> {
        let lines = text.split(if text.contains('\n') { '\n' } else { '\r' });
        let mut lines = lines.map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
        let (mut width, mut height) = (None, None);
        for (line, number) in lines.by_ref().take_while(|(line, _)| !line.eq_ignore_ascii_case("map")) {
            let (word, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let side = || {
                value
                    .trim()
                    .parse::<usize>()
                    .map_err(|_| format!("line {number}: the {word} is not a whole number"))
            };
            match word.to_lowercase().as_str() {
                "type" => {}
                "width" => width = Some(side()?),
                "height" => height = Some(side()?),
                _ => {
                    return Err(format!(
                        "line {number}: a Moving AI map starts with the lines type, height, width and map"
                    ));
                }
            }
        }
        let (width, height) =
            width.zip(height).ok_or("a Moving AI map's header gives its height and width")?;
        Self::check_size(width, height)?;
        let row = |(line, number): (&str, usize)| match line.chars().count() {
            count if count == width => {
                Ok(line.chars().map(|tile| if matches!(tile, '.' | 'G' | 'S') { '.' } else { '#' }).collect())
            }
            count => Err(format!("line {number}: this row has {count} tiles, and the header says {width}")),
        };
        let rows: Vec<String> = lines.map(row).collect::<Result<_, _>>()?;
        if rows.len() != height {
            return Err(format!("the map has {} rows, and its header says {height}", rows.len()));
        }
        rows.try_into()
    }
}
