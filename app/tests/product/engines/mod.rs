//! Exported files, as Mono and Godot read them.

mod coverage;
mod fight;
mod linked;
mod outputs;
mod physics;
mod rules;
pub mod runtimes;
mod tracks;
mod unreal;

use serde_json::{Value, json};
use timewright_sim::take::{Letter, Timeline, Variant, Variants};
use timewright_sim::tuning::{Family, Tuning};

use self::rules::{CURVE, NAMES};
use self::runtimes::{COMPILE, godot};
use super::command_line::{Folder, QUIET};

impl Folder {
    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn with_awkward_names() -> Self {
        let folder = Self::new();
        let eases = ["'OutBounce'", "'InOutElastic'", "'OutBack'", CURVE];
        let effects = NAMES.iter().zip(eases).map(|(name, ease)| {
            format!("[effects.'{name}']\nduration = '30f'\nease_in = {ease}\n[[cue]]\neffect = '{name}'\n")
        });
        folder.write("awkward.toml", format!("{QUIET}{}", effects.collect::<String>()));
        folder
    }

    fn rows(&self, name: &str) -> Vec<Vec<String>> {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).from_path(self.0.path().join(name)).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }
}

#[test]
fn godot_loads_each_curve_and_samples_our_values_from_it() {
    let folder = Folder::with_awkward_names();
    folder.printed("export awkward.toml --engine godot -o .");
    folder.write("project.godot", "");
    folder.write(
        "sample.gd",
        "extends SceneTree\nfunc _init():\n\tvar found = {}\n\
         \tfor path in load('res://addons/timewright/curves.json').data.values():\n\
         \t\tvar curve: Curve = load(path)\n\t\tfound[curve.resource_name] = []\n\
         \t\tfor step in 98:\n\t\t\tfound[curve.resource_name].append(curve.sample(step / 97.0))\n\
         \tFileAccess.open('res://found.json', FileAccess.WRITE).store_string(JSON.stringify(found))\n\
         \tquit()\n",
    );
    folder.tool(&format!("timeout 60 {} --headless --path . -s sample.gd", godot()));
    let found: Value = serde_json::from_str(&folder.read("found.json")).unwrap();
    for (name, effect) in &Tuning::from_toml(&folder.read("awkward.toml")).unwrap().effects {
        let values = found[Family::Effect.key().join(name).join("ease_in").to_string()].as_array().unwrap();
        let error = |(value, step): (&Value, u8)| {
            (value.as_f64().unwrap() - effect.ease_in.at(f64::from(step) / 97.0)).abs()
        };
        assert!(
            values.len() == 98 && values.iter().zip(0..).map(error).fold(0.0, f64::max) < 1e-3,
            "{name}: {values:?}"
        );
    }
}

#[test]
fn json_is_in_plain_seconds_with_a_row_for_each_frame_and_a_page_of_changes() {
    let folder = Folder::new();
    folder.printed("export slow.toml --engine json -o out --until 2s --set effects.hit_heavy.duration=12f --set attacks.light.startup=50ms");
    let data: Value = serde_json::from_str(&folder.read("out/tuning.json")).unwrap();
    assert_eq!(
        json!([data["effects"]["hit_heavy"]["duration"], data["effects"]["slow"]["duration"]]),
        json!([0.2, 1.5])
    );
    let rows = folder.rows("out/frames.csv");
    assert_eq!((rows.len(), rows[61].join(",")), (122, "60,1,0.5,0.5,0.5,0.5,slow 0.5,".into()));
    let page = folder.read("out/changes.txt");
    assert!(
        page.contains("0.15 s, 9 f → 0.2 s, 12 f, on the real clock")
            && page.contains("3 f, on the player's clock")
            && !page.contains("effects.slow"),
        "{page}"
    );
}

#[test]
fn unreals_tables_hold_every_effect_and_dense_curves_and_no_name_is_a_formula() {
    let folder = Folder::with_awkward_names();
    ["unreal", "json"]
        .into_iter()
        .for_each(|engine| drop(folder.printed(&format!("export awkward.toml --engine {engine} -o ."))));
    let (effects, curves) = (folder.rows("Effects.csv"), folder.rows("Curves.csv"));
    assert_eq!(
        (&effects[0][..3], effects[8][..3].join(" ")),
        (&["Name", "scale", "duration"].map(String::from)[..], format!("'{} 0.5 0.5", NAMES[3]))
    );
    let bounce = curves.iter().find(|row| row[0] == "effects_a_ease_in").unwrap();
    assert_eq!((curves[0][121].as_str(), bounce[121].as_str(), bounce.len()), ("0.500000", "0.765625", 242));
    assert!(
        ["Effects.csv", "frames.csv", "Qtes.csv"]
            .iter()
            .flat_map(|name| folder.rows(name))
            .flatten()
            .all(|cell| !cell.starts_with('='))
    );
}

#[test]
fn an_export_says_which_side_it_wrote() {
    let folder = Folder::new();
    let mut take = Timeline::new(Tuning::from_toml("player.speed = 9").unwrap()).to_take();
    let mut variants = Variants::default();
    variants.play(Letter::B, Variant::new(Timeline::new(Tuning::default()).values()).unwrap());
    take.review.variants = variants;
    folder.write("both.take", take.to_bytes().unwrap());
    for (option, side, change) in [("", "B", "4.2 → 9"), ("--side a", "A", "Nothing has changed")] {
        assert_eq!(folder.json(&format!("export both.take --engine unity -o out {option}"))["side"], side);
        assert!(
            [&format!("This is side {side}"), change]
                .iter()
                .all(|words| folder.read("out/changes.txt").contains(words))
        );
    }
}

