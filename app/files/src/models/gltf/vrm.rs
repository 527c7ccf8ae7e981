//! The joints that a VRM file states.

use gltf::json::Root;
use serde_json::Value;
use timewright_figures::BoneMap;
use timewright_sim::tuning::Joint;

use super::Bones;

pub fn joints(root: &Root, bones: &Bones) -> BoneMap {
    let stated =
        |name: &str| root.extensions.as_ref()?.others.get(name).map(|own| &own["humanoid"]["humanBones"]);
    let named: Vec<(&str, &Value)> = match ["VRMC_vrm", "VRMC_vrm_animation", "VRM"]
        .into_iter()
        .find_map(stated)
    {
        Some(Value::Object(table)) => table.iter().map(|(name, own)| (name.as_str(), &own["node"])).collect(),
        // Before version 1.
        Some(Value::Array(list)) => {
            list.iter().filter_map(|own| Some((own["bone"].as_str()?, &own["node"]))).collect()
        }
        _ => Vec::new(),
    };
    let bone = |name: &str| {
        let node = named.iter().find(|own| own.0.eq_ignore_ascii_case(name))?.1.as_u64()?;
        bones.get(&(node as usize)).copied()
    };
    let mut joints = BoneMap::new();
    for &joint in Joint::ALL {
        let upper = bone("upperChest").filter(|_| joint == Joint::Chest);
        let own = upper.or_else(|| bone(&joint.word().replace('_', "")));
        joints.extend(own.filter(|own| !joints.values().any(|other| other == own)).map(|own| (joint, own)));
    }
    joints
}
