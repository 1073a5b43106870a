//! The time filter that shapes white noise into gusts: a weighted sum of oscillators.

use super::oscillator::{Oscillator, OscillatorState};
use super::random::{Channel, Random, ids};
use super::settings::{Settings, Spectrum, TIME_STEP};
use crate::space::LANES;
use std::array::from_fn;
use std::f64::consts::PI;
use wide::f32x4;

const OCTAVES: usize = 8;

/// The state of a filter, for four independent signals.
pub(super) type Bank = [OscillatorState; OCTAVES];

/// Two standard numbers for each oscillator of bank number `bank`.
#[inline(always)]
fn draw(random: &Random, bank: usize, octave: usize) -> [f32x4; 2] {
    let ids = ids((bank * OCTAVES + octave) * LANES);
    [random.0[0].bell(ids), random.0[1].bell(ids)]
}

/// A bank in a state that any filter could have settled into.
pub(super) fn settled(seed: u64, bank: usize) -> Bank {
    from_fn(|octave| draw(&Random::new(seed, 0, Channel::FirstGust), bank, octave))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Filter {
    oscillators: [Oscillator; OCTAVES],
    /// Their squares sum to 1.
    weights: [f32; OCTAVES],
    used: usize,
}

impl Filter {
    /// The filter of eddies whose wave number is the root of `shell`.
    pub fn new(settings: &Settings, shell: usize) -> Self {
        let span = f64::from(TIME_STEP);
        let (lowest, most) = match settings.spectrum {
            Spectrum::Kolmogorov => (settings.gust_frequency * libm::cbrt(shell as f64), OCTAVES),
            Spectrum::Resonance | Spectrum::Unfiltered => (settings.gust_frequency, 1),
        };
        let omega = |octave: usize| lowest * f64::from(1 << octave);
        // An oscillator that is too fast for the step would fold back and flatten the spectrum.
        let used = (0..most).filter(|&octave| omega(octave) * span < PI).count();
        let variance = |octave: usize| libm::pow(omega(octave), -2.0 / 3.0);
        let total: f64 = (0..used).map(variance).sum();
        let oscillators = from_fn(|octave| match settings.spectrum {
            Spectrum::Unfiltered => Oscillator::WHITE,
            _ => Oscillator::new(omega(octave), settings.gust_damping, span),
        });
        Self { oscillators, weights: from_fn(|octave| (variance(octave) / total).sqrt() as f32), used }
    }

    pub fn step(&self, state: &mut Bank, random: &Random, bank: usize) {
        for (octave, oscillator) in state[..self.used].iter_mut().enumerate() {
            *oscillator = self.oscillators[octave].step(*oscillator, draw(random, bank, octave));
        }
    }

    /// Four signals of variance 1.
    pub fn output(&self, state: &Bank) -> f32x4 {
        state[..self.used]
            .iter()
            .zip(self.weights)
            .fold(f32x4::ZERO, |sum, (oscillator, weight)| sum + oscillator[0] * weight)
    }

    /// The state that a lap of noise leads back to, given where that lap leads from zero.
    pub fn returning(&self, steps: u64, reached: &Bank) -> Bank {
        from_fn(|octave| self.oscillators[octave].returning(steps, reached[octave]))
    }
}
