//! People who walk to a goal over one floor or many, and keep clear of walls and each other. See docs/crowd.md.

mod floor;
mod models;
mod people;
mod plans;
mod routes;
mod settings;
mod sketch;
mod step;
#[cfg(test)]
mod tests;
mod trip;
mod walk;

use crate::nav::{Content, Navigator, Shelf, Status};
use crate::scene::{Layout, Metric, Preset, Scene, SceneInfo, Setup, Stage, StateHash, View};
use crate::space::{Budget, Noise};
use floor::Floor;
use glam::Vec3;
use people::{People, State};
use routes::Routes;
use settings::Settings;
use sketch::{FROM, MARKS, Sketch, TARGET, TO, points};
use std::sync::Arc;
use step::Step;

/// Two rooms and a corridor, as an example of each thing that can be drawn.
const DRAWING: &str = "\
place 1 wall 4 3 26 3\nplace 2 wall 26 3 26 17\nplace 3 wall 26 17 4 17\nplace 4 wall 4 17 4 3
place 5 wall 4 12.5 26 12.5\nplace 6 wall 14 3 14 12.5\nplace 7 door 7 12.5 1\nplace 8 door 17 12.5 1
place 9 door 26 14.5 1\nplace 10 start 5 4 13 11 0\nplace 11 start 15 4 25 11 0\nplace 12 exit 28 13 29.5 16 0";

pub(crate) static INFO: SceneInfo = SceneInfo {
    name: "crowd",
    params: Settings::TABLE,
    presets: &[
        Preset::new("evacuation", ""),
        Preset::new("bottleneck", "plan=gate&count=75"),
        Preset::new("counterflow", "plan=two-rooms&count=200"),
        Preset::new("storeys", "plan=storeys&count=400"),
        Preset::new("station", "plan=station&count=240"),
        Preset {
            layout: "place 1 from 6 22.8 0\nplace 2 to 27.6 8.4 0",
            ..Preset::new("search", "plan=maze&count=1&spacing=0.3&show=search")
        },
        Preset { layout: DRAWING, ..Preset::new("editor", "plan=drawn&count=120") },
        Preset::new("town", "plan=town&count=240"),
        Preset::new("maze", "plan=maze&count=120&show=route"),
        Preset::new("full-hall", "plan=hall&count=1000"),
        Preset::new("walk-graph", "plan=station&count=60&spacing=0.5&body_width=0.5&show=graph"),
    ],
    metrics: &[
        Metric::live("remaining", "people"),
        Metric::live("arrived", "people"),
        Metric::live("mean_speed", "m/s"),
        Metric::live("no_way", "people"),
    ],
    marks: MARKS,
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
    /// The ends of the search on show.
    ends: [Option<Vec3>; 2],
}

fn ends(layout: &Layout) -> [Option<Vec3>; 2] {
    [&FROM, &TO].map(|kind| points(layout, kind).last())
}

impl Crowd {
    fn new(setup: &Setup) -> Self {
        let settings = Settings::read(setup.values);
        let targets: Vec<Vec3> = points(setup.layout, &TARGET).collect();
        let floor = Arc::new(Floor::new(
            &settings,
            Sketch::of(setup.layout),
            &targets,
            setup.map.unwrap_or(&Shelf::default()),
        ));
        let routes = Routes::new(&floor, targets);
        let mut people = People::new(&floor, &settings, setup.seed);
        people.check_ways(&floor, &routes);
        Self {
            routes,
            people,
            ends: ends(setup.layout),
            step: Step::new(settings.count),
            deciding: false,
            seed: setup.seed,
            settings,
            floor,
        }
    }

    fn mean_speed(&self) -> f64 {
        let speeds = self.people.on_floor().map(|id| f64::from(self.people.speed(id)));
        let (sum, count) = speeds.fold((0.0, 0.0), |(sum, count), speed| (sum + speed, count + 1.0));
        sum / f64::max(count, 1.0)
    }

