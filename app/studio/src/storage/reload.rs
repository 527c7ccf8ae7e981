//! Following a tuning, and its map, as other programs save them.

use std::path::Path;

use timewright_base::failure::Failure;
use timewright_files as files;
use timewright_sim::tuning::{MOST_BYTES, Tuning};

use super::commands;
use crate::document::Change;
use crate::{Question, Studio};

fn text_and_tuning(path: &Path) -> Result<(String, Tuning), Failure> {
    let text = files::read_text(path, MOST_BYTES, "tuning")?;
    let tuning = files::read_tuning(&text, path.display())?;
    Ok((text, tuning))
}

/// A broken or missing file is reported, and its last good values stay. The other is still read.
pub(crate) fn look_at_disk(studio: &mut Studio) -> Result<(), Failure> {
    let tuning = look_at_tuning(studio);
    let map = look_at_map(studio);
    if let (Ok(()), Some(path)) = (&map, studio.document.map_path()) {
        studio.dialog.dismiss_problem_with(&path);
    }
    tuning.and(map)?;
    let cause = "this file is gone. The studio keeps what it held, and reloads it when it is back";
    let gone = studio.document.watched_files().into_iter().find(|path| !path.exists());
    gone.map_or(Ok(()), |path| Err(Failure::Contents { path, cause: cause.into() }))
}

pub(crate) fn look_at_tuning(studio: &mut Studio) -> Result<(), Failure> {
    // An editor may take the file away for an instant as it saves.
    let Some(path) = studio.document.tuning_path().filter(|path| path.exists()) else {
        return Ok(());
    };
    let (text, theirs) = text_and_tuning(&path)?;
    studio.dialog.dismiss_problem_with(&path);
    if text == studio.document.origin().text {
        return Ok(());
    }
    // The file is the chosen variant's, since that is what a save writes.
    let chosen = studio.chosen_aside().map(|(_, chosen)| &chosen.tuning);
    let ours = chosen.unwrap_or(studio.document.last_tuning());
    let is_new = theirs != studio.document.origin().tuning && theirs != **ours;
    if !is_new || (chosen.is_none() && !studio.document.has_unsaved_changes()) {
        adopt(studio, text, theirs, is_new)?;
    } else if studio.question().is_none() {
        studio.dialog.ask(Question::Reload);
    }
    Ok(())
}

fn look_at_map(studio: &mut Studio) -> Result<(), Failure> {
    let Some(path) = studio.document.map_path().filter(|path| path.exists()) else { return Ok(()) };
    let grid = files::read_map(&path, &studio.document.last_tuning().arena)?.grid;
    let mut values = studio.document.timeline().values().clone();
    if grid != **values.grid() {
        values.set_map(grid);
        let title = files::title_of(&path);
        studio.change(|document| document.replace_values(Change::Reload(title.clone()), values))?;
        studio.tell(format!("Reloaded {title}"));
    }
    Ok(())
}

pub(crate) fn read_again(studio: &mut Studio, takes_theirs: bool) -> Result<(), Failure> {
    let Some(path) = studio.document.tuning_path() else { return Ok(()) };
    let (text, theirs) = text_and_tuning(&path)?;
    adopt(studio, text, theirs, takes_theirs)
}

/// Unless `takes_theirs`, the values stay, and the next save writes them into the other program's text.
fn adopt(studio: &mut Studio, text: String, theirs: Tuning, takes_theirs: bool) -> Result<(), Failure> {
    if takes_theirs {
        commands::play_the_chosen(studio)?;
        let is_live = studio.game().is_some() && studio.document.timeline().is_caught_up();
        studio.change(|document| {
            if is_live { document.reload_from_now(theirs.clone()) } else { document.reload(theirs.clone()) }
        })?;
        studio.tell(format!("Reloaded {}", studio.document.title()));
    }
    studio.session.document.note_file(text, theirs);
    Ok(())
}
