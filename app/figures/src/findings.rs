//! What a tuning asks of its models that they do not show.

use timewright_analysis::{Finding, FindingKind};
use timewright_base::words;
use timewright_sim::take::History;
use timewright_sim::tuning::{Family, Key, Tuning};
use timewright_sim::world::EventKind;

use crate::Cast;

impl Cast {
    /// A sentence for each clip, part, bone or texture that is not shown, with the value to look at.
    pub fn remarks(&self, tuning: &Tuning) -> Vec<(Key, String)> {
        let mut found = Vec::new();
        for (model, settings) in &tuning.models {
            let Some(file) = settings.file.as_ref().filter(|file| self.loaded(file).is_some()) else {
                continue;
            };
            let key = |word: &str| Family::Model.key().join(model).join(word);
            let Some(character) = self.named(Some(model), tuning) else {
                found.push((key("file"), format!("{file}: it has no mesh, so a built-in figure stands in")));
                continue;
            };
            found.extend(character.remarks().map(|remark| (key("file"), format!("{file}: {remark}"))));
            for (word, name) in character.unknown_names() {
                found.push((
                    key(word),
                    format!("{}: the model has no `{name}`, so this is passed over", key(word)),
                ));
            }
        }
        for (attack, clip) in tuning.attacks.iter().filter_map(|(name, own)| Some((name, own.clip.as_ref()?)))
        {
            let performer = self.performer(tuning.user_of_move(attack), tuning).0;
            let kinds = tuning
                .zombies
                .kinds
                .values()
                .filter(|kind| kind.moves.iter().any(|own| own.attack == *attack));
            let mut users = kinds.map(|kind| self.zombie(kind, tuning)).chain([performer.clone()]);
            if !performer.is_built_in() && users.all(|character| character.find(clip).is_none()) {
                let key = Family::Attack.key().join(attack).join("clip");
                found.push((
                    key.clone(),
                    format!("{key}: no model that makes this move has a clip `{clip}`, so one is guessed"),
                ));
            }
        }
        found
    }

    /// Those remarks, and each attack that hits further than its blade goes.
    pub fn findings(&self, history: &History, tuning: &Tuning) -> Vec<Finding> {
        let not_shown = |(key, remark)| Finding {
            kind: FindingKind::NotShown,
            message: format!("{remark}."),
            key,
            at: None,
            fix: Vec::new(),
        };
        let mut found: Vec<_> = self.remarks(tuning).into_iter().map(not_shown).collect();
        let melee = tuning.attacks.iter().filter(|(name, own)| own.enabled && **name != tuning.gun.attack);
        for (name, attack) in melee.filter(|_| history.capture().is_none()) {
            let (character, size) = self.performer(tuning.user_of_move(name), tuning);
            let Some(gap) = character.gap(name, attack, size) else { continue };
            let mut blows =
                history.events().iter().filter(|own| matches!(own.kind, EventKind::Hit | EventKind::Hurt));
            let [reach, blade, tiles] = [attack.reach, gap.blade, gap.tiles].map(words::number);
            found.push(Finding {
                kind: FindingKind::FallsShort,
                message: format!("{name} hits up to {reach} tiles away, and its clip reaches {blade}. It can land across {tiles} tiles of air."),
                key: Family::Attack.key().join(name).join("reach"),
                at: blows.find(|own| own.name.as_ref() == Some(name)).map(|own| own.real),
                fix: gap.closing(name, attack),
            });
        }
        found
    }
}
