//! Tiled's `.tmx`. Any tile on the wall layer is a wall, however it is flipped.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::Path;

use quick_xml::events::{BytesStart, Event};
use tiled::{ChunkData, Layer, LayerType, TileLayer};
use timewright_sim::arena::Grid;

use super::Level;

const MAP: &str = "map.tmx";
/// Only whether a cell is empty matters, so these stand in for every file that the map names.
const ANY_TILESET: &str =
    r#"<tileset name="" tilewidth="1" tileheight="1" tilecount="0" columns="0"></tileset>"#;
const ANY_TEMPLATE: &str = "<template><object/></template>";
/// 32 groups, and the elements around and inside them.
const DEEPEST: usize = 40;

pub(super) fn read(text: &str, wall_layer: Option<&str>) -> Result<Level, String> {
    let (text, is_infinite) = prepared(text)?;
    let file = |path: &Path| {
        let stand_in = if crate::files::has_extension(path, "tx") { ANY_TEMPLATE } else { ANY_TILESET };
        std::io::Result::Ok(Cursor::new(if path == Path::new(MAP) { text.clone() } else { stand_in.into() }))
    };
    let map = tiled::Loader::with_reader(file)
        .load_tmx_map(MAP)
        .map_err(|error| format!("this is not a Tiled map that can be read: {error}"))?;
    let mut layers = Vec::new();
    for layer in map.layers() {
        collect(layer, &mut layers);
    }
    let names = layers.iter().map(|layer| layer.0.as_str()).collect::<Vec<_>>().join(", ");
    let named =
        |wanted: &str| layers.iter().find(|layer| layer.0.trim().to_lowercase() == wanted.to_lowercase());
    let chosen = match wall_layer {
        Some(wanted) => {
            Some(named(wanted).ok_or(format!("there is no tile layer `{wanted}`. The layers are: {names}"))?)
        }
        None => ["walls", "wall", "collision", "collisions"]
            .into_iter()
            .find_map(named)
            .or(layers.first().filter(|_| layers.len() == 1)),
    };
    let area =
        if is_infinite { drawn_area(&layers)? } else { [0, 0, map.width as i32 - 1, map.height as i32 - 1] };
    if let Some((_, layer)) = chosen {
        return Ok(Level { grid: grid(layer, area)?, remark: None });
    }
    let is_level = |grid: &Grid| grid.tiles().any(|tile| !grid.is_open(tile));
    let (name, grid) = layers
        .iter()
        .find_map(|(name, layer)| Some((name, grid(layer, area).ok().filter(is_level)?)))
        .ok_or("no tile layer has both walls and floor")?;
    Ok(Level {
        grid,
        remark: Some(format!(
            "its walls are taken from the layer `{name}`. Set arena.wall_layer to choose among: {names}"
        )),
    })
}

fn collect<'a>(layer: Layer<'a>, found: &mut Vec<(String, TileLayer<'a>)>) {
    match layer.layer_type() {
        LayerType::Tiles(tiles) => found.push((layer.name.clone(), tiles)),
        LayerType::Group(group) => group.layers().for_each(|inner| collect(inner, found)),
        _ => {}
    }
}

