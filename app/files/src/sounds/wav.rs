//! Brings WAV as it is written, piped or as RF64, to the one form that the decoder reads.

const FILE_HEADER: usize = 12;
const CHUNK_HEADER: usize = 8;
/// A writer that cannot go back to fill in a length leaves 0, or a huge one of its own choosing.
const LEAST_PLACEHOLDER: usize = 1 << 30;
const CUT_SHORT: &str = "this WAV file is cut short";

/// From its header on. Some taggers put their block before that.
pub fn find(bytes: &[u8]) -> Option<&[u8]> {
    let is_header =
        |header: &[u8]| matches!(&header[..4], b"RIFF" | b"RF64" | b"BW64") && header.ends_with(b"WAVE");
    Some(&bytes[bytes.windows(FILE_HEADER).position(is_header)?..])
}

/// A RIFF file with the format, the samples, their true lengths and nothing else.
pub fn plain(file: &[u8]) -> Result<Vec<u8>, String> {
    let (format, samples) = chunks(file)?;
    // Checked here too, since the decoder does sums with these before it gives them.
    let channels = number::<2>(format, 2).ok_or(CUT_SHORT)?;
    let rate = number::<4>(format, 4).ok_or(CUT_SHORT)?;
    super::check_format(rate as u32, channels)?;
    Ok(chunk(b"RIFF", &[&b"WAVE"[..], &chunk(b"fmt ", format), &chunk(b"data", samples)].concat()))
}

/// The format and the samples.
fn chunks(file: &[u8]) -> Result<(&[u8], &[u8]), String> {
    let file_length = number::<4>(file, 4).ok_or(CUT_SHORT)?;
    let mut format = None;
    let mut long_length = None;
    let mut place = FILE_HEADER;
    loop {
        let length = number::<4>(file, place + 4).ok_or("this WAV file ends before its samples begin")?;
        let body = place + CHUNK_HEADER;
        let rest = &file[body..];
        match &file[place..place + 4] {
            b"fmt " => format = Some(rest.get(..length).ok_or(CUT_SHORT)?),
            // RF64 keeps the length of the samples here, after that of the file.
            b"ds64" => long_length = number::<8>(rest, 8),
            b"data" => {
                let format = format.ok_or("this WAV file states no format before its samples")?;
                let length = long_length.filter(|_| length == u32::MAX as usize).unwrap_or(length);
                // A finished file with no samples may have tags after them, and its length counts those.
                let is_finished = file_length == file.len() - CHUNK_HEADER;
                let is_unstated = length >= LEAST_PLACEHOLDER || (length == 0 && !is_finished);
                let samples = if is_unstated { rest } else { rest.get(..length).ok_or(CUT_SHORT)? };
                return Ok((format, samples));
            }
            _ => {}
        }
        place = body + length.min(rest.len()).next_multiple_of(2);
    }
}

fn number<const BYTES: usize>(bytes: &[u8], place: usize) -> Option<usize> {
    let mut wide = [0; 8];
    wide[..BYTES].copy_from_slice(bytes.get(place..place + BYTES)?);
    Some(usize::try_from(u64::from_le_bytes(wide)).unwrap_or(usize::MAX))
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let padding = &[0][..body.len() % 2];
    [name, &(body.len() as u32).to_le_bytes(), body, padding].concat()
}
