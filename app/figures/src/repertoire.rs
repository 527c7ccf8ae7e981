//! The clips that a model can play: its own, those that it borrows, and the built-in figure's.

use std::sync::Arc;

use timewright_sim::time::Flicks;
use timewright_sim::tuning::{self, Name, file_name};

use crate::guess::Words;
use crate::humanoid::{Humanoid, Mapping, Retarget};
use crate::{Blade, Cast, Clip, ClipId, Model, built_in};

pub(crate) struct Entry {
    pub clip: Arc<Clip>,
    pub words: Words,
    /// Where it is known, and need not be guessed.
    pub contact: Option<[Flicks; 2]>,
}

impl Entry {
    pub fn of(clip: Arc<Clip>) -> Self {
        Self { words: Words::of(&clip.name), clip, contact: None }
    }
}

/// A file's skeleton, and which of its bones are a humanoid's joints.
pub struct Rigged {
    /// `None` for the model's own.
    pub clip_file: Option<Name>,
    pub model: Arc<Model>,
    pub mapping: Mapping,
}

impl Rigged {
    /// Why it is no humanoid.
    fn why_not(&self, who: &str) -> String {
        match self.mapping.lacking() {
            Some(joint) => format!("{who} has no bone for a humanoid's {}", joint.word().replace('_', " ")),
            None => format!("{who} does not stand as a humanoid does"),
        }
    }
}

#[derive(Default)]
pub(crate) struct Repertoire {
    pub humanoid: Option<Arc<Humanoid>>,
    /// The model's own comes first.
    pub rigs: Vec<Rigged>,
    /// From `own` on they are the built-in figure's, which stand in for what a humanoid lacks.
    pub clips: Vec<Entry>,
    pub own: usize,
    pub remarks: Vec<String>,
}

impl Repertoire {
    /// `held` is its weapon.
    pub fn new(model: &Arc<Model>, cast: &Cast, settings: &tuning::Model, held: Option<&Blade>) -> Self {
        let mut all = Self::default();
        all.add(model.clips.iter().cloned());
        if model.skinned().is_none() {
            return all;
        }
        let rig = |model: &Arc<Model>, path: Option<&Name>| {
            let clip_file = path.map(|path| Name::from(file_name(path.as_str())));
            let given = settings.bones.iter().filter(|own| own.clip_file == clip_file);
            let mapping = Mapping::of(model, given, settings.facing.filter(|_| path.is_none()));
            Rigged { clip_file, model: model.clone(), mapping }
        };
        all.rigs.push(rig(model, None));
        all.humanoid = Humanoid::new(model, &all.rigs[0].mapping);
        if all.humanoid.is_none() && settings.bones.iter().any(|own| own.clip_file.is_none()) {
            all.remarks
                .push(format!("it plays no humanoid's clips, since {}", all.rigs[0].why_not("the model")));
        }
        for (path, loaded) in settings.clip_files.iter().filter_map(|path| Some((path, cast.loaded(path)?))) {
            let lender = rig(&loaded.model, Some(path));
            match all.borrowed(model, &lender) {
                Ok(clips) => all.add(clips.into_iter()),
                Err(cause) => {
                    all.remarks.push(format!("{} is not played: {cause}", file_name(path.as_str())))
                }
            }
            all.rigs.push(lender);
        }
        if let Some((own, hero)) = all.humanoid.as_ref().zip(built_in::hero_as_humanoid()) {
            let figure = built_in::hero();
            let retarget = Retarget::new(&hero, own, figure.blade(), held);
            all.clips.extend(figure.repertoire.clips.iter().map(|entry| Entry {
                contact: entry.contact,
                ..Entry::of(Arc::new(retarget.clip(format!("Built-in {}", entry.clip.name), &entry.clip)))
            }));
        }
        all
    }

    /// A later clip takes the name of an earlier one, which can then be chosen, and is never guessed.
    fn add(&mut self, clips: impl Iterator<Item = Arc<Clip>>) {
        for clip in clips {
            if let Some(place) = self.clips.iter().position(|entry| entry.clip.name == clip.name) {
                let old = self.clips.remove(place).clip;
                let mut names = (1..).map(|nth| format!("{} (earlier {nth})", old.name));
                let name = names
                    .find(|name| self.clips.iter().all(|entry| entry.clip.name != *name))
                    .unwrap_or_default();
                let renamed = Clip::new(name, old.length, old.frame, move || old.channels().to_vec());
                self.clips.push(Entry { clip: renamed.into(), words: Words::default(), contact: None });
            }
            self.clips.push(Entry::of(clip));
        }
        self.own = self.clips.len();
    }

    fn borrowed(&self, model: &Model, lender: &Rigged) -> Result<Vec<Arc<Clip>>, String> {
        match (&self.humanoid, Humanoid::new(&lender.model, &lender.mapping)) {
            _ if lender.model.clips.is_empty() => Err("it has no clips".into()),
            (Some(own), Some(other)) if !own.is_the_twin_of(&other) => {
                let retarget = Retarget::new(&other, own, None, None);
                Ok(lender
                    .model
                    .clips
                    .iter()
                    .map(|clip| Arc::new(retarget.clip(clip.name.clone(), clip)))
                    .collect())
            }
            (own, other) if (own.is_some() && other.is_some()) || model.has_the_bones_of(&lender.model) => {
                Ok(model.clips_by_name(&lender.model))
            }
            (Some(_), _) => {
                Err(format!("its bones have other names, and {}", lender.why_not("its skeleton")))
            }
            (None, _) => {
                Err(format!("its bones have other names, and {}", self.rigs[0].why_not("the model")))
            }
        }
    }

    pub fn find(&self, name: &Name) -> Option<ClipId> {
        self.clips.iter().position(|entry| entry.clip.name == name.as_str()).map(ClipId)
    }

    pub fn among_own(&self, guess: impl FnOnce(&[Entry]) -> Option<usize>) -> Option<ClipId> {
        guess(&self.clips[..self.own]).map(ClipId)
    }

    pub fn among_stand_ins(&self, guess: impl FnOnce(&[Entry]) -> Option<usize>) -> Option<ClipId> {
        guess(&self.clips[self.own..]).map(|index| ClipId(self.own + index))
    }
}

/// Whether a file's clips can be played by a model, as both are guessed.
pub fn can_lend(lender: &Model, model: &Model) -> bool {
    let is_humanoid = |own: &Model| Mapping::of(own, std::iter::empty(), None).is_humanoid;
    !lender.clips.is_empty()
        && (model.has_the_bones_of(lender) || (is_humanoid(lender) && is_humanoid(model)))
}
