//! A model made ready to act: stood upright, facing +z, measured in tiles, and with a clip for each role.

use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Vec3};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{self, Attack, Name};

use super::clip::Clip;
use super::guess::{self, Blow, Words};
use super::model::{Bounds, Model};
use super::movement::Movement;
use super::repertoire::{Entry, Repertoire, Rigged};
use super::skeleton::{BoneId, PerBone};
use super::{Cast, Posed, Wardrobe};

/// A clip that is no longer is only a pose.
const POSE: Flicks = Flicks::from_frames(12);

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

/// What strikes, and so carries the trail and the sparks.
#[derive(Clone, Debug)]
pub struct Blade {
    /// Of its part, or else of its bone.
    pub name: String,
    pub bone: BoneId,
    /// In the bone's space.
    pub tip: Vec3,
    pub kind: Striker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Striker {
    Weapon,
    Hand,
    Foot,
    Head,
}

impl Blade {
    /// The hilt's end of it, and its tip.
    pub fn ends(&self, posed: &Posed) -> [Vec3; 2] {
        [0.2, 1.0].map(|share| posed.places[self.bone].transform_point3(share * self.tip))
    }
}

pub struct Character {
    pub model: Arc<Model>,
    /// For each part.
    pub shown: Arc<[bool]>,
    pub wardrobe: Wardrobe,
    /// From the model's space to the figure's.
    pub(super) stand: Affine3A,
    /// As it stands idle.
    pub bounds: Bounds,
    pub height: f32,
    /// In the model's space.
    pub up: Vec3,
    /// In degrees.
    pub facing: f64,
    /// All that it can strike with. The usual one comes first.
    pub(super) blades: Vec<Blade>,
    pub(super) frame: guess::Frame,
    /// Where the hips' parent is on the floor, as it stands idle.
    pub(super) root_rest: Option<Vec3>,
    pub(super) upper_body: PerBone<bool>,
    pub(super) settings: tuning::Model,
    pub(super) repertoire: Arc<Repertoire>,
    roles: [Option<ClipId>; Role::ALL.len()],
    /// The guesses for a tuning's attacks.
    pub(super) blows: Vec<(Blow, Option<ClipId>)>,
    /// For each clip.
    movements: Vec<OnceLock<Movement>>,
}

impl Character {
    /// `cast` has the further files that `settings` name. What those leave open is guessed.
    pub fn new(model: Arc<Model>, cast: &Cast, settings: &tuning::Model) -> Self {
        Self::with(model, cast, settings, None)
    }

    /// `repertoire` is one that was made for the same files and bones.
    pub(super) fn with(
        model: Arc<Model>,
        cast: &Cast,
        settings: &tuning::Model,
        repertoire: Option<Arc<Repertoire>>,
    ) -> Self {
        let shown: Arc<[bool]> = match &settings.hidden {
            Some(hidden) => model
                .parts()
                .iter()
                .map(|part| hidden.iter().all(|name| name.as_str() != part.name))
                .collect(),
            None => guess::shown(&model).into(),
        };
        let arsenal = guess::Arsenal::of(&model, &shown);
        let weapon = arsenal.weapon(settings.weapon.as_ref());
        let held = weapon.as_ref().filter(|own| own.kind == Striker::Weapon);
        let repertoire =
            repertoire.unwrap_or_else(|| Arc::new(Repertoire::new(&model, cast, settings, held)));
        let (skeleton, humanoid) = (&model.skeleton, repertoire.humanoid.as_deref());
        let roles = roles(&repertoire, settings);
        let idle = roles[Role::Idle as usize];
        let pose =
            idle.map_or(skeleton.rest(), |idle| repertoire.clips[idle.0].clip.pose(skeleton, Flicks::ZERO));
        let frame = guess::Frame::of(skeleton, humanoid);
        let guess::Stance { stand, bounds, height, up, facing } =
            guess::stance(&model, &pose, (&frame, humanoid), &shown, settings);
        let mut character = Self {
            root_rest: None,
            blades: arsenal.all(weapon, &frame),
            wardrobe: Wardrobe::new(&model, cast, settings),
            upper_body: skeleton.below(frame.waist),
            settings: settings.clone(),
            blows: Vec::new(),
            movements: repertoire.clips.iter().map(|_| OnceLock::new()).collect(),
            model,
            shown,
            frame,
            stand,
            bounds,
            height,
            up,
            facing,
            roles,
            repertoire,
        };
        character.root_rest = character.root_place(&pose);
        character
    }

    /// Gives them different clips while it has any that fit. What is chosen for one changes no other's.
    pub(super) fn for_blows(mut self, blows: impl Iterator<Item = Blow>) -> Self {
        for blow in blows {
            let uses = |clip: usize| self.blows.iter().filter(|own| own.1 == Some(ClipId(clip))).count();
            let clip = self.guess_clip(&blow, &uses);
            self.blows.push((blow, clip));
        }
        self
    }

    pub fn is_built_in(&self) -> bool {
        self.model.skinned().is_none()
    }

    /// Its weapon, or else the limb that it usually strikes with.
    pub fn blade(&self) -> Option<&Blade> {
        self.blades.first()
    }

