//! The ways to look at the arena. The view changes nothing in the game.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use timewright_playback::{FightMoment, Moment, Practice};
use timewright_render::Camera;
use timewright_sim::take::Viewpoint;

use super::framing::{self, Framing};

const OVERVIEW_PITCH: f32 = 0.58;
const OVERVIEW_FIELD: f32 = 0.74;
const SIDE_PITCH: f32 = 0.3;
const SIDE_FIELD: f32 = 0.55;
const SIDE_DISTANCE: f32 = 4.9;
const SHOULDER: Rig = Rig { focus: Vec3::new(0.0, 0.7, 0.0), pitch: 0.3, distance: 3.9, field_of_view: 0.72 };
/// In tiles: how far a thrown player may rise in the side and shoulder pictures, which have little room above.
const CLOSE_HEADROOM: f32 = 0.3;
const PITCHES: (f32, f32) = (0.1, 1.55);
const DISTANCES: (f32, f32) = (1.5, 4000.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum CameraMode {
    #[default]
    Follow,
    Orbit,
    Overview,
    Side,
    Shoulder,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewChange {
    Mode(CameraMode),
    /// Radians around, and up.
    Turn(Vec2),
    /// Shares of the picture's height, to the right and down.
    Pan(Vec2),
    /// Multiplies the distance.
    Zoom(f32),
}

/// Where the camera stands, around what it looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Rig {
    focus: Vec3,
    pitch: f32,
    distance: f32,
    field_of_view: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    mode: CameraMode,
    /// Radians round from the south.
    yaw: f32,
    /// The free camera's place, once it has one.
    orbit: Option<Rig>,
}

impl From<View> for Viewpoint {
    fn from(view: View) -> Self {
        match (view.orbit, view.mode) {
            (Some(Rig { focus, pitch, distance, field_of_view }), _) => {
                Self::Orbit { focus: focus.into(), yaw: view.yaw, pitch, distance, field_of_view }
            }
            (None, CameraMode::Overview) => Self::Overview,
            (None, CameraMode::Side) => Self::Side,
            (None, CameraMode::Shoulder) => Self::Shoulder,
            (None, _) => Self::Follow,
        }
    }
}

impl From<Viewpoint> for View {
    fn from(viewpoint: Viewpoint) -> Self {
        match viewpoint {
            Viewpoint::Follow => Self::default(),
            Viewpoint::Overview => Self { mode: CameraMode::Overview, ..Self::default() },
            Viewpoint::Side => Self { mode: CameraMode::Side, ..Self::default() },
            Viewpoint::Shoulder => Self { mode: CameraMode::Shoulder, ..Self::default() },
            Viewpoint::Orbit { focus, yaw, pitch, distance, field_of_view } => {
                let pitch = pitch.clamp(PITCHES.0, PITCHES.1);
                let distance = distance.clamp(DISTANCES.0, DISTANCES.1);
                Self {
                    mode: CameraMode::Orbit,
                    yaw,
                    orbit: Some(Rig { focus: focus.into(), pitch, distance, field_of_view }),
                }
            }
        }
    }
}

impl View {
    pub fn mode(&self) -> CameraMode {
        self.mode
    }

    /// From the side, so that a move toward +z goes to the right. It is jolted as the follow camera is.
    pub fn side_on<'a>(practices: impl IntoIterator<Item = &'a Practice>) -> Self {
        let sizes = practices.into_iter().map(|own| Vec2::new(own.extent as f32, own.height as f32));
        let [extent, height] = sizes.fold(Vec2::ZERO, Vec2::max).to_array();
        let (focus, distance) =
            (Vec3::new(0.0, 0.38 * height, 0.5 * extent), (3.6 + 0.6 * extent).max(2.2 * height));
        let rig = Rig { focus, pitch: SIDE_PITCH, distance, field_of_view: SIDE_FIELD };
        Self { mode: CameraMode::Follow, yaw: -std::f32::consts::FRAC_PI_2, orbit: Some(rig) }
    }

    /// Whether tracks move it.
    pub fn is_jolted(&self) -> bool {
        !matches!(self.mode, CameraMode::Orbit | CameraMode::Overview)
    }

    /// In tiles round each fighter: how much the walls must leave clear. A low camera needs more.
    pub fn wall_margin(&self) -> Option<f32> {
        match self.mode {
            CameraMode::Overview => None,
            CameraMode::Follow | CameraMode::Orbit => Some(0.15),
            CameraMode::Side | CameraMode::Shoulder => Some(0.9),
        }
    }

    fn framing(&self, moment: &FightMoment<'_>) -> Framing {
        match self.mode {
            CameraMode::Side => framing::side(moment),
            CameraMode::Shoulder => framing::shoulder(moment),
            _ => Framing { yaw: self.yaw, lead: Vec3::ZERO },
        }
    }

    /// A linked game's picture has no camera to move.
    pub fn set_mode(&mut self, mode: CameraMode, moment: &Moment<'_>) {
        let Some(moment) = &moment.fight() else { return };
        // The free camera starts where the last one stood, so the picture does not jump.
        let Framing { yaw, lead } = self.framing(moment);
        self.orbit = (mode == CameraMode::Orbit).then(|| self.rig(moment, lead, 16.0 / 9.0));
        self.yaw = if mode == CameraMode::Orbit { yaw } else { 0.0 };
        self.mode = mode;
    }

    /// Moving a fixed camera frees it.
    pub fn change(&mut self, change: ViewChange, moment: &Moment<'_>) {
        self.set_mode(if let ViewChange::Mode(mode) = change { mode } else { CameraMode::Orbit }, moment);
        let Some(rig) = &mut self.orbit else { return };
        match change {
            ViewChange::Mode(_) => {}
            ViewChange::Turn(by) => {
                self.yaw -= by.x;
                rig.pitch = (rig.pitch + by.y).clamp(PITCHES.0, PITCHES.1);
            }
            ViewChange::Pan(by) => {
                let travel =
                    Vec3::new(by.x, 0.0, by.y / rig.pitch.sin().max(0.3)) * rig.distance * rig.field_of_view;
                rig.focus -= Quat::from_rotation_y(self.yaw) * travel;
            }
            ViewChange::Zoom(factor) => {
                rig.distance = (rig.distance * factor).clamp(DISTANCES.0, DISTANCES.1)
            }
        }
    }

    /// The direction on the floor that looks like `steer` on the screen.
    pub fn floor_direction(&self, steer: Vec2, moment: &FightMoment<'_>) -> Vec2 {
        (Quat::from_rotation_y(self.framing(moment).yaw) * Vec3::new(steer.x, 0.0, steer.y)).xz()
    }

    /// In a linked game it only listens, from where the events are placed.
    pub fn camera(&self, moment: &Moment<'_>, aspect: f32) -> Camera {
        let focus = moment.now.player_status().place.as_vec3();
        let listener = Camera { eye: focus + Vec3::Z, focus, field_of_view: SIDE_FIELD };
        moment.fight().map_or(listener, |moment| self.camera_on(&moment, aspect))
    }

    pub(crate) fn camera_on(&self, moment: &FightMoment<'_>, aspect: f32) -> Camera {
        let Framing { yaw, lead } = self.framing(moment);
        let Rig { focus, pitch, distance, field_of_view } = self.rig(moment, lead, aspect);
        let back = Quat::from_rotation_y(yaw) * Vec3::new(0.0, pitch.sin(), pitch.cos());
        let camera = Camera { eye: focus + back * distance, focus, field_of_view };
        if self.is_jolted() { super::jolts::jolted(camera, moment) } else { camera }
    }

    fn rig(&self, moment: &FightMoment<'_>, lead: Vec3, aspect: f32) -> Rig {
        let followed = moment.point(|world| world.camera_focus()) + lead;
        let height = moment.point(|world| world.player().position).y;
        let closely_followed = followed.with_y(followed.y.max(height - CLOSE_HEADROOM));
        let tuned = &moment.now.tuning().camera;
        match (self.orbit, self.mode) {
            // The move editor's. A narrow picture must still hold both.
            (Some(rig), CameraMode::Follow) => {
                Rig { distance: rig.distance * (1.6 / aspect).clamp(1.0, 4.0), ..rig }
            }
            (Some(rig), _) => rig,
            (None, CameraMode::Overview) => overview(moment, aspect),
            (None, CameraMode::Side) => Rig {
                focus: closely_followed + 0.65 * Vec3::Y,
                pitch: SIDE_PITCH,
                // A narrow picture must still hold both.
                distance: SIDE_DISTANCE * (1.3 / aspect).clamp(1.0, 4.0),
                field_of_view: SIDE_FIELD,
            },
            (None, CameraMode::Shoulder) => Rig { focus: closely_followed + SHOULDER.focus, ..SHOULDER },
            (None, _) => Rig {
                focus: followed + 0.5 * Vec3::Y,
                pitch: tuned.pitch.to_radians() as f32,
                distance: tuned.distance as f32,
                field_of_view: tuned.field_of_view.to_radians() as f32,
            },
        }
    }
}

/// Just far enough back that the arena's near corners are in the picture.
fn overview(moment: &FightMoment<'_>, aspect: f32) -> Rig {
    let (low, high) = crate::stage::ground::corners(moment.now);
    let half = 0.5 * (high - low).xz() + 1.2;
    let (sin, cos) = OVERVIEW_PITCH.sin_cos();
    let spread = (0.5 * OVERVIEW_FIELD).tan();
    let distance = half.y * cos + (half.y * sin / spread).max(half.x / (spread * aspect)) * 1.08;
    Rig {
        focus: 0.5 * (low + high),
        pitch: OVERVIEW_PITCH,
        distance: distance.max(6.0),
        field_of_view: OVERVIEW_FIELD,
    }
}
