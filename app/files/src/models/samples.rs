//! Small models that the tests make for themselves.

use glam::{Mat4, Quat, Vec3};
use serde_json::{Value, json};

/// A glTF file as it is built up.
#[derive(Clone)]
pub struct Sample {
    pub tree: Value,
    pub data: Vec<u8>,
}

// The fighter's nodes.
pub const ROOT: usize = 0;
pub const HIPS: usize = 1;
pub const HAND: usize = 3;
const FEET: [usize; 2] = [6, 7];

impl Sample {
    pub fn empty() -> Self {
        Self { tree: json!({ "asset": { "version": "2.0" } }), data: Vec::new() }
    }

    /// Gives its place in the list.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let mut items = self.tree[list].as_array().cloned().unwrap_or_default();
        let place = items.len();
        items.push(item);
        self.tree[list] = items.into();
        place
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.data.len(), "byteLength": bytes.len() });
        self.data.extend(bytes);
        self.data.resize(self.data.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, bytes: &[u8], component: u32, shape: &str, count: usize) -> usize {
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({ "bufferView": view, "componentType": component, "type": shape, "count": count }),
        )
    }

    pub fn floats<const N: usize>(&mut self, rows: &[[f32; N]]) -> usize {
        let shape = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        self.accessor(bytemuck::cast_slice(rows.as_flattened()), 5126, &shape, rows.len())
    }

    /// A box between two corners, as a primitive.
    pub fn block(&mut self, low: [f32; 3], high: [f32; 3]) -> Value {
        let corners: [[f32; 3]; 8] =
            std::array::from_fn(|nth| std::array::from_fn(|axis| [low, high][nth >> axis & 1][axis]));
        let faces: [[u8; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let indices: Vec<_> = faces.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).collect();
        json!({ "attributes": { "POSITION": self.floats(&corners) }, "indices": self.accessor(&indices, 5121, "SCALAR", 36) })
    }

    pub fn part(&mut self, name: &str, primitive: Value) -> usize {
        let mesh = self.push("meshes", json!({ "primitives": [primitive] }));
        self.push("nodes", json!({ "name": name, "mesh": mesh }))
    }

    /// Adds a channel to the clip of that name, and the clip if it is new.
    pub fn key<const N: usize>(
        &mut self,
        clip: &str,
        (node, path): (usize, &str),
        how: &str,
        times: &[f32],
        values: &[[f32; N]],
    ) {
        let input = self.floats(&times.iter().map(|&time| [time]).collect::<Vec<_>>());
        let sampler = json!({ "input": input, "output": self.floats(values), "interpolation": how });
        let known =
            self.tree["animations"].as_array().and_then(|all| all.iter().position(|own| own["name"] == clip));
        let place = known.unwrap_or_else(|| {
            self.push("animations", json!({ "name": clip, "samplers": [], "channels": [] }))
        });
        let own = &mut self.tree["animations"][place];
        let count = own["samplers"].as_array().unwrap().len();
        own["samplers"].as_array_mut().unwrap().push(sampler);
        own["channels"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "sampler": count, "target": { "node": node, "path": path } }));
    }

    /// Two units tall, facing +z, with a sword and a spare axe in its right hand.
    pub fn fighter() -> Self {
        let mut sample = Self::skeleton();
        let mut body = sample.block([-0.3, 0.0, -0.2], [0.3, 2.0, 0.2]);
        // Its top goes with the spine, and its foot with the hips.
        let joints: [[u8; 4]; 8] = std::array::from_fn(|corner| [(corner >> 1 & 1) as u8, 0, 0, 0]);
        body["attributes"]["JOINTS_0"] = sample.accessor(joints.as_flattened(), 5121, "VEC4", 8).into();
        body["attributes"]["WEIGHTS_0"] = sample.floats(&[[1.0, 0.0, 0.0, 0.0]; 8]).into();
        let body = sample.part("Body", body);
        let binds = sample.floats(&[-1.0, -1.2].map(|y| Mat4::from_translation(Vec3::Y * y).to_cols_array()));
        sample.tree["nodes"][body]["skin"] =
            sample.push("skins", json!({ "joints": [HIPS, 2], "inverseBindMatrices": binds })).into();
        let weapons = [("Axe", 0.5), ("Sword", 1.0)].map(|(name, length)| {
            let blade = sample.block([-0.01, -0.01, 0.0], [0.01, 0.01, length]);
            sample.part(name, blade)
        });
        sample.tree["nodes"][HAND]["children"] = json!(weapons);
        sample.key("Idle", (HIPS, "translation"), "LINEAR", &[0.0, 2.0], &[[0.0, 1.0, 0.0]; 2]);
        sample.add_run("Run");
        // Raised slowly, it comes down between 0.7 s and 0.9 s, and is level at 0.8 s. The root moves on by 1.
        let turns = [0.0_f32, -1.3, 1.3, 0.0].map(|angle| Quat::from_rotation_x(angle).to_array());
        sample.key("Attack_Chop", (HAND, "rotation"), "LINEAR", &[0.0, 0.7, 0.9, 1.6], &turns);
        sample.key("Attack_Chop", (ROOT, "translation"), "LINEAR", &[0.0, 1.6], &[[0.0; 3], [0.0, 0.0, 1.0]]);
        sample.key("Hit_Pose", (HIPS, "translation"), "STEP", &[0.0], &[[0.0, 0.9, 0.0]]);
        sample.key(
            "Hit_A",
            (HIPS, "translation"),
            "LINEAR",
            &[0.0, 0.5],
            &[[0.0, 0.9, 0.0], [0.0, 1.0, 0.0]],
        );
        sample.key(
            "Death01",
            (HIPS, "translation"),
            "LINEAR",
            &[0.0, 0.5],
            &[[0.0, 1.0, 0.0], [0.0, 0.2, -1.0]],
        );
        sample
    }

    pub fn skeleton() -> Self {
        let mut sample = Self::empty();
        sample.tree["nodes"] = json!([
            { "name": "Root", "children": [1] },
            { "name": "Hips", "translation": [0, 1, 0], "children": [2, 6, 7] },
            { "name": "Spine", "translation": [0, 0.2, 0], "children": [3, 4, 5] },
            { "name": "Hand.R", "translation": [-0.4, 0, 0] },
            { "name": "Hand.L", "translation": [0.4, 0, 0] },
            { "name": "Head", "translation": [0, 0.6, 0] },
            { "name": "Foot.R", "translation": [-0.2, -1, 0] },
            { "name": "Foot.L", "translation": [0.2, -1, 0] },
        ]);
        sample
    }

    /// On the spot. Each foot slides back by 1 in half of the cycle, so a cycle covers 2.
    pub fn add_run(&mut self, name: &str) {
        for (foot, x) in FEET.into_iter().zip([-0.2, 0.2]) {
            let mut path = [[x, -1.0, 0.5], [x, -1.0, 0.0], [x, -1.0, -0.5], [x, -0.6, 0.0]];
            path.rotate_left(if x < 0.0 { 0 } else { 2 });
            self.key(
                name,
                (foot, "translation"),
                "LINEAR",
                &[0.0, 0.2, 0.4, 0.6, 0.8],
                &[&path[..], &path[..1]].concat(),
            );
        }
    }

    /// With its data in the file that `uri` names.
    pub fn gltf(&self, uri: &str) -> Vec<u8> {
        let mut tree = self.tree.clone();
        tree["buffers"] = json!([{ "uri": uri, "byteLength": self.data.len() }]);
        tree.to_string().into_bytes()
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut tree = self.tree.clone();
        tree["buffers"] = json!([{ "byteLength": self.data.len() }, { "byteLength": 1 }]);
        let mut text = tree.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let length = |bytes: usize| (bytes as u32).to_le_bytes();
        let whole = length(28 + text.len() + self.data.len());
        [
            &b"glTF"[..],
            &length(2),
            &whole,
            &length(text.len()),
            b"JSON",
            &text,
            &length(self.data.len()),
            b"BIN\0",
            &self.data,
        ]
        .concat()
    }
}

