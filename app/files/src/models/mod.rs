//! Models: glTF, GLB, VRM and FBX, from disk or from the copy that a take holds.

mod beside;
mod detail;
mod draft;
#[cfg(feature = "fbx")]
mod fbx;
mod gltf;
#[cfg(any(test, feature = "testing"))]
#[allow(clippy::unwrap_used)]
pub mod samples;
#[cfg(test)]
mod tests;
mod textures;

use std::path::Path;
use std::sync::Arc;

use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_figures::{Cast, Loaded, Model};
use timewright_sim::take::{Content, ModelFile, Timeline, Values};
use timewright_sim::tuning::Name;

use self::beside::Beside;
use self::draft::Draft;
pub use self::textures::EXTENSIONS as TEXTURE_EXTENSIONS;
use super::read::refusal;
use super::{folder_of, has_extension};

pub const EXTENSIONS: [&str; 5] = ["glb", "gltf", "vrm", "vrma", "fbx"];
/// With the files that it names.
const MOST_BYTES: usize = 256 << 20;

/// Why a file cannot be used, in words.
type Cause = String;

pub fn is_model(path: &Path) -> bool {
    EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

pub fn is_texture(path: &Path) -> bool {
    TEXTURE_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// The model that a tuning names: `held` if a take has it, and otherwise the file at `path`.
pub fn load(path: &Path, held: Option<&ModelFile>, progress: &Progress) -> Result<Loaded, Failure> {
    let folder = folder_of(path);
    let (own, mut beside) = match held {
        Some(file) => (file.own.clone(), Beside::held(file)),
        None => {
            let bytes = beside::read_within(path, MOST_BYTES)?;
            let room = MOST_BYTES - bytes.len();
            (Content::new(bytes), Beside::on_disk(&folder, room))
        }
    };
    let model = import(path, own.bytes(), &mut beside, progress);
    progress.check()?;
    let model = Arc::new(model.map_err(|cause| refusal(path, cause))?);
    let paths_read = beside.paths_read();
    let file = held.cloned().unwrap_or_else(|| ModelFile { own, beside: beside.into_used() });
    Ok(Loaded { file, model, paths_read })
}

fn import(path: &Path, bytes: &[u8], beside: &mut Beside<'_>, progress: &Progress) -> Result<Model, Cause> {
    let mut draft = Draft::new(&path.file_stem().unwrap_or_default().to_string_lossy(), progress);
    if bytes.is_empty() {
        return Err("the file is empty".into());
    } else if bytes.starts_with(b"version https://git-lfs") {
        return Err("this is a Git LFS pointer, and not the model: run `git lfs pull`".into());
    } else if is_texture(path) {
        return textures::alone(bytes, &draft);
    } else if !is_model(path) {
        return Err("a model's name must end in .glb, .gltf, .vrm or .fbx: export it as one of those".into());
    } else if !has_extension(path, "fbx") {
        gltf::read(bytes, beside, &mut draft)?;
    } else {
        #[cfg(feature = "fbx")]
        fbx::read(bytes, beside, &mut draft)?;
        #[cfg(not(feature = "fbx"))]
        return Err("this build of Timewright was made without FBX: export the model as glTF".into());
    }
    draft.finish()
}

/// The first file that `values` name which the cast has yet to read, with their copy of it if they have one.
pub fn next_to_load<'a>(cast: &Cast, values: &'a Values) -> Option<(&'a Name, Option<&'a ModelFile>)> {
    values.first().model_files().map(|name| (name, values.model(name))).find(|(name, held)| {
        match (cast.loaded(name), held) {
            (Some(loaded), Some(held)) => loaded.file != **held,
            _ => !cast.has_tried(name) && (held.is_some() || values.may_read(name)),
        }
    })
}

/// With the files that they lack and the cast has. `None` if there are none.
pub fn handed_in(cast: &Cast, values: &Values) -> Option<Values> {
    let mut whole = None;
    for (name, loaded) in values.missing_models().filter_map(|name| Some((name, cast.loaded(name)?))) {
        whole.get_or_insert_with(|| values.clone()).set_model(name, loaded.file.clone());
    }
    whole
}

/// Reads every model that the take's values name, and waits for that. Gives why any of a take's cannot be read.
pub fn complete(cast: &mut Cast, timeline: &mut Timeline, folder: &Path) -> Result<Vec<String>, Failure> {
    let mut remarks = Vec::new();
    while let Some((name, held)) = next_to_load(cast, timeline.values()) {
        let loaded = match load(&super::beside(folder, name), held, &Progress::start()) {
            Ok(loaded) => Some(loaded),
            // A take opens whatever has become of its models.
            Err(failure) if held.is_some() => {
                remarks.push(failure.to_string());
                None
            }
            Err(failure) => return Err(failure),
        };
        cast.set(name.clone(), loaded);
    }
    if let Some(values) = handed_in(cast, timeline.values()) {
        timeline.retune(values);
    }
    Ok(remarks)
}
