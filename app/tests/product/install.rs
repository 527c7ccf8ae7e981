use std::process::Command;

use super::mean_chroma;

#[test]
#[ignore = "it builds everything again: run `./dev test-install`"]
fn installs_from_git_and_renders_the_demo_away_from_the_checkout() {
    let (folder, checkout) =
        (tempfile::tempdir().unwrap(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap());
    let succeeds = |command: &mut Command| {
        assert!(command.current_dir(folder.path()).status().unwrap().success(), "{command:?}")
    };
    succeeds(Command::new(env!("CARGO")).args([
        "install",
        "--locked",
        "--root",
        ".",
        "--git",
        &format!("file://{}", checkout.display()),
        "timewright",
    ]));
    succeeds(Command::new(folder.path().join("bin/timewright")).args(["render", "demo", "-o", "demo.png"]));
    let picture = image::open(folder.path().join("demo.png")).unwrap().into_rgb8();
    assert!(mean_chroma(picture.pixels().map(|pixel| pixel.0)) > 15.0);
}
