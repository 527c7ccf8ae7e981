//! The casting dialog's maps: a bone for each joint, and a texture for each material.

use serde_json::json;
use timewright_base::words;
use timewright_figures::{Character, Rigged, Slot};
use timewright_sim::tuning::{Joint, JointBone, Model, ModelTexture, Name, Value, file_name};

use super::lists::Row;

const NO_BONE: &str = "none";
const OWN_TEXTURE: &str = "as its file has it";

/// A list of things, each of which opens to a list of choices.
pub trait Pairs {
    fn rows(&self) -> Vec<Row>;
    fn choices(&self, row: usize) -> Vec<Row>;
    /// The whole list in the tuning, with that choice in it.
    fn choose(&self, row: usize, choice: usize) -> Value;
}

pub struct Bones<'a> {
    pub rig: &'a Rigged,
    pub settings: &'a Model,
}

impl Bones<'_> {
    fn is_about(&self, given: &JointBone, joint: Joint) -> bool {
        given.joint == joint && given.clip_file == self.rig.clip_file
    }
}

impl Pairs for Bones<'_> {
    fn rows(&self) -> Vec<Row> {
        let row = |&joint: &Joint| {
            let bone = self.rig.mapping.bones.get(&joint).map(|&bone| &*self.rig.model.skeleton[bone].name);
            let is_lit = self.settings.bones.iter().any(|given| self.is_about(given, joint));
            Row {
                name: words::label(joint.word()),
                note: bone.map_or(NO_BONE, timewright_figures::bare_name).into(),
                is_lit,
            }
        };
        Joint::ALL.iter().map(row).collect()
    }

    fn choices(&self, row: usize) -> Vec<Row> {
        let (skeleton, bones) = (&self.rig.model.skeleton, &self.rig.mapping.bones);
        let choice = |bone: Option<_>| Row {
            name: bone.map_or(NO_BONE, |bone| &*skeleton[bone].name).into(),
            note: bones
                .iter()
                .find(|own| Some(*own.1) == bone)
                .map(|own| words::label(own.0.word()))
                .unwrap_or_default(),
            is_lit: bones.get(&Joint::ALL[row]).copied() == bone,
        };
        [None].into_iter().chain(skeleton.ids().map(Some)).map(choice).collect()
    }

    fn choose(&self, row: usize, choice: usize) -> Value {
        let (joint, skeleton) = (Joint::ALL[row], &self.rig.model.skeleton);
        let bone = choice
            .checked_sub(1)
            .and_then(|nth| skeleton.ids().nth(nth))
            .map(|bone| skeleton[bone].name.as_str().into());
        let others = self.settings.bones.iter().filter(|given| !self.is_about(given, joint)).cloned();
        json!(Vec::from_iter(others.chain([JointBone {
            joint,
            bone,
            clip_file: self.rig.clip_file.clone()
        }])))
    }
}

pub struct Textures<'a> {
    pub character: &'a Character,
    pub settings: &'a Model,
}

impl Textures<'_> {
    fn given(&self, paint: usize) -> Option<&Name> {
        let mut worn = self.character.wardrobe.worn.iter();
        worn.find(|own| (own.paint, own.slot) == (paint, Slot::Color)).map(|own| &own.file)
    }

    /// `None` comes first, for the model's own.
    fn files(&self) -> Vec<Option<&Name>> {
        let given = self.settings.textures.iter().filter_map(|own| own.file.as_ref());
        [None].into_iter().chain(std::collections::BTreeSet::from_iter(given).into_iter().map(Some)).collect()
    }
}

impl Pairs for Textures<'_> {
    fn rows(&self) -> Vec<Row> {
        let row = |(nth, paint): (usize, &timewright_figures::Paint)| {
            let lack = paint.lacks.iter().find(|lack| lack.slot == Slot::Color);
            let note = match (self.given(nth), lack) {
                (Some(file), _) => file_name(file.as_str()).into(),
                (None, Some(lack)) => format!("lacks {}", file_name(&lack.file)),
                (None, None) => {
                    if paint.material.texture(Slot::Color).is_some() { "its own" } else { "plain" }.into()
                }
            };
            Row { name: paint.name.clone(), note, is_lit: self.given(nth).is_some() }
        };
        self.character.model.paints().iter().enumerate().map(row).collect()
    }

    fn choices(&self, row: usize) -> Vec<Row> {
        let choice = |file: Option<&Name>| Row {
            name: file.map_or(OWN_TEXTURE, |file| file_name(file.as_str())).into(),
            note: String::new(),
            is_lit: file == self.given(row),
        };
        self.files().into_iter().map(choice).collect()
    }

    /// What was guessed for the other materials is written down, so that it stays.
    fn choose(&self, row: usize, choice: usize) -> Value {
        let paints = self.character.model.paints();
        let is_no_color = |own: &&ModelTexture| {
            own.material.is_none() && (0..paints.len()).all(|nth| self.given(nth) != own.file.as_ref())
        };
        let file = |nth: usize| if nth == row { self.files()[choice] } else { self.given(nth) };
        let colors = paints.iter().enumerate().filter_map(|(nth, paint)| {
            Some(ModelTexture { file: Some(file(nth)?.clone()), material: Some(paint.name.as_str().into()) })
        });
        let others =
            self.settings.textures.iter().filter(is_no_color).filter(|own| own.file.as_ref() != file(row));
        json!(Vec::from_iter(colors.chain(others.cloned())))
    }
}
