//! What leaves the studio as a file.

mod answers;
mod clip;
mod engines;
mod film;
mod measured;
mod page;
mod page_evidence;
mod page_folder;
mod page_tables;
mod shipment;
mod spreadsheet;
mod video;

pub use answers::write_answers;
pub use clip::{Clip, Format, flash_warning};
pub use engines::{Engine, Handover, game_data, game_sounds, not_carried, write_example};
pub use film::{Film, Hud, Reel};
pub use measured::{Flash, Matched, Sketcher, screen};
pub use page::write_page;
pub use page_folder::is_pages_own_take;
pub use shipment::Shipment;
pub use video::ffmpeg_advice;
