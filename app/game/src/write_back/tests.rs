use timewright_sim::trace::{GameValue, ValueKind};

use super::*;

/// A project with one file, and the proposal to set the variable there from `old` to `new`.
fn proposed(
    (file, text): (&str, &str),
    (section, variable, kind): (&str, &str, ValueKind),
    [old, new]: [&[f64]; 2],
) -> (tempfile::TempDir, Proposal) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(timewright_sim::tuning::file_name(file)), text).unwrap();
    let (mut declared, mut tuning) = (GameValues::new(), Tuning::default());
    for ((&default, &wanted), axis) in old.iter().zip(new).zip(["x", "y", "z"]) {
        let (file, section, variable) = (file.into(), section.into(), variable.into());
        let exported = Some(Exported { file, section, variable, kind, ..Exported::default() }.into());
        declared.insert(axis.into(), GameValue { default, exported, ..GameValue::default() });
        tuning.game.insert(axis.into(), wanted);
    }
    let proposal = Proposal::new(folder.path(), &declared, &tuning);
    (folder, proposal)
}

fn written(file: (&str, &str), variable: (&str, &str, ValueKind), values: [&[f64]; 2]) -> String {
    let (folder, proposal) = proposed(file, variable, values);
    assert_eq!((proposal.lines.len(), &proposal.left), (1, &Vec::new()), "{}", file.1);
    proposal.write().unwrap();
    std::fs::read_to_string(folder.path().join(file.0)).unwrap()
}

#[test]
fn a_scripts_default_changes_however_it_is_declared_and_nothing_else_does() {
    let decoys = "\u{feff}# var speed = 1\r\nconst HELP = \"\"\"\r\nvar speed = 2\r\n\"\"\"\r\nvar speed_up = 3\r\nfunc f():\r\n\tvar speed = 4\r\n";
    for (before, after) in [
        ("@export var speed: float = 5.0  # é: fast", "@export var speed: float = 7.0  # é: fast"),
        ("@export var speed := 5.0", "@export var speed := 7.0"),
        ("@export var speed=5.0;", "@export var speed=7.0;"),
        (
            "@export_range(0, 9, 1, \"suffix:#\") var speed = 10.0 / 2.0:\r\n\tset = _set",
            "@export_range(0, 9, 1, \"suffix:#\") var speed = 7.0:\r\n\tset = _set",
        ),
        ("@export var speed: float # none", "@export var speed: float = 7.0 # none"),
        (
            "@export\r\nvar speed: float:\r\n\tset(own): pass",
            "@export\r\nvar speed: float = 7.0:\r\n\tset(own): pass",
        ),
        ("@export var speed: float = (\r\n\t2.0 # half\r\n\t+ 3.0\r\n)", "@export var speed: float = 7.0"),
    ] {
        let text = written(
            ("a.gd", &format!("{decoys}{before}\r\n")),
            ("", "speed", ValueKind::Number),
            [&[5.0], &[7.0]],
        );
        assert_eq!(text, format!("{decoys}{after}\r\n"));
    }
    let whole = written(("a.gd", "@export var lives = 3"), ("", "lives", ValueKind::Whole), [&[3.0], &[4.4]]);
    assert_eq!(whole, "@export var lives = 4");
    let switch =
        written(("a.gd", "@export var can: bool\n"), ("", "can", ValueKind::Switch), [&[0.0], &[1.0]]);
    assert_eq!(switch, "@export var can: bool = true\n");
}

const SCENE: &str = r#"[gd_scene format=3]

[sub_resource type="Resource" id="Stats_1"]
push = Vector2(1, 2.5)

[node name="Level" type="Node2D"]
push = Vector2(1, 2.5)
text = "a \" sign
[node name=\"Bee\" parent=\"Hive\"]
push = Vector2(1, 2.5)
"

[node name="Bee" parent="." instance=ExtResource("1")]
push = Vector2(1, 2.5)

[node name="Bee" type="Node2D" parent="Hive" unique_id=7]
push_more = 1
push = Vector2(1, 2.5)
"#;

#[test]
fn a_scene_changes_in_the_one_node_or_resource() {
    for (section, line) in [("Stats_1", 4), (".", 7), ("Bee", 14), ("Hive/Bee", 18)] {
        let text =
            written(("a.tscn", SCENE), (section, "push", ValueKind::Number), [&[1.0, 2.5], &[1.0, -3.0]]);
        let changed = (1..).zip(text.lines().zip(SCENE.lines())).filter(|(_, (new, old))| new != old);
        assert_eq!(
            Vec::from_iter(changed.map(|(number, (new, _))| (number, new))),
            [(line, "push = Vector2(1, -3)")]
        );
    }
}

#[test]
fn what_has_changed_meanwhile_or_lies_elsewhere_is_never_written() {
    let variable = ("", "speed", ValueKind::Number);
    for (file, text, cause) in [
        ("a.gd", "@export var speed = 6.0", "changed to 6.0 since"),
        ("a.gd", "@export var pace = 5.0", "set it to 7.0 in Godot"),
        ("a.gd", "@export var speed: float \\\n\t= 5.0", "set it to 7.0 in Godot"),
        ("a.gd", "@export var speed = (5.0\nfunc f():\n\tpass", "set it to 7.0 in Godot"),
        ("a.gd", "@export var speed =\n", "set it to 7.0 in Godot"),
        ("../a.gd", "@export var speed = 5.0", "only .gd"),
        ("a.res", "speed = 5.0", "only .gd"),
    ] {
        let (_folder, proposal) = proposed((file, text), variable, [&[5.0], &[7.0]]);
        assert!(proposal.left[0].contains(cause) && proposal.write().unwrap().is_empty(), "{proposal:?}");
    }
    let (folder, proposal) = proposed(("a.gd", "@export var speed = 5.0"), variable, [&[5.0], &[7.0]]);
    let theirs = "@export var speed = 5.0 # mine";
    std::fs::write(folder.path().join("a.gd"), theirs).unwrap();
    assert!(proposal.write().unwrap_err().to_string().contains("nothing was written"));
    assert_eq!(std::fs::read_to_string(folder.path().join("a.gd")).unwrap(), theirs);
}
