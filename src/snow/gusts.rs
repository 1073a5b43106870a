//! The random part of the wind: one uniform gust, or a sum of divergence-free Fourier modes.

use super::filter::{self, Bank, Filter};
use super::random::{Channel, Random};
use super::settings::{Settings, Spectrum, Storm};
use crate::scene::StateHash;
use glam::{IVec3, Vec3};
use std::array::from_fn;
use std::ops::Range;
use std::sync::LazyLock;

/// No mode has more waves than this across the field's period.
pub(super) const HIGHEST_WAVE: i32 = 3;
pub(super) const SHELLS: usize = (HIGHEST_WAVE * HIGHEST_WAVE) as usize;
/// Air that moves as one has the ground in its way, so its vertical gusts are this much weaker.
const UNIFORM_LIFT: f32 = 0.25;

pub(super) struct Mode {
    pub wave: IVec3,
    /// `|k|²`
    pub shell: usize,
    /// `s_k`, for a field whose components have variance 1.
    pub amplitude: f32,
    /// `e_k1` and `e_k2`
    across: [Vec3; 2],
}

/// One of each pair `k` and `-k`, with `k.x >= 0`.
pub(super) static MODES: LazyLock<Vec<Mode>> = LazyLock::new(|| {
    let span = || -HIGHEST_WAVE..=HIGHEST_WAVE;
    let all = span().flat_map(|x| span().flat_map(move |y| span().map(move |z| IVec3::new(x, y, z))));
    let waves: Vec<IVec3> =
        all.filter(|wave| wave.to_array() > [0; 3] && wave.length_squared() <= SHELLS as i32).collect();
    let power = |wave: &IVec3| libm::pow(wave.length_squared().into(), -11.0 / 6.0);
    let total: f64 = waves.iter().map(power).sum();
    let mode = |wave: &IVec3| Mode {
        wave: *wave,
        shell: wave.length_squared() as usize,
        amplitude: (1.5 * power(wave) / total).sqrt() as f32,
        across: wave.as_vec3().normalize().any_orthonormal_pair().into(),
    };
    waves.iter().map(mode).collect()
});

#[derive(Clone, Debug)]
pub(super) struct Gusts {
    seed: u64,
    /// The settings that the filters were made for.
    tuning: Option<(Storm, Spectrum, f64, f64)>,
    /// One for each shell.
    filters: [Filter; SHELLS],
    /// One for each mode, then the uniform gust's.
    banks: Vec<Bank>,
    active: Range<usize>,
    /// In a loop, the state at which each lap begins and ends.
    lap_start: Vec<Bank>,
}

impl Gusts {
    pub fn new(settings: &Settings, seed: u64) -> Self {
        let banks: Vec<Bank> = (0..=MODES.len()).map(|bank| filter::settled(seed, bank)).collect();
        let filters = [Filter::new(settings, 1); SHELLS];
        let mut gusts = Self { seed, tuning: None, filters, lap_start: banks.clone(), banks, active: 0..0 };
        gusts.tune(settings);
        gusts.begin_lap();
        gusts
    }

    fn filter(&self, bank: usize) -> &Filter {
        &self.filters[MODES.get(bank).map_or(0, |mode| mode.shell - 1)]
    }

    /// Changes the filters and leaves the state, so that the wind carries on from where it is.
    pub fn tune(&mut self, settings: &Settings) {
        let tuning =
            Some((settings.storm, settings.spectrum, settings.gust_frequency, settings.gust_damping));
        if std::mem::replace(&mut self.tuning, tuning) == tuning {
            return;
        }
        self.filters = from_fn(|index| Filter::new(settings, index + 1));
        self.active = match settings.storm {
            Storm::Steady => 0..0,
            Storm::Varying => MODES.len()..MODES.len() + 1,
            Storm::Vortices => 0..MODES.len(),
        };
        if let Some(steps) = settings.lap() {
            let mut trial = Self { banks: vec![Bank::default(); self.banks.len()], ..self.clone() };
            (0..steps).for_each(|clock| trial.step(clock));
            for bank in self.active.clone() {
                self.lap_start[bank] = self.filter(bank).returning(steps, &trial.banks[bank]);
            }
        }
    }

    pub fn step(&mut self, clock: u64) {
        let random = Random::new(self.seed, clock, Channel::Gust);
        for bank in self.active.clone() {
            let filter = *self.filter(bank);
            filter.step(&mut self.banks[bank], &random, bank);
        }
    }

    /// A lap's noise leads back here but for rounding, which this removes.
    pub fn begin_lap(&mut self) {
        self.banks[self.active.clone()].copy_from_slice(&self.lap_start[self.active.clone()]);
    }

    fn output(&self, bank: usize) -> [f32; 4] {
        self.filter(bank).output(&self.banks[bank]).to_array()
    }

    /// The uniform gust, with variance 1 along each horizontal axis.
    pub fn uniform(&self) -> Vec3 {
        Vec3::from_slice(&self.output(MODES.len())) * Vec3::new(1.0, UNIFORM_LIFT, 1.0)
    }

    /// Each mode's wave, with the velocities that multiply its cosine and its sine.
    pub fn modes(&self) -> impl Iterator<Item = (IVec3, [Vec3; 2])> {
        MODES.iter().enumerate().map(|(bank, mode)| {
            let [a1, a2, b1, b2] = self.output(bank);
            let [first, second] = mode.across.map(|across| across * mode.amplitude);
            (mode.wave, [first * a1 + second * a2, first * b1 + second * b2])
        })
    }

    pub fn hash(&self, hash: &mut StateHash) {
        hash.add_floats(bytemuck::cast_slice(&self.banks));
    }
}
