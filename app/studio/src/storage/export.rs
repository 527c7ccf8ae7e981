//! Exports, on a thread of their own, so that the studio stays usable.

use std::ops::Range;
use std::path::{Path, PathBuf};

use timewright_base::decision;
use timewright_base::distinctions::Side;
use timewright_base::failure::Failure;
use timewright_export::{
    Clip, Engine, Handover, Hud, Reel, Shipment, flash_warning, is_pages_own_take, not_carried, write_page,
};
use timewright_playback::{Aligned, Lineup};
use timewright_sim::time::{Flicks, Tick};

use super::commands;
use crate::{ClipOrder, Job, MoveRoom, Studio};

pub(crate) fn cancel(studio: &Studio) {
    if let Some(progress) = studio.export_progress() {
        progress.cancel();
    }
}

/// `path` is the clip's, or the review page's folder.
pub(crate) fn start(studio: &mut Studio, order: ClipOrder, path: PathBuf) -> Result<(), Failure> {
    if studio.export.is_some() {
        return Err(Failure::other("an export is running already: wait for it, or cancel it"));
    }
    let mut reel = reel(studio, order)?;
    let take = studio.to_take();
    let with_files = order.with_files || is_pages_own_take(studio.document.origin(), &path);
    let shows_footage = if order.format.is_some() { order.with_footage } else { order.with_files };
    reel.reference =
        studio.document.reference().filter(|_| shows_footage && studio.move_room().is_some()).cloned();
    let drill = studio.move_room().map(|room| room.drill().clone());
    let (project, rate) = (studio.ready_project().filter(|_| drill.is_none()), studio.tick_rate());
    studio.export = Some(Job::start(move |progress| {
        // A page leads with the decision, and so do its sound, its findings and its one picture.
        let shipped = decision::shipped(&take.review.variants, take.review.evidence.decision.as_ref());
        let lead = shipped.map(Side::Variant).filter(|_| order.format.is_none());
        for (side, project) in reel.lineup.sides.iter_mut().zip(project.iter().cycle()) {
            project.complete(side, rate.tick_at(order.clip.from)..rate.tick_at(order.clip.to), progress)?;
        }
        let mut clip = order.clip;
        if drill.is_some() {
            reel.lineup.lead = reel.lineup.place_of(lead);
        } else {
            reel.lineup.catch_up();
            reel.place_notes(&take.review.notes);
            clip = if order.format.is_none() { reel.lead_with(lead, clip) } else { clip };
        }
        if !order.beside {
            reel.keep_only_the_lead();
        }
        if let Some(drill) = &drill {
            let end = reel.practise(drill, &take.review.notes)?;
            clip = if order.format.is_none() { Clip { from: Flicks::ZERO, to: end, ..clip } } else { clip };
        }
        if order.format.is_some() {
            return clip.write(&reel, &path, progress).map(|flashing| (path, flashing));
        }
        let (mut files, flashing) = write_page((&reel, &clip), (&take, with_files), &path, progress)?;
        Ok((files.swap_remove(0), flashing))
    }));
    Ok(())
}

fn side_by_side(studio: &Studio) -> Result<Lineup, Failure> {
    let document = &studio.document;
    let lineup = Lineup::of(document.timeline(), document.variants())?;
    let has_baseline = studio.comparison.has_baseline() || lineup.sides.len() == 1;
    if has_baseline { lineup.with_baseline(document.baseline()) } else { Ok(lineup) }
}

impl MoveRoom {
    /// When its first frame comes in a clip, and how long one pass lasts: alone, and side by side.
    pub fn clip_times(&self, studio: &Studio) -> [Range<Flicks>; 2] {
        let alone = Lineup::alone(studio.document.timeline().clone(), studio.document.variants());
        [Ok(alone), side_by_side(studio)].map(|lineup| {
            let times = lineup.and_then(|mut lineup| {
                let room = lineup.practise(self.drill(), studio.comparison.last_alignment())?;
                Ok(room.lead().began..room.end())
            });
            times.unwrap_or_default()
        })
    }
}

fn reel(studio: &Studio, order: ClipOrder) -> Result<Reel, Failure> {
    let document = &studio.document;
    let lineup = if order.beside {
        side_by_side(studio)?
    } else if order.format.is_none() && document.variants().played().is_some() {
        Lineup::of(document.timeline(), document.variants())?
    } else {
        Lineup::alone(document.timeline().clone(), document.variants())
    };
    let mut reel = reel_of(studio, lineup);
    reel.aligned.within = order.clip.span();
    Ok(Reel { hud: if order.clean { Hud::None } else { Hud::Review }, ..reel })
}

/// As this person sees it, with no HUD.
pub(crate) fn reel_of(studio: &Studio, lineup: Lineup) -> Reel {
    Reel {
        title: studio.document.title().into(),
        casts: vec![studio.cast().clone(); lineup.sides.len()],
        lineup,
        has_own_sides: true,
        aligned: Aligned {
            on: studio.comparison.last_alignment().clone(),
            loop_start: studio.document.active_loop().map(|marks| marks.start),
            ..Aligned::default()
        },
        notes: Vec::new(),
        view: studio.review.view,
        hud: Hud::None,
        hidden_overlays: studio.preferences().hidden_overlays.clone(),
        comfort: studio.preferences().comfort,
        bindings: studio.bindings().clone(),
        reference: None,
    }
}

pub(crate) fn hand_over(studio: &mut Studio, engine: Engine, folder: &Path) -> Result<(), Failure> {
    let mut shipment = Shipment::new(studio.document.timeline(), &studio.to_take().review, None)?;
    if engine == Engine::Json {
        shipment.timeline.catch_up(Tick(u32::MAX));
    }
    let handover = Handover { title: studio.document.title(), shipment: &shipment, cast: studio.cast() };
    let handed = handover.write(engine, folder)?;
    // What every tuning leaves to the game would be a warning at every export. changes.txt has it.
    let usual = not_carried(engine, &Default::default());
    let gaps = handed.not_carried.into_iter().filter(|line| !usual.contains(line));
    let (title, count) = (shipment.title(), handed.files.len());
    commands::tell_written(
        studio,
        format!("Wrote {title}, as {count} files in {}. changes.txt says what changed.", folder.display()),
        shipment.caveat().into_iter().chain(handed.kept.iter().map(ToString::to_string)).chain(gaps),
    );
    Ok(())
}

pub(crate) fn collect(studio: &mut Studio) {
    match Job::collect(&mut studio.export) {
        None => {}
        Some(Ok((path, flashing))) => {
            commands::tell_written(studio, format!("Wrote {}", path.display()), flash_warning(&flashing))
        }
        Some(Err(Failure::Cancelled)) => studio.tell("The export was cancelled.".into()),
        Some(Err(failure)) => studio.complain(&failure),
    }
}
