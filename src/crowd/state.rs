//! Everything that a crowd holds, and how it takes in the user's marks.

use super::alarm;
use super::buffers::RenderBuffers;
use super::constants::TIME_STEP;
use super::context::StepContext;
use super::errands::{Errands, Stop, Surroundings};
use super::levels::{DrawnMarks, Environment, Level, LiveMarks, TARGET, points};
use super::metrics::Metrics;
use super::pedestrians::{Pedestrian, PedestrianState, Pedestrians};
use super::perception::Bodies;
use super::routing::{FlowFields, Goals, shut_nodes};
use super::settings::Settings;
use super::walking::{Cursor, Motion, WalkingModel, chosen_model};
use crate::files::AssetStore;
use crate::nav::Navigator;
use crate::scene::Setup;
use crate::space::Slicer;
use glam::Vec3;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct Crowd {
    pub(super) settings: Settings,
    pub(super) seed: u64,
    pub(super) steps: u64,
    /// The goals and marks as they are placed now. They take effect at the end of a step.
    pub(super) goals: Arc<Goals>,
    pub(super) marks: LiveMarks,
    pub(super) environment: Environment,
    pub(super) flow_fields: FlowFields,
    pub(super) people: Pedestrians,
    pub(super) errands: Errands,
    pub(super) scratch: Scratch,
    pub(super) metrics: Metrics,
    pub(super) buffers: RenderBuffers,
}

/// The step being made.
#[derive(Clone, Debug)]
pub(crate) struct Scratch {
    pub bodies: Bodies,
    pub motions: Vec<Motion>,
    pub model: Box<dyn WalkingModel>,
    /// The people as they will be.
    pub next: Vec<Pedestrian>,
    pub phase: usize,
    pub cursor: Cursor,
}

impl Crowd {
    #[cfg(test)]
    pub(super) fn new(setup: &Setup) -> Self {
        crate::space::at_once(Self::make(setup))
    }

    pub(super) async fn make(setup: &Setup<'_>) -> Self {
        let (settings, slicer) = (Settings::read(setup.values), &mut Slicer::default());
        let targets: Vec<Vec3> = points(setup.layout, &TARGET).collect();
        let drawn = DrawnMarks::of(setup.layout);
        let level = Arc::new(Level::new(
            &settings,
            drawn,
            &targets,
            setup.assets.unwrap_or(&AssetStore::default()),
            setup.revision,
            setup.attached(),
        ));
        let nodes = level.graph().len();
        slicer.spend(100 * nodes).await;
        let (goals, marks) =
            (Arc::new(Goals::new(&level, targets)), LiveMarks::of(setup.layout, level.terrain.extent));
        let mut environment = Environment::new(level, settings.wheelchairs > 0.0);
        let people = Pedestrians::new(&environment, &settings, setup.seed);
        slicer.spend(20 * nodes + 200 * settings.count).await;
        let stops = Stop::lay_out(&environment.level);
        environment.barriers.expect(&marks.barriers);
        let bodies = Bodies::new(&environment.level, settings.count);
        let mut crowd = Self {
            flow_fields: FlowFields::new(
                &environment,
                goals.clone(),
                stops.iter().map(Stop::goal).collect(),
                (2 * (marks.barriers.len() + marks.fires.len())).min(4),
            ),
            errands: Errands::new(stops, settings.count),
            people,
            scratch: Scratch {
                motions: vec![Motion::default(); bodies.all.len()],
                model: (chosen_model(&settings, setup.revision).create)(bodies.all.len()),
                next: Vec::with_capacity(settings.count),
                phase: 0,
                cursor: Cursor::default(),
                bodies,
            },
            metrics: Metrics::new(),
            buffers: RenderBuffers::new(settings.count),
            seed: setup.seed,
            steps: 0,
            settings,
            goals,
            marks,
            environment,
        };
        slicer.spend(10 * nodes + 200 * crowd.settings.count).await;
        crowd.adopt_marks();
        crowd.buffers.write_motion(&crowd.people);
        crowd.write_states();
        crowd
    }

