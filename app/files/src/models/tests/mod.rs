//! What the tests of models share.

mod folders;
mod limits;
mod reading;

use glam::{Vec3, vec3};
use serde_json::{Value, json};
use timewright_render::Slot;
use timewright_sim::time::Flicks;

use super::samples::{FBX, HIPS, Sample};
use super::*;

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> std::path::PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    fn load(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<Loaded, String> {
        load(&self.put(name, bytes), None, &Progress::start()).map_err(|failure| failure.to_string())
    }
}

fn model(sample: &Sample) -> Arc<Model> {
    Folder::new().load("a.glb", sample.glb()).unwrap().model
}

fn refusal_of(sample: &Sample) -> String {
    Folder::new().load("a.glb", sample.glb()).err().unwrap()
}

fn top(model: &Model, clip: &str, seconds: f64) -> Vec3 {
    let clip = model.clips.iter().find(|own| own.name == clip).unwrap();
    model.bounds(&clip.pose(&model.skeleton, Flicks::from_seconds(seconds))).unwrap().max
}

fn cube() -> Sample {
    let mut sample = Sample::empty();
    let block = sample.block([0.0; 3], [1.0; 3]);
    sample.part("Cube", block);
    sample
}

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(width, height).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn painted(image: Value) -> Sample {
    let mut sample = cube();
    sample.push("images", image);
    sample.push("textures", json!({ "source": 0 }));
    sample.push("materials", json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }));
    sample.tree["meshes"][0]["primitives"][0]["material"] = 0.into();
    sample
}

fn textures(loaded: &Loaded) -> usize {
    loaded.model.paints().iter().flat_map(|paint| &paint.material.textures).flatten().count()
}

fn remarks(model: &Model) -> Vec<&str> {
    let lacks = model.paints().iter().flat_map(|paint| &paint.lacks).map(|lack| &lack.remark);
    model.remarks.iter().chain(lacks).map(String::as_str).collect()
}
