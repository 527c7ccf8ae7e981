//! The files that a tuning names.

use std::path::Path;

use timewright_sim::arena::Grid;
use timewright_sim::take::Values;
use timewright_sim::tuning;

use super::maps::{self, Level};
use super::read::{read_bounded, read_text, refusal, refuse_size};
use super::{beside, sounds, title_of};
use crate::base::failure::Failure;

const MOST_SOUND_BYTES: usize = 8 << 20;

/// Reads the map and the sounds that the tuning names and the values do not hold yet. Gives any remark
/// about the map.
pub fn load_named_files(values: &mut Values, folder: &Path) -> Result<Option<String>, Failure> {
    let mut remark = None;
    if let Some(name) = values.missing_map() {
        let level = read_map(&beside(folder, &name), &values.first().arena)?;
        values.set_map(level.grid);
        remark = level.remark;
    }
    while let Some(name) = values.missing_sound() {
        let path = beside(folder, &name);
        let wav = read_bounded(&path, MOST_SOUND_BYTES)?;
        refuse_size(&path, &wav, MOST_SOUND_BYTES, "sound")?;
        sounds::decode(&wav).map_err(|cause| {
            refusal(&path, format!("this is not a WAV file that can be played ({cause})"))
        })?;
        values.add_sound(name, wav);
    }
    Ok(remark)
}

pub fn read_map(path: &Path, arena: &tuning::Arena) -> Result<Level, Failure> {
    let text = read_text(path, Grid::MOST_MAP_BYTES, "map")?;
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let level = maps::read(&text, &extension, arena.wall_layer.as_ref().map(|name| name.as_str()))
        .map_err(|cause| refusal(path, cause))?;
    Ok(Level { remark: level.remark.map(|remark| format!("{}: {remark}", title_of(path))), ..level })
}
