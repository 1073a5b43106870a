//! People who walk to a goal over one floor or many, keep clear of each other, and learn of what
//! bars their way. See docs/crowd.md.

mod attachments;
mod barriers;
mod bodies;
mod carts;
mod commit;
mod experiments;
mod explain;
mod floor;
mod forces;
mod gauge;
mod goals;
mod ground;
mod intent;
mod measure;
mod models;
mod outlook;
mod people;
mod planner;
mod plans;
mod presets;
mod settings;
mod sheet;
mod shortlist;
mod sketch;
mod starts;
mod step;
#[cfg(test)]
mod tests;
mod tolls;
mod trajectory;
mod trip;
mod walk;

use crate::files::{AssetStore, Content};
use crate::nav::{Navigator, Status};
use crate::scene::{Scene, SceneInfo, Setup, Stage, StateHash, Usage, View};
use crate::space::Budget;
use floor::Floor;
use gauge::Gauge;
use glam::Vec3;
use goals::Goals;
use ground::Ground;
use intent::Situation;
use measure::Tally;
use people::{People, State};
use planner::Planner;
use settings::Settings;
use sheet::{Sheet, Trails};
use sketch::{MARKS, Props, Sketch, TARGET, points};
use std::sync::Arc;
use step::Step;

pub(crate) static INFO: SceneInfo = SceneInfo {
    name: "crowd",
    params: Settings::TABLE,
    presets: presets::PRESETS,
    metrics: measure::METRICS,
    marks: MARKS,
    attachments: attachments::ATTACHMENTS,
    plain_preset: "evacuation",
    revision: 1,
    usage,
    lab: experiments::EXPERIMENTS,
    create: |setup| Box::new(Crowd::new(setup)),
};

fn usage(setup: &Setup) -> Usage {
    let asset = setup
        .assets
        .and_then(|assets| assets.asset.as_ref())
        .filter(|_| Settings::read(setup.values).uses_file());
    let unused: &[&str] = match asset.map(|asset| &asset.content) {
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
        None => &[],
    };
    Usage {
        params: Settings::in_use(setup.values).into_iter().filter(|name| !unused.contains(name)).collect(),
        metrics: measure::METRICS.iter().map(|metric| metric.name).collect(),
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Crowd {
    settings: Settings,
    seed: u64,
    steps: u64,
    /// The marks as they are placed now. They take effect at the end of a step.
    goals: Arc<Goals>,
    props: Props,
    ground: Ground,
    planner: Planner,
    people: People,
    step: Step,
    gauge: Gauge,
    tally: Tally,
    sheet: Sheet,
    trails: Trails,
}

impl Crowd {
    fn new(setup: &Setup) -> Self {
        let settings = Settings::read(setup.values);
        let targets: Vec<Vec3> = points(setup.layout, &TARGET).collect();
        let sketch = Sketch::of(setup.layout);
        let floor =
            Arc::new(Floor::new(&settings, sketch, &targets, setup.assets.unwrap_or(&AssetStore::default())));
        let (goals, props) =
            (Arc::new(Goals::new(&floor, targets)), Props::of(setup.layout, floor.terrain.extent));
        let mut ground = Ground { floor, barriers: Default::default(), carts: Default::default() };
        ground.barriers.expect(&props.barriers);
        let mut crowd = Self {
            planner: Planner::new(&ground, goals.clone(), (2 * props.barriers.len()).min(4)),
            people: People::new(&ground.floor, &settings, setup.seed),
            step: Step::new(&ground.floor, settings.count),
            gauge: Gauge::new(),
            tally: Tally::default(),
            sheet: Sheet::new(settings.count),
            trails: Trails::new(settings.count),
            seed: setup.seed,
            steps: 0,
            settings,
            goals,
            props,
            ground,
        };
        crowd.adopt_marks();
        crowd.sheet.write(&crowd.people);
        crowd.show_roles_and_states();
        crowd
    }

    fn time(&self) -> f32 {
        self.steps as f32 * walk::TIME_STEP
    }
}

impl Scene for Crowd {
    fn advance(&mut self, step: u64, budget: &mut Budget) -> bool {
        let Self { settings, ground, planner, people, .. } = self;
        if matches!(ground.floor.terrain.status, Status::Waiting(_))
            || !planner.work(ground, &people.all, budget)
        {
            return false;
        }
        let is_done = self
            .step
            .advance(&Situation { ground, planner, people, settings, seed: self.seed, step }, budget);
        if is_done {
            self.commit(step);
        }
        is_done
    }

    fn configure(&mut self, &Setup { values, layout, .. }: &Setup) {
        let (floor, targets) = (&self.ground.floor, points(layout, &TARGET).collect());
        if targets != self.goals.placed {
            self.goals = Arc::new(Goals::new(floor, targets));
        }
        (self.settings, self.props) = (Settings::read(values), Props::of(layout, floor.terrain.extent));
        self.ground.barriers.expect(&self.props.barriers);
        self.step.drop_progress();
        self.show_roles_and_states();
    }

    fn needs_restart(&self, setup: &Setup) -> bool {
        Sketch::of(setup.layout) != self.ground.floor.sketch
    }

    fn navigator(&self) -> Option<Navigator> {
        let (terrain, options) = (self.ground.floor.terrain.clone(), self.settings.route_options());
        Some(Navigator { terrain, options, ends: self.props.ends })
    }

    fn time_step(&self) -> f64 {
        1.0 / f64::from(walk::STEPS_PER_SECOND)
    }

    fn is_finished(&self) -> bool {
        self.sheet.state.iter().all(|&state| state == State::Arrived)
    }

    fn measure(&self, names: &[&str], budget: &mut Budget) -> Vec<Option<f64>> {
        names.iter().map(|name| self.metric(name, budget)).collect()
    }

    fn trajectory(&self, step: u64) -> Option<String> {
        Some(self.trajectory_rows(step))
    }

    fn hash(&self, hash: &mut StateHash) {
        self.people.hash(hash);
        self.ground.carts.all.iter().for_each(|cart| hash.add_floats(&cart.point().to_array()));
    }

    fn stage(&self) -> Stage {
        self.ground.floor.stage()
    }

    fn view(&self, name: &str) -> Option<View<'_>> {
        let floor = &self.ground.floor;
        let model = floor.terrain.model.as_ref();
        match name {
            "map" => floor.bitmap().map(|bitmap| View::Bytes(bitmap.cells())),
            "triangles" => Some(View::Floats(bytemuck::cast_slice(&model?.triangles))),
            "finishes" => Some(View::Bytes(bytemuck::cast_slice(&model?.finishes))),
            "flaws" => Some(View::Floats(floor.terrain.flaws.as_flattened())),
            "field" => Some(View::Floats(self.planner.plain_field(0).distances())),
            "trails" => Some(View::Floats(self.trails.numbers())),
            _ => self.sheet.view(name),
        }
    }

    fn probe(&self, name: &str, arguments: &[f32], budget: &mut Budget) -> Vec<f32> {
        self.explain(name, arguments, budget).unwrap_or_default()
    }

    fn boxed_clone(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}
