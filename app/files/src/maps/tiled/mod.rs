//! Tiled's `.tmx`: chooses the layer that holds the walls, and reads nothing that does not bear on them.

mod canvas;
mod layers;
mod linked;
mod objects;
mod shapes;
#[cfg(test)]
mod tests;
mod tiles;
mod xml;

use self::canvas::Work;
use self::layers::{Layer, Map};
use self::xml::Element;
use super::{Level, Neighbours, joined};

const WALL_NAMES: [&str; 4] = ["walls", "wall", "collision", "collisions"];
const MOST_LISTED: usize = 30;

pub(super) fn read(
    text: &str,
    wall_layer: Option<&str>,
    neighbours: Neighbours<'_>,
) -> Result<Level, String> {
    let document = xml::parse(text)?;
    let root = Element::root(&document, "map")?;
    let layers = Layer::all(&root);
    let mut map = Map::new(&root, &layers, neighbours)?;
    let level = match wall_layer {
        Some(wanted) => {
            let layer = layers.iter().find(|layer| layer.is_called(wanted));
            let missing = || format!("there is no layer `{wanted}`. The layers are: {}", names(&layers));
            map.level(layer.ok_or_else(missing)?, &mut Work::default())?
        }
        None => choose(&mut map, &layers)?,
    };
    let orientation = root.attribute("orientation").filter(|orientation| is_staggered(orientation));
    let warning = orientation.map(|orientation| {
        format!("this map is {orientation}, and is read as square tiles, so its shape and its paths differ")
    });
    Ok(Level { remark: joined([warning, level.remark]), ..level })
}

fn is_staggered(orientation: &str) -> bool {
    matches!(orientation, "hexagonal" | "staggered")
}

fn names(layers: &[Layer<'_>]) -> String {
    let listed: Vec<_> = layers.iter().take(MOST_LISTED).map(|layer| layer.name.as_str()).collect();
    match layers.len() - listed.len() {
        0 => listed.join(", "),
        rest => format!("{}, and {rest} more", listed.join(", ")),
    }
}

fn has_walls(level: &Level) -> bool {
    level.grid.tiles().any(|tile| !level.grid.is_open(tile))
}

fn is_named_for_walls(layer: &Layer<'_>) -> bool {
    WALL_NAMES.iter().any(|name| layer.is_called(name))
}

/// By its name; else the only tile layer; else the first with both walls and floor.
fn choose(map: &mut Map<'_>, layers: &[Layer<'_>]) -> Result<Level, String> {
    let (of_tiles, of_objects) = layers.split_at(layers.partition_point(Layer::has_tiles));
    let told = |layer: &Layer<'_>, level: Level, doubt: Option<String>| {
        let choice = format!(
            "its walls are taken from the layer `{}`. Set arena.wall_layer to choose among: {}",
            layer.name,
            names(layers)
        );
        Level { remark: joined([Some(choice), doubt, level.remark]), ..level }
    };
    let named = [of_tiles, of_objects]
        .into_iter()
        .find_map(|kind| WALL_NAMES.iter().find_map(|name| kind.iter().find(|layer| layer.is_called(name))));
    let only = match (of_tiles, of_objects) {
        ([only], _) | ([], [only]) => Some(only),
        _ => None,
    };
    let mut doubt = None;
    if let Some(layer) = named.or(only) {
        let level = map.level(layer, &mut Work::default())?;
        if layer.has_tiles() || has_walls(&level) || layers.len() == 1 {
            // Objects that could as well be the walls make the choice worth telling.
            let mut work = Work::default();
            let has_rival = of_objects
                .iter()
                .filter(|other| {
                    !std::ptr::eq(*other, layer) && (named.is_none() || is_named_for_walls(other))
                })
                .any(|other| map.level(other, &mut work).is_ok_and(|level| has_walls(&level)));
            return Ok(if has_rival { told(layer, level, None) } else { level });
        }
        doubt = level.remark.or(Some(format!("the layer `{}` covers no tile", layer.name)));
    }
    let mut work = Work::default();
    for layer in layers {
        match map.level(layer, &mut work) {
            Ok(level) if has_walls(&level) => return Ok(told(layer, level, doubt)),
            // A ground layer is all walls, and is passed over without a word.
            Err(cause) if !cause.ends_with("no open tile") => doubt = doubt.or(Some(cause)),
            _ => {}
        }
    }
    Err(joined([Some("no layer has both walls and floor".into()), doubt]).unwrap_or_default())
}