/// A text FBX, with z up: a quad on a node that rises by 10 in a second, in a take of Mixamo's name.
pub const FBX: &str = r#"; FBX 7.4.0 project file
FBXHeaderExtension:  { FBXVersion: 7400 }
GlobalSettings:  { Properties70:  {
    P: "UpAxis", "int", "Integer", "",2
    P: "UpAxisSign", "int", "Integer", "",1
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "CoordAxis", "int", "Integer", "",0
    P: "CoordAxisSign", "int", "Integer", "",1
} }
Objects:  {
    Geometry: 10, "Geometry::", "Mesh" {
        Vertices: *12 { a: 0,0,0,50,0,0,50,0,200,0,0,200 }
        PolygonVertexIndex: *4 { a: 0,1,2,-4 }
    }
    Model: 20, "Model::Plank", "Mesh" { Properties70:  {
        P: "GeometricTranslation", "Vector3D", "Vector", "",5,0,0
    } }
    Material: 60, "Material::Wood", "" { }
    Texture: 61, "Texture::Wood", "" {
        FileName: "C:/Users/artist/wood.png"
        RelativeFilename: "..\..\wood.png"
    }
    AnimationStack: 30, "AnimStack::mixamo.com", "" { Properties70:  {
        P: "LocalStop", "KTime", "Time", "",46186158000
    } }
    AnimationLayer: 31, "AnimLayer::Base", "" { }
    AnimationCurveNode: 40, "AnimCurveNode::T", "" { }
    AnimationCurve: 50, "AnimCurve::", "" {
        KeyTime: *2 { a: 0,46186158000 }
        KeyValueFloat: *2 { a: 0,10 }
        KeyAttrFlags: *1 { a: 4 }
        KeyAttrDataFloat: *4 { a: 0,0,0,0 }
        KeyAttrRefCount: *1 { a: 2 }
    }
}
Connections:  {
    C: "OO",20,0
    C: "OO",10,20
    C: "OO",60,20
    C: "OP",61,60, "DiffuseColor"
    C: "OO",31,30
    C: "OO",40,31
    C: "OP",40,20, "Lcl Translation"
    C: "OP",50,40, "d|Z"
}
"#;

/// One red texel.
pub const TGA: &[u8] = &[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 0, 0, 255];