    /// Its own skeleton, and then those of its clip files.
    pub fn rigs(&self) -> &[Rigged] {
        &self.repertoire.rigs
    }

    pub fn clips(&self) -> impl Iterator<Item = (ClipId, &Clip)> {
        self.repertoire.clips.iter().enumerate().map(|(index, entry)| (ClipId(index), &*entry.clip))
    }

    pub fn clip(&self, id: ClipId) -> &Clip {
        &self.repertoire.clips[id.0].clip
    }

    /// Whether the clip is from one of its files, and not the built-in figure's.
    pub fn owns(&self, id: ClipId) -> bool {
        id.0 < self.repertoire.own && !self.is_built_in()
    }

    pub fn find(&self, name: &Name) -> Option<ClipId> {
        self.repertoire.find(name)
    }

    pub fn role(&self, role: Role) -> Option<ClipId> {
        self.roles[role as usize]
    }

    /// The attack's own, or else the model's for all attacks, or else a guess.
    pub fn clip_for(&self, name: Option<&Name>, attack: &Attack) -> Option<ClipId> {
        let mut chosen = [&attack.clip, &self.settings.attack].into_iter().flatten();
        chosen.find_map(|clip| self.find(clip)).or_else(|| {
            let blow = Blow::of(name, attack);
            self.blows
                .iter()
                .find(|own| own.0 == blow)
                .map_or_else(|| self.guess_clip(&blow, &|_| 0), |own| own.1)
        })
    }

    fn guess_clip(&self, blow: &Blow, uses: &dyn Fn(usize) -> usize) -> Option<ClipId> {
        // The built-in clips are named after the motions, which an attack's name must not overrule.
        let by_motion =
            |clips: &[Entry]| guess::attack_clip(&blow.nameless(), Some(&Words::default()), clips, &|_| 0);
        if self.is_built_in() {
            return self.repertoire.among_own(by_motion);
        }
        let weapon = self.blade().filter(|own| own.kind == Striker::Weapon).map(|own| Words::of(&own.name));
        let own = self.repertoire.among_own(|clips| guess::attack_clip(blow, weapon.as_ref(), clips, uses));
        own.or_else(|| self.repertoire.among_stand_ins(by_motion))
    }

    pub(super) fn movement(&self, id: ClipId) -> &Movement {
        self.movements[id.0].get_or_init(|| Movement::measure(self, id))
    }

    /// What it has, or was given, that is not shown.
    pub fn remarks(&self) -> impl Iterator<Item = &String> {
        self.repertoire.remarks.iter().chain(&self.wardrobe.remarks).chain(&self.model.remarks)
    }

    /// A remark on what could only be guessed, or mimed.
    pub fn doubt(&self) -> Option<&'static str> {
        let own = self.rigs().first().filter(|_| self.settings.facing.is_none())?;
        if own.mapping.are_sides_guessed {
            return Some(
                "no bone is named left or right, so the way that it faces is a guess from its shape",
            );
        }
        let has_joints = self.model.skinned().is_some_and(|own| own.bindings.len() > 2 * own.parts.len() + 4);
        if has_joints && self.repertoire.clips.is_empty() {
            return Some(
                "it has no clips, and is no humanoid that could borrow some, so its whole body mimes",
            );
        }
        let moves = self.repertoire.own > 0 && !self.model.parts().is_empty();
        (moves && !own.mapping.is_humanoid && !guess::has_sides(&self.model.skeleton)).then_some(
            "no bone is named left or right, so the way that it faces is a guess from its file's axes",
        )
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
        let bones = settings.bones.iter().filter_map(|given| {
            let Some(rig) = self.rigs().iter().find(|rig| rig.clip_file == given.clip_file) else {
                return given.clip_file.as_ref();
            };
            given.bone.as_ref().filter(|name| rig.model.skeleton.named(name.as_str()).is_none())
        });
        let unknown = clips.filter(|(_, name)| self.find(name).is_none());
        let others = parts.map(|name| ("hidden", name)).chain(weapon.map(|name| ("weapon", name)));
        unknown.chain(others).chain(bones.map(|name| ("bones", name))).collect()
    }
}

fn roles(repertoire: &Repertoire, settings: &tuning::Model) -> [Option<ClipId>; Role::ALL.len()] {
    let mut roles = Role::ALL.map(|role| {
        let chosen = role.chosen(settings).and_then(|name| repertoire.find(name));
        chosen.or_else(|| repertoire.among_own(|clips| guess::clip_for(role, clips)))
    });
    // A model's only clip is what it does all the time, unless it is for something else and a stand-in is at hand.
    if let [only] = &repertoire.clips[..repertoire.own] {
        let is_for_more =
            roles.iter().any(Option::is_some) || guess::is_a_blow(&only.words) || only.clip.length <= POSE;
        if repertoire.humanoid.is_none() || !is_for_more {
            roles[Role::Idle as usize].get_or_insert(ClipId(0));
        }
    }
    let walks = roles[Role::Walk as usize].is_some();
    Role::ALL.map(|role| {
        let stand_in = || repertoire.among_stand_ins(|clips| guess::clip_for(role, clips));
        roles[role as usize].or_else(|| stand_in().filter(|_| role != Role::Run || !walks))
    })
}
