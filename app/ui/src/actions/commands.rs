//! The command that each action sends to the studio.

use timewright_base::preferences::{Comfort, Preferences};
use timewright_present::stage::ViewChange;
use timewright_sim::time::Tick;
use timewright_sim::world::{Act, GameCommand};
use timewright_studio::{
    Command, Destination, DocumentCommand, FileCommand, FilePurpose, LinkCommand, MoveRoomCommand,
    NoteCommand, PlayCommand, Playback, RepairCommand, SPEEDS, ShareCommand, Studio, VariantCommand,
    ViewCommand,
};

use super::Action;

impl Action {
    /// `None` for an action that the panels carry out.
    pub fn command(self, studio: &Studio) -> Option<Command> {
        let file = |command: FileCommand| Some(command.into());
        let playback = |playback: Playback| Some(playback.into());
        let game = |command| Some(PlayCommand::Act(Act::Command(command)).into());
        let mut speeds = SPEEDS.into_iter();
        let preferences = studio.preferences();
        let mut scales = Preferences::UI_SCALES.into_iter();
        let rescale = |ui_scale| Some(Preferences { ui_scale, ..preferences.clone() }.into());
        let comfort = preferences.comfort;
        let tone_down = |comfort| Some(Preferences { comfort, ..preferences.clone() }.into());
        match self {
            Self::New => file(FileCommand::Leave(Destination::Defaults)),
            Self::Open => file(FileCommand::AskForPath(FilePurpose::Open)),
            Self::AddFootage => file(FileCommand::AskForPath(FilePurpose::Footage)),
            Self::Save => file(FileCommand::Save),
            Self::SaveAs => file(FileCommand::AskForPath(FilePurpose::SaveTuning)),
            Self::SaveTake => file(FileCommand::AskForPath(FilePurpose::SaveTake)),
            Self::Export(engine) => file(FileCommand::AskForPath(FilePurpose::Engine(engine))),
            Self::CarryOver => file(FileCommand::Leave(Destination::CarryOver)),
            Self::Quit => file(FileCommand::Leave(Destination::Quit)),
            Self::OpenGame => file(FileCommand::AskForPath(FilePurpose::Game)),
            Self::Link => Some(LinkCommand::USUAL.into()),
            Self::Follow => Some(ShareCommand::Follow.into()),
            Self::Undo => Some(DocumentCommand::Undo.into()),
            Self::Redo => Some(DocumentCommand::Redo.into()),
            Self::NudgeInputs { forward } => Some(RepairCommand::Nudge { forward }.into()),
            Self::DeleteInputs => Some(RepairCommand::Delete.into()),
            Self::PlayOrStop => playback(Playback::PlayOrStop),
            Self::Reverse => playback(Playback::ReverseOrStop),
            Self::PlayOn => playback(Playback::PlayOn),
            Self::StepBack => playback(Playback::Step { forward: false }),
            Self::StepForward => playback(Playback::Step { forward: true }),
            Self::ToStart => playback(Playback::Seek(Tick(0))),
            Self::ToEnd => playback(Playback::Seek(studio.history().end())),
            Self::Slower => playback(Playback::Speed(speeds.rfind(|&speed| speed < studio.speed())?)),
            Self::Faster => playback(Playback::Speed(speeds.find(|&speed| speed > studio.speed())?)),
            Self::NormalSpeed => playback(Playback::Speed(1.0)),
            Self::PauseGame if studio.world().is_paused() => game(GameCommand::Resume),
            Self::PauseGame => game(GameCommand::Pause),
            Self::NewMaze => game(GameCommand::NewMaze),
            Self::ResetEnemies => game(GameCommand::ResetEnemies),
            Self::Loop(looping) => Some(looping.into()),
            Self::Pin => Some(VariantCommand::Pin.into()),
            Self::AddVariant => Some(VariantCommand::Add.into()),
            Self::SetBaseline => Some(VariantCommand::SetBaseline.into()),
            Self::Unpin => Some(VariantCommand::Clear.into()),
            Self::Swap => Some(VariantCommand::Swap.into()),
            Self::Beside => Some(
                ViewCommand::ShowBeside(
                    studio.comparison.beside().is_none().then(|| studio.comparison.last_alignment().clone()),
                )
                .into(),
            ),
            Self::Pilot => Some(PlayCommand::HandToPilot.into()),
            Self::Takeover => game(GameCommand::Takeover),
            Self::Camera(mode) => Some(ViewChange::Mode(mode).into()),
            Self::Larger => rescale(scales.find(|&scale| scale > preferences.ui_scale())?),
            Self::Smaller => rescale(scales.rfind(|&scale| scale < preferences.ui_scale())?),
            Self::ReducedFlash => tone_down(Comfort { reduced_flash: !comfort.reduced_flash, ..comfort }),
            Self::ReducedMotion => tone_down(Comfort { reduced_motion: !comfort.reduced_motion, ..comfort }),
            Self::AddNote => Some(NoteCommand::Add.into()),
            Self::StepNote { forward } => Some(NoteCommand::Step { forward }.into()),
            Self::Present => Some(ViewCommand::Present(!studio.review.is_presenting).into()),
            Self::MoveEditor if studio.move_room().is_some() => Some(MoveRoomCommand::Close.into()),
            Self::MoveEditor => Some(studio.edit_move(studio.latest_attack())),
            Self::Find
            | Self::AddMove
            | Self::Select
            | Self::PaintWalls
            | Self::Duel
            | Self::Share
            | Self::Join
            | Self::OnlyChanged
            | Self::ExportClip
            | Self::ReviewPage
            | Self::ZoomIn
            | Self::ZoomOut
            | Self::ZoomToFit
            | Self::Quality(_)
            | Self::Help
            | Self::Controls => None,
        }
    }
}
