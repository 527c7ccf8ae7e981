use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_base::words;
use timewright_figures::{Cast, Character, Role};
use timewright_files::models;
use timewright_sim::time::Duration;
use timewright_sim::tuning::{self, Joint, Name};

use super::Output;

#[derive(clap::Args)]
pub struct Model {
    /// A .glb, .gltf, .vrm or .fbx file
    file: PathBuf,
    /// A further file of clips, as in `clip_files`. It can be given several times
    #[arg(long = "with", value_name = "CLIPS")]
    clip_files: Vec<PathBuf>,
    /// Give the bounds in this clip, and not at rest
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// The time in that clip, as in 0.5s or 30f
    #[arg(long, value_name = "T", requires = "clip", allow_hyphen_values = true)]
    at: Option<Duration>,
    #[command(flatten)]
    output: Output,
}

impl Model {
    pub fn run(self) -> Result<(), Failure> {
        let model = models::load(&self.file, None, &Progress::start())?.model;
        let (mut cast, mut settings) = (Cast::default(), tuning::Model::default());
        for path in &self.clip_files {
            let name = settings.clip_files.push_mut(Name::from(&*path.to_string_lossy()));
            cast.set(name.clone(), Some(models::load(path, None, &Progress::start())?));
        }
        let character = Character::new(model.clone(), &cast, &settings);
        // The built-in figure's are listed only where they are all that it has.
        let has_own = model.parts().is_empty() || character.clips().any(|(id, _)| character.owns(id));
        let listed = || character.clips().filter(|(id, _)| character.owns(*id) || !has_own);
        let pose = match &self.clip {
            None => model.skeleton.rest(),
            Some(name) => {
                let clip = character.find(&name.trim().into()).ok_or_else(|| {
                    let names: Vec<_> = listed().map(|(_, clip)| clip.name.as_str()).collect();
                    let cause = format!(
                        "it has no clip `{name}`. Its {} clips are: {}",
                        names.len(),
                        names.join(", ")
                    );
                    Failure::Contents { path: self.file.clone(), cause }
                })?;
                character.clip(clip).pose(&model.skeleton, self.at.unwrap_or(Duration::ZERO).flicks())
            }
        };
        let roles = |id| {
            Role::ALL.into_iter().filter(|role| character.role(*role) == Some(id)).map(Role::key).collect()
        };
        let clips = listed().map(|(id, clip)| ClipLine {
            name: clip.name.clone(),
            duration: clip.length.seconds(),
            guessed_for: roles(id),
        });
        let parts = model.parts().iter().zip(character.shown.iter());
        let humanoid = character.rigs().iter().take(1).filter(|rig| rig.mapping.is_humanoid);
        self.output.print(&Report {
            clips: clips.collect(),
            bounds: model
                .bounds(&pose)
                .map(|bounds| Bounds { min: bounds.min.into(), max: bounds.max.into() }),
            parts: parts.map(|(part, &shown)| PartLine { name: part.name.clone(), shown }).collect(),
            weapon: character.blade().map(|blade| blade.name.clone()),
            facing: character.facing,
            up: format!(
                "{}{}",
                if character.up.element_sum() < 0.0 { '-' } else { '+' },
                ["x", "y", "z"][character.up.abs().max_position()]
            ),
            bones: humanoid
                .flat_map(|rig| &rig.mapping.bones)
                .map(|(&joint, &bone)| (joint, model.skeleton[bone].name.clone()))
                .collect(),
            remarks: character.remarks().cloned().chain(character.doubt().map(Into::into)).collect(),
        })
    }
}

#[derive(Serialize)]
struct Report {
    clips: Vec<ClipLine>,
    /// Null for a file of clips alone.
    bounds: Option<Bounds>,
    parts: Vec<PartLine>,
    weapon: Option<String>,
    facing: f64,
    up: String,
    /// Empty unless it is a humanoid.
    bones: BTreeMap<Joint, String>,
    remarks: Vec<String>,
}

#[derive(Serialize)]
struct ClipLine {
    name: String,
    duration: f64,
    guessed_for: Vec<&'static str>,
}

#[derive(Serialize)]
struct PartLine {
    name: String,
    shown: bool,
}

#[derive(Serialize)]
struct Bounds {
    min: [f32; 3],
    max: [f32; 3],
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A file's names must not steer the terminal.
        let plain = |text: &str| text.replace(char::is_control, " ");
        writeln!(f, "Clips: {}", self.clips.len())?;
        for ClipLine { name, duration, guessed_for } in &self.clips {
            let guess = if guessed_for.is_empty() {
                String::new()
            } else {
                format!("  ({})", guessed_for.join(", "))
            };
            writeln!(f, "{duration:9.3} s  {}{guess}", plain(name))?;
        }
        writeln!(f, "Parts: {}", self.parts.len())?;
        for PartLine { name, shown } in &self.parts {
            writeln!(f, "    {}{}", plain(name), if *shown { "" } else { "  (hidden)" })?;
        }
        if let Some(Bounds { min, max }) = &self.bounds {
            let [min, max] = [min, max].map(|corner| corner.map(|own| words::number(own.into())).join(", "));
            writeln!(f, "Bounds: [{min}] to [{max}]")?;
        }
        writeln!(f, "Weapon: {}\nFacing: {}°", plain(self.weapon.as_deref().unwrap_or("none")), self.facing)?;
        writeln!(f, "Up: {}", self.up)?;
        self.bones
            .iter()
            .try_for_each(|(joint, bone)| writeln!(f, "{:>20}  {}", joint.word(), plain(bone)))?;
        self.remarks.iter().try_for_each(|remark| writeln!(f, "Note: {}", plain(remark)))
    }
}
