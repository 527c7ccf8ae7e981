//! Giving a dropped model its part: as a new character, or as more clips or a texture for one that is there.

use std::path::Path;

use serde_json::json;
use timewright_base::failure::Failure;
use timewright_base::names::free_name;
use timewright_figures::{Loaded, can_lend};
use timewright_files as files;
use timewright_playback::Wearer;
use timewright_sim::tuning::{Edit, Family, ModelTexture, Name, Restructure, Value};

use crate::{Question, Studio, edits};

#[derive(Clone, Debug, PartialEq)]
pub enum CastCommand {
    /// Opens the dialog on this model.
    Open(Name),
    /// In place of whoever wore it.
    Wear(Wearer),
    /// Adds a dummy or a prop to wear it.
    WearNew(Family),
    /// Takes the model out of the tuning, and closes the dialog.
    Remove,
    CancelReading,
}

pub(crate) fn drop_model(studio: &mut Studio, path: &Path) {
    // An untitled tuning may be saved anywhere, so its paths stay whole until it is.
    let folder = studio.document.tuning_path().map(|_| studio.document.origin().folder.as_path());
    studio.session.models.read_dropped(files::name_from(folder, path));
}

pub(crate) fn handle(studio: &mut Studio, command: CastCommand) -> Result<(), Failure> {
    let tuning = studio.document.last_tuning().clone();
    let open = being_cast(studio).cloned();
    let undressed = |model: &Name| -> Vec<_> {
        let wearers = Wearer::all(&tuning).filter(|wearer| wearer.model(&tuning) == Some(model));
        wearers.map(|wearer| Edit { key: wearer.key(), value: Value::Null }).collect()
    };
    let dressed = |wearer: &Wearer, model: &Name| {
        [undressed(model), vec![Edit { key: wearer.key(), value: model.as_str().into() }]].concat()
    };
    match (command, open) {
        (CastCommand::CancelReading, _) => studio.cancel_model(),
        (CastCommand::Open(model), _) => studio.dialog.ask(Question::Cast(model)),
        (CastCommand::Wear(wearer), Some(model)) => {
            edits::edit_as_one_step(studio, &dressed(&wearer, &model))?
        }
        (CastCommand::WearNew(family), Some(model)) => {
            let name = free_name(&tuning, family, model.as_str());
            let is_prop = family == Family::Prop;
            let wearer = if is_prop { Wearer::Prop(name.clone()) } else { Wearer::Dummy(name.clone()) };
            let mut edits = dressed(&wearer, &model);
            if is_prop {
                let beside = studio.world().player_status().place + glam::DVec3::X;
                let height =
                    studio.cast().named(Some(&model), &tuning).map_or(1.0, |own| f64::from(own.height));
                let rounded = |number: f64| (100.0 * number).round() / 100.0;
                let set = |word, value| Edit { key: wearer.key().sibling(word), value };
                edits.push(set("position", json!(beside.to_array().map(rounded))));
                edits.push(set("size", json!(([rounded(height); 3]))));
            }
            edits::restructure(studio, Restructure::Add(family, name), &edits)?;
        }
        (CastCommand::Remove, Some(model)) => {
            let change = Restructure::Remove(Family::Model, model.clone());
            let values = studio.document.timeline().values().edited_from_start(&undressed(&model))?;
            let values = values.restructured(&change)?;
            studio.dialog.take_question();
            studio.change(|document| {
                document.replace_values(crate::document::Change::Restructure(change), values)
            })?;
        }
        (_, None) => {}
    }
    Ok(())
}

/// A character waits until no question is open. Clips wait for a character that may still be on its way.
pub(crate) fn cast_arrivals(studio: &mut Studio) -> Result<(), Failure> {
    for _ in 0..studio.models.arrivals.len() {
        let Some((file, loaded)) = studio.session.models.arrivals.pop_front() else { break };
        let has_body = !loaded.model.parts().is_empty();
        let tuning = studio.document.last_tuning().clone();
        if let Some((model, _)) = tuning.models.iter().find(|(_, own)| own.files().any(|own| *own == file)) {
            studio.replace_model(&file, &loaded.file)?;
            studio.session.models.cast.set(file, Some(loaded));
            if studio.question().is_none() {
                studio.dialog.ask(Question::Cast(model.clone()));
            }
        } else if let Some(model) = owner_of_texture(studio).filter(|_| loaded.model.texture().is_some()) {
            add_texture(studio, &model, file, loaded)?;
        } else if let Some(model) = owner_of_clips(studio, &loaded) {
            add_clips(studio, &model, file, loaded)?;
        } else if has_body && studio.question().is_none() {
            add_character(studio, file, loaded)?;
        } else if has_body
            || studio.models.is_busy()
            || studio.models.arrivals.iter().any(|(_, own)| !own.model.parts().is_empty())
        {
            studio.session.models.arrivals.push_back((file, loaded));
        } else {
            let cause = if loaded.model.texture().is_some() {
                "is a texture, and there is no model for it"
            } else {
                "has only clips, and no model here can play them"
            };
            return Err(Failure::Other(format!("{file} {cause}: drop the character first")));
        }
    }
    Ok(())
}

