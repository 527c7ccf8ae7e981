//! A model made ready to act: stood upright, facing +z, measured in tiles, and with a clip for each role.

use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Vec3};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{self, Attack, Name};

use super::clip::Clip;
use super::guess::{self, Words};
use super::model::{Bounds, Model};
use super::movement::Movement;
use super::skeleton::{BoneId, PerBone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClipId(pub(super) usize);

/// What a clip is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Idle,
    Walk,
    Run,
    Shoot,
    Dodge,
    Jump,
    Hurt,
    Death,
}

impl Role {
    pub const ALL: [Self; 8] =
        [Self::Idle, Self::Walk, Self::Run, Self::Shoot, Self::Dodge, Self::Jump, Self::Hurt, Self::Death];

    /// Its key in a model's table.
    pub fn key(self) -> &'static str {
        ["idle", "walk", "run", "shoot", "dodge", "jump", "hurt", "death"][self as usize]
    }

    pub fn chosen(self, model: &tuning::Model) -> Option<&Name> {
        let tuning::Model { idle, walk, run, shoot, dodge, jump, hurt, death, .. } = model;
        [idle, walk, run, shoot, dodge, jump, hurt, death][self as usize].as_ref()
    }
}

/// What carries the trail and the sparks.
#[derive(Clone, Debug)]
pub struct Blade {
    /// Of its part, or else of its bone.
    pub name: String,
    pub bone: BoneId,
    /// In the bone's space.
    pub tip: Vec3,
    /// It is a weapon, and not a bare limb.
    pub is_held: bool,
}

pub struct Character {
    pub model: Arc<Model>,
    /// For each part.
    pub shown: Arc<[bool]>,
    pub materials: Arc<[timewright_render::Material]>,
    /// From the model's space to the figure's.
    pub(super) stand: Affine3A,
    /// As it stands idle.
    pub bounds: Bounds,
    pub height: f32,
    /// In the model's space.
    pub up: Vec3,
    /// In degrees.
    pub facing: f64,
    pub blade: Option<Blade>,
    pub(super) hips: Option<BoneId>,
    /// Where the hips' parent is on the floor, as it stands idle.
    pub(super) root_rest: Option<Vec3>,
    pub(super) waist: Option<BoneId>,
    pub(super) upper_body: PerBone<bool>,
    pub(super) settings: tuning::Model,
    pub(super) roles: [Option<ClipId>; Role::ALL.len()],
    pub(super) clips: Vec<Entry>,
}

pub(super) struct Entry {
    pub clip: Arc<Clip>,
    pub words: Words,
    /// Where it is known, and need not be guessed.
    pub contact: Option<[Flicks; 2]>,
    pub movement: OnceLock<Movement>,
}

impl Character {
    /// `more` are the files of its further clips. What `settings` leave open is guessed.
    pub fn new<'a>(
        model: Arc<Model>,
        more: impl Iterator<Item = &'a Model>,
        settings: &tuning::Model,
    ) -> Self {
        let mut clips: Vec<Entry> = Vec::new();
        for clip in model.clips.iter().cloned().chain(more.flat_map(|other| model.borrowed_clips(other))) {
            // A later file's clip takes the place of an earlier one of its name.
            clips.retain(|entry| entry.clip.name != clip.name);
            clips.push(Entry {
                words: Words::of(&clip.name),
                clip,
                contact: None,
                movement: OnceLock::new(),
            });
        }
        let shown: Arc<[bool]> = match &settings.hidden {
            Some(hidden) => model
                .parts()
                .iter()
                .map(|part| hidden.iter().all(|name| name.as_str() != part.name))
                .collect(),
            None => guess::shown(&model).into(),
        };
        let role = |role: Role| {
            let chosen = role.chosen(settings).and_then(|name| find(&clips, name));
            chosen.or_else(|| guess::clip_for(role, clips.iter().map(|entry| &entry.words)).map(ClipId))
        };
        let roles = Role::ALL.map(role);
        let skeleton = &model.skeleton;
        let idle = roles[Role::Idle as usize];
        let pose = idle.map_or(skeleton.rest(), |idle| clips[idle.0].clip.pose(skeleton, Flicks::ZERO));
        let frame = guess::Frame::of(&model);
        let guess::Stance { stand, bounds, height, up, facing } =
            guess::stance(&model, &pose, &frame, &shown, settings);
        let mut character = Self {
            root_rest: None,
            materials: model.paints().iter().map(|paint| paint.material.clone()).collect(),
            blade: guess::blade(&model, &pose, &shown, settings.weapon.as_ref()),
            hips: frame.hips,
            waist: frame.waist,
            upper_body: skeleton.below(frame.waist),
            settings: settings.clone(),
            model,
            shown,
            stand,
            bounds,
            height,
            up,
            facing,
            roles,
            clips,
        };
        character.root_rest = character.root_place(&pose);
        character
    }

    pub fn is_built_in(&self) -> bool {
        self.model.skinned().is_none()
    }

    pub fn clips(&self) -> impl Iterator<Item = (ClipId, &Clip)> {
        self.clips.iter().enumerate().map(|(index, entry)| (ClipId(index), &*entry.clip))
    }

    pub fn clip(&self, id: ClipId) -> &Clip {
        &self.clips[id.0].clip
    }

    pub fn find(&self, name: &Name) -> Option<ClipId> {
        find(&self.clips, name)
    }

    pub fn role(&self, role: Role) -> Option<ClipId> {
        self.roles[role as usize]
    }

    /// The attack's own, or else the model's for all attacks, or else a guess.
    pub fn clip_for(&self, name: Option<&Name>, attack: &Attack) -> Option<ClipId> {
        let mut chosen = [&attack.clip, &self.settings.attack].into_iter().flatten();
        chosen.find_map(|clip| self.find(clip)).or_else(|| {
            let weapon =
                self.blade.as_ref().filter(|blade| blade.is_held).map(|blade| Words::of(&blade.name));
            // The built-in clips are named after the motions, which an attack's name must not overrule.
            let name = name.filter(|_| !self.is_built_in()).map(|name| Words::of(name.as_str()));
            let clips = self.clips.iter().map(|entry| &entry.words);
            guess::attack_clip(attack, &name.unwrap_or_default(), weapon.as_ref(), clips).map(ClipId)
        })
    }

    pub(super) fn movement(&self, id: ClipId) -> &Movement {
        self.clips[id.0].movement.get_or_init(|| Movement::measure(self, self.clip(id)))
    }

    /// The names in its settings that its files do not have: each with its key.
    pub fn unknown_names(&self) -> Vec<(&'static str, &Name)> {
        let settings = &self.settings;
        let clips = Role::ALL.iter().map(|role| (role.key(), role.chosen(settings)));
        let clips =
            clips.chain([("attack", settings.attack.as_ref())]).filter_map(|(key, name)| Some((key, name?)));
        let is_part = |name: &Name| self.model.parts().iter().any(|part| part.name == name.as_str());
        let is_bone = |name: &Name| self.model.skeleton.named(name.as_str()).is_some();
        let parts = settings.hidden.iter().flatten().filter(|name| !is_part(name));
        let weapon = settings.weapon.iter().filter(|name| !is_part(name) && !is_bone(name));
        let unknown = clips.filter(|(_, name)| self.find(name).is_none());
        unknown.chain(parts.map(|name| ("hidden", name))).chain(weapon.map(|name| ("weapon", name))).collect()
    }
}

fn find(clips: &[Entry], name: &Name) -> Option<ClipId> {
    clips.iter().position(|entry| entry.clip.name == name.as_str()).map(ClipId)
}
