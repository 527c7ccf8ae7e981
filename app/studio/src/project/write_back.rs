//! The question before values go into the game's files, and the answer.

use timewright_base::failure::Failure;
use timewright_game::write_back::Proposal;

use crate::storage::commands;
use crate::{Question, Studio};

/// Of the chosen variant, if there is one, which is then the one on show.
pub(super) fn propose(studio: &mut Studio) -> Result<(), Failure> {
    super::recording::end(studio);
    commands::play_the_chosen(studio)?;
    let document = &studio.session.document;
    let Some((open, capture)) = studio.project.as_mut().zip(document.history().capture()) else {
        return Ok(());
    };
    open.proposal = Proposal::new(&open.folder.path, capture.values(), document.last_tuning());
    if open.proposal == Proposal::default() {
        studio.tell("The game's files have these values already.".into());
    } else {
        studio.dialog.ask(Question::WriteBack);
    }
    Ok(())
}

pub(super) fn write(studio: &mut Studio) -> Result<(), Failure> {
    let Some(open) =
        studio.project.as_mut().filter(|_| studio.dialog.question() == Some(&Question::WriteBack))
    else {
        return Ok(());
    };
    studio.dialog.take_question();
    let proposal = std::mem::take(&mut open.proposal);
    let files = proposal.write()?;
    studio.change(|document| document.note_written_back(&proposal))?;
    let files: Vec<_> = files.iter().map(|file| timewright_files::title_of(file)).collect();
    commands::tell_written(studio, format!("Wrote the values into {}.", files.join(", ")), proposal.left);
    Ok(())
}