fn being_cast(studio: &Studio) -> Option<&Name> {
    if let Some(Question::Cast(model)) = studio.question() { Some(model) } else { None }
}

/// A library of clips comes with a mannequin, so a file with a body lends its clips only while a dialog is open.
fn owner_of_clips(studio: &Studio, clips: &Loaded) -> Option<Name> {
    let (tuning, open) = (studio.document.last_tuning(), being_cast(studio));
    let others =
        tuning.player.model.iter().chain(tuning.models.keys()).filter(|_| clips.model.parts().is_empty());
    let character = |model: &Name| studio.cast().named(Some(model), tuning);
    let plays = |model: &&Name| character(model).is_some_and(|own| can_lend(&clips.model, &own.model));
    let is_its_own =
        |model: &&Name| character(model).is_some_and(|own| own.model.has_the_bones_of(&clips.model));
    // In the dialog, bones that were not found can be chosen.
    let by_hand = open.filter(|_| clips.model.parts().is_empty() && !clips.model.clips.is_empty());
    open.filter(plays)
        .or_else(|| others.clone().find(is_its_own))
        .or(by_hand)
        .or_else(|| others.clone().find(plays))
        .cloned()
}

fn owner_of_texture(studio: &Studio) -> Option<Name> {
    let tuning = studio.document.last_tuning();
    let is_to_come = studio.models.is_busy()
        || studio.models.arrivals.iter().any(|(_, own)| !own.model.parts().is_empty());
    let others = tuning.player.model.iter().chain(tuning.models.keys()).filter(|_| !is_to_come);
    being_cast(studio)
        .into_iter()
        .chain(others)
        .find(|model| studio.cast().named(Some(model), tuning).is_some())
        .cloned()
}

fn add_texture(studio: &mut Studio, model: &Name, file: Name, loaded: Loaded) -> Result<(), Failure> {
    let mut textures = studio.document.last_tuning().models[model].textures.clone();
    textures.push(ModelTexture { file: Some(file.clone()), material: None });
    let key = Family::Model.key().join(model).join("textures");
    edits::edit_as_one_step(studio, &[Edit { key, value: json!(textures) }])?;
    studio.session.models.cast.set(file, Some(loaded));
    if studio.question().is_none() {
        studio.dialog.ask(Question::Cast(model.clone()));
    }
    Ok(())
}

fn add_clips(studio: &mut Studio, model: &Name, file: Name, loaded: Loaded) -> Result<(), Failure> {
    let files =
        [&studio.document.last_tuning().models[model].clip_files[..], std::slice::from_ref(&file)].concat();
    let names: Vec<_> = loaded.model.clips.iter().map(|clip| clip.name.clone()).collect();
    edits::edit_as_one_step(
        studio,
        &[Edit { key: Family::Model.key().join(model).join("clip_files"), value: json!(files) }],
    )?;
    studio.session.models.cast.set(file, Some(loaded));
    studio.tell(format!("Added to {model}: {}", timewright_base::words::at_most(4, names).join(", ")));
    Ok(())
}

/// It goes to the first who has no model yet, which the dialog then asks about.
fn add_character(studio: &mut Studio, file: Name, loaded: Loaded) -> Result<(), Failure> {
    let tuning = studio.document.last_tuning().clone();
    let stem = Path::new(file.as_str()).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let stem = stem.split(|letter: char| !letter.is_alphanumeric()).find(|word| !["", "none"].contains(word));
    let model = free_name(&tuning, Family::Model, stem.unwrap_or("model"));
    let mut edits =
        vec![Edit { key: Family::Model.key().join(&model).join("file"), value: file.as_str().into() }];
    let is_free = |wearer: &Wearer| {
        matches!(wearer, Wearer::Player | Wearer::Zombie(_)) && wearer.model(&tuning).is_none()
    };
    edits.extend(
        Wearer::all(&tuning).find(is_free).map(|own| Edit { key: own.key(), value: model.as_str().into() }),
    );
    edits::restructure(studio, Restructure::Add(Family::Model, model.clone()), &edits)?;
    studio.session.models.cast.set(file, Some(loaded));
    studio.dialog.ask(Question::Cast(model));
    Ok(())
}
