//! Boids: each steers by the neighbours that it sees. See docs/flock.md.

mod avoid;
mod boids;
mod fly;
mod groups;
mod metrics;
mod presets;
mod sense;
mod settings;
mod steer;

use crate::scene::{Layout, Scene, SceneInfo, Stage, StateHash, View};
use crate::space::{Budget, Grid, LANES, Noise};
use boids::Boids;
use fly::{Flight, TIME_STEP};
use sense::Vision;
use settings::Settings;
use steer::Rules;

pub(crate) static INFO: SceneInfo = SceneInfo {
    name: "flock",
    params: Settings::TABLE,
    presets: presets::PRESETS,
    metrics: metrics::METRICS,
    marks: &[],
    plain_preset: "classic",
    revision: 1,
    relevant: Settings::relevant,
    create: |setup| Box::new(Flock::new(Settings::read(setup.values), setup.seed)),
};

#[derive(Clone, Copy, Debug)]
enum Phase {
    Begin,
    Sort,
    Gather { slot: usize },
    Steer { row: usize, slot: usize },
}

#[derive(Clone, Debug)]
struct Flock {
    settings: Settings,
    seed: u64,
    /// The last whole step.
    boids: Boids,
    /// The same boids in cell order, which is what everyone decides from.
    sorted: Boids,
    /// The step being made.
    next: Boids,
    grid: Grid,
    phase: Phase,
}

impl Flock {
    fn new(settings: Settings, seed: u64) -> Self {
        let blank = || Boids::zeros(settings.count, settings.world().dimensions());
        let (boids, sorted, next) = (Boids::scattered(&settings, seed), blank(), blank());
        Self { settings, seed, boids, sorted, next, grid: Grid::default(), phase: Phase::Begin }
    }

    /// Senses, steers and flies four boids at a time, row by row, so that nothing in between is stored.
    #[inline(never)]
    fn steer<const D: usize>(
        &mut self,
        step: u64,
        from: (usize, usize),
        budget: &mut Budget,
    ) -> Option<Phase> {
        let settings = &self.settings;
        let (vision, rules, flight) = (Vision::new(settings), Rules::new(settings), Flight::new(settings));
        let (noise, reach) = (Noise::new(self.seed, step, 0), self.grid.reach(vision.radius));
        for number in from.0..self.grid.row_count() {
            let (row, slots) = self.grid.row(number);
            for slot in (slots.start.max(from.1)..slots.end).step_by(LANES) {
                if budget.is_spent() {
                    return Some(Phase::Steer { row: number, slot });
                }
                let mut four = self.sorted.load::<D>(slot, LANES.min(slots.end - slot));
                let (seen, tested) = vision.sense(&four, row, &self.sorted, &self.grid, reach);
                let mut steering = rules.pulls(&four, &seen, &noise).sum();
                if !settings.world().wraps {
                    for lane in 0..four.live {
                        let away =
                            avoid::avoidance(four.position.lane(lane), four.heading.lane(lane), settings);
                        steering.set_lane(lane, steering.lane(lane) + away);
                    }
                }
                flight.turn(&mut four, steering);
                flight.fly(&mut four);
                self.next.store(slot, &four);
                budget.spend(100 + 5 * tested);
            }
        }
        None
    }
}

impl Scene for Flock {
    fn advance(&mut self, step: u64, budget: &mut Budget) -> bool {
        let count = self.boids.len();
        while !budget.is_spent() {
            self.phase = match self.phase {
                Phase::Begin => {
                    self.grid.begin(self.settings.world(), Vision::new(&self.settings).radius, count);
                    Phase::Sort
                }
                Phase::Sort if self.grid.sort(&self.boids.position, budget) => Phase::Gather { slot: 0 },
                Phase::Sort => Phase::Sort,
                Phase::Gather { mut slot } => {
                    self.sorted.gather(&self.boids, self.grid.order(), budget.take(&mut slot, count, 8));
                    if slot < count { Phase::Gather { slot } } else { Phase::Steer { row: 0, slot: 0 } }
                }
                Phase::Steer { row, slot } => match self.steer::<2>(step, (row, slot), budget) {
                    Some(unfinished) => unfinished,
                    None => {
                        std::mem::swap(&mut self.boids, &mut self.next);
                        self.phase = Phase::Begin;
                        return true;
                    }
                },
            };
        }
        false
    }

    fn configure(&mut self, values: &[f64], _layout: &Layout) {
        self.settings = Settings::read(values);
        self.phase = Phase::Begin;
    }

    fn time_step(&self) -> f64 {
        1.0 / f64::from((1.0 / TIME_STEP).round())
    }

    fn measure(&self, names: &[&str], budget: &mut Budget) -> Vec<Option<f64>> {
        names.iter().map(|name| metrics::measure(name, &self.boids, &self.settings, budget)).collect()
    }

    fn hash(&self, hash: &mut StateHash) {
        hash.add_columns(&self.boids.position);
        hash.add_columns(&self.boids.velocity);
    }

    fn stage(&self) -> Stage {
        let world = self.settings.world();
        Stage { size: world.size.into(), wraps: world.wraps, ..Stage::default() }
    }

    fn view(&self, name: &str) -> Option<View<'_>> {
        match name {
            "id" => Some(View::Words(&self.boids.id[..self.boids.len()])),
            _ => View::of_motion(name, &self.boids.position, &self.boids.velocity),
        }
    }

    fn boxed_clone(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}
