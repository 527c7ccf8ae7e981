//! A tile layer. Any tile on it is a wall, however it is flipped.

use std::io::{Error, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::IVec2;
use ruzstd::decoding::StreamingDecoder;
use timewright_sim::arena::Grid;

use super::canvas::{Canvas, FARTHEST, Work};
use super::xml::{Element, unusable};

/// The four bits above these say how a tile is flipped and turned.
pub const TILE_BITS: u32 = 0x0fff_ffff;
const BYTES_PER_TILE: usize = 4;

/// `map_size` is `None` for an infinite map. Gives any remark.
pub fn draw(
    layer: &Element<'_>,
    map_size: Option<[usize; 2]>,
    canvas: &mut Canvas,
    work: &mut Work,
) -> Result<Option<String>, String> {
    let data = layer.child("data").ok_or("it has no <data>")?;
    let Some(map_size) = map_size else {
        let mut chunks = data.children().filter(|child| child.is("chunk")).peekable();
        if chunks.peek().is_none() && !data.text().trim().is_empty() {
            return Err("the map is infinite, but these tiles are not in chunks".into());
        }
        for chunk in chunks {
            let corner = IVec2::new(place(&chunk, "x")?, place(&chunk, "y")?);
            draw_block(&data, &chunk, corner, size(&chunk, [0, 0])?, canvas, work)
                .map_err(|cause| format!("the chunk at {}, {}: {cause}", corner.x, corner.y))?;
        }
        return Ok(None);
    };
    let own_size = size(layer, map_size)?;
    draw_block(&data, &data, IVec2::ZERO, own_size, canvas, work)?;
    let [own, map] = [own_size, map_size].map(|[width, height]| format!("{width}×{height}"));
    Ok((own != map).then(|| format!("it is {own}, and is cut or padded with floor to the map's {map}")))
}

pub fn size(element: &Element<'_>, otherwise: [usize; 2]) -> Result<[usize; 2], String> {
    let width = element.whole("width")?.unwrap_or(otherwise[0]);
    let height = element.whole("height")?.unwrap_or(otherwise[1]);
    Grid::check_size(width, height)?;
    if width == 0 || height == 0 {
        return Err("it needs a width and a height".into());
    }
    Ok([width, height])
}

fn place(chunk: &Element<'_>, axis: &str) -> Result<i32, String> {
    let place = chunk.whole(axis)?.unwrap_or(0);
    if !(-FARTHEST..=FARTHEST).contains(&place) {
        return Err("it has tiles past the limit of 16 million from the origin".into());
    }
    Ok(place)
}

/// `data` says how the tiles in `block` are written.
fn draw_block(
    data: &Element<'_>,
    block: &Element<'_>,
    corner: IVec2,
    [width, height]: [usize; 2],
    canvas: &mut Canvas,
    work: &mut Work,
) -> Result<(), String> {
    let count = width * height;
    work.spend(count)?;
    // One more than is declared shows that there are too many, however many that is.
    let tiles = decode(data, block, count + 1)?;
    if tiles.len() != count {
        let found = if tiles.len() > count { format!("more than {count}") } else { tiles.len().to_string() };
        return Err(format!("it has {found} tiles, and its size of {width}×{height} needs {count}"));
    }
    for (row, tiles) in (corner.y..).zip(tiles.chunks(width)) {
        for (column, _) in (corner.x..).zip(tiles).filter(|(_, tile)| **tile & TILE_BITS != 0) {
            canvas.fill(row, column..column + 1);
        }
    }
    Ok(())
}

fn decode(data: &Element<'_>, block: &Element<'_>, most: usize) -> Result<Vec<u32>, String> {
    match data.attribute("encoding").as_deref() {
        None | Some("") => {
            let tiles = block.children().filter(|child| child.is("tile"));
            tiles.take(most).map(|tile| Ok(tile.whole("gid")?.unwrap_or(0))).collect()
        }
        Some("csv") => {
            let text = block.text();
            let tile = |text: &str| text.trim().parse().map_err(|_| unusable("tile", text.trim()));
            text.trim().split_terminator(',').take(most).map(tile).collect()
        }
        Some("base64") => {
            let text: String = block.text().split_whitespace().collect();
            let packed = STANDARD.decode(text).map_err(|error| format!("its base64 is broken: {error}"))?;
            let compression = data.attribute("compression").unwrap_or_default();
            let bytes = unpack(&packed, &compression, most * BYTES_PER_TILE)?;
            match bytes.as_chunks::<BYTES_PER_TILE>() {
                (tiles, []) => Ok(tiles.iter().copied().map(u32::from_le_bytes).collect()),
                _ => Err("its tiles end in the middle of one".into()),
            }
        }
        Some(other) => Err(unusable("encoding", other)),
    }
}

fn unpack(packed: &[u8], compression: &str, most: usize) -> Result<Vec<u8>, String> {
    let broken = |error| format!("its {compression} data is broken: {error}");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::MultiGzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(Error::other).map_err(broken)?),
        other => return Err(unusable("compression", other)),
    };
    let mut bytes = Vec::new();
    reader.take(most as u64).read_to_end(&mut bytes).map_err(broken)?;
    Ok(bytes)
}
