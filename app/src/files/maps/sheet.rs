//! CSV: a cell for each tile, from a spreadsheet or from Tiled.

use timewright_sim::arena::Grid;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Blank,
    Floor,
    Zero,
    /// Tiled's empty cell. Where there is one, 0 is a tile like any other.
    MinusOne,
    Wall,
}

fn cell(text: &str) -> Option<Cell> {
    // A Chinese or Japanese keyboard types full-width letters and digits.
    let narrow = |wide: char| match wide {
        '！'..='～' => char::from((u32::from(wide) - 0xfee0) as u8),
        _ => wide,
    };
    Some(match text.chars().map(narrow).collect::<String>().to_lowercase().as_str() {
        "" => Cell::Blank,
        "." | "floor" | "false" => Cell::Floor,
        "#" | "x" | "w" | "wall" | "true" => Cell::Wall,
        number => match number
            .replace(',', ".")
            .replace('−', "-")
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite())?
        {
            0.0 => Cell::Zero,
            -1.0 => Cell::MinusOne,
            _ => Cell::Wall,
        },
    })
}

pub(super) fn read(text: &str) -> Result<Grid, String> {
    // The last line, since a title may hold any punctuation. Where commas are decimal points, they come last.
    let last = text.lines().rfind(|line| line.contains([';', '\t', ','])).unwrap_or_default();
    let delimiter = [b';', b'\t'].into_iter().find(|&mark| last.contains(char::from(mark))).unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut rows = Vec::<Vec<Cell>>::new();
    let mut is_under_title = false;
    for record in reader.records() {
        let record = record.map_err(|error| error.to_string())?;
        Grid::check_size(record.len(), rows.len() + 1)?;
        if record.len() == 1 && !record[0].is_empty() && record[0].trim().is_empty() {
            continue;
        }
        let cells: Vec<_> = record.iter().map(|text| cell(text.trim())).collect();
        let tiles = cells.iter().flatten().filter(|&&cell| cell != Cell::Blank).count();
        let is_tiles = tiles > 0;
        let words = cells.iter().filter(|cell| cell.is_none()).count();
        let is_at_top = rows.iter().flatten().all(|&cell| cell == Cell::Blank);
        match cells.iter().position(Option::is_none) {
            // Such as "Level,1". One letter, or one word among many tiles, is a slip in the level's first row.
            Some(column)
                if is_at_top
                    && (!is_tiles
                        || (tiles <= words
                            && cells[..column].iter().all(|&cell| cell == Some(Cell::Blank))
                            && record[column].trim().len() > 1)) =>
            {
                (rows, is_under_title) = (Vec::new(), true)
            }
            Some(column) => {
                let line = record.position().map_or(0, csv::Position::line);
                let text = record[column].chars().take(40).collect::<String>();
                return Err(format!(
                    "line {line}, column {}: {text:?} is not a tile: write 1 or # for a wall, and 0 or \
                     nothing for floor",
                    column + 1
                ));
            }
            // One empty row under a title is a gap, and not floor.
            None if std::mem::take(&mut is_under_title) && !is_tiles => {}
            None => rows.push(cells.into_iter().flatten().collect()),
        }
    }
    let has = |kind| rows.iter().flatten().any(|&cell| cell == kind);
    let zero_is_wall = has(Cell::MinusOne);
    let spells_floor = has(Cell::MinusOne) || has(Cell::Zero) || has(Cell::Floor);
    // Where floor is written out, the blank cells round the level are only a margin.
    let counts = |cell: &Cell| !spells_floor || *cell != Cell::Blank;
    let is_level = |row: &Vec<Cell>| row.iter().any(counts);
    let rows = &rows[rows.iter().position(is_level).unwrap_or_default()
        ..rows.iter().rposition(is_level).map_or(0, |last| last + 1)];
    let first = rows.iter().filter_map(|row| row.iter().position(counts)).min().unwrap_or_default();
    let last = rows.iter().filter_map(|row| row.iter().rposition(counts)).max().unwrap_or_default();
    let tile = |cell: Option<&Cell>| {
        if cell == Some(&Cell::Wall) || (zero_is_wall && cell == Some(&Cell::Zero)) { '#' } else { '.' }
    };
    rows.iter()
        .map(|row| (first..=last).map(|column| tile(row.get(column))).collect())
        .collect::<Vec<String>>()
        .try_into()
}
