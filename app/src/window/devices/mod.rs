//! Speakers and gamepads. On Linux their libraries are needed at build time, so a plain build goes without.

// Outside the macro, where rustfmt finds it.
#[cfg(any(feature = "devices", not(target_os = "linux")))]
mod gamepads;
#[cfg(any(feature = "devices", not(target_os = "linux")))]
mod hat;
#[cfg(any(feature = "devices", not(target_os = "linux")))]
mod rumble;

cfg_select! {
    any(feature = "devices", not(target_os = "linux")) => {
        pub use gamepads::Gamepads;

        pub fn speakers() -> Result<crate::present::sound::Speakers, String> {
            crate::present::sound::Speakers::new(Default::default()).map_err(|error| {
                format!("No sound ({})", error.to_string().split('.').next().unwrap_or_default())
            })
        }
    }
    _ => {
        use crate::studio::Input;

        pub fn speakers() -> Result<crate::present::sound::Speakers, String> {
            Err("Built without `--features devices`, so there are no gamepads or sound".into())
        }

        /// A build without devices never has one.
        pub enum Gamepads {}

        impl Gamepads {
            pub fn watch(_: impl Fn(Input) -> bool + Send + 'static) -> Option<Self> {
                None
            }

            pub fn rumble(&self, _: [f32; 2]) {
                match *self {}
            }
        }
    }
}
