//! Levels, from the files that designers keep them in. Each reader gives rows of `#` and `.`.

mod sheet;
#[cfg(test)]
mod tests;
mod tiled;

use timewright_sim::arena::Grid;

pub const EXTENSIONS: [&str; 4] = ["tmx", "map", "csv", "txt"];

#[derive(Debug, PartialEq)]
pub struct Level {
    pub grid: Grid,
    /// A choice that was made for the designer, who should hear of it.
    pub remark: Option<String>,
}

pub fn read(text: &str, extension: &str, wall_layer: Option<&str>) -> Result<Level, String> {
    let grid = match extension.to_lowercase().as_str() {
        "tmx" => return tiled::read(text, wall_layer),
        "map" => Grid::from_moving_ai(text)?,
        "csv" => sheet::read(text)?,
        "txt" => plain(text)?,
        _ => return Err(format!("a map's name ends in .{}", EXTENSIONS.join(", ."))),
    };
    Ok(Level { grid, remark: None })
}

/// Lines with words in them may stand above it, as a title.
fn plain(text: &str) -> Result<Grid, String> {
    let lines = text
        .split_terminator(if text.contains('\n') { '\n' } else { '\r' })
        .map(str::trim)
        .zip(1..)
        .filter(|(line, _)| !line.is_empty());
    let is_title = |line: &str| {
        2 * line.matches(['#', '.']).count() < line.chars().count() && line.contains(char::is_alphabetic)
    };
    let mut rows: Vec<String> = Vec::new();
    for (line, number) in lines.skip_while(|(line, _)| is_title(line)) {
        if let Some(stray) = line.chars().find(|tile| !matches!(tile, '#' | '.')) {
            return Err(format!(
                "line {number}: {stray:?} is not a tile: write # for a wall and . for floor"
            ));
        }
        Grid::check_size(line.len(), rows.len() + 1)?;
        if let Some(first) = rows.first().filter(|first| first.len() != line.len()) {
            return Err(format!(
                "line {number}: this row has {} tiles, and the first has {}",
                line.len(),
                first.len()
            ));
        }
        rows.push(line.into());
    }
    rows.try_into()
}
