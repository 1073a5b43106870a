//! Random numbers that are a function of the seed, the step and the agent.
//!
//! There is no stream to advance, so neither the order of the agents, nor how a step is sliced, nor
//! anything that looks at the run can change a draw.

use super::{Lanes, constants};
use bytemuck::cast;
use rand::{Rng, RngExt};
use std::f32::consts::PI;
use wide::{f32x4, i16x8, i32x4, u16x8, u32x4};

/// SplitMix64's finaliser: every bit of the input affects every bit of the output.
pub(crate) fn mix(mut bits: u64) -> u64 {
    bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// An exactly normal draw (Box and Muller), for setting a scene up.
pub(crate) fn normal(rng: &mut impl Rng) -> f32 {
    let radius = (-2.0 * libm::logf(1.0 - rng.random::<f32>())).sqrt();
    radius * libm::cosf(2.0 * PI * rng.random::<f32>())
}

const BELL_MEAN: f32 = 510.0;
const BELL_SCALE: f32 = 1.0 / 147.800_54;

/// One random number for each agent id.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Noise {
    keys: [u32x4; 2],
    /// The constants of [`Self::bits`] and [`Self::bell`], kept where a loop can load them.
    words: [u32x4; 4],
    bell: [f32x4; 2],
}

impl Noise {
    /// Draws that need to be independent within a step take different `channel`s.
    pub fn new(seed: u64, step: u64, channel: u64) -> Self {
        let key = mix(mix(mix(seed) ^ step) ^ channel);
        Self {
            keys: [u32x4::splat(key as u32), u32x4::splat((key >> 32) as u32)],
            words: constants!(u32x4: 0x7feb_352d, 0x846c_a68b, 0x00ff_00ff, 0x0001_0001),
            bell: constants!(f32x4: BELL_MEAN, BELL_SCALE),
        }
    }

    /// For a shader that draws the same numbers.
    pub fn keys(&self) -> [u32; 2] {
        self.keys.map(|key| key.to_array()[0])
    }

    /// Two rounds of multiply and shift (Wellons's `lowbias32` constants), with a key before each.
    #[inline(always)]
    fn bits(&self, ids: u32x4) -> u32x4 {
        let (mut bits, [first, second, ..]) = (ids ^ self.keys[0], self.words);
        bits = (bits ^ (bits >> 16)) * first + self.keys[1];
        bits = (bits ^ (bits >> 15)) * second;
        bits ^ (bits >> 16)
    }

    /// Uniform from -1 to 1.
    #[inline(always)]
    pub fn signed(&self, ids: u32x4) -> f32x4 {
        f32x4::from_i32x4(cast(self.bits(ids))) * (1.0 / 2_147_483_648.0)
    }

    /// [`Self::signed`] for one agent.
    pub fn signed_one(&self, id: u32) -> f32 {
        self.signed(u32x4::splat(id)).to_array()[0]
    }

    /// Mean 0 and variance 1, bell-shaped: the sum of four uniform bytes, which ends at ±3.45.
    #[inline(always)]
    pub fn bell(&self, ids: u32x4) -> f32x4 {
        let [mean, scale] = self.bell;
        (f32x4::from_i32x4(self.bell_ranks(ids)) - mean) * scale
    }

    /// The places of [`Self::bell`]'s draws among [`Self::bell_values`].
    #[inline(always)]
    pub fn bell_ranks(&self, ids: u32x4) -> i32x4 {
        let (bits, [.., low, ones]) = (self.bits(ids), self.words);
        let pairs: i16x8 = cast::<_, i16x8>(bits & low) + cast::<_, i16x8>(cast::<_, u16x8>(bits) >> 8);
        pairs.dot(cast(ones))
    }

    /// All that [`Self::bell`] can give, so that a costly function of it can be a table.
    pub fn bell_values() -> [f32; 4 * 255 + 1] {
        std::array::from_fn(|rank| (rank as f32 - BELL_MEAN) * BELL_SCALE)
    }

