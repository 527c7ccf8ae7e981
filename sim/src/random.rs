//! Seeded randomness. Ranges are derived here because `rand`'s may change between its releases.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Each system draws from its own stream, so a change to one does not reshuffle the others.
#[derive(Clone, Copy)]
pub enum Stream {
    Maze = 1,
    WallHeights = 2,
    Waves = 3,
    Zombies = 4,
    Gun = 5,
    Lightning = 6,
    Players = 7,
    Props = 8,
    Chances = 9,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Random(Pcg32);

impl Random {
    /// `round` tells apart repeated uses of one stream, such as successive mazes.
    pub fn new(seed: i64, stream: Stream, round: u32) -> Self {
        // Neighbouring PCG states start with similar output, and designers count seeds up from 1.
        let state = seed.cast_unsigned().wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(Pcg32::new(state, (u64::from(round) << 8) | stream as u64))
    }

    /// A number in `0.0..1.0`.
    pub fn unit(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (1_u64 << 32) as f64
    }

    /// One of the choices, by its weight. `None` if they all weigh nothing.
    pub fn pick<T>(&mut self, mut choices: impl Iterator<Item = (T, f64)> + Clone) -> Option<T> {
        let mut left = self.unit() * choices.clone().map(|(_, weight)| weight).sum::<f64>();
        choices.find_map(|(choice, weight)| {
            left -= weight;
            (left < 0.0).then_some(choice)
        })
    }

    /// A number in `0..count`.
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(count)) >> 32) as u32
    }
}
