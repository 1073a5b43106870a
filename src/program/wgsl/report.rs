//! What the card tells of the steps since it was last asked: `Report` in common.wgsl.

use super::layout::{SEARCHES, SPACING_SHIFT};
use crate::program::engine::Population;
use crate::program::limits::MOST_SPECIES;
use serde::Serialize;

const WATCHED: usize = 4;
const PEAKS: usize = WATCHED + 6;
const SPACINGS: usize = PEAKS + MOST_SPECIES;
pub(super) const REPORT_WORDS: usize = SPACINGS + 2 * SEARCHES;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GpuReport {
    /// Whole steps. If `halted`, an animal ran out of fuel in the next one.
    pub done: u32,
    pub halted: bool,
    /// By species: the most work that an animal asked for, or 0 if all used under a quarter of their fuel.
    pub peaks: Vec<u32>,
    /// The watched animal's position and velocity after those steps. Empty if they are not known.
    pub watched: Vec<f32>,
}

impl GpuReport {
    /// Tells the population its part too.
    pub(crate) fn read(words: &[u32], population: &mut Population) -> Option<Self> {
        let words: &[u32; REPORT_WORDS] = words.try_into().ok()?;
        let [halted, begun, finished, watched_in, ..] = *words;
        let done = begun.saturating_sub(halted);
        let spacings = words[SPACINGS..].as_chunks().0.iter().map(|&[sum, count]: &[u32; 2]| {
            // Half of what the shift dropped is put back.
            Some(f32::from_bits((2 * sum.checked_div(count)? + 1) << (SPACING_SHIFT - 1)))
        });
        // A halted step may have drawn its conclusion from too few neighbours.
        population.hear(finished != 0 && halted == 0, spacings);
        let watched = if done > 0 && watched_in == done { &words[WATCHED..PEAKS] } else { &[] };
        let watched = bytemuck::cast_slice(watched).into();
        Some(Self { done, halted: halted != 0, peaks: words[PEAKS..SPACINGS].into(), watched })
    }
}
