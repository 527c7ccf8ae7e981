//! The commands for variants and the baseline.

use timewright_base::bindings::{Device, Trigger};
use timewright_base::failure::Failure;

use crate::document::EditsApply;
use crate::transport::loops;
use crate::{Document, LoopCommand, Mode, Studio, VariantCommand, edits};

/// The shortcut that plays the next variant.
pub const SWAP_KEY: &str = "KeyZ";

pub(crate) fn handle(studio: &mut Studio, command: VariantCommand) -> Result<(), Failure> {
    let swap = studio.bindings().layout.cap(&Trigger { device: Device::Keyboard, name: SWAP_KEY.into() });
    let variants = studio.document.variants();
    match (command, variants.played()) {
        (VariantCommand::Clear, None) => {}
        (VariantCommand::Clear, Some(letter)) | (VariantCommand::Keep(letter), _) => {
            studio.tell(format!("Going on with {letter} alone. Undo brings the others back."));
            edit_variants(studio, |document, when| document.keep_variant(letter, when))?;
        }
        (VariantCommand::SetBaseline, _) => {
            studio.change(Document::set_baseline);
            studio.tell("This tuning is the baseline now. Every list of changes starts from it.".into());
        }
        (VariantCommand::Swap, Some(played)) => {
            let next = variants.letters().find(|&letter| letter > played).or(variants.letters().next());
            handle(studio, VariantCommand::Play(next.unwrap_or(played)))?;
        }
        (VariantCommand::Pin | VariantCommand::Swap, _) => {
            edit_variants(studio, Document::pin_as_a)?;
            let played = studio.document.variants().played().unwrap_or_default();
            studio.tell(format!(
                "Pinned this tuning as A. What you edit from here on is {played}; {swap} swaps them."
            ));
        }
        (adding @ (VariantCommand::Add | VariantCommand::AddBaseline), _) => {
            let is_copy = adding == VariantCommand::Add;
            let incoming =
                if is_copy { studio.document.played_variant() } else { studio.document.baseline().clone() };
            edit_variants(studio, |document, when| document.add_variant(&incoming, "", when))?;
            let letter = studio.document.variants().played().unwrap_or_default();
            studio.tell(format!("What you edit from here on is {letter}. {swap} plays the next variant."));
        }
        (VariantCommand::Try(sweep), _) => {
            // Live play has nothing to compare yet.
            if studio.mode() == Mode::Live && studio.has_controller() {
                loops::handle(studio, LoopCommand::Toggle);
            }
            edit_variants(studio, |document, when| document.try_settings(&sweep, when))?;
            studio.session.comparison.show_beside(
                Some(studio.session.comparison.last_alignment().clone()),
                &studio.session.document,
            );
        }
        (VariantCommand::Play(letter), _) => {
            edit_variants(studio, |document, when| document.play_variant(letter, when))?
        }
        (VariantCommand::Remove(letter), _) => {
            edit_variants(studio, |document, when| document.remove_variant(letter, when))?
        }
        (VariantCommand::Name(letter, name), _) => {
            studio.change(|document| document.name_variant(letter, &name))
        }
        (VariantCommand::Share(key), _) => studio.change(|document| document.share_value(&key))?,
    }
    Ok(())
}

pub(crate) fn edit_variants(
    studio: &mut Studio,
    edit: impl FnOnce(&mut Document, EditsApply) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let chosen = studio.document.evidence().decision.as_ref().map(|decision| decision.letter);
    edits::edit_with(studio, |document, when, _| edit(document, when).map(|()| true))?;
    if let Some(letter) = chosen.filter(|_| studio.document.evidence().decision.is_none()) {
        studio.tell(format!("The decision for {letter} went with it. Undo brings both back."));
    }
    Ok(())
}
