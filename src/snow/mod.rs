//! Snowflakes under gravity, drag, noise and wind, in a box that wraps. See docs/snow.md.

mod fall;
mod flake;
mod settings;
#[cfg(test)]
mod tests;

use crate::scene::{Layout, Metric, Preset, Scene, SceneInfo, Stage, StateHash, View};
use crate::space::{Budget, Columns, LANES, Lanes, Noise, normal};
use fall::{STEPS_PER_SECOND, TIME_STEP, accelerate};
use flake::Flake;
use glam::Vec3;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use settings::Settings;
use wide::u32x4;

pub(crate) static INFO: SceneInfo = SceneInfo {
    name: "snow",
    params: Settings::TABLE,
    presets: &[
        Preset::new("winter-night", "count=30000&wind_x=0.35&noise=0.7"),
        Preset::new("still-air", ""),
        Preset::new("breeze", "count=30000&wind_x=2.5&wind_z=0.5&noise=0.6"),
        Preset::new(
            "diamond-dust",
            "count=60000&mass=0.02&linear_drag=0.4&quadratic_drag=0.6&noise=0.02&box_size=6",
        ),
        Preset::new("gale", "count=120000&wind_x=11&wind_z=3&noise=0.9&box_size=20"),
    ],
    metrics: &[
        Metric::live("fall_speed", "m/s"),
        Metric::live("terminal_speed", "m/s"),
        Metric::live("spread_x", "m/s"),
        Metric::live("spread_y", "m/s"),
    ],
    marks: &[],
    plain_preset: "still-air",
    revision: 1,
    relevant: Settings::relevant,
    create: |setup| Box::new(Snow::new(Settings::read(setup.values), setup.seed)),
};

#[derive(Clone, Debug)]
struct Flakes {
    position: Columns,
    velocity: Columns,
}

#[derive(Clone, Debug)]
struct Snow {
    settings: Settings,
    seed: u64,
    flakes: Flakes,
    next: Flakes,
    /// Blocks of four flakes done in the step being made.
    cursor: usize,
}

impl Snow {
    /// Flakes start with the velocities that they would settle into, so there is nothing to wait for.
    fn new(settings: Settings, seed: u64) -> Self {
        let columns = || Columns::zeros(settings.count, 3);
        let [mut flakes, next] = [(); 2].map(|()| Flakes { position: columns(), velocity: columns() });
        let flake = Flake::new(&settings);
        let (mean, spread) = (flake.mean_velocity(), flake.spread());
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        for index in 0..settings.count {
            flakes.position.set(index, Vec3::new(rng.random(), rng.random(), rng.random()) * settings.size());
            flakes.velocity.set(index, mean + spread * Vec3::new(normal(rng), normal(rng), normal(rng)));
        }
        Self { settings, seed, flakes, next, cursor: 0 }
    }

    /// The mean and the standard deviation of one component of the velocity.
    fn velocity_moments(&self, axis: usize) -> (f64, f64) {
        let all = self.flakes.velocity.axis(axis);
        // Summing differences from one sample keeps the variance from cancelling in a strong wind.
        let origin = f64::from(all[0]);
        let (sum, squares) = all
            .iter()
            .map(|&v| f64::from(v) - origin)
            .fold((0.0, 0.0), |(sum, squares), v| (sum + v, squares + v * v));
        let mean = sum / all.len() as f64;
        (origin + mean, (squares / all.len() as f64 - mean * mean).max(0.0).sqrt())
    }
}

impl Scene for Snow {
    fn advance(&mut self, step: u64, budget: &mut Budget) -> bool {
        let flake = Flake::new(&self.settings);
        let noise = [0, 1, 2].map(|axis| Noise::new(self.seed, step, axis));
        let (size, inverse_size) =
            (Lanes::splat(self.settings.size()), Lanes::splat(self.settings.size().recip()));
        let blocks = self.settings.count.div_ceil(LANES);
        for first in budget.take(&mut self.cursor, blocks, 50).map(|block| block * LANES) {
            let ids = u32x4::splat(first as u32) + u32x4::from_array([0, 1, 2, 3]);
            let kicks = Lanes::from_fn(|axis| noise[axis].bell(ids));
            let velocity = accelerate(&flake, self.flakes.velocity.load(first), kicks);
            let position = self.flakes.position.load(first) + velocity * TIME_STEP;
            self.next.velocity.store(first, velocity);
            self.next.position.store(first, position.wrapped(size, inverse_size));
        }
        let done = self.cursor == blocks;
        if done {
            std::mem::swap(&mut self.flakes, &mut self.next);
            self.cursor = 0;
        }
        done
    }

    fn configure(&mut self, values: &[f64], _layout: &Layout) {
        self.settings = Settings::read(values);
        self.cursor = 0;
    }

    fn time_step(&self) -> f64 {
        1.0 / f64::from(STEPS_PER_SECOND)
    }

    fn measure(&self, names: &[&str], _budget: &mut Budget) -> Vec<Option<f64>> {
        let vertical = std::cell::LazyCell::new(|| self.velocity_moments(1));
        let measure = |name: &&str| match *name {
            "fall_speed" => Some(-vertical.0),
            "terminal_speed" => Some(Flake::new(&self.settings).terminal_speed.into()),
            "spread_x" => Some(self.velocity_moments(0).1),
            "spread_y" => Some(vertical.1),
            _ => None,
        };
        names.iter().map(measure).collect()
    }

    fn hash(&self, hash: &mut StateHash) {
        hash.add_columns(&self.flakes.position);
        hash.add_columns(&self.flakes.velocity);
    }

    fn stage(&self) -> Stage {
        Stage { size: self.settings.size().into(), wraps: true, ..Stage::default() }
    }

    fn view(&self, name: &str) -> Option<View<'_>> {
        View::of_motion(name, &self.flakes.position, &self.flakes.velocity)
    }

    fn boxed_clone(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}
