//! Filling a project's cache, which Godot needs before it can run the game.
//!
//! An import also rewrites files that a team keeps in version control, such as `.import` settings and extracted meshes.
//! So it runs in a copy, and only the cache and the files that are new to it come back.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_files::{has_extension, title_of};

use super::Process;

const CACHE: &str = ".godot";
const CLASSES: &str = ".godot/global_script_class_cache.cfg";
/// Godot reads these as they are, or not at all.
const NEVER_IMPORTED: [&str; 12] =
    ["tscn", "tres", "uid", "godot", "gdshader", "cfg", "json", "md", "txt", "toml", "take", "manifest"];
/// Links can lead in a circle.
const DEEPEST: usize = 32;

pub(crate) fn import_if_needed(project: &Path, godot: &Path, progress: &Progress) -> Result<(), Failure> {
    let failure = |source| Failure::File { verb: "import", path: project.into(), source };
    let own = files_in(project, Path::new("")).map_err(failure)?;
    if !is_needed(project, &own) {
        return Ok(());
    }
    let copy = tempfile::Builder::new().prefix("timewright-import-").tempdir().map_err(failure)?;
    let cached = files_in(project, Path::new(CACHE)).unwrap_or_default();
    for file in own.iter().chain(&cached) {
        progress.check()?;
        copy_file(file, project, copy.path()).map_err(failure)?;
    }
    let began = newest(copy.path(), own.iter().chain(&cached));
    let mut command = Command::new(godot);
    command.arg("--path").arg(copy.path()).args(["--headless", "--import"]);
    let mut process = Process::start(command, Process::scratch()?)?;
    while process.exit().is_none() {
        progress.check()?;
        std::thread::sleep(Duration::from_millis(20));
    }
    if !copy.path().join(CLASSES).is_file() {
        return Err(process.failure("Godot could not import it"));
    }
    let bring_back = || {
        let is_an_id = |file: &PathBuf| ["import", "uid"].iter().any(|own| has_extension(file, own));
        // An import may also extract files, such as a model's textures, which its cache then names.
        let is_extracted = |file: &PathBuf| copy.path().join(format!("{}.import", file.display())).exists();
        let new =
            files_in(copy.path(), Path::new(""))?.into_iter().filter(|file| !project.join(file).exists());
        let cache = files_in(copy.path(), Path::new(CACHE))?;
        let is_fresh = |file: &PathBuf| newest(copy.path(), [file]) > began || !project.join(file).exists();
        // The cache comes last, so that it is the newest.
        let mut all =
            new.filter(|file| is_an_id(file) || is_extracted(file)).chain(cache.into_iter().filter(is_fresh));
        all.try_for_each(|file| copy_file(&file, copy.path(), project))?;
        fs::File::options().write(true).open(project.join(CLASSES))?.set_modified(SystemTime::now())
    };
    bring_back().map_err(failure)
}

fn is_needed(project: &Path, files: &[PathBuf]) -> bool {
    let Ok(classes) = fs::read_to_string(project.join(CLASSES)) else { return true };
    let mut stamps = files_in(project, Path::new(".godot/editor")).unwrap_or_default();
    stamps.retain(|file| title_of(file).starts_with("filesystem_cache"));
    let imported = newest(project, stamps.iter().chain([&CLASSES.into()]));
    let has_new_class = |script: &Path| {
        let source = fs::read_to_string(project.join(script)).unwrap_or_default();
        let mut names =
            source.lines().filter_map(|line| line.split_once("class_name ")?.1.split_whitespace().next());
        names.any(|name| !classes.contains(&format!("\"{name}\"")))
    };
    let mut changed = files.iter().filter(|file| newest(project, [*file]) > imported);
    changed.any(|file| match has_extension(file, "gd") {
        true => has_new_class(file),
        false => !NEVER_IMPORTED.iter().any(|extension| has_extension(file, extension)),
    })
}

fn newest<'a>(folder: &Path, files: impl IntoIterator<Item = &'a PathBuf>) -> Option<SystemTime> {
    files.into_iter().filter_map(|file| fs::metadata(folder.join(file)).ok()?.modified().ok()).max()
}

/// The plain files under `inner`, by their paths from `root`. Hidden folders, such as version control's, are left out.
fn files_in(root: &Path, inner: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(root.join(inner))? {
        let path = inner.join(entry?.file_name());
        if root.join(&path).is_file() {
            files.push(path);
        } else if root.join(&path).is_dir()
            && !title_of(&path).starts_with('.')
            && path.components().count() < DEEPEST
        {
            files.extend(files_in(root, &path)?);
        }
    }
    Ok(files)
}

/// Without its permissions, since a checkout that is read-only must be imported too.
fn copy_file(file: &Path, from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(timewright_files::folder_of(&to.join(file)))?;
    io::copy(&mut fs::File::open(from.join(file))?, &mut fs::File::create(to.join(file))?).map(drop)
}
