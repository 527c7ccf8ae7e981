//! What a linked game showed of itself, frame by frame. No value can change it.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::provenance::Provenance;
use super::{About, GameValue, GameValues, Paths, PictureView, Pose, Series};
use crate::take::{Content, Performance};
use crate::time::{Flicks, Tick};
use crate::tuning::is_alike;
use crate::tuning::{Key, Name, Tuning, same_word};

/// In a series of the game's scale, where it reported none.
const UNREPORTED: f32 = -1.0;
/// Thinning spares this many of the newest pictures.
const FRESH_PICTURES: usize = 900;

/// How a pass stands to the values that it is shown under.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Standing {
    /// It was played under them.
    pub is_own: bool,
    pub own_pictures: Range<Tick>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Capture {
    game: String,
    values: Arc<GameValues>,
    scale: Option<Series>,
    inputs: IndexMap<Name, Series>,
    watched: IndexMap<Name, Series>,
    /// JPEG or PNG, in time order.
    pictures: Vec<(Tick, Content)>,
    #[serde(default, skip_serializing_if = "Provenance::is_empty")]
    pub(crate) provenance: Provenance,
    /// Of the pictures that came with one, in time order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    views: Vec<(Tick, PictureView)>,
    #[serde(default, skip_serializing_if = "is_default")]
    paths: Arc<Paths>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) about: Arc<About>,
    /// While a game that can replay it is being recorded, with the node that was chosen as its player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) performance: Option<(Performance, Option<Name>)>,
    #[serde(skip)]
    standing: Option<Standing>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Those of `inner` within the ticks, and those of `outer` around them.
fn spliced<T: Clone>(inner: &[(Tick, T)], ticks: &Range<Tick>, outer: &[(Tick, T)]) -> Vec<(Tick, T)> {
    let before = outer.iter().filter(|(tick, _)| *tick < ticks.start);
    let within = inner.iter().filter(|(tick, _)| ticks.contains(tick));
    before.chain(within).chain(outer.iter().filter(|(tick, _)| *tick >= ticks.end)).cloned().collect()
}

/// False if there is no room for it.
fn note(all: &mut IndexMap<Name, Series>, name: &Name, tick: Tick, value: f32, first: f32) -> bool {
    if !all.contains_key(name) && all.len() < Capture::MOST_SERIES {
        all.entry(name.clone()).or_default().set(Tick(0), first);
    }
    let Some(series) = all.get_mut(name) else { return false };
    series.set(series.last_change().map_or(tick, |last| last.max(tick)), value);
    true
}

impl Capture {
    /// Of inputs, and of watched numbers.
    pub const MOST_SERIES: usize = 32;
    /// Of all of those together.
    pub const MOST_CHANGES: usize = 4_000_000;
    pub const MOST_PICTURE_BYTES: usize = 256 << 20;
    pub const MOST_PICTURES: usize = 20_000;

    pub fn game(&self) -> &str {
        &self.game
    }

    pub fn values(&self) -> &GameValues {
        &self.values
    }

    pub fn about(&self) -> &About {
        &self.about
    }

    /// It is being recorded from a game that will be able to replay it.
    pub fn keeps_a_performance(&self) -> bool {
        self.performance.is_some()
    }

    pub fn paths(&self) -> &Paths {
        &self.paths
    }

    /// Whether the game was played under the values that this is shown with. `None` for one that only links.
    pub fn is_own_pass(&self) -> Option<bool> {
        self.standing.as_ref().map(|standing| standing.is_own)
    }

    /// With other values and pictures. Outside their ticks, it has those of `backdrop`.
    pub(crate) fn composed(
        &self,
        values: Arc<GameValues>,
        (drawn, ticks): (&Self, Range<Tick>),
        backdrop: &Self,
        standing: Standing,
    ) -> Self {
        Self {
            values,
            pictures: spliced(&drawn.pictures, &ticks, &backdrop.pictures),
            views: spliced(&drawn.views, &ticks, &backdrop.views),
            standing: Some(standing),
            ..self.clone()
        }
    }

    /// With the default of each value that the game has declared and the tuning leaves to it.
    pub fn with_defaults(&self, tuning: &Tuning) -> Tuning {
        let mut filled = tuning.clone();
        let mut taken: BTreeSet<_> = tuning.game.keys().map(|name| name.as_str().to_lowercase()).collect();
        let free = self.values.iter().filter(|(name, _)| taken.insert(name.as_str().to_lowercase()));
        free.for_each(|(name, value)| filled.add_game_value(name, value.default));
        filled
    }

    pub fn value_at(&self, key: &Key) -> Option<&GameValue> {
        let wanted = key.parts().get(1).filter(|_| key.is_a_games_value())?;
        let alike = || Some(self.values.iter().find(|(name, _)| same_word(name.as_str(), wanted))?.1);
        self.values.get(wanted.as_str()).or_else(alike)
    }

    /// The least and the most that the game has declared for the value at `key`.
    pub fn range_of(&self, key: &Key) -> RangeInclusive<f64> {
        let own = self.value_at(key).cloned().unwrap_or_default();
        own.min.unwrap_or(f64::NEG_INFINITY)..=own.max.unwrap_or(f64::INFINITY)
    }

    /// How hard each action was pressed, from 0 to 1.
    pub fn inputs(&self) -> &IndexMap<Name, Series> {
        &self.inputs
    }

    pub fn watched(&self) -> &IndexMap<Name, Series> {
        &self.watched
    }

    /// The scale that the game says it ran at.
    pub fn scale_at(&self, tick: Tick) -> Option<f32> {
        Some(self.scale.as_ref()?.at(tick)).filter(|scale| *scale >= 0.0)
    }

