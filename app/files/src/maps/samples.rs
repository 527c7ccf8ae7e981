//! One level in every kind of file, for the tests.

pub const ROWS: [&str; 3] = ["#..#", "....", "##.#"];

pub fn tmx(infinite: u8, layers: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map version="1.10" orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8" infinite="{infinite}">
        <tileset firstgid="1" source="not here.tsx"/>{layers}</map>"#
    )
}

pub fn layer(name: &str, data: &str) -> String {
    format!(r#"<layer id="1" name="{name}" width="4" height="3">{data}</layer>"#)
}

/// Its last wall is a flipped tile.
pub const CSV: &str = r#"<data encoding="csv">1,0,0,2, 0,0,0,0, 1,1,0,2147483649</data>"#;

pub fn samples() -> Vec<(String, &'static str)> {
    let elements: String = ROWS
        .concat()
        .chars()
        .map(|tile| if tile == '#' { r#"<tile gid="7"/> "# } else { "<tile></tile>" })
        .collect();
    let chunk = r#"<data encoding="csv"><chunk x="-2" y="-1" width="4" height="3">1,0,0,2,0,0,0,0,1,1,0,1</chunk></data>"#;
    let packed = |kind: &str, bytes: &str| {
        tmx(0, &layer("a", &format!(r#"<data encoding="base64" {kind}>{bytes}</data>"#)))
    };
    vec![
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
        ("brick,-1,-1,door\n-1,-1,-1,-1\n0,old wall,-1,4\n".into(), "csv"),
        ("Crypt,,,\nbrick,-1,-1,3\n-1,-1,-1,-1\n0,0,-1,4\n".into(), "csv"),
        ("1,0,0,1,\n0,0,0,0,\n1,1,0,1".into(), "csv"),
        (
            tmx(
                0,
                r#"<objectgroup name="Walls"><object width="8" height="8"/><object gid="1" x="24" y="8"/>
                <object y="16"><polygon points="0,0 16,0 16,8 0,8"/></object>
                <object x="32" y="16" width="8" height="8" rotation="90"><ellipse/></object></objectgroup>"#,
            ),
            "tmx",
        ),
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
        (
            packed(
                r#"compression="zstd""#,
                "KLUv/SAwgQEAAQAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAQAAAAAAAAABAAAA",
            ),
            "tmx",
        ),
    ]
}
