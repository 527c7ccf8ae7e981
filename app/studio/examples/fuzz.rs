//! The program that `./dev fuzz` runs. Its last argument is the corpus, a folder named after the parser.

#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use timewright_studio::fuzzing::{PARSERS, Parser};

static CORPUS: LazyLock<PathBuf> =
    LazyLock::new(|| std::env::args_os().next_back().unwrap_or_default().into());
static PARSER: LazyLock<Parser> = LazyLock::new(|| {
    PARSERS.into_iter().find(|parser| CORPUS.ends_with(parser.name)).expect("no such parser")
});

libfuzzer_sys::fuzz_target!(
    init: for (number, seed) in (PARSER.seeds)().iter().enumerate() {
        std::fs::write(CORPUS.join(format!("seed-{number}")), seed).expect("the corpus can be written");
    },
    |bytes: &[u8]| {
        (PARSER.try_out)(bytes);
    }
);