#[test]
fn the_page_of_changes_says_which_cue_moved() {
    let folder = Folder::new();
    folder.printed("export demo --set cue.1.at=2s --engine godot -o out");
    let page = folder.read("out/changes.txt");
    assert!(
        page.contains("cue.1.at\n    cue 1 (hang_time): 0.35 s, 21 f → 2 s, 120 f, on the real clock\n"),
        "{page}"
    );
}

#[test]
fn unreals_tables_keep_their_released_columns_and_hold_launches_and_moves() {
    let folder = Folder::new();
    folder.json("export boss --engine unreal -o out");
    let table = |name: &str| std::fs::read_to_string(folder.0.path().join("out").join(name)).unwrap();
    let released = "Name,startup,active,recovery,motion,reach,arc,lunge,damage,knockback,stagger,effect,stop_falloff,stop_max,next,\
combo_from,combo_window,dodge_from,shake,kick,rumble,swing_sound,hit_sound,enabled";
    let columns = folder.rows("out/Attacks.csv").swap_remove(0);
    for column in released.split(',').chain(["launch"]) {
        assert!(columns.iter().any(|own| own == column), "{column}");
    }
    assert!(table("Qtes.csv").contains(r#","(""light"","""#), "Unreal takes only quoted strings in a list");
    assert!(table("ZombieKinds.csv").contains(r#"((attack=""sweep"",weight=3.0),"#));
}

#[test]
fn unreals_header_compiles_and_has_a_property_for_each_column_and_each_shaped_track_has_its_curve() {
    let folder = Folder::new();
    folder.printed("export boss --engine unreal -o . --set game.jump-height=4 --set feedback.own.tracks=[{kind='zoom',amount=0.5}]");
    std::fs::create_dir(folder.0.path().join("Engine")).unwrap();
    folder.write("Engine/DataTable.h", "struct FTableRowBase {};\n");
    folder.write("TimewrightRows.generated.h", "#define GENERATED_BODY()\n");
    folder.write(
        "CoreMinimal.h",
        "#define USTRUCT(...)\n#define UPROPERTY(...)\nusing int32 = int;\nstruct FString {};\n\
         template <class T> struct TArray { T first; };\n",
    );
    let mut source = "#include \"TimewrightRows.h\"\n".to_owned();
    for title in ["Layers", "Effects", "Qtes", "Attacks", "ZombieKinds", "Settings", "Tracks"] {
        let rows = folder.rows(&format!("{title}.csv"));
        // A binding must name every member, and an assignment needs the right type.
        source += &format!(
            "void {title}(FTimewright{title}Row row) {{\nauto [{}] = row;\n",
            rows[0][1..].join(", ")
        );
        for (column, cell) in rows[1..].iter().flat_map(|row| rows[0].iter().zip(row).skip(1)) {
            let wanted = match cell.as_str() {
                "" => continue,
                "True" | "False" => "bool& own = MEMBER",
                _ if cell.starts_with('(') => "MEMBER.first",
                _ if cell.parse::<i32>().is_ok() => "MEMBER + 1",
                _ if cell.parse::<f32>().is_ok() => "float& own = MEMBER",
                _ => "FString& own = MEMBER",
            };
            source += &format!("{{ {}; }}\n", wanted.replace("MEMBER", &format!("row.{column}")));
        }
        source += "}\n";
    }
    folder.write("rows.cpp", &source);
    folder.tool("g++ -std=c++17 -fsyntax-only -I. rows.cpp");
    assert!(source.contains("row.game_jump_height") && source.contains("row.moves.first"));
    let curves = folder.rows("TrackCurves.csv");
    let zoom = curves.iter().find(|row| row[0] == "own_0_zoom").unwrap();
    assert_eq!([&zoom[1], &zoom[121], &zoom[241]], ["0.500000", "0.250000", "0.000000"]);
    assert!(folder.rows("Tracks.csv").iter().any(|row| row[..3] == ["own_0_zoom", "hit", "zoom"]));
}

#[test]
fn unitys_package_compiles_with_either_input_system_and_takes_in_no_script_of_the_games() {
    let folder = Folder::with_awkward_names();
    folder.write("ReleasedUnity.cs", include_str!("ReleasedUnity.cs"));
    folder.write("Unity.cs", include_str!("Unity.cs"));
    for _again in 0..2 {
        folder.printed("export awkward.toml --engine unity -o out");
    }
    let package: Value = serde_json::from_str(&folder.read("out/package.json")).unwrap();
    assert!(folder.0.path().join("out").join(package["samples"][0]["path"].as_str().unwrap()).is_dir());
    let library = format!("{COMPILE} -target:library -out:all.dll");
    for input in ["ENABLE_INPUT_SYSTEM", "ENABLE_LEGACY_INPUT_MANAGER"] {
        folder.tool(&format!(
            "{library} -d:UNITY_5_3_OR_NEWER -d:{input} ReleasedUnity.cs Unity.cs -recurse:out/*.cs"
        ));
    }
    folder.tool(&format!("{library} out/Timewright.cs out/TimewrightTuning.cs"));
    let sound = hound::WavReader::open(folder.0.path().join("out/Resources/Timewright/thump.wav")).unwrap();
    assert!(sound.into_samples::<i16>().any(|sample| sample.unwrap() > 10_000));

    folder.printed("export awkward.toml --engine unity -o .");
    assert!(!folder.0.path().join("Timewright.asmdef").exists());
}
