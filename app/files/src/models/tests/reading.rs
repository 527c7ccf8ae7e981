//! What each format and encoding reads as.

use super::*;

#[test]
fn step_linear_and_cubic_keys_give_their_own_poses_and_hold_past_their_ends() {
    let mut sample = cube();
    let [low, high] = [[0.0; 3], [0.0, 4.0, 0.0]];
    sample.key("step", (0, "translation"), "STEP", &[0.0, 2.0], &[low, high]);
    sample.key("linear", (0, "translation"), "LINEAR", &[0.0, 2.0], &[low, high]);
    sample.key(
        "cubic",
        (0, "translation"),
        "CUBICSPLINE",
        &[0.0, 2.0],
        &[low, low, [0.0, 8.0, 0.0], low, high, low],
    );
    let model = model(&sample);
    let rise = |seconds| ["step", "linear", "cubic"].map(|clip| top(&model, clip, seconds).y - 1.0);
    // Halfway, the curve is above the line by an eighth of the span times its first tangent.
    assert_eq!([rise(1.0), rise(9.0)], [[0.0, 2.0, 4.0], [4.0; 3]]);
}

#[test]
fn skinned_and_rigid_parts_follow_their_bones() {
    let model = model(&Sample::fighter());
    assert!(top(&model, "Idle", 0.0).abs_diff_eq(vec3(0.3, 2.0, 1.0), 1e-4));
    assert!(top(&model, "Death01", 0.5).abs_diff_eq(vec3(0.3, 1.2, 0.0), 1e-4));
    assert!((top(&model, "Attack_Chop", 0.7).y - (1.2 + 1.3_f32.sin())).abs() < 0.01);
}

#[test]
fn quantised_interleaved_and_sparse_data_read_like_plain_data() {
    let mut sample = cube();
    let corners: [[u16; 4]; 8] =
        std::array::from_fn(|nth| std::array::from_fn(|axis| u16::MAX * (nth >> axis & 1) as u16));
    let positions = sample.accessor(bytemuck::cast_slice(&corners), 5123, "VEC3", 8);
    let view = sample.tree["accessors"][positions]["bufferView"].as_u64().unwrap() as usize;
    sample.tree["bufferViews"][view]["byteStride"] = 8.into();
    sample.tree["accessors"][positions]["normalized"] = true.into();
    let mut sparse = sample.clone();
    sample.tree["meshes"][0]["primitives"][0]["attributes"]["POSITION"] = positions.into();
    assert_eq!(model(&sample).bounds(&model(&sample).skeleton.rest()).unwrap().size(), Vec3::ONE);

    let (rows, values) = (sparse.view(&[7]), sparse.view(bytemuck::cast_slice(&[2.0_f32, 3.0, 4.0])));
    sparse.tree["accessors"][0]["sparse"] = json!({ "count": 1, "indices": { "bufferView": rows, "componentType": 5121 }, "values": { "bufferView": values } });
    assert_eq!(model(&sparse).bounds(&model(&sparse).skeleton.rest()).unwrap().max, vec3(2.0, 3.0, 4.0));
}

