//! The export for a Godot game that the studio has opened: only what that game uses, all inside the addon's folder.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::json;
use timewright_base::failure::Failure;
use timewright_files::OwnedFolder;
use timewright_sim::trace::Capture;
use timewright_sim::tuning::Value;

use super::godot::ADDON;
use super::{Engine, File, Handed, Handover, changes, data, godot, not_carried, sounds, write_all};

const OF_THE_ARENA: [&str; 11] = [
    "pilot", "retune", "arena", "zombies", "dummies", "models", "look", "camera", "props", "cue", "crossing",
];

pub(super) fn write(handover: &Handover<'_>, capture: &Capture, folder: &Path) -> Result<Handed, Failure> {
    let (tuning, values) = (handover.shipment.tuning(), handover.shipment.timeline.values());
    let (mut data, mut eases) = data::with_eases(tuning);
    let is_exported = |name: &str| capture.values().get(name).is_some_and(|value| value.exported.is_some());
    retain(&mut data, |table| !OF_THE_ARENA.contains(&table));
    retain(&mut data["game"], |name| !is_exported(name));
    if !capture.about().calls_addon {
        retain(&mut data["attacks"], |_| false);
        retain(&mut data["playback"]["built_in"], |_| false);
    }
    let mut heard = BTreeSet::new();
    for tracks in ["built_in", "stacks"] {
        collect_sounds(&data["playback"][tracks], &mut heard);
    }
    retain(&mut data["sounds"], |name| heard.contains(name));
    retain(&mut data["playback"]["sounds"], |name| heard.contains(name));
    eases.retain(|(key, _)| capture.about().calls_addon && key.find(&data).is_some());
    let mut all = godot::files(&eases);
    let is_played = |file: &File| {
        data["playback"]["sounds"].as_object().is_some_and(|own| {
            own.values()
                .any(|name| format!("{ADDON}/sounds/{}", name.as_str().unwrap_or_default()) == file.name)
        })
    };
    all.extend(sounds::files(&format!("{ADDON}/sounds"), tuning, values)?.into_iter().filter(is_played));
    all.push(File::new(format!("{ADDON}/tuning.json"), format!("{data:#}\n")));

    let usual = if capture.about().calls_addon {
        Vec::new()
    } else {
        not_carried(Engine::Godot, &Default::default())
    };
    let mut gaps =
        Vec::from_iter(not_carried(Engine::Godot, tuning).into_iter().filter(|line| !usual.contains(line)));
    let is_unwritten =
        |name: &str, number: f64| is_exported(name) && capture.values()[name].default != number;
    let unwritten = Vec::from_iter(
        tuning.game.iter().filter(|(name, own)| is_unwritten(name.as_str(), **own)).map(|own| own.0.as_str()),
    );
    if !unwritten.is_empty() {
        gaps.push(format!(
            "These are the game's own variables, which go by Write back: {}.",
            unwritten.join(", ")
        ));
    }
    all.push(File::new(
        format!("{ADDON}/{}", changes::FILE),
        [changes::page(handover), changes::gaps(&gaps)].concat(),
    ));

    // An earlier export's manifest, at the project's root, is what proves that its files are ours.
    let handed = if OwnedFolder::open(folder, "godot")?.earlier_files().next().is_some() {
        write_all(all, Engine::Godot, folder)
    } else {
        let inside = |file: File| File::new(&file.name[ADDON.len() + 1..], file.bytes);
        write_all(all.into_iter().map(inside).collect(), Engine::Godot, &folder.join(ADDON))
    };
    Ok(Handed { not_carried: gaps, ..handed? })
}

fn retain(table: &mut Value, is_kept: impl Fn(&str) -> bool) {
    table.as_object_mut().into_iter().for_each(|own| own.retain(|name, _| is_kept(name)));
}

fn collect_sounds(value: &Value, heard: &mut BTreeSet<String>) {
    heard.extend(value["sound"].as_str().filter(|_| value["kind"] == json!("sound")).map(Into::into));
    let inner = value
        .as_object()
        .into_iter()
        .flat_map(|own| own.values())
        .chain(value.as_array().into_iter().flatten());
    inner.for_each(|own| collect_sounds(own, heard));
}
