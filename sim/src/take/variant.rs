//! The side of A and B that is not being played.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Values;
use super::values::Sounds;
use crate::arena::Grid;
use crate::tuning::{Problem, Tuning};

/// It holds the files that its tuning names, so that a swap opens none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    pub tuning: Arc<Tuning>,
    /// It is A, and so B is being played.
    pub is_a: bool,
    #[serde(default)]
    map: Option<Arc<Grid>>,
    #[serde(default)]
    pub(super) sounds: Sounds,
}

impl Variant {
    /// The values as they are after every edit.
    pub fn new(values: &Values, is_a: bool) -> Result<Self, Problem> {
        let map = values.map.is_some().then(|| values.grid.clone());
        Ok(Self { tuning: values.last()?.into(), is_a, map, sounds: values.sounds.clone() })
    }

    /// Hands in those of its files that `values` name and lack.
    pub fn lend_files(&self, values: &mut Values) {
        let (own, theirs) = (&self.tuning.arena, &values.tuning.arena);
        let is_same_map = (&own.map, &own.wall_layer) == (&theirs.map, &theirs.wall_layer);
        if let Some(grid) = self.map.as_deref().filter(|_| is_same_map && values.missing_map().is_some()) {
            values.set_map(grid.clone());
        }
        lend_sounds(&self.sounds, &values.tuning, &mut values.sounds);
    }
}

pub(super) fn lend_sounds(lender: &Sounds, tuning: &Tuning, sounds: &mut Sounds) {
    for (name, wav) in tuning.sounds.values().filter_map(|sound| lender.get_key_value(sound.file.as_ref()?)) {
        sounds.entry(name.clone()).or_insert_with(|| wav.clone());
    }
}
