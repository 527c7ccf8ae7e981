//! The inspector's pages about the take: variants, a QTE's odds, findings, branches and notes.

pub mod branches;
pub mod compare;
mod evidence;
pub mod findings;
mod heat_map;
pub mod notes;
pub mod odds;
mod replies;
mod table;
mod variant_list;

pub use self::variant_list::variant_menu;

/// Asks for another frame soon, in which a job may have its answer.
fn look_again_unless(is_answered: bool, ui: &egui::Ui) {
    const SOON: std::time::Duration = std::time::Duration::from_millis(40);
    if !is_answered {
        ui.ctx().request_repaint_after(SOON);
    }
}