    /// The latest at that tick, or else the first.
    pub fn picture_at(&self, tick: Tick) -> Option<&Content> {
        self.dated_picture_at(tick).map(|(_, picture)| picture)
    }

    fn dated_picture_at(&self, tick: Tick) -> Option<&(Tick, Content)> {
        self.pictures.get(self.pictures.partition_point(|(own, _)| *own <= tick).saturating_sub(1))
    }

    /// That of the picture at that tick, and when that was drawn.
    pub fn view_at(&self, tick: Tick) -> Option<&(Tick, PictureView)> {
        let drawn = self.dated_picture_at(tick)?.0;
        self.views.binary_search_by_key(&drawn, |view| view.0).ok().map(|place| &self.views[place])
    }

    /// Whether the game made that picture under this tuning. `None` if that is not known.
    pub fn is_pictured_under(&self, tick: Tick, tuning: &Tuning) -> Option<bool> {
        let drawn = self.dated_picture_at(tick)?.0;
        if let Some(standing) = &self.standing {
            return Some([tick, drawn].iter().all(|own| standing.own_pictures.contains(own)));
        }
        let own = self.provenance.at(drawn)?;
        Some(is_alike(&self.with_defaults(own), &self.with_defaults(&tuning.without_folders())))
    }

    pub(crate) fn name_game(&mut self, game: &str) {
        game.clone_into(&mut self.game);
    }

    pub(crate) fn declare(&mut self, name: Name, value: GameValue) -> bool {
        let has_room = self.values.contains_key(&name) || self.values.len() < Tuning::MOST_GAME_VALUES;
        Arc::make_mut(&mut self.values).extend(has_room.then_some((name, value)));
        has_room
    }

    pub(crate) fn is_full(&self) -> bool {
        let all = self.scale.iter().chain(self.inputs.values()).chain(self.watched.values());
        all.map(Series::change_count).sum::<usize>() >= Self::MOST_CHANGES
    }

    pub(crate) fn note_scale(&mut self, tick: Tick, scale: Option<f32>) {
        if self.scale.is_none() && scale.is_some() {
            self.scale.insert(Series::default()).set(Tick(0), UNREPORTED);
        }
        if let Some(series) = &mut self.scale {
            series.set(series.last_change().map_or(tick, |last| last.max(tick)), scale.unwrap_or(UNREPORTED));
        }
    }

    /// Those that are not `held` are let go.
    pub(crate) fn note_inputs(&mut self, tick: Tick, held: &[(Name, f32)]) -> bool {
        let let_go = self.inputs.keys().filter(|name| held.iter().all(|(own, _)| own != *name));
        let let_go: Vec<_> = let_go.map(|name| (name.clone(), 0.0)).collect();
        let noted = let_go
            .iter()
            .chain(held)
            .filter(|(name, strength)| note(&mut self.inputs, name, tick, *strength, 0.0));
        noted.count() == let_go.len() + held.len()
    }

    pub(crate) fn note_watched(&mut self, tick: Tick, name: &Name, number: f32) -> bool {
        note(&mut self.watched, name, tick, number, number)
    }

    /// A player's name and unit come with its first pose.
    pub(crate) fn note_pose(&mut self, pose: Pose, newcomer: Option<(Name, super::LengthUnit)>) {
        let paths = Arc::make_mut(&mut self.paths);
        if let Some((name, unit)) = newcomer {
            (paths.player, paths.unit) = (Some(name), unit);
        }
        paths.poses.extend((paths.poses.len() < Paths::MOST_POSES).then_some(pose));
    }

    pub(crate) fn note_nodes(&mut self, time: Flicks, nodes: super::Places) {
        let paths = Arc::make_mut(&mut self.paths);
        nodes.into_iter().for_each(|(name, place)| paths.note_node(name, time, place));
    }

    /// Whether arithmetic on its times and places is safe.
    pub(crate) fn is_sound(&self) -> bool {
        let is_time = |time: Flicks| (Flicks::ZERO..=Flicks::LIMIT.times(1e3)).contains(&time);
        let is_place = |place: &[f32; 3]| place.iter().all(|axis| axis.is_finite());
        self.paths.poses.iter().all(|pose| is_time(pose.real) && is_time(pose.clock) && is_place(&pose.at))
            && self.paths.nodes.values().flatten().all(|(time, place)| is_time(*time) && is_place(place))
    }

    pub fn picture_bytes(&self) -> usize {
        self.pictures.iter().map(|(_, picture)| picture.bytes().len()).sum()
    }

    /// Gives the bytes of the one whose place it takes.
    pub(crate) fn note_picture(&mut self, tick: Tick, picture: Content, view: Option<PictureView>) -> usize {
        let replaced = self.pictures.pop_if(|(last, _)| *last >= tick);
        let tick = replaced.as_ref().map_or(tick, |old| old.0);
        self.pictures.push((tick, picture));
        self.views.pop_if(|(last, _)| *last == tick);
        self.views.extend(view.map(|view| (tick, view)));
        replaced.map_or(0, |(_, old)| old.bytes().len())
    }

    pub(crate) fn picture_count(&self) -> usize {
        self.pictures.len()
    }

    /// Drops every other one of the older pictures, so that the past gets jerkier and never blank.
    pub(crate) fn thin_pictures(&mut self) {
        let older = self.pictures.len() - FRESH_PICTURES.min(self.pictures.len() / 4);
        let mut places = 0..;
        self.pictures.retain(|_| places.next().is_some_and(|place| place >= older || place % 2 == 0));
    }

    pub(crate) fn pictures_mut(&mut self) -> impl Iterator<Item = &mut Content> {
        self.pictures.iter_mut().map(|(_, picture)| picture)
    }
}
