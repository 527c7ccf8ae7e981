//! Models that are too large, or damaged.

use proptest::prelude::*;

use super::*;

#[test]
fn each_limit_is_named() {
    let mut crowded = cube();
    crowded.tree["accessors"][1]["count"] = 6_000_003.into();
    assert!(refusal_of(&crowded).contains("2 million"));
    let mut jointed = cube();
    jointed.tree["nodes"] = vec![json!({ "mesh": 0 }); 1025].into();
    jointed.push("skins", json!({ "joints": (0..1025).collect::<Vec<_>>() }));
    assert!(refusal_of(&jointed).contains("1025 joints"));
    let mut wide = painted(json!({ "bufferView": 2 }));
    wide.view(&png(8193, 1));
    assert!(refusal_of(&wide).contains("8193×1"));
    let folder = Folder::new();
    std::fs::File::create(folder.put("skin.png", "")).unwrap().set_len(MOST_BYTES as u64).unwrap();
    assert!(
        folder.load("a.glb", painted(json!({ "uri": "skin.png" })).glb()).err().unwrap().contains("256 MB")
    );
    let mut knotted = cube();
    knotted.tree["nodes"][0]["children"] = json!([0]);
    assert!(refusal_of(&knotted).contains("own ancestor"));
}

#[test]
fn one_texture_too_many_is_refused_before_any_is_decoded() {
    // Only their headers are there, so none could be decoded.
    let header = &png(8192, 8192)[..60];
    let with = |count: usize| {
        let mut sample = Sample::empty();
        let view = sample.view(header);
        for nth in 0..count {
            sample.push("images", json!({ "bufferView": view }));
            sample.push("textures", json!({ "source": nth }));
            sample.push(
                "materials",
                json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": nth } } }),
            );
            let mut block = sample.block([0.0; 3], [1.0; 3]);
            block["material"] = nth.into();
            sample.part("Cube", block);
        }
        let (folder, progress) = (Folder::new(), Progress::start());
        (load(&folder.put("a.glb", sample.glb()), None, &progress).map(drop), progress.steps().0)
    };
    let (refusal, steps) = with(17);
    assert!(refusal.unwrap_err().to_string().contains("limit of 16") && steps == 0 && with(16).0.is_ok());
}

/// Every number in the tree.
fn numbers<'a>(tree: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match tree {
        Value::Array(items) => items.iter_mut().for_each(|item| numbers(item, found)),
        Value::Object(items) => items.values_mut().for_each(|item| numbers(item, found)),
        Value::Number(_) => found.push(tree),
        _ => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(15), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_mangled_model_is_refused_or_can_be_posed(
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&[0, 1, 2, 7, 5121, 1 << 31, u64::MAX][..])), 0..3),
        flips in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&[0, 0x7f, 0xff][..])), 0..6),
    ) {
        let mut sample = Sample::fighter();
        sample.key("Spin", (HIPS, "scale"), "CUBICSPLINE", &[0.0], &[[1.0; 3]; 3]);
        let mut all = Vec::new();
        numbers(&mut sample.tree, &mut all);
        for (place, number) in changes {
            let place = place.index(all.len());
            *all[place] = number.into();
        }
        let mut text = FBX.as_bytes().to_vec();
        for (place, byte) in flips {
            *place.get_mut(&mut sample.data) = byte;
            *place.get_mut(&mut text) = b"19-"[usize::from(byte) % 3];
        }
        let folder = Folder::new();
        for loaded in [folder.load("a.glb", sample.glb()), folder.load("a.fbx", text)].into_iter().flatten() {
            let character = timewright_figures::Character::new(loaded.model, Cast::built_in(), &Default::default());
            let attack = Default::default();
            if let Some(retiming) = character.retiming(None, &attack) {
                prop_assert!(retiming.contact.is_sorted() && retiming.contact[1] <= retiming.clip.length);
            }
            character.pose(&timewright_figures::Performance { pace: 1.0, top_speed: 1.0, ..Default::default() }, glam::Affine3A::IDENTITY);
        }
    }
}
