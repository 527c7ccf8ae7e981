//! Speakers and gamepads. On Linux their libraries are needed at build time, so a plain build goes without.

// Outside the macro, where rustfmt finds it.
#[cfg(any(feature = "devices", not(target_os = "linux")))]
mod gamepads;
#[cfg(any(feature = "devices", not(target_os = "linux")))]
mod hat;
#[cfg(any(feature = "devices", not(target_os = "linux")))]
mod rumble;
#[cfg(any(feature = "devices", not(target_os = "linux")))]
mod speakers;

cfg_select! {
    any(feature = "devices", not(target_os = "linux")) => {
        pub use gamepads::Gamepads;
        pub use speakers::Speakers;

        pub const ARE_BUILT_IN: bool = true;
    }
    _ => {
        use timewright_studio::Input;

        pub const ARE_BUILT_IN: bool = false;
        const LEFT_OUT: &str = "Built without `--features devices`, so there are no gamepads or sound";

        pub struct Speakers;

        impl Speakers {
            pub fn watch(tell: impl Fn(String)) -> Self {
                tell(format!("{LEFT_OUT}. Running silent."));
                Self
            }

            pub fn follow(&self, _: &timewright_present::sound::Scene<'_>) {}

            pub fn try_out() -> Result<String, String> {
                Err(LEFT_OUT.into())
            }
        }

        /// A build without devices never has one.
        pub enum Gamepads {}

        impl Gamepads {
            pub fn watch(_: impl Fn(Input, std::time::Instant) -> bool + Send + 'static) -> Option<Self> {
                None
            }

            pub fn names() -> Result<Vec<String>, String> {
                Err(LEFT_OUT.into())
            }

            pub fn rumble(&self, _: [f32; 2]) {
                match *self {}
            }
        }
    }
}
