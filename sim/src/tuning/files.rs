//! The files that a tuning names.

use std::collections::BTreeMap;

use super::{Model, Name, Tuning};

/// New paths, by the old ones.
pub type Moves = BTreeMap<Name, Name>;

impl Tuning {
    /// The paths of its map, sounds and models.
    pub fn files(&self) -> impl Iterator<Item = &Name> {
        self.arena.map.iter().chain(self.sound_files()).chain(self.model_files())
    }

    pub fn sound_files(&self) -> impl Iterator<Item = &Name> {
        self.sounds.values().filter_map(|sound| sound.file.as_ref())
    }

    pub fn move_files(&mut self, moves: &Moves) {
        for Model { bones, clip_files, .. } in self.models.values_mut() {
            for name in bones.iter_mut().flat_map(|own| &mut own.clip_file) {
                let moved = clip_files
                    .iter()
                    .find(|path| file_name(path.as_str()) == name.as_str())
                    .and_then(|path| moves.get(path));
                *name = moved.map_or(name.clone(), |path| file_name(path.as_str()).into());
            }
        }
        let sounds = self.sounds.values_mut().flat_map(|sound| &mut sound.file);
        let models = self.models.values_mut().flat_map(|model| {
            let textures = model.textures.iter_mut().flat_map(|own| &mut own.file);
            model.file.iter_mut().chain(&mut model.clip_files).chain(textures)
        });
        for path in self.arena.map.iter_mut().chain(sounds).chain(models) {
            *path = moves.get(path).unwrap_or(path).clone();
        }
    }

    /// With each file known by its name alone.
    pub fn without_folders(&self) -> Self {
        let mut own = self.clone();
        own.move_files(&self.files().map(|path| (path.clone(), file_name(path.as_str()).into())).collect());
        own
    }

    /// Those of the models that someone wears.
    pub fn worn_model_files(&self) -> impl Iterator<Item = &Name> {
        let worn = [&self.player.model]
            .into_iter()
            .chain(self.zombies.kinds.values().map(|kind| &kind.model))
            .chain(self.dummies.values().map(|dummy| &dummy.model))
            .chain(self.props.values().map(|prop| &prop.model));
        worn.filter_map(|model| self.models.get(model.as_ref()?)).flat_map(Model::files)
    }

    pub fn model_files(&self) -> impl Iterator<Item = &Name> {
        self.models.values().flat_map(Model::files)
    }
}

/// A path without its folders. Tunings travel between systems, so either slash parts them.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
