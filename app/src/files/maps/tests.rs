use proptest::prelude::*;

use super::*;

const ROWS: [&str; 3] = ["#..#", "....", "##.#"];

#[track_caller]
fn rows(text: &str, extension: &str) -> Vec<String> {
    read(text, extension, None).unwrap().grid.rows()
}

fn tmx(infinite: u8, layers: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map version="1.10" orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8" infinite="{infinite}">
        <tileset firstgid="1" source="not here.tsx"/>{layers}</map>"#
    )
}

fn layer(name: &str, data: &str) -> String {
    format!(r#"<layer id="1" name="{name}" width="4" height="3">{data}</layer>"#)
}

/// Its last wall is a flipped tile.
const CSV: &str = r#"<data encoding="csv">1,0,0,2, 0,0,0,0, 1,1,0,2147483649</data>"#;

fn samples() -> Vec<(String, &'static str)> {
    let elements: String = ROWS
        .concat()
        .chars()
        .map(|tile| if tile == '#' { r#"<tile gid="7"/> "# } else { "<tile></tile>" })
        .collect();
    let chunk = r#"<data encoding="csv"><chunk x="-2" y="-1" width="4" height="3">1,0,0,2,0,0,0,0,1,1,0,1</chunk></data>"#;
    let packed = |kind: &str, bytes: &str| {
        tmx(0, &layer("a", &format!(r#"<data encoding="base64" {kind}>{bytes}</data>"#)))
    };
    let mut samples = vec![
        ("1,,,1\n,,,\n1,1,,1\n".into(), "csv"),
        ("Level,1,,\n1,0,,1\n,,,\n1,1,,1\n".into(), "csv"),
        ("Crypt, level 2;;;\r\n;;;\r\nX;;;x\r\n;;;\r\n#;#; ;\"#\"\r\n".into(), "CSV"),
        ("sep=;\n1,0;0,0;0;3\n0;0;0;0\n1;1;0;1\n;;;\n".into(), "csv"),
        (",,,,\n,1,0,0,1,\n,0,0,0,0,\n,1,1,0,1,\n".into(), "csv"),
        ("0,-1,-1,12\n-1,-1,-1,-1\n0,0,-1,-1610612733\n".into(), "csv"),
        ("１,0,0,＃\n  \n0,0,0,0\n1,1,0,1\n".into(), "csv"),
        ("type octile\rheight 3\rwidth 4\rmap\r@..T\r.GS.\r@@.@\r".into(), "map"),
        ("The crypt\n\n#..#  \r\n....\r\n##.#\r\n\r\n".into(), "txt"),
        ("type octile\nheight 3\nwidth 4\nmap\n@..T\n.GS.\n@@.@\n".into(), "map"),
        (tmx(0, &layer("a", CSV)), "tmx"),
        (tmx(0, &layer("a", &format!("<data>{elements}</data>"))), "tmx"),
        (tmx(1, &layer("a", chunk)), "tmx"),
        (
            tmx(
                0,
                &format!(
                    r#"{}<group id="9">{}</group>"#,
                    layer("Decor", &CSV.replace('2', "0")),
                    layer("Walls", CSV)
                ),
            ),
            "tmx",
        ),
        (packed("", "AQAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAQAAAAAAAAABAAAA"), "tmx"),
        (packed(r#"compression="zlib""#, "eJxjZEAARgZMwIgkDqIBAKQABg=="), "tmx"),
        (packed(r#"compression="gzip""#, "H4sIAAAAAAACA2NkQABGBkzAiCQOogFHMTjXMAAAAA=="), "tmx"),
    ];
    samples.extend(cfg!(feature = "zstd").then(|| {
        (
            packed(
                r#"compression="zstd""#,
                "KLUv/SAwgQEAAQAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAQAAAAAAAAABAAAA",
            ),
            "tmx",
        )
    }));
    samples
}

#[test]
fn one_level_reads_the_same_from_every_kind_of_file() {
    samples().iter().for_each(|(text, extension)| assert_eq!(rows(text, extension), ROWS, "{text}"));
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
        (tmx(0, &"<group>".repeat(9000)), "tmx", "32 deep"),
        (tmx(0, &layer("a", r#"<data encoding="csv">1,0</data>"#)), "tmx", "Tiled map"),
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
