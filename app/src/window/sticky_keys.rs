//! Five presses of Shift open Windows's Sticky Keys box, and Shift is the dodge. While the window has
//! the focus, that shortcut is off. Nothing is written to the user's profile.

use windows_sys::Win32::UI::Accessibility::{SKF_HOTKEYACTIVE, SKF_STICKYKEYSON, STICKYKEYS};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    SPI_GETSTICKYKEYS, SPI_SETSTICKYKEYS, SystemParametersInfoW,
};

const SIZE: u32 = size_of::<STICKYKEYS>() as u32;

/// Dropping it gives the shortcut back.
pub struct ShortcutOff(());

impl ShortcutOff {
    /// `None` if the shortcut is off already, or if the user relies on Sticky Keys.
    pub fn new() -> Option<Self> {
        let flags = exchange(Request::Get)?;
        if flags & SKF_STICKYKEYSON != 0 || flags & SKF_HOTKEYACTIVE == 0 {
            return None;
        }
        exchange(Request::Set(flags & !SKF_HOTKEYACTIVE)).map(|_| Self(()))
    }
}

impl Drop for ShortcutOff {
    fn drop(&mut self) {
        if let Some(flags) = exchange(Request::Get) {
            exchange(Request::Set(flags | SKF_HOTKEYACTIVE));
        }
    }
}

enum Request {
    Get,
    Set(u32),
}

/// Gives the flags, or `None` if Windows refuses.
#[expect(unsafe_code, reason = "winit has no call for this setting")]
fn exchange(request: Request) -> Option<u32> {
    let (action, flags) = match request {
        Request::Get => (SPI_GETSTICKYKEYS, 0),
        Request::Set(flags) => (SPI_SETSTICKYKEYS, flags),
    };
    let mut keys = STICKYKEYS { cbSize: SIZE, dwFlags: flags };
    // SAFETY: both actions take a pointer to a STICKYKEYS of the stated size, and keep it only for the call.
    let has_worked = unsafe { SystemParametersInfoW(action, SIZE, (&raw mut keys).cast(), 0) } != 0;
    has_worked.then_some(keys.dwFlags)
}
