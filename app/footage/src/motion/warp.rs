//! How the camera has moved the whole picture, and finding that from the shifts of its patches.
//!
//! Places are from the middle of the picture, in its heights, with y down.

use glam::{Mat2, Vec2};

/// Shift, zoom and roll come first. The others let a floor in perspective move unevenly.
const TERMS: usize = 8;
/// How many pairs of patches are tried as the camera's move.
const GUESSES: usize = 48;
/// A move must explain this many patches more than standing still does, so that one figure on a blank ground is no camera.
const STILLNESS: f32 = 3.0;

/// For a place in a picture: how far off the same thing lay in the picture before.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Warp([f32; TERMS]);

/// One patch's shift.
pub(super) struct Vote {
    pub place: Vec2,
    pub shift: Vec2,
    /// How well it shows a shift in each direction: an edge tells nothing along itself. The best direction has 1.
    pub sureness: Mat2,
    pub weight: f32,
}

fn terms(Vec2 { x, y }: Vec2) -> [Vec2; TERMS] {
    [
        Vec2::X,
        Vec2::Y,
        Vec2::new(x, y),
        Vec2::new(-y, x),
        Vec2::new(0.0, y),
        Vec2::new(y, 0.0),
        Vec2::new(x * x, x * y),
        Vec2::new(x * y, y * y),
    ]
}

impl Vote {
    pub fn error(&self, warp: &Warp) -> f32 {
        let miss = self.shift - warp.at(self.place);
        miss.dot(self.sureness * miss).max(0.0).sqrt()
    }
}

impl Warp {
    pub fn new(shift: Vec2, growth: f32, roll: f32) -> Self {
        Self([shift.x, shift.y, growth, roll, 0.0, 0.0, 0.0, 0.0])
    }

    pub fn at(&self, Vec2 { x, y }: Vec2) -> Vec2 {
        let [right, down, growth, roll, stretch, shear, swing, tilt] = self.0;
        let depth = growth + swing * x + tilt * y;
        Vec2::new(right + depth * x + (shear - roll) * y, down + (depth + stretch) * y + roll * x)
    }

    pub fn times(self, share: f32) -> Self {
        Self(self.0.map(|term| term * share))
    }

    /// How many times larger things have become. It goes by their width, which a rising camera leaves alone.
    pub fn magnification(&self) -> f32 {
        (1.0 + self.0[2]).recip()
    }

    /// The one that most of the votes agree with, to within `slack`. `guess` is tried too.
    pub fn elected(votes: &[Vote], guess: Self, slack: f32) -> Self {
        let cost = |warp: &Self| {
            votes.iter().map(|vote| vote.weight * (vote.error(warp) / slack).min(1.0).powi(2)).sum::<f32>()
        };
        let of_pair = |nth: usize| {
            let [a, b] = [nth * 37, nth * 61 + votes.len() / 2].map(|index| &votes[index % votes.len()]);
            let (apart, change) = (b.place - a.place, b.shift - a.shift);
            let [growth, roll] = match apart.length_squared() {
                length if length > 0.1 && !nth.is_multiple_of(3) => {
                    [apart.dot(change) / length, apart.perp_dot(change) / length]
                }
                _ => [0.0; 2],
            };
            Self::new(a.shift - growth * a.place - roll * a.place.perp(), growth, roll)
        };
        let guesses =
            (0..GUESSES.min(votes.len())).map(of_pair).chain([guess]).map(|warp| (cost(&warp), warp));
        let best = guesses.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(guess, |best| best.1);
        let refined =
            [2.0, 1.5, 1.0].into_iter().fold(best, |warp, wider| warp.refined(votes, wider * slack));
        let is_slight = votes.iter().all(|vote| refined.at(vote.place).length() < 0.5 * slack);
        if is_slight || cost(&refined) + STILLNESS < cost(&Self::default()) {
            refined
        } else {
            Self::default()
        }
    }

    /// Least squares, in which a vote counts for less the further off it is.
    fn refined(self, votes: &[Vote], slack: f32) -> Self {
        /// What pulls each term to 0, in votes.
        const PRIOR: [f32; TERMS] = [0.02, 0.02, 0.005, 0.005, 0.05, 0.05, 0.05, 0.05];
        let mut rows = [[0.0; TERMS + 1]; TERMS];
        (0..TERMS).for_each(|term| rows[term][term] = PRIOR[term]);
        for vote in votes {
            let weight = vote.weight * (1.0 - (vote.error(&self) / slack).powi(2)).max(0.0).powi(2);
            let terms = terms(vote.place);
            for (row, term) in rows.iter_mut().zip(terms).filter(|_| weight > 0.0) {
                let weighed = weight * (vote.sureness * term);
                row.iter_mut()
                    .zip(terms.into_iter().chain([vote.shift]))
                    .for_each(|(sum, other)| *sum += weighed.dot(other));
            }
        }
        for pivot in 0..TERMS {
            let own = rows[pivot].map(|value| value / rows[pivot][pivot]);
            for row in &mut rows {
                let factor = row[pivot];
                row.iter_mut().zip(own).for_each(|(value, own)| *value -= factor * own);
            }
            rows[pivot] = own;
        }
        Some(rows.map(|row| row[TERMS]))
            .filter(|terms| terms.iter().all(|term| term.abs() < 0.9))
            .map_or(self, Self)
    }
}
