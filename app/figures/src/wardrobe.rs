//! A model's materials, with the textures that a tuning gives them.

use std::sync::Arc;

use timewright_render::{Material, Slot};
use timewright_sim::tuning::{self, Name, file_name};

use crate::{Cast, Model, Paint, slot_named};

/// A texture of the tuning's, on a material.
#[derive(Clone, PartialEq)]
pub struct Worn {
    pub file: Name,
    /// A place in the model's paints.
    pub paint: usize,
    pub slot: Slot,
}

pub struct Wardrobe {
    pub materials: Arc<[Material]>,
    pub worn: Vec<Worn>,
    pub(crate) remarks: Vec<String>,
}

/// Artists convert a texture to another format, and leave its name.
fn stem(path: &str) -> String {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_lowercase()
}

/// Where the model lacks a file of its name; else on the material that it is named after; else on all that are bare.
fn guess(file: &str, paints: &[Paint]) -> Vec<(usize, Slot)> {
    let (stem, all) = (stem(file), || paints.iter().enumerate());
    let lacks = all().flat_map(|(nth, paint)| paint.lacks.iter().map(move |lack| (nth, lack)));
    let lacking: Vec<_> = lacks
        .filter(|(_, lack)| self::stem(&lack.file) == stem)
        .map(|(nth, lack)| (nth, lack.slot))
        .collect();
    let Some(slot) = slot_named(file_name(file)).filter(|_| lacking.is_empty()) else { return lacking };
    let named = all()
        .filter(|(_, paint)| stem.contains(&paint.name.to_lowercase()))
        .max_by_key(|(_, paint)| paint.name.len());
    let bare = || {
        all()
            .filter(|(_, paint)| paint.material.texture(slot).is_none())
            .map(|(nth, _)| (nth, slot))
            .collect()
    };
    named.map_or_else(bare, |(nth, _)| vec![(nth, slot)])
}

impl Wardrobe {
    pub(crate) fn new(model: &Model, cast: &Cast, settings: &tuning::Model) -> Self {
        let mut paints = model.paints().to_vec();
        let (mut worn, mut remarks) = (Vec::<Worn>::new(), Vec::new());
        for given in &settings.textures {
            let Some((file, loaded)) = given.file.as_ref().and_then(|file| Some((file, cast.loaded(file)?)))
            else {
                continue;
            };
            let places = match &given.material {
                Some(name) => Vec::from_iter(
                    paints.iter().position(|own| own.name == name.as_str()).map(|nth| (nth, Slot::Color)),
                ),
                None => guess(file.as_str(), &paints),
            };
            let Some(texture) = loaded.model.texture().filter(|_| !places.is_empty()) else {
                let cause = match &given.material {
                    _ if loaded.model.texture().is_none() => "it is no picture".into(),
                    Some(name) => format!("the model has no material `{name}`"),
                    None => "choose a material for it".into(),
                };
                remarks.push(format!("the texture {} is not shown: {cause}", file_name(file.as_str())));
                continue;
            };
            for (paint, slot) in places {
                paints[paint].replace(slot, texture.clone());
                worn.retain(|old| (old.paint, old.slot) != (paint, slot));
                worn.push(Worn { file: file.clone(), paint, slot });
            }
        }
        for lack in paints.iter().flat_map(|paint| &paint.lacks) {
            if !remarks.contains(&lack.remark) {
                remarks.push(lack.remark.clone());
            }
        }
        Self { materials: paints.into_iter().map(|paint| paint.material).collect(), worn, remarks }
    }
}
