//! What an object takes from elsewhere: its template, and the point by which its tile is held.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use glam::DVec2;

use super::objects::Outline;
use super::tiles::TILE_BITS;
use super::xml::{self, Element};
use crate::maps::Neighbours;

const MOST_TEMPLATES: usize = 1024;

/// The tilesets of a map or a template. Each is opened once, and only if an object uses it.
pub struct Tilesets<'a> {
    /// By the number of their first tile.
    sets: BTreeMap<u32, Element<'a>>,
    read: BTreeMap<u32, TileLook>,
    /// What their files are relative to.
    folder: &'a Path,
    neighbours: Neighbours<'a>,
}

#[derive(Clone, Copy, Default)]
pub struct TileLook {
    /// Where the object's place lies in its picture, from 0 to 1 each way.
    pub anchor: Option<DVec2>,
    pub size: Option<DVec2>,
}

impl<'a> Tilesets<'a> {
    pub fn of(owner: &Element<'a>, folder: &'a Path, neighbours: Neighbours<'a>) -> Self {
        let numbered = |set: Element<'a>| Some((set.whole("firstgid").ok()??, set));
        let sets = owner.children().filter(|child| child.is("tileset")).filter_map(numbered).collect();
        Self { sets, read: BTreeMap::new(), folder, neighbours }
    }

    /// A tileset that is missing or broken leaves Tiled's defaults.
    pub fn look(&mut self, tile: u32) -> TileLook {
        let Some((&first, set)) = self.sets.range(..=tile & TILE_BITS).next_back() else {
            return TileLook::default();
        };
        *self.read.entry(first).or_insert_with(|| match set.attribute("source") {
            None => TileLook::of(set),
            Some(source) => (self.neighbours)(&self.folder.join(source))
                .and_then(|text| Ok(TileLook::of(&Element::root(&xml::parse(&text)?, "tileset")?)))
                .unwrap_or_default(),
        })
    }
}

impl TileLook {
    fn of(set: &Element<'_>) -> Self {
        let alignment = set.attribute("objectalignment").filter(|word| word != "unspecified");
        let anchor = alignment.map(|word| {
            let share = |low: &str, high: &str| match (word.contains(low), word.contains(high)) {
                (true, _) => 0.0,
                (_, true) => 1.0,
                _ => 0.5,
            };
            DVec2::new(share("left", "right"), share("top", "bottom"))
        });
        let side = |name| set.number(name).ok().flatten();
        let size = side("tilewidth").zip(side("tileheight")).map(DVec2::from);
        Self { anchor, size }
    }
}

pub struct Templates<'a> {
    read: BTreeMap<String, Result<Rc<Outline>, String>>,
    neighbours: Neighbours<'a>,
}

impl<'a> Templates<'a> {
    pub fn new(neighbours: Neighbours<'a>) -> Self {
        Self { read: BTreeMap::new(), neighbours }
    }

    pub fn get(&mut self, name: &str) -> Result<Rc<Outline>, String> {
        if self.read.len() >= MOST_TEMPLATES && !self.read.contains_key(name) {
            return Err(format!("it is past the limit of {MOST_TEMPLATES} templates"));
        }
        let read = || {
            let path = Path::new(name);
            let text = (self.neighbours)(path)?;
            let document = xml::parse(&text)?;
            let template = Element::root(&document, "template")?;
            let object = template.child("object").ok_or("it has no <object>")?;
            let mut tilesets = Tilesets::of(&template, path.parent().unwrap_or(path), self.neighbours);
            Outline::of(&object, &Outline::default(), &mut tilesets).map(Rc::new)
        };
        self.read.entry(name.into()).or_insert_with(read).clone()
    }
}