    /// Uniform over the circle or the sphere.
    #[inline(always)]
    pub fn direction<const D: usize>(&self, ids: u32x4) -> Lanes<D> {
        let bits = self.bits(ids);
        // Each half of the word is the middle of one of 65,536 equal parts of -1..1.
        let [middle, scale, pi] = constants!(f32x4: 32_767.5, 1.0 / 32_768.0, PI);
        let part = |half: u32x4| (f32x4::from_i32x4(cast(half)) - middle) * scale;
        let (sin, cos) = sin_cos(part(bits >> 16) * pi);
        if D == 2 {
            return Lanes::from_fn(|axis| [cos, sin][axis]);
        }
        let z = part(bits & u32x4::splat(0xffff));
        let ring = (f32x4::ONE - z * z).sqrt();
        Lanes::from_fn(|axis| [cos * ring, sin * ring, z][axis])
    }
}

/// Sine and cosine within 1e-5 for angles from -π to π, from Taylor series of the half angle.
#[inline(always)]
pub(crate) fn sin_cos(angle: f32x4) -> (f32x4, f32x4) {
    let [half, one, s3, s5, s7, s9, c4, c6, c8, c10] = constants!(f32x4:
        0.5, 1.0, 1.0 / 6.0, 1.0 / 120.0, 1.0 / 5040.0, 1.0 / 362_880.0,
        1.0 / 24.0, 1.0 / 720.0, 1.0 / 40_320.0, -1.0 / 3_628_800.0
    );
    let x = angle * half;
    let xx = x * x;
    let sin = x * ((((xx * s9 - s7) * xx + s5) * xx - s3) * xx + one);
    let cos = ((((xx * c10 + c8) * xx - c6) * xx + c4) * xx - half) * xx + one;
    (sin * cos * 2.0, cos * cos - sin * sin)
}

#[cfg(test)]
mod tests {
    use super::*;

    const DRAWS: u32 = 200_000;

    fn mean(draw: impl Fn(u32x4) -> f32x4) -> f64 {
        let all = (0..DRAWS / 4)
            .flat_map(|i| draw(u32x4::from_array([0, 1, 2, 3]) + u32x4::splat(4 * i)).to_array());
        all.map(f64::from).sum::<f64>() / f64::from(DRAWS)
    }

    #[test]
    fn sin_cos_agrees_with_libm() {
        for i in -1000..=1000 {
            let angle = i as f32 * PI / 1000.0;
            let (sin, cos) = sin_cos(f32x4::splat(angle));
            assert!((sin.to_array()[0] - libm::sinf(angle)).abs() < 1e-5);
            assert!((cos.to_array()[0] - libm::cosf(angle)).abs() < 1e-5);
        }
    }

    #[test]
    fn bell_is_standard_and_unrelated_across_ids_steps_and_channels() {
        let noise = Noise::new(1, 0, 0);
        assert!(mean(|ids| noise.bell(ids)).abs() < 0.01);
        assert!((mean(|ids| noise.bell(ids) * noise.bell(ids)) - 1.0).abs() < 0.01);
        assert!(mean(|ids| noise.bell(ids) * noise.bell(ids + u32x4::splat(1))).abs() < 0.01);
        for other in [Noise::new(2, 0, 0), Noise::new(1, 1, 0), Noise::new(1, 0, 1)] {
            assert!(mean(|ids| noise.bell(ids) * other.bell(ids)).abs() < 0.01);
        }
    }

    #[test]
    fn the_table_holds_the_very_draws_of_the_bell() {
        let (noise, table) = (Noise::new(1, 0, 0), Noise::bell_values());
        for ids in (0..1000).map(u32x4::splat) {
            assert_eq!(
                noise.bell_ranks(ids).to_array().map(|rank| table[rank as usize]),
                noise.bell(ids).to_array()
            );
        }
    }

    #[test]
    fn directions_cover_the_sphere_evenly() {
        let noise = Noise::new(3, 5, 0);
        for axis in 0..3 {
            let component = |ids| noise.direction::<3>(ids).0[axis];
            assert!(mean(component).abs() < 0.005);
            assert!((mean(|ids| component(ids) * component(ids)) - 1.0 / 3.0).abs() < 0.003);
        }
    }
}
