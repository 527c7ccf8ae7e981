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
    /// The row of each request that runs, oldest first.
    running: Vec<(RequestId, usize)>,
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
        let free = self.rows.iter().position(|row| row.last().is_none_or(|last| last.end.is_some()));
        let row = free.unwrap_or(self.rows.len());
        self.rows.resize_with(self.rows.len().max(row + 1), Vec::new);
        self.rows[row].push(bar);
        self.running.push((*id, row));
    }

    fn end(&mut self, id: RequestId, at: Flicks) {
        if let Ok(place) = self.running.binary_search_by_key(&id, |running| running.0)
            && let Some(bar) = self.rows[self.running.remove(place).1].last_mut()
        {
            bar.end = Some(at);
        }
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
        let lasts = self.rows.iter().enumerate().filter_map(|(row, bars)| Some((bars.last()?, row)));
        self.running = lasts.filter(|(bar, _)| bar.end.is_none()).map(|(bar, row)| (bar.id, row)).collect();
        self.running.sort();
    }
}

/// Notes the requests that began and ended since the tick before.
pub(crate) fn note_changes(lanes: &mut [Lane], world: &TimeCore) {
    for change in world.request_changes() {
        match change {
            RequestChange::Began { request, at } => lanes[request.layer.0].begin(request, *at),
            RequestChange::Ended { id, layer, at } => lanes[layer.0].end(*id, *at),
        }
    }
}

/// The world's requests come by layer and then oldest first, as each lane has its own.
pub(crate) fn note_winners(lanes: &mut [Lane], world: &TimeCore) {
    let (mut layer, mut place) = (None, 0);
    world.for_each_request(|request, wins| {
        if layer.replace(request.layer) != Some(request.layer) {
            place = 0;
        }
        let Lane { rows, running } = &mut lanes[request.layer.0];
        while running.get(place).is_some_and(|older| older.0 < request.id) {
            place += 1;
        }
        if let Some(&(_, row)) = running.get(place).filter(|own| own.0 == request.id)
            && let Some(bar) = rows[row].last_mut()
        {
            bar.set_winning(world.real_time(), wins);
        }
    });
}