    /// The A* route of the walker who has farthest to go.
    fn longest_way(&self, budget: &mut Budget) -> Option<Vec<Vec3>> {
        let people = &self.people;
        let left = |&id: &usize| self.routes.field(people.trip[id]).distance(people.node[id]).to_bits();
        let id = people.on_floor().filter(|&id| people.state[id] == State::Walking).max_by_key(left)?;
        self.routes.route(
            self.floor.graph(),
            people.trip[id],
            people.node[id],
            self.settings.route_options(),
            budget,
        )
    }

    /// Two corners, the height, and 1 for an exit or 0 for a start area that the user has drawn.
    fn zones(&self) -> Vec<f32> {
        let exits = self.floor.trips.iter().flat_map(|trip| &trip.exits).map(|zone| (zone, 1.0));
        let zones = exits.chain(self.floor.sketch.starts.iter().map(|zone| (zone, 0.0)));
        zones
            .flat_map(|(&trip::Zone { rect, height }, kind)| {
                [rect.min.x, rect.min.y, rect.max.x, rect.max.y, height, kind]
            })
            .collect()
    }
}

impl Scene for Crowd {
    fn advance(&mut self, step: u64, budget: &mut Budget) -> bool {
        let Self { settings, floor, routes, people, .. } = self;
        if matches!(floor.terrain.status, Status::Waiting(_)) || !routes.prepare(floor, budget) {
            return false;
        }
        if !std::mem::replace(&mut self.deciding, true) {
            self.step.look(people, floor, routes, budget);
        }
        if !self.step.decide(people, floor, settings, &Noise::new(self.seed, step, 0), budget) {
            return false;
        }
        self.step.commit(people, floor, routes);
        self.step.admit(people, floor, &Noise::new(self.seed, step, 1));
        self.deciding = false;
        true
    }

    fn configure(&mut self, values: &[f64], layout: &Layout) {
        self.settings = Settings::read(values);
        if self.routes.aim(&self.floor, points(layout, &TARGET).collect()) {
            self.people.check_ways(&self.floor, &self.routes);
        }
        (self.ends, self.deciding) = (ends(layout), false);
    }

    fn needs_restart(&self, layout: &Layout) -> bool {
        Sketch::of(layout) != self.floor.sketch
    }

    fn unused_params(&self) -> &'static [&'static str] {
        match self.floor.asset.as_ref().map(|asset| &asset.content) {
            Some(Content::Mesh(_)) => &["cell_size", "picture_width"],
            Some(Content::Picture(_)) => {
                &["cell_size", "scale", "up", "view", "storey", "body_height", "step_height", "slope"]
            }
            Some(Content::Map(_)) => &[
                "scale",
                "up",
                "picture_width",
                "view",
                "storey",
                "spacing",
                "body_height",
                "body_width",
                "step_height",
                "slope",
            ],
            Some(Content::Graph(..)) => &[
                "cell_size",
                "scale",
                "up",
                "picture_width",
                "spacing",
                "body_height",
                "body_width",
                "step_height",
                "slope",
            ],
            None => &["cell_size", "scale", "up", "picture_width"],
        }
    }

    fn navigator(&self) -> Option<Navigator> {
        Some(Navigator {
            terrain: self.floor.terrain.clone(),
            options: self.settings.route_options(),
            ends: self.ends,
        })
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
            "map" => self.floor.bitmap().map(|bitmap| View::Bytes(bitmap.cells())),
            "triangles" => {
                Some(View::Floats(bytemuck::cast_slice(&self.floor.terrain.model.as_ref()?.triangles)))
            }
            "finishes" => {
                Some(View::Bytes(bytemuck::cast_slice(&self.floor.terrain.model.as_ref()?.finishes)))
            }
            "flaws" => Some(View::Floats(self.floor.terrain.flaws.as_flattened())),
            "field" => Some(View::Floats(self.routes.field(0).distances())),
            _ => self.people.view(name),
        }
    }

    fn probe(&self, name: &str, _arguments: &[f32], budget: &mut Budget) -> Vec<f32> {
        let points = match name {
            "zones" => return self.zones(),
            "target" => {
                Some(self.routes.targets().iter().map(|&node| self.floor.graph().point(node)).collect())
            }
            "route" => self.longest_way(budget),
            _ => None,
        };
        points.into_iter().flatten().flat_map(|point| [point.x, point.z, point.y]).collect()
    }

    fn boxed_clone(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}
