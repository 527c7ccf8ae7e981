//! Which files beside a model are read, and which are kept in a take.

use super::*;

#[test]
fn a_model_reaches_only_the_files_in_its_folder_and_its_copy_needs_none() {
    let folder = Folder::new();
    let outside = folder.put("secret.png", png(4, 4));
    folder.put("hero/my maps/skin.png", png(4, 4));
    let load_with = |uri: &str| {
        let sample = painted(json!({ "uri": uri }));
        folder.put("hero/a b.bin", &sample.data);
        // As Notepad saves it.
        folder.load("hero/a.gltf", [&b"\xef\xbb\xbf"[..], &sample.gltf("a%20b.bin")].concat()).unwrap()
    };
    #[cfg(unix)]
    std::os::unix::fs::symlink(&outside, folder.0.path().join("hero/link.png")).unwrap();
    for uri in [
        "../secret.png",
        "%2e%2e/secret.png",
        outside.to_str().unwrap(),
        "http://127.0.0.1:9/a.png",
        "link.png",
        "gone.png",
    ] {
        let loaded = load_with(uri);
        assert_eq!(
            (textures(&loaded), loaded.file.beside.len(), remarks(&loaded.model).len()),
            (0, 1, 1),
            "{uri}"
        );
    }
    let loaded = load_with("./my%20maps\\skin.png");
    assert_eq!(loaded.file.beside.keys().collect::<Vec<_>>(), ["a b.bin", "my maps/skin.png"]);
    assert_eq!(
        textures(&load(Path::new("nowhere/a.gltf"), Some(&loaded.file), &Progress::start()).unwrap()),
        1
    );
    assert!(
        folder.load("hero/b.gltf", cube().gltf("gone.bin")).err().unwrap().contains("gone.bin is missing")
    );
}

const SECRET: &str =
    "PASSWORD=not-a-picture, and long enough to be read as the corners of a cube, if anyone should try it";

/// What a take would hold beside the model. That copy must show as much as the files did.
fn kept(loaded: &Loaded, name: &str) -> Vec<String> {
    let copy = load(Path::new(name), Some(&loaded.file), &Progress::start()).unwrap();
    assert_eq!((textures(&copy), copy.model.parts().len()), (textures(loaded), loaded.model.parts().len()));
    loaded.file.beside.keys().cloned().collect()
}

#[test]
fn a_file_that_is_no_picture_is_not_kept_but_is_still_watched() {
    let folder = Folder::new();
    for name in [".env", "notes.txt", "skin.png"] {
        folder.put(name, SECRET);
        let gltf = folder.load("a.glb", painted(json!({ "uri": name })).glb()).unwrap();
        let fbx = folder.load("a.fbx", FBX.replace("wood.png", name)).unwrap();
        assert_eq!([kept(&gltf, "a.glb"), kept(&fbx, "a.fbx")], [[""; 0]; 2], "{name}");
        assert_eq!([gltf.paths_read, fbx.paths_read], [[name]; 2]);
    }
    folder.put("wood.png", png(4, 4));
    assert_eq!(kept(&folder.load("a.fbx", FBX).unwrap(), "a.fbx"), ["wood.png"]);
}

#[test]
fn a_buffer_is_kept_only_if_it_is_named_as_one_and_something_in_it_is_shown() {
    let folder = Folder::new();
    // The second buffer's view is the third of a painted cube.
    let load_with = |uri: &str, change: fn(&mut Value)| {
        let sample = painted(json!({ "uri": "gone.png" }));
        folder.put("a.bin", &sample.data);
        let mut tree: Value = serde_json::from_slice(&sample.gltf("a.bin")).unwrap();
        let length = std::fs::metadata(folder.0.path().join(uri)).map_or(0, |file| file.len());
        tree["buffers"].as_array_mut().unwrap().push(json!({ "uri": uri, "byteLength": length }));
        tree["bufferViews"].as_array_mut().unwrap().push(json!({ "buffer": 1, "byteLength": length }));
        change(&mut tree);
        folder.load("a.gltf", tree.to_string()).map(|loaded| kept(&loaded, "a.gltf"))
    };
    let as_picture = |tree: &mut Value| tree["images"][0] = json!({ "bufferView": 2 });
    let as_corners = |tree: &mut Value| tree["accessors"][0]["bufferView"] = 2.into();
    let mut strangers = vec![".env", "id_rsa", "keys.json", ".cache/session.bin"];
    for name in strangers.iter().chain(&["save.bin"]) {
        folder.put(name, SECRET);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(".env", folder.0.path().join("link.bin")).unwrap();
        strangers.push("link.bin");
    }
    for name in strangers.iter().chain(&["save.bin", "gone.bin"]) {
        assert_eq!(
            [load_with(name, |_| {}).unwrap(), load_with(name, as_picture).unwrap()],
            [["a.bin"]; 2],
            "{name}"
        );
    }
    for name in strangers {
        assert!(load_with(name, as_corners).unwrap_err().contains("must end in .bin"), "{name}");
    }
    folder.put("skin.bin", png(4, 4));
    assert_eq!(load_with("skin.bin", as_picture).unwrap(), ["a.bin", "skin.bin"]);
    folder.put("corners.BIN", &cube().data);
    assert_eq!(load_with("corners.BIN", as_corners).unwrap(), ["a.bin", "corners.BIN"]);
}
