use std::path::{Path, PathBuf};

use timewright_sim::tuning;

/// A file that a tuning names. Tunings travel between systems, so a backslash parts folders everywhere.
pub fn beside(folder: &Path, name: &tuning::Name) -> PathBuf {
    folder.join(name.as_str().replace('\\', "/"))
}

pub fn folder_of(path: &Path) -> PathBuf {
    path.parent().map(Into::into).unwrap_or_default()
}

pub fn title_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
