//! Where a hit's sound starts.

use std::io::Read;
use std::process::Stdio;

use timewright_base::failure::Failure;
use timewright_sim::time::Flicks;

use crate::ffmpeg::not_run;
use crate::{Video, ffmpeg};

const RATE: usize = 16_000;
/// Loudness is taken over this many samples: 4 ms.
const BLOCK: usize = 64;
/// A sound is looked for this long before the contact, and after it.
const EARLIEST: Flicks = Flicks::from_millis(120);
const LATEST: Flicks = Flicks::from_millis(250);
/// In blocks: what a sound must be louder than, and for how long.
const BEFORE: usize = 12;
const AFTER: usize = 5;
/// In power.
const LEAST_RISE: f32 = 4.0;
const QUIETEST: f32 = 1e-5;

/// From each contact, which are in order. `None` where nothing gets much louder.
pub(crate) fn starts(video: &Video, contacts: &[Flicks]) -> Result<Vec<Option<Flicks>>, Failure> {
    if !video.has_sound || contacts.is_empty() {
        return Ok(vec![None; contacts.len()]);
    }
    let mut command = ffmpeg::command("ffmpeg");
    // Silence fills any gap, so that a sample's place is its time.
    let resample = format!("aresample={RATE}:async=1:first_pts=0");
    video
        .as_input(&mut command)
        .args(["-map", "0:a:0", "-af", &resample, "-ac", "1", "-f", "s16le", "pipe:1"]);
    let mut child = command.stdout(Stdio::piped()).spawn().map_err(not_run)?;
    let mut samples = std::io::BufReader::new(child.stdout.take().expect("it is piped"));
    let block = Flicks::SECOND.fraction(BLOCK as i64, RATE as i64);
    let place = |time: Flicks| time.over(block).max(0.0) as usize;
    let (mut powers, mut dropped) = (Vec::new(), 0);
    let mut start_near = |&contact: &Flicks| {
        let (first, last) =
            (place(contact - EARLIEST).saturating_sub(BEFORE), place(contact + LATEST) + AFTER);
        let mut bytes = [0; 2 * BLOCK];
        while dropped + powers.len() < last && samples.read_exact(&mut bytes).is_ok() {
            let squares = bytes
                .as_chunks()
                .0
                .iter()
                .map(|&pair| (f32::from(i16::from_le_bytes(pair)) / 32768.0).powi(2));
            powers.push(squares.sum::<f32>() / BLOCK as f32);
            dropped += powers.drain(..first.saturating_sub(dropped).min(powers.len())).len();
        }
        dropped += powers.drain(..first.saturating_sub(dropped).min(powers.len())).len();
        Some(block.times((dropped + onset(&powers)?) as f64) - contact)
    };
    let found = contacts.iter().map(&mut start_near).collect();
    child.kill().ok();
    child.wait().ok();
    Ok(found)
}

/// The block at which the power rises most.
fn onset(powers: &[f32]) -> Option<usize> {
    let mean = |part: &[f32]| part.iter().sum::<f32>() / part.len() as f32;
    let rises = powers
        .windows(BEFORE + AFTER)
        .map(|both| (mean(&both[..BEFORE]).max(QUIETEST), mean(&both[BEFORE..])));
    let sharp = rises.enumerate().filter(|(_, (before, after))| *after > LEAST_RISE * before);
    let gain = |(_, (before, after)): &(usize, (f32, f32))| after.sqrt() - before.sqrt();
    let (place, (before, after)) = sharp.max_by(|a, b| gain(a).total_cmp(&gain(b)))?;
    // The loudest stretch may begin after the sound does.
    let loud = |power: &&f32| **power > before.max(0.1 * after);
    Some(place + BEFORE - powers[place..place + BEFORE].iter().rev().take_while(loud).count())
}