#[test]
fn meshopt_data_reads_like_plain_data() {
    let plain = Sample::fighter();
    let mut packed = plain.clone();
    for accessor in plain.tree["accessors"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|own| own["componentType"] == 5126 && own["type"] == "VEC3")
    {
        let view = accessor["bufferView"].as_u64().unwrap() as usize;
        let [offset, length] = ["byteOffset", "byteLength"]
            .map(|key| plain.tree["bufferViews"][view][key].as_u64().unwrap() as usize);
        let rows: Vec<[f32; 3]> = bytemuck::pod_collect_to_vec(&plain.data[offset..][..length]);
        let own = packed.view(&meshopt::encode_vertex_buffer(&rows).unwrap());
        let mut packing = packed.tree["bufferViews"][own].clone();
        (packing["mode"], packing["byteStride"], packing["count"]) =
            ("ATTRIBUTES".into(), 12.into(), rows.len().into());
        packed.tree["bufferViews"][view] = json!({ "buffer": 1, "byteLength": length, "extensions": { "EXT_meshopt_compression": packing } });
    }
    assert_eq!(top(&model(&packed), "Death01", 0.3), top(&model(&plain), "Death01", 0.3));
    packed.tree["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["byteStride"] = 6.into();
    assert!(refusal_of(&packed).contains("meshopt"));
}

#[test]
fn a_draco_mesh_follows_its_joints_and_a_damaged_one_is_refused() {
    use draco_core::{DataType, GeometryAttributeType as Kind};
    let mut mesh = draco_core::Mesh::new();
    let corners = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 3.0, 0.0];
    let attributes = [
        (Kind::Position, 3, DataType::Float32, bytemuck::cast_slice(&corners)),
        (Kind::Generic, 4, DataType::Uint8, &[0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0][..]),
        (Kind::Generic, 4, DataType::Uint8, &[255, 0, 0, 0].repeat(3)[..]),
    ];
    for (kind, width, number, bytes) in attributes {
        let mut attribute = draco_core::PointAttribute::new();
        attribute.init(kind, width, number, false, 3);
        attribute.buffer_mut().write(0, bytes);
        mesh.add_attribute(attribute);
    }
    mesh.add_face([0, 1, 2].map(draco_core::PointIndex));
    let (mut encoder, mut packed) = (draco_core::MeshEncoder::new(), draco_core::EncoderBuffer::new());
    encoder.set_mesh(mesh);
    encoder.encode(&draco_core::EncoderOptions::new(), &mut packed).unwrap();
    let with = |bytes: &[u8]| {
        let mut sample = Sample::fighter();
        let view = sample.view(bytes);
        sample.tree["meshes"][0]["primitives"][0]["extensions"] = json!({ "KHR_draco_mesh_compression":
            { "bufferView": view, "attributes": { "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2 } } });
        sample.key("Stretch", (2, "translation"), "STEP", &[0.0], &[[0.0, 1.2, 0.0]]);
        sample
    };
    assert!(top(&model(&with(packed.data())), "Stretch", 0.0).abs_diff_eq(vec3(1.0, 4.0, 1.0), 1e-3));
    assert!(refusal_of(&with(&packed.data()[..30])).contains("Draco"));
}

#[test]
fn extras_may_be_any_value_anywhere() {
    fn add(tree: &mut Value, extras: &Value) {
        match tree {
            Value::Array(items) => items.iter_mut().for_each(|item| add(item, extras)),
            Value::Object(table) => {
                // A primitive's attributes are the one table that takes none.
                table
                    .iter_mut()
                    .filter(|(key, _)| *key != "attributes")
                    .for_each(|(_, own)| add(own, extras));
                table.insert("extras".into(), extras.clone());
            }
            _ => {}
        }
    }
    for extras in [json!("by Ada"), json!([1, "two"]), json!(3), json!(true), json!(null), json!({ "a": [] })]
    {
        let mut sample = Sample::fighter();
        add(&mut sample.tree, &extras);
        assert!(top(&model(&sample), "Idle", 0.0).abs_diff_eq(vec3(0.3, 2.0, 1.0), 1e-4), "{extras}");
    }
}

#[test]
fn what_cannot_be_shown_is_named_and_the_rest_loads() {
    let mut sample = painted(json!({ "uri": "data:image/png;base64,AAAA" }));
    let mut lines = sample.tree["meshes"][0]["primitives"][0].clone();
    (lines["mode"], lines["targets"]) = (1.into(), json!([{ "POSITION": 0 }]));
    sample.part("Lines", lines);
    sample.key("Glow", (0, "scale"), "LINEAR", &[0.0], &[[1.0; 3]]);
    sample.tree["animations"][0]["channels"][0]["target"] = json!({ "path": "pointer" });
    let model = model(&sample);
    assert_eq!(model.parts().len(), 1);
    for word in ["texture 0 is damaged", "morph", "lines", "materials"] {
        assert!(remarks(&model).iter().any(|remark| remark.contains(word)), "{word}: {:?}", remarks(&model));
    }
}

#[test]
fn a_custom_shaders_textures_are_known_by_their_inputs_and_files() {
    for (input, file, slot) in [
        ("Maya|DiffuseTexture", "wood.png", Some(Slot::Color)),
        ("3dsMax|main|Tex0", "wood_normal.png", Some(Slot::Normal)),
        ("Maya|TEX_emissive_map", "wood.png", Some(Slot::Emission)),
        ("Maya|SpecularTexture", "wood.png", None),
    ] {
        let folder = Folder::new();
        folder.put(file, png(4, 4));
        let model =
            folder.load("a.fbx", FBX.replace("DiffuseColor", input).replace("wood.png", file)).unwrap().model;
        let material = &model.paints()[0].material;
        assert_eq!(Slot::ALL.into_iter().find(|&own| material.texture(own).is_some()), slot, "{input}");
    }
}

#[test]
fn a_dense_mesh_keeps_every_triangle_and_is_simplified_in_pieces_that_leave_no_gaps() {
    const SIDE: u32 = 330;
    let corner = |nth: u32| [(nth % SIDE) as f32, 0.2 * (nth as f32).sin(), (nth / SIDE) as f32];
    let cells = (0..SIDE * (SIDE - 1)).filter(|nth| nth % SIDE < SIDE - 1);
    let indices: Vec<_> =
        cells.flat_map(|nth| [0, SIDE, 1, 1, SIDE, SIDE + 1].map(|step| nth + step)).collect();
    let mut sample = Sample::empty();
    let positions = sample.floats(&Vec::from_iter((0..SIDE * SIDE).map(corner)));
    let list = sample.accessor(bytemuck::cast_slice(&indices), 5125, "SCALAR", indices.len());
    sample.part("Ground", json!({ "attributes": { "POSITION": positions }, "indices": list }));
    let model = model(&sample);
    let skin = &model.skinned().unwrap().skin;
    let [whole, coarse] = [0, 2].map(|level| skin.surfaces[0].levels[level].clone());
    assert!(whole.len() == indices.len() && coarse.len() < whole.len() / 10, "{coarse:?}");
    let triangles = skin.indices[coarse.start as usize..coarse.end as usize].as_chunks::<3>().0;
    let area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| skin.vertices[index as usize].position());
        0.5 * (b - a).cross(c - a).y
    };
    assert!((triangles.iter().map(area).sum::<f32>() - 329.0 * 329.0).abs() < 1.0);
}

#[test]
fn a_vrm_of_either_version_states_its_joints() {
    for extension in [
        json!({ "VRM": { "humanoid": { "humanBones": [{ "bone": "leftUpperArm", "node": 4 }] } } }),
        json!({ "VRMC_vrm": { "humanoid": { "humanBones": { "leftUpperArm": { "node": 4 } } } } }),
    ] {
        let mut sample = Sample::fighter();
        sample.tree["extensions"] = extension;
        let model = Folder::new().load("avatar.VRM", sample.glb()).unwrap().model;
        assert_eq!(model.skeleton[model.joints[&timewright_sim::tuning::Joint::LeftUpperArm]].name, "Hand.L");
    }
}

#[test]
fn a_mirrored_part_is_not_inside_out() {
    let outward = |scale: f32| {
        let mut sample = cube();
        sample.tree["nodes"][0]["scale"] = json!([scale, 1, 1]);
        let model = model(&sample);
        let skinned = model.skinned().unwrap();
        let joints = skinned.joints(&model.skeleton.places(&model.skeleton.rest(), glam::Affine3A::IDENTITY));
        let [a, b, c] = [0, 1, 2]
            .map(|corner| skinned.skin.vertices[skinned.skin.indices[corner] as usize].posed(&joints));
        (b - a).cross(c - a).dot(a - vec3(0.5 * scale, 0.5, 0.5)) > 0.0
    };
    assert!(outward(1.0) && outward(-1.0));
}

#[test]
fn an_fbx_has_its_axes_its_clip_named_after_the_file_and_a_texture_from_beside_it() {
    let folder = Folder::new();
    assert!(remarks(&folder.load("Hero@Rise.FBX", FBX).unwrap().model)[0].contains("wood.png is missing"));
    folder.put("textures/wood.png", png(4, 4));
    let loaded = folder.load("Hero@Rise.FBX", FBX).unwrap();
    assert_eq!(
        (loaded.model.up, textures(&loaded), loaded.model.clips[0].length),
        (Vec3::Z, 1, Flicks::SECOND)
    );
    assert!(top(&loaded.model, "Rise", 0.5).abs_diff_eq(vec3(55.0, 0.0, 205.0), 1e-3));
    assert!(folder.load("cut.fbx", &FBX[..700]).err().unwrap().contains("damaged"));
}

#[test]
fn an_fbx_take_whose_keys_lie_outside_its_range_plays_those_keys() {
    let late = FBX.replace("a: 0,46186158000", "a: 184744632000,277116948000");
    let model = Folder::new().load("Rise.fbx", late).unwrap().model;
    assert_eq!((model.clips[0].length.seconds(), top(&model, "Rise", 1.0).z), (2.0, 205.0));
}
