//! People who walk to a goal on one floor, and keep clear of walls and each other. See docs/crowd.md.

mod floor;
mod people;
mod plans;
mod routes;
mod settings;
mod step;
#[cfg(test)]
mod tests;
mod walk;

use crate::scene::{Layout, MarkKind, Metric, Preset, Scene, SceneInfo, Setup, Stage, StateHash, View};
use crate::space::{Budget, Noise};
use floor::Floor;
use glam::Vec2;
use people::{People, State};
use routes::Routes;
use settings::Settings;
use std::sync::Arc;
use step::Step;

/// Where everyone goes in place of the exits: across the floor, down it, and the height above it.
const TARGET: MarkKind = MarkKind { name: "target", numbers: 3, lasting: true };

pub(crate) static INFO: SceneInfo = SceneInfo {
    name: "crowd",
    params: Settings::TABLE,
    presets: &[
        Preset::new("evacuation", ""),
        Preset::new("bottleneck", "plan=gate&count=75"),
        Preset::new("counterflow", "plan=two-rooms&count=200"),
        Preset::new("full-hall", "plan=hall&count=1000"),
    ],
    metrics: &[
        Metric::live("remaining", "people"),
        Metric::live("arrived", "people"),
        Metric::live("mean_speed", "m/s"),
        Metric::live("no_way", "people"),
    ],
    marks: &[TARGET],
    plain_preset: "evacuation",
    revision: 1,
    relevant: Settings::relevant,
    create: |setup| Box::new(Crowd::new(setup)),
};

#[derive(Clone, Debug)]
struct Crowd {
    settings: Settings,
    seed: u64,
    floor: Arc<Floor>,
    routes: Routes,
    people: People,
    step: Step,
    deciding: bool,
}

fn placed_target(layout: &Layout) -> Option<Vec2> {
    layout.of_kind(&TARGET).last().map(|target| target.point(0).truncate())
}

impl Crowd {
    fn new(setup: &Setup) -> Self {
        let settings = Settings::read(setup.values);
        let floor = Arc::new(Floor::new(&settings, setup.map));
        Self {
            routes: Routes::new(&floor, placed_target(setup.layout)),
            people: People::new(&floor, &settings, setup.seed),
            step: Step::new(settings.count),
            deciding: false,
            seed: setup.seed,
            settings,
            floor,
        }
    }

    fn mean_speed(&self) -> f64 {
        let speeds = self.people.on_floor().map(|id| f64::from(self.people.velocity.get(id).length()));
        let (sum, count) = speeds.fold((0.0, 0.0), |(sum, count), speed| (sum + speed, count + 1.0));
        sum / f64::max(count, 1.0)
    }

    /// The A* route of the walker who has farthest to go.
    fn longest_way(&self, budget: &mut Budget) -> Option<Vec<Vec2>> {
        let people = &self.people;
        let left = |&id: &usize| self.routes.field(people.trip[id]).distance(people.node[id]).to_bits();
        let id = people.on_floor().filter(|&id| people.state[id] == State::Walking).max_by_key(left)?;
        let nodes = self.routes.shortest_way(&self.floor, people.trip[id], people.node[id], budget)?;
        Some(nodes.into_iter().map(|node| self.floor.graph.position(node)).collect())
    }
}

impl Scene for Crowd {
    fn advance(&mut self, step: u64, budget: &mut Budget) -> bool {
        let Self { settings, floor, routes, people, .. } = self;
        if !routes.prepare(floor, budget) {
            return false;
        }
        if !std::mem::replace(&mut self.deciding, true) {
            self.step.look(people, floor, routes, budget);
        }
        if !self.step.decide(people, floor, settings, &Noise::new(self.seed, step, 0), budget) {
            return false;
        }
        self.step.commit(people, routes);
        self.step.admit(people, floor, &Noise::new(self.seed, step, 1));
        self.deciding = false;
        true
    }

    fn configure(&mut self, values: &[f64], layout: &Layout) {
        self.settings = Settings::read(values);
        self.routes.aim(&self.floor, placed_target(layout));
        self.deciding = false;
    }

    fn time_step(&self) -> f64 {
        1.0 / f64::from(walk::STEPS_PER_SECOND)
    }

    fn is_finished(&self) -> bool {
        self.people.state.iter().all(|&state| state == State::Arrived)
    }

    fn measure(&self, names: &[&str], _budget: &mut Budget) -> Vec<Option<f64>> {
        let measure = |name: &&str| match *name {
            "arrived" => Some(self.people.count(State::Arrived) as f64),
            "remaining" => Some((self.settings.count - self.people.count(State::Arrived)) as f64),
            "no_way" => Some(self.people.count(State::NoWay) as f64),
            "mean_speed" => Some(self.mean_speed()),
            _ => None,
        };
        names.iter().map(measure).collect()
    }

    fn hash(&self, hash: &mut StateHash) {
        self.people.hash(hash);
    }

    fn stage(&self) -> Stage {
        self.floor.stage()
    }

    fn view(&self, name: &str) -> Option<View<'_>> {
        match name {
            "map" => self.floor.map_cells().map(View::Bytes),
            "field" => Some(View::Floats(self.routes.field(0).distances())),
            _ => self.people.view(name),
        }
    }

    fn probe(&self, name: &str, _arguments: &[f32], budget: &mut Budget) -> Vec<f32> {
        let points = match name {
            "target" => self.routes.target().map(|node| vec![self.floor.graph.position(node)]),
            "route" => self.longest_way(budget),
            _ => None,
        };
        points.into_iter().flatten().flat_map(|point| point.extend(0.0).to_array()).collect()
    }

    fn boxed_clone(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}
