use std::path::{MAIN_SEPARATOR, Path, PathBuf};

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

/// What a tuning in `folder` calls the file: the way from there, unless they share only the root.
pub fn name_from(folder: Option<&Path>, path: &Path) -> tuning::Name {
    let whole = |path: &Path| std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into());
    let path = whole(path);
    // `..` leads out of where a link points, so the folder's real place is what counts.
    let folder = folder.and_then(|folder| whole(folder).canonicalize().ok());
    let real = folder_of(&path).canonicalize().map_or(path.clone(), |own| own.join(title_of(&path)));
    let mut above = folder.iter().flat_map(|folder| folder.ancestors()).enumerate();
    let relative = above.find_map(|(steps, above)| {
        let rest = real.strip_prefix(above).ok().filter(|_| above.parent().is_some())?;
        Some(Path::new(&"../".repeat(steps)).join(rest))
    });
    relative.unwrap_or(path).to_string_lossy().replace(MAIN_SEPARATOR, "/").as_str().into()
}
