//! Draws a plain [`Frame`] into any texture. It knows nothing of the game, the window or the UI.

mod checks;
mod draw;
mod frame;
mod globals;
mod gpu;
mod instances;
mod meshes;
mod pass;
mod pipeline;
mod renderer;
mod shadows;
mod skin;
mod standing;
mod timing;

pub use checks::{Checked, PictureCheck};
pub use frame::{
    Camera, Decal, FadedWall, Figure, Frame, Glow, Grade, Ground, Light, Mesh, Opacity, Rung, Solid,
};
pub use gpu::{Gpu, GpuError, PICTURE_FORMAT, Readback};
pub use renderer::{Quality, Renderer};
pub use skin::{Alpha, Material, Skin, SkinVertex, Slot, Surface, Texture, Wearer, Wrap};
pub use timing::PassTimes;
