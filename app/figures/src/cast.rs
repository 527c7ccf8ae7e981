//! The models that have been read, and the characters that a tuning makes of them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use timewright_sim::take::ModelFile;
use timewright_sim::tuning::{self, Name, Tuning};
use timewright_sim::world::{Breed, Enemy};

use super::guess::Blow;
use super::{Character, Model, built_in};

/// A drag of a model's height makes a character in each frame.
const MOST_KEPT: usize = 64;

#[derive(Clone)]
pub struct Loaded {
    pub file: ModelFile,
    pub model: Arc<Model>,
    /// From its folder, the files to watch. They include a damaged texture, which `file` does not hold.
    pub paths_read: Vec<String>,
}

/// Whoever has no model, or one that is not read yet, is a built-in figure.
#[derive(Default)]
pub struct Cast {
    /// By the paths that a tuning gives. `None` for a file that cannot be read.
    files: BTreeMap<Name, Option<Loaded>>,
    /// The newest is last.
    characters: Mutex<Vec<Arc<Character>>>,
}

impl Clone for Cast {
    fn clone(&self) -> Self {
        Self { files: self.files.clone(), characters: Mutex::default() }
    }
}

impl Cast {
    pub fn built_in() -> &'static Self {
        static EMPTY: Cast = Cast { files: BTreeMap::new(), characters: Mutex::new(Vec::new()) };
        &EMPTY
    }

    pub fn set(&mut self, path: Name, loaded: Option<Loaded>) {
        self.files.insert(path, loaded);
        self.characters = Mutex::default();
    }

    /// Lets go of the files that are not wanted. They are read again if they are asked for.
    pub fn retain(&mut self, is_wanted: impl Fn(&Name) -> bool) {
        if !self.files.keys().all(&is_wanted) {
            self.files.retain(|path, _| is_wanted(path));
            self.characters = Mutex::default();
        }
    }

    pub fn has_tried(&self, path: &Name) -> bool {
        self.files.contains_key(path)
    }

    pub fn loaded(&self, path: &Name) -> Option<&Loaded> {
        self.files.get(path)?.as_ref()
    }

    /// `None` until its file has been read, and for one with no mesh.
    pub fn named(&self, model: Option<&Name>, tuning: &Tuning) -> Option<Arc<Character>> {
        let settings = tuning.models.get(model?)?;
        let model =
            Some(&self.loaded(settings.file.as_ref()?)?.model).filter(|own| !own.parts().is_empty())?;
        let melee = tuning.attacks.iter().filter(|(name, _)| **name != tuning.gun.attack);
        let blows = melee.map(|(name, attack)| Blow::of(Some(name), attack));
        let mut characters = self.characters.lock().unwrap_or_else(PoisonError::into_inner);
        let fits = |kept: &&Arc<Character>| {
            kept.settings == *settings && blows.clone().eq(kept.blows.iter().map(|own| own.0.clone()))
        };
        if let Some(kept) = characters.iter().find(fits) {
            return Some(kept.clone());
        }
        let alike = characters.iter().find(|kept| has_the_clips_of(&kept.settings, settings));
        let character =
            Character::with(model.clone(), self, settings, alike.map(|kept| kept.repertoire.clone()));
        if characters.len() == MOST_KEPT {
            characters.remove(0);
        }
        Some(characters.push_mut(Arc::new(character.for_blows(blows))).clone())
    }

    pub fn player(&self, tuning: &Tuning) -> Arc<Character> {
        self.named(tuning.player.model.as_ref(), tuning).unwrap_or_else(built_in::hero)
    }

    pub fn zombie(&self, kind: &tuning::Kind, tuning: &Tuning) -> Arc<Character> {
        self.named(kind.model.as_ref(), tuning).unwrap_or_else(|| built_in::zombie(kind.build))
    }

    /// A zombie of that kind, or else the player; and how many times the character's own size it is.
    pub fn performer(&self, kind: Option<&Name>, tuning: &Tuning) -> (Arc<Character>, f64) {
        match kind.and_then(|kind| tuning.zombies.kinds.get(kind)) {
            Some(kind) => (self.zombie(kind, tuning), size_of_kind(kind)),
            None => (self.player(tuning), 1.0),
        }
    }

    pub fn enemy(&self, enemy: &Enemy, tuning: &Tuning) -> Arc<Character> {
        match enemy.breed {
            Breed::Zombie(kind) => self.zombie(&tuning.zombies.kinds[usize::from(kind)], tuning),
            Breed::Dummy(dummy) => {
                let model = tuning.dummies[usize::from(dummy)].model.as_ref();
                self.named(model, tuning).unwrap_or_else(built_in::dummy)
            }
        }
    }
}

fn has_the_clips_of(a: &tuning::Model, b: &tuning::Model) -> bool {
    (&a.file, &a.clip_files, &a.bones, a.facing, &a.hidden, &a.weapon)
        == (&b.file, &b.clip_files, &b.bones, b.facing, &b.hidden, &b.weapon)
}

/// How many times its character's own size a zombie is.
pub fn size_of_kind(kind: &tuning::Kind) -> f64 {
    const USUAL_RADIUS: f64 = 0.28;
    const BOSS_SIZE: f64 = 1.25;
    kind.radius / USUAL_RADIUS * if kind.boss { BOSS_SIZE } else { 1.0 }
}
