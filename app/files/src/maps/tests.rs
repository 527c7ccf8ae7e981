use proptest::prelude::*;

use super::samples::{CSV, ROWS, layer, samples, tmx};
use super::*;

fn read(text: &str, extension: &str, wall_layer: Option<&str>) -> Result<Level, String> {
    super::read(text, extension, wall_layer, &|_| Err("no such file".into()))
}

#[track_caller]
fn rows(text: &str, extension: &str) -> Vec<String> {
    read(text, extension, None).unwrap().grid.rows()
}

#[test]
fn one_level_reads_the_same_from_every_kind_of_file() {
    for (text, extension) in samples() {
        assert_eq!(rows(&text, extension), ROWS, "{text}");
        assert_eq!(read(&text, extension, None).unwrap().remark, None, "{text}");
    }
}

#[test]
fn a_top_row_of_named_tiles_is_part_of_the_level() {
    assert_eq!(rows("brick,brick,brick\n4,-1,4\n", "csv"), ["###", "#.#"]);
}

#[test]
fn an_uneven_row_and_a_doubtful_title_are_told() {
    for (text, naming) in [
        ("1,1,1\r\n1,0,1\r\n1,1", "line 3: this row has 2 cells, not 3"),
        ("1,1,1,1\n1,0,1\n1,1,1", "line 1: this row has 4 cells, not 3"),
        ("1,1,1\n1,-1,1\n1,1,", "line 3: this row has 2"),
        ("brick,brick,brick\n1,0,1", "line 1 is left out"),
        ("A,B,C\n1,-1,1", "line 1 is read as named tiles"),
    ] {
        let remark = read(text, "csv", None).unwrap().remark.unwrap_or_default();
        assert!(remark.contains(naming), "{text}: {remark}");
    }
}

#[test]
fn json_levels_get_advice_whether_opened_or_named() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, advice) in [
        ("a.tmj", "{}", "Tiled's JSON"),
        ("a.json", r#"{ "tiledversion": "1.11" }"#, "Tiled's JSON"),
        ("a.LDtk", "{}", "LDtk's own"),
        ("b.json", r#"{ "__header__": {} }"#, "LDtk's own"),
        ("c.json", "{}", "as .tmx"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
        std::fs::write(folder.path().join("names.toml"), format!("arena.map = '{name}'")).unwrap();
        for opened in [name, "names.toml"] {
            let refusal = crate::Opened::file(&folder.path().join(opened)).err().unwrap().to_string();
            assert!(refusal.contains(name) && refusal.contains(advice), "{refusal}");
        }
    }
}

#[test]
fn among_unnamed_layers_the_choice_is_told_and_can_be_made() {
    let full = r#"<data encoding="csv">1,1,1,1,1,1,1,1,1,1,1,1</data>"#;
    let text = tmx(
        0,
        &[layer("Ground", full), layer("Rocks", CSV), layer("Decor", &CSV.replace("1,1,0", "0,0,0"))]
            .concat(),
    );
    let level = read(&text, "tmx", None).unwrap();
    assert!(level.grid.rows() == ROWS && level.remark.unwrap().contains("`Rocks`"));
    assert_eq!(read(&text, "tmx", Some("decor")).unwrap().grid.rows()[2], "...#");
    assert!(read(&text, "tmx", Some("Walls")).unwrap_err().contains("Ground, Rocks, Decor"));
}

#[test]
fn what_cannot_be_a_level_is_refused_with_its_place_and_cause() {
    for (text, extension, naming) in [
        ("1,0\n1,lava\n".into(), "csv", "line 2, column 2: \"lava\""),
        ("1,S\n1,0\n".into(), "csv", "line 1, column 2"),
        ("#REF!,1,1\n1,0,1\n".into(), "csv", "line 1, column 1"),
        ("1,1\n1,1\n".into(), "csv", "no open tile"),
        (",".repeat(1024), "csv", "1024"),
        ("#.\n#.#\n".into(), "txt", "line 2: this row has 3"),
        ("#.#\n#S.\n".into(), "txt", "line 2: 'S'"),
        (".\n".repeat(1025), "txt", "1024"),
        (tmx(0, "").replace(r#"width="4""#, r#"width="90000""#), "tmx", "1024"),
        (tmx(0, &("<group>".repeat(9000) + &"</group>".repeat(9000))), "tmx", "32 deep"),
        (tmx(0, &layer("a", r#"<data encoding="csv">1,0</data>"#)), "tmx", "`a`: it has 2 tiles"),
        (tmx(0, &layer("a", &CSV.replace("2,", "2,0,"))), "tmx", "`a`: it has more than 12 tiles"),
        (tmx(0, &layer("a", CSV)).replace("</map>", ""), "tmx", "cut short"),
        ("1,0\r\n\r\n1,lava\r\n".into(), "csv", "line 3, column 2"),
    ] {
        let refusal = read(&text, extension, None).unwrap_err();
        assert!(refusal.contains(naming), "{refusal}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: prop::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_mangled_map_is_refused_or_has_somewhere_to_stand(
        (text, extension) in prop::sample::select(samples()),
        changes in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, "[-0-9,;\"<>/#.\n é]{0,3}"), 1..4),
    ) {
        let mut text = text;
        for (place, length, new) in changes {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), &new);
        }
        if let Ok(Level { grid, .. }) = read(&text, extension, None) {
            prop_assert!(grid.is_open(grid.nearest_open(Default::default())));
        }
    }
}
