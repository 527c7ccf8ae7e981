/// Without what an exporter puts before it, as in `mixamorig:Hips` or `Armature|Run`.
pub fn bare_name(name: &str) -> &str {
    name.rsplit([':', '|']).next().unwrap_or(name)
}

/// The words of a name, in lower case: `1H_RightHand08` has `1h`, `right`, `hand` and `08`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        let letters: Vec<_> = bare_name(name).chars().collect();
        let mut spaced = String::new();
        for (index, &letter) in letters.iter().enumerate() {
            let before = index.checked_sub(1).map_or(' ', |index| letters[index]);
            let starts_word =
                letter.is_uppercase() && letters.get(index + 1).is_some_and(|next| next.is_lowercase());
            if starts_word
                || (before.is_lowercase() && letter.is_uppercase())
                || (before.is_alphabetic() && letter.is_numeric())
            {
                spaced.push(' ');
            }
            spaced.extend(letter.to_lowercase());
        }
        let words = spaced.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        Self(words.map(Into::into).collect())
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.0.iter().map(String::as_str)
    }

    /// A stem of three letters or more stands for its longer forms too: `run` for `running`.
    pub fn has(&self, stem: &str) -> bool {
        self.iter().any(|word| if stem.len() < 3 { word == stem } else { word.starts_with(stem) })
    }

    pub fn drop_first(&mut self, word: &str) {
        if self.iter().next() == Some(word) {
            self.0.remove(0);
        }
    }

    pub fn is(&self, word: &str) -> bool {
        self.iter().any(|own| own == word)
    }

    pub fn has_any(&self, stems: &[&str]) -> bool {
        stems.iter().any(|stem| self.has(stem))
    }

    pub fn is_left(&self) -> bool {
        self.has_any(&["left", "l"])
    }

    pub fn is_right(&self) -> bool {
        self.has_any(&["right", "r"])
    }
}
