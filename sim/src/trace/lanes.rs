//! Each layer's requests over the take, as bars.

use std::ops::Range;

use crate::time::{Flicks, Request, RequestId, Scale, Source};
use crate::tuning::Name;
use crate::world::{RequestChange, TimeCore};

/// One request, in real time.
#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub name: Name,
    pub source: Source,
    pub scale: Scale,
    pub start: Flicks,
    /// `None` while it runs at the end of the take.
    pub end: Option<Flicks>,
    id: RequestId,
    /// The moments at which it stopped and started winning, in turn. It wins until the first.
    flips: Vec<Flicks>,
}

impl Bar {
    /// Its stretches up to `until`, each with whether it won.
    pub fn stretches(&self, until: Flicks) -> impl Iterator<Item = (Range<Flicks>, bool)> {
        let starts = std::iter::once(self.start).chain(self.flips.iter().copied());
        let ends = self.flips.iter().copied().chain([self.end.unwrap_or(until)]);
        let stretches =
            starts.zip(ends).enumerate().map(|(index, (start, end))| (start..end, index % 2 == 0));
        stretches.filter(|stretch| !stretch.0.is_empty())
    }

    fn set_winning(&mut self, at: Flicks, wins: bool) {
        if self.flips.len().is_multiple_of(2) != wins && self.flips.pop_if(|last| *last == at).is_none() {
            self.flips.push(at);
        }
    }
}

/// Bars that overlap stand in different rows, so each row is in time order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lane {
    rows: Vec<Vec<Bar>>,
}

impl Lane {
    pub fn rows(&self) -> &[Vec<Bar>] {
        &self.rows
    }

    fn begin(&mut self, request: &Request, start: Flicks) {
        let Request { id, name, source, effect, .. } = request;
        let bar = Bar {
            name: name.clone(),
            source: *source,
            scale: effect.scale,
            start,
            end: None,
            id: *id,
            flips: Vec::new(),
        };
        match self.rows.iter_mut().find(|row| row.last().is_none_or(|last| last.end.is_some())) {
            Some(row) => row.push(bar),
            None => self.rows.push(vec![bar]),
        }
    }

    fn running(&mut self, id: RequestId) -> Option<&mut Bar> {
        self.rows.iter_mut().filter_map(|row| row.last_mut()).find(|bar| bar.id == id)
    }

    pub(crate) fn truncate(&mut self, end: Flicks) {
        for row in &mut self.rows {
            row.truncate(row.partition_point(|bar| bar.start <= end));
            if let Some(bar) = row.last_mut() {
                bar.end = bar.end.filter(|&at| at <= end);
                bar.flips.retain(|&at| at <= end);
            }
        }
        self.rows.retain(|row| !row.is_empty());
    }
}

/// Notes the requests that began and ended since the tick before.
pub(crate) fn note_changes(lanes: &mut [Lane], world: &TimeCore) {
    for change in world.request_changes() {
        match change {
            RequestChange::Began { request, at } => lanes[request.layer.0].begin(request, *at),
            RequestChange::Ended { id, layer, at } => {
                if let Some(bar) = lanes[layer.0].running(*id) {
                    bar.end = Some(*at);
                }
            }
        }
    }
}

pub(crate) fn note_winners(lanes: &mut [Lane], world: &TimeCore) {
    for (request, wins) in world.winners() {
        if let Some(bar) = lanes[request.layer.0].running(request.id) {
            bar.set_winning(world.real_time(), wins);
        }
    }
}
