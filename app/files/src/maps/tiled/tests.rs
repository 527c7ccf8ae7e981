use std::io::Write;
use std::path::Path;

use base64::Engine;

use crate::maps::{self, Level};

const SQUARE: &str = r#"orientation="orthogonal" tilewidth="10" tileheight="10""#;
const FLOWERS: &str =
    r#"<layer name="Flowers"><data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1</data></layer>"#;

fn read(kind: &str, layers: &str) -> Result<Level, String> {
    let neighbours = |path: &Path| match path.to_str() {
        Some("pillar.tx") => {
            Ok(r#"<template><object width="40" height="40"><ellipse/></object></template>"#.into())
        }
        Some("hung.tsx") => {
            Ok(r#"<tileset objectalignment="topright" tilewidth="20" tileheight="10"/>"#.into())
        }
        _ => Err("no such file".into()),
    };
    maps::read(&format!(r#"<map width="4" height="4" {kind}>{layers}</map>"#), "tmx", None, &neighbours)
}

fn collision(objects: &str) -> String {
    format!(r#"<objectgroup name="Collision">{objects}</objectgroup>"#)
}

#[track_caller]
fn picture(kind: &str, layers: &str) -> String {
    read(kind, layers).unwrap().grid.rows().join(" ")
}

#[test]
fn a_tile_blocks_when_its_centre_is_inside_an_object() {
    let tilesets = r#"<tileset firstgid="1" source="lost.tsx"/><tileset firstgid="50" source="hung.tsx"/>"#;
    for (objects, expected) in [
        (r#"<object x="-90" y="6" width="114" height="10"/>"#, ".... ##.. .... ...."),
        (r#"<object x="20" width="30" height="10" rotation="90"/>"#, ".#.. .#.. .#.. ...."),
        (r#"<object x="2" y="-2" width="60" height="6" rotation="45"/>"#, "#... .#.. ..#. ...#"),
        (r#"<object width="40" height="40"><ellipse/></object>"#, ".##. #### #### .##."),
        (r#"<object x="30" width="40" height="20" rotation="90"><ellipse/></object>"#, ".##. .##. .##. .##."),
        (r#"<object width="40" height="20"><capsule/></object>"#, "#### #### .... ...."),
        (
            r#"<object><polygon points="0,0 40,0 40,30 30,30 30,10 10,10 10,20 0,20"/></object>"#,
            "#### #..# ...# ....",
        ),
        (
            r#"<object x="40" y="40" rotation="180"><polygon points="0,0 22,0 0,22"/></object>"#,
            ".... .... ...# ..##",
        ),
        (r#"<object gid="2147483649" x="10" y="30" width="10" height="20"/>"#, ".... .#.. .#.. ...."),
        (r#"<object gid="51" x="30" y="10"/>"#, ".... .##. .... ...."),
        (r#"<object template="pillar.tx"/>"#, ".##. #### #### .##."),
        (r#"<object template="pillar.tx" x="10" height="10" width="20"/>"#, ".##. .... .... ...."),
        (
            r#"<object width="9" height="9"/><object x="15" y="15"><point/></object>
            <object width="40" height="40"><text>Boss</text></object>"#,
            "#... .... .... ....",
        ),
    ] {
        let level = read(SQUARE, &[tilesets, FLOWERS, &collision(objects)].concat()).unwrap();
        assert_eq!((level.grid.rows().join(" "), level.remark), (expected.into(), None), "{objects}");
    }
}

#[test]
fn objects_follow_their_groups_an_isometric_view_and_an_infinite_map() {
    let one = collision(r#"<object width="10" height="10"/>"#);
    let moved = format!(r#"<group offsetx="30"><group offsetx="-10" offsety="10">{one}</group></group>"#);
    assert_eq!(picture(SQUARE, &moved), ".... ..#. .... ....");
    let isometric = r#"orientation="isometric" tilewidth="20" tileheight="10""#;
    assert_eq!(
        picture(isometric, &collision(r#"<object x="10" width="20" height="10"/>"#)),
        ".##. .... .... ...."
    );
    assert_eq!(picture(isometric, &moved), "..#. .... .... ....");
    let apart =
        collision(r#"<object x="-20" y="-10" width="10" height="10"/><object width="10" height="10"/>"#);
    assert_eq!(picture(&format!(r#"{SQUARE} infinite="1""#), &apart), "#.. ..#");
}

#[test]
fn what_gives_no_walls_cannot_make_a_map_fail() {
    let walls = FLOWERS.replace("Flowers", "Walls");
    for extra in [
        r#"<tileset firstgid="1" name="no count"><image source="a.png"/></tileset>"#,
        r#"<properties><property name="tint" type="color" value=""/></properties>"#,
        r#"<imagelayer name="Sky"><image source="sky.png"/></imagelayer>"#,
        r#"<layer name="Decor" width="99999"><data encoding="base64" compression="lzma">!</data></layer>"#,
        r#"<group offsetx="far"><objectgroup><object template="lost.tx" x="?"/></objectgroup></group>"#,
        r#"<tileset><tile><objectgroup name="Collision"><object width="9" height="9"/></objectgroup></tile></tileset>"#,
    ] {
        let level = read(SQUARE, &[extra, &walls].concat()).unwrap();
        assert_eq!(
            (level.grid.rows().join(" "), level.remark),
            (".... .... .... ...#".into(), None),
            "{extra}"
        );
    }
    let chunk = |name: &str, x: i32, tiles: &str| {
        format!(
            r#"<layer name="{name}"><data encoding="csv"><chunk x="{x}" width="3" height="1">{tiles}</chunk></data></layer>"#
        )
    };
    let layers = [chunk("Walls", 0, "1,0,1"), chunk("Far", 5000, "1,1,1"), chunk("Broken", 9, "1")];
    assert_eq!(picture(r#"infinite="1""#, &layers.concat()), "#.#");
}

#[test]
fn whatever_is_doubtful_is_told() {
    let block = r#"<object width="10" height="10"/>"#;
    let line = r#"<object><polyline points="0,0 40,0 40,40"/></object>"#;
    for (kind, layers, naming) in [
        (r#"orientation="hexagonal""#, FLOWERS.into(), "hexagonal"),
        (r#"orientation="staggered""#, FLOWERS.into(), "staggered"),
        (SQUARE, collision(&[block, line].concat()), "polylines"),
        (SQUARE, collision(r#"<object template="lost.tx"/>"#), "lost.tx"),
        (SQUARE, [FLOWERS, &collision("")].concat(), "`Collision` covers no tile"),
        (SQUARE, [FLOWERS, &collision(block).replace("Collision", "Solids")].concat(), "Flowers, Solids"),
        (SQUARE, FLOWERS.replace("<layer", r#"<layer width="8" height="2""#), "8×2"),
        (
            SQUARE,
            [&FLOWERS.replace(",1", "").replace("Flowers", "Rocks"), FLOWERS].concat(),
            "`Rocks`: it has 15",
        ),
    ] {
        let remark = read(kind, &layers).unwrap().remark.unwrap_or_default();
        assert!(remark.contains(naming), "{naming}: {remark}");
    }
}

#[test]
fn no_more_is_unpacked_than_the_map_declares() {
    let zeros = vec![0; 4 << 20];
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zlib.write_all(&zeros).unwrap();
    gzip.write_all(&zeros).unwrap();
    for (compression, packed) in [
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", ruzstd::encoding::compress_to_vec(&zeros[..], ruzstd::encoding::CompressionLevel::Fastest)),
    ] {
        // Only a reader that went on to the end would find that it is missing.
        let text = base64::engine::general_purpose::STANDARD.encode(&packed[..packed.len() - 8]);
        let layer = format!(
            r#"<layer name="a"><data encoding="base64" compression="{compression}">{text}</data></layer>"#
        );
        let refusal = read(SQUARE, &layer).unwrap_err();
        assert!(refusal.contains("`a`: it has more than 16 tiles"), "{refusal}");
    }
}

#[test]
fn a_wall_object_that_is_broken_or_endless_is_named() {
    let infinite = format!(r#"{SQUARE} infinite="1""#);
    for (kind, object, naming) in [
        (SQUARE, r#"<object id="7" x="NaN"/>"#, "object 7: its x"),
        (SQUARE, r#"<object id="7"><polygon points="0,0 1"/></object>"#, "object 7: its corner"),
        (&infinite, r#"<object y="-1e12" width="10" height="1e13"/>"#, "past the limit"),
    ] {
        let refusal = read(kind, &collision(object)).unwrap_err();
        assert!(refusal.contains(naming), "{refusal}");
    }
}

#[test]
fn an_old_doctype_is_read_and_xml_past_a_limit_is_refused() {
    let parse = |text: String| super::xml::parse(&text).map(drop);
    let groups = |depth| format!("<map>{}{}</map>", "<group>".repeat(depth), "</group>".repeat(depth));
    assert_eq!(
        parse(format!("\n<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'>{}", groups(32))),
        Ok(())
    );
    assert!(parse(groups(33)).unwrap_err().contains("32 deep"));
    assert!(parse(format!("<map>{}</map>", "<a/>".repeat(4_000_000))).unwrap_err().contains("4 million"));
    assert!(parse("<!DOCTYPE map [<!ENTITY a 'b'>]><map>&a;</map>".into()).unwrap_err().contains("DTD"));
}
