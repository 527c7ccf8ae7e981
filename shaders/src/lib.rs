//! Timewright's WGSL, embedded so that an installed binary needs no files beside it.
//! WGSL has no imports, so each module is its file joined to the shared ones that it uses.

macro_rules! module {
    ($($file:literal),+) => {
        concat!($(include_str!($file)),+)
    };
}

pub const SKY: &str = module!("globals.wgsl", "sky.wgsl");
pub const FLOOR: &str = module!("globals.wgsl", "lighting.wgsl", "box.wgsl", "floor.wgsl");
pub const WATER: &str = module!("globals.wgsl", "lighting.wgsl", "water.wgsl");
pub const WALLS: &str = module!("globals.wgsl", "lighting.wgsl", "box.wgsl", "walls.wgsl");
pub const SOLIDS: &str = module!("globals.wgsl", "lighting.wgsl", "figure.wgsl", "solids.wgsl");
pub const SKINS: &str = module!("globals.wgsl", "lighting.wgsl", "figure.wgsl", "skins.wgsl");
pub const RIBBONS: &str = module!("globals.wgsl", "ribbons.wgsl");
pub const DECALS: &str = module!("globals.wgsl", "lighting.wgsl", "decals.wgsl");
pub const GLOWS: &str = module!("globals.wgsl", "glows.wgsl");
pub const POST: &str = module!("globals.wgsl", "post.wgsl");

#[cfg(test)]
mod tests {
    use naga::back::pipeline_constants::process_overrides;
    use naga::back::{hlsl, msl};
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    use super::*;

    const MODULES: [&str; 10] = [SKY, FLOOR, WATER, WALLS, SOLIDS, SKINS, RIBBONS, DECALS, GLOWS, POST];

    fn validate(source: &str) -> Result<(), String> {
        let module = naga::front::wgsl::parse_str(source).map_err(|error| error.emit_to_string(source))?;
        let validated = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
        validated.map(drop).map_err(|error| error.emit_to_string(source))
    }

    #[test]
    fn every_wgsl_file_is_part_of_a_valid_module() {
        for source in MODULES {
            validate(source).unwrap_or_else(|error| panic!("{error}"));
        }
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap();
        for path in files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "wgsl")
        {
            let text = std::fs::read_to_string(&path).unwrap();
            assert!(MODULES.iter().any(|module| module.contains(&text)), "{path:?} is in no module");
        }
    }

    /// With Khronos's compiler. Microsoft's own are not packaged for Debian 12.
    #[cfg(target_os = "linux")]
    fn compile_hlsl(source: &str, stage: naga::ShaderStage, entry: &str) -> Result<(), String> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("in.hlsl"), source).unwrap();
        let stage = if stage == naga::ShaderStage::Vertex { "vert" } else { "frag" };
        let mut compiler = std::process::Command::new("glslangValidator");
        compiler.current_dir(&folder).args(["-D", "-V", "-Od", "-S", stage, "-e", entry, "in.hlsl"]);
        let output = compiler.output().expect("it needs glslang-tools");
        output.status.success().then_some(()).ok_or_else(|| String::from_utf8_lossy(&output.stdout).into())
    }

    /// As Direct3D 12 and Metal get it: one entry point at a time, with its switches set.
    #[test]
    fn every_entry_point_translates_to_hlsl_and_msl_with_its_switches_on_and_off() {
        for (source, is_on) in MODULES.into_iter().flat_map(|source| [(source, false), (source, true)]) {
            let module = naga::front::wgsl::parse_str(source).unwrap();
            let info =
                Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
            let switches = module
                .overrides
                .iter()
                .map(|(_, own)| (own.name.clone().unwrap(), f64::from(is_on)))
                .collect();
            for entry in &module.entry_points {
                let (module, info) =
                    process_overrides(&module, &info, Some((entry.stage, &entry.name)), &switches).unwrap();
                let (options, pipeline, mut for_direct3d) =
                    (hlsl::Options::default(), Default::default(), String::new());
                let written = hlsl::Writer::new(&mut for_direct3d, &options, &pipeline)
                    .write(&module, &info, None)
                    .unwrap();
                let options = msl::Options { lang_version: (2, 1), ..Default::default() };
                let (for_metal, translated) =
                    msl::write_string(&module, &info, &options, &Default::default()).unwrap();
                assert!(for_direct3d.contains(written.entry_point_names[0].as_ref().unwrap()));
                #[cfg(target_os = "linux")]
                compile_hlsl(&for_direct3d, entry.stage, written.entry_point_names[0].as_ref().unwrap())
                    .unwrap();
                assert!(for_metal.contains(translated.entry_point_names[0].as_ref().unwrap()));
            }
        }
    }

    #[test]
    fn a_type_error_does_not_validate() {
        assert!(validate(&format!("{POST}fn broken() -> f32 {{ return globals.eye; }}")).is_err());
        #[cfg(target_os = "linux")]
        {
            let returning = |value| format!("float4 main() : SV_Target {{ return {value}; }}");
            let compiles =
                |value| compile_hlsl(&returning(value), naga::ShaderStage::Fragment, "main").is_ok();
            assert!(compiles("1.0") && !compiles("missing"));
        }
    }
}
