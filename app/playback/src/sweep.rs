//! One value, at several settings.

use std::path::Path;
use std::str::FromStr;

use timewright_base::failure::Failure;
use timewright_files::load_named_files;
use timewright_sim::take::{Letter, Timeline, Values};
use timewright_sim::tuning::{Edit, Key, Setting, Value};

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "(Key, String)", into = "(Key, String)")]
pub struct Sweep {
    pub key: Key,
    /// Each as it was typed, and as it reads. There are two or more, and no more than there are letters.
    settings: Vec<(String, Value)>,
}

impl Sweep {
    /// `list` has commas between its settings. Those inside brackets or quotes belong to a setting.
    pub fn new(key: Key, list: &str) -> Result<Self, String> {
        let read = |text: &str| Ok((text.to_owned(), format!("{key}={text}").parse::<Setting>()?.0.value));
        let settings = items(list).map(read).collect::<Result<Vec<_>, String>>()?;
        let most = Letter::ALL.len();
        if !(2..=most).contains(&settings.len()) {
            return Err(format!(
                "give from 2 to {most} settings with commas between them, not {}",
                settings.len()
            ));
        }
        Ok(Self { key, settings })
    }

    pub fn edits(&self) -> impl Iterator<Item = Edit> {
        self.settings.iter().map(|(_, value)| Edit { key: self.key.clone(), value: value.clone() })
    }

    /// The take's last tuning at each setting, with any file that a setting names.
    pub fn values(&self, played: &Timeline, folder: &Path) -> Result<Vec<Values>, Failure> {
        self.check_range(played).map_err(Failure::Other)?;
        let whole = played.values().whole()?;
        let values = |edit| {
            let mut values = whole.edited_from_start(&[edit])?;
            load_named_files(&mut values, folder)?;
            Ok(values)
        };
        self.edits().map(values).collect()
    }

    /// A linked game's own value keeps to the range that the game has declared.
    pub fn check_range(&self, played: &Timeline) -> Result<(), String> {
        let Some(range) = played.history().capture().map(|capture| capture.range_of(&self.key)) else {
            return Ok(());
        };
        let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        match self.settings.iter().find(|(_, value)| number(value).is_some_and(|own| !range.contains(&own))) {
            Some((text, _)) => Err(format!(
                "{text} is outside the game's range for {}: {} to {}",
                self.key,
                range.start(),
                range.end()
            )),
            None => Ok(()),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.settings.iter().map(|(text, _)| text.as_str())
    }
}

impl From<Sweep> for (Key, String) {
    fn from(sweep: Sweep) -> Self {
        let list = sweep.names().collect::<Vec<_>>().join(",");
        (sweep.key, list)
    }
}

impl TryFrom<(Key, String)> for Sweep {
    type Error = String;

    fn try_from((key, list): (Key, String)) -> Result<Self, String> {
        Self::new(key, &list)
    }
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A quoted name may itself hold an equals sign.
        let split = |(at, _)| Some((text[..=at].parse::<Setting>().ok()?.0.key, &text[at + 1..]));
        let (key, list) = text
            .match_indices('=')
            .find_map(split)
            .ok_or("write it as KEY=A,B,C, for example effects.hit_heavy.duration=6f,9f,12f")?;
        Self::new(key, list)
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote) = (0_i32, None);
    let is_separator = move |character| {
        match (quote, character) {
            (Some(opening), _) if opening == character => quote = None,
            (None, '"' | '\'') => quote = Some(character),
            (None, '[' | '{' | '(') => depth += 1,
            (None, ']' | '}' | ')') => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0 && quote.is_none()
    };
    list.split(is_separator).map(str::trim).filter(|item| !item.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_split_between_its_settings_and_not_inside_them() {
        let names =
            |text: &str| text.parse::<Sweep>().map(|sweep| sweep.names().collect::<Vec<_>>().join("|"));
        assert_eq!(names("a.b = 6f, 0.2s ,9f,").unwrap(), "6f|0.2s|9f");
        assert_eq!(names("a.\"x=y\".tile=[1, 2],[3,4],'a,b'").unwrap(), "[1, 2]|[3,4]|'a,b'");
        for text in ["a=1", "a=1,2,3,4,5,6,7", "1,2"] {
            assert!(names(text).is_err(), "{text}");
        }
    }
}