    /// Takes new live values and marks, and drops the step being made.
    pub(super) fn change(&mut self, setup: &Setup) {
        let (level, settings) = (&self.environment.level, Settings::read(setup.values));
        let targets = points(setup.layout, &TARGET).collect();
        if targets != self.goals.placed {
            self.goals = Arc::new(Goals::new(level, targets));
        }
        if settings.model != self.settings.model {
            self.scratch.model = (chosen_model(&settings, setup.revision).create)(self.scratch.motions.len());
        }
        (self.settings, self.marks) = (settings, LiveMarks::of(setup.layout, level.terrain.extent));
        self.environment.barriers.expect(&self.marks.barriers);
        (self.scratch.phase, self.scratch.cursor) = Default::default();
        self.write_states();
    }

    pub(super) fn time(&self) -> f32 {
        self.steps as f32 * TIME_STEP
    }

    /// Its searches go round the barriers that stand, whoever knows of them.
    pub(super) fn route_finder(&self) -> Navigator {
        let terrain = self.environment.level.terrain.clone();
        let standing = self.marks.barriers.iter().filter(|barrier| barrier.appears <= self.time());
        let shut = standing.flat_map(|barrier| shut_nodes(&terrain.graph, barrier.segment)).collect();
        Navigator { terrain, options: self.settings.route_options(), ends: self.marks.ends, shut }
    }

    pub(super) fn context(&self) -> StepContext<'_> {
        let Self { environment, flow_fields, people, errands, settings, .. } = self;
        StepContext { environment, flow_fields, people, errands, settings, seed: self.seed, step: self.steps }
    }

    /// What a phase reads, and what it writes.
    pub(super) fn split(&mut self) -> (StepContext<'_>, &mut Scratch) {
        let Self { environment, flow_fields, people, errands, settings, scratch, .. } = self;
        (
            StepContext {
                environment,
                flow_fields,
                people,
                errands,
                settings,
                seed: self.seed,
                step: self.steps,
            },
            scratch,
        )
    }

    /// Marks take effect only here, so it makes no difference how often they changed within a step.
    pub(super) fn adopt_marks(&mut self) {
        let time = self.time();
        let Self { environment, flow_fields, people, marks, settings, .. } = self;
        let gone = environment.adopt(marks, time, settings.smoke_speed * TIME_STEP);
        environment.alarm =
            alarm::sounds(settings, &environment.smoke, time).then(|| environment.alarm.unwrap_or(time));
        self.metrics.lines.place(marks.lines(&environment.level.scenario), &mut people.all);
        let every = environment.barriers.all() | environment.smoke.fires;
        if every | gone != 0 {
            people.share_knowledge(gone);
            flow_fields.forget(gone);
        }
        if environment.smoke.fires != 0 {
            alarm::expose(people, &environment.smoke);
        }
        if environment.alarm.is_some() {
            alarm::turn_away(people, time);
        }
        let around = Surroundings { environment, flow_fields, settings, seed: self.seed, steps: self.steps };
        self.errands.update(people, &around);
        flow_fields.evacuate(environment.alarm.is_some());
        if flow_fields.goals.differ(&self.goals) {
            flow_fields.aim(self.goals.clone());
        }
        flow_fields.renew(environment.graph(), self.settings.crowd_cost);
        for person in people.all.iter_mut().filter(|person| person.state != PedestrianState::Arrived) {
            flow_fields.assign(person, every);
        }
    }

    /// A goal that cannot be reached shows at once, before the step that acts on it.
    pub(super) fn write_states(&mut self) {
        use PedestrianState::{Blocked, NoWay, Waiting, Walking};
        let is_news = self.steps == 0 || self.flow_fields.goals.differ(&self.goals);
        let Self { people, goals, environment, settings, buffers, .. } = self;
        buffers.write_states(people, settings, |person| {
            let has_way = || goals.can_be_reached(environment.graph(), person.trip, person.node);
            match person.state {
                Walking | Blocked | Waiting if is_news && !has_way() => NoWay,
                NoWay if is_news && person.known == 0 && has_way() => Walking,
                state => state,
            }
        });
    }
}