/// Left, top, right and bottom, all inside. An infinite map is as large as what is drawn on all of its layers.
fn drawn_area(layers: &[(String, TileLayer<'_>)]) -> Result<[i32; 4], String> {
    let mut columns = BTreeSet::new();
    let mut rows = BTreeSet::new();
    for (_, layer) in layers {
        let TileLayer::Infinite(layer) = layer else { continue };
        let [width, height] = [ChunkData::WIDTH, ChunkData::HEIGHT].map(|side| side as i32);
        for ((column, row), chunk) in layer.chunk_data() {
            for (x, y) in (0..width)
                .flat_map(|x| (0..height).map(move |y| (x, y)))
                .filter(|&(x, y)| chunk.get_tile_data(x, y).is_some())
            {
                columns.insert(column * width + x);
                rows.insert(row * height + y);
            }
        }
    }
    let ends = || Some([*columns.first()?, *rows.first()?, *columns.last()?, *rows.last()?]);
    ends().ok_or("this map has no tiles".into())
}

fn grid(layer: &TileLayer<'_>, [left, top, right, bottom]: [i32; 4]) -> Result<Grid, String> {
    Grid::check_size(right.abs_diff(left) as usize + 1, bottom.abs_diff(top) as usize + 1)?;
    let row = |y| (left..=right).map(|x| if layer.get_tile(x, y).is_some() { '#' } else { '.' }).collect();
    (top..=bottom).map(row).collect::<Vec<String>>().try_into()
}

fn number(element: &BytesStart<'_>, name: &str) -> i64 {
    let value = element.try_get_attribute(name).ok().flatten();
    value.and_then(|found| std::str::from_utf8(&found.value).ok()?.trim().parse().ok()).unwrap_or_default()
}

/// The map as `tiled` reads it safely, and whether it was infinite. Sizes are checked before anything is
/// unpacked. Tiles that are XML elements, which `tiled` does not read, become CSV. A finite layer becomes
/// one chunk of an infinite one, since `tiled` checks a chunk's length, and panics on a layer that is too short.
fn prepared(text: &str) -> Result<(String, bool), String> {
    let mut reader = quick_xml::Reader::from_str(text);
    let mut prepared = String::new();
    let mut depth = 0;
    let mut is_infinite = false;
    let mut is_in_xml_data = false;
    let mut separator = "";
    let mut chunk = String::new();
    loop {
        let start = reader.buffer_position();
        let event = reader.read_event().map_err(|error| format!("this is not valid XML: {error}"))?;
        let typed = text.get(start..reader.buffer_position()).unwrap_or_default();
        depth = (depth + usize::from(matches!(event, Event::Start(_))))
            .saturating_sub(usize::from(matches!(event, Event::End(_))));
        if depth > DEEPEST {
            return Err("its groups nest past the limit of 32 deep".into());
        }
        prepared += &match &event {
            Event::Eof => return Ok((prepared, is_infinite)),
            Event::Start(element) | Event::Empty(element) => match element.name().as_ref() {
                name @ (b"map" | b"layer" | b"chunk") => {
                    let [width, height, x, y] = ["width", "height", "x", "y"]
                        .map(|name| number(element, name).unsigned_abs() as usize);
                    Grid::check_size(width, height)?;
                    if x.max(y) > 1 << 24 {
                        return Err("it has tiles past the limit of 16 million from the origin".into());
                    }
                    let size = format!(r#"width="{width}" height="{height}""#);
                    separator = "";
                    chunk = format!(r#"<chunk x="0" y="0" {size}>"#);
                    is_infinite |= name == b"map" && number(element, "infinite") == 1;
                    match name {
                        b"map" => format!(
                            r#"<map version="1" orientation="orthogonal" tilewidth="1" tileheight="1" infinite="1" {size}>"#
                        ),
                        _ => typed.into(),
                    }
                }
                b"data" if matches!(event, Event::Start(_)) => {
                    is_in_xml_data = matches!(element.try_get_attribute("encoding"), Ok(None));
                    [
                        if is_in_xml_data { r#"<data encoding="csv">"# } else { typed },
                        if is_infinite { "" } else { &chunk },
                    ]
                    .concat()
                }
                b"tile" if is_in_xml_data => {
                    format!("{}{}", std::mem::replace(&mut separator, ","), number(element, "gid"))
                }
                _ => typed.into(),
            },
            Event::End(element) if element.name().as_ref() == b"data" => {
                is_in_xml_data = false;
                [if is_infinite { "" } else { "</chunk>" }, typed].concat()
            }
            Event::End(element) if is_in_xml_data && element.name().as_ref() == b"tile" => String::new(),
            Event::Text(_) if is_in_xml_data => String::new(),
            _ => typed.into(),
        };
    }
}
