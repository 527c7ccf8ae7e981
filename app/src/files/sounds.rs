//! Sound files, decoded.

use kira::sound::static_sound::StaticSoundData;

pub fn decode(wav: &[u8]) -> Result<StaticSoundData, String> {
    StaticSoundData::from_cursor(std::io::Cursor::new(wav.to_vec())).map_err(|error| error.to_string())
}
