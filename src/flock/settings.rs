//! The flock's parameter table. Lengths are in units (u) of about one body.
//!
//! No row says when it applies: each model and behaviour lists those that it reads, with `uses!`.

use crate::params::{TEMPO, choice, choices, integer, number, parameters, switch};
use crate::space::World;
use glam::Vec3;

choices! {
    ModelName { Reynolds = "reynolds", Vicsek = "vicsek", Couzin = "couzin", Distances = "distances", Troop = "troop", Prey = "prey", Program = "program", Tracks = "tracks" }
}
choices!(Terrain { Block = "block", Wood = "wood", Moving = "moving", Open = "open" });
choices!(Destination { Middle = "middle", Top = "top", Bottom = "bottom", Any = "any" });
choices!(Guidance { Leader = "leader", Target = "target", Swarm = "swarm" });
choices!(Speeds { Equal = "equal", Matching = "matching" });
choices!(PreyBehaviour { Untrained = "untrained", Straight = "straight", Scripted = "scripted", Learned = "learned" });
choices! {
    /// What a prey tells apart: the nearest predator and the nearest neighbour, or else the summed heading of
    /// its neighbours, the bearing of their centre, or both of those.
    Senses { Predator = "predator", Heading = "heading", Centre = "centre", Both = "both" }
}
choices! {
    /// A prey is penalised for being caught, for losing a neighbour, or for having one.
    Reward { Survival = "survival", Company = "company", Solitude = "solitude" }
}
choices! {
    /// Whether a rule also counts the neighbours of the rules with smaller radii.
    Zones { Nested = "nested", Banded = "banded" }
}
choices!(SeparationForm { Linear = "linear", Inverse = "inverse" });
choices!(Eyes { Forward = "forward", Lateral = "lateral" });
choices! {
    /// Metric neighbours lie within a radius. Topological ones are the nearest few, however far.
    Neighbourhood { Metric = "radius", Topological = "nearest" }
}
choices!(Engine { Cpu = "cpu", Gpu = "gpu" });
choices!(SpeedMode { Constant = "constant", Variable = "variable" });
choices!(Dimensions { Two = "2d", Three = "3d" });
choices!(Edges { Wrap = "wrap", Walls = "walls" });
choices!(Strategy { Nearest = "nearest", Isolated = "isolated" });
choices!(Mission { Nothing = "none", Survey = "survey", Search = "search" });
choices!(Colour { Plain = "plain", Heading = "heading", Group = "group", Crowding = "crowding", Role = "role" });
choices!(Camera { Fixed = "fixed", Follow = "follow", Ride = "ride", Shore = "shore" });
choices!(Chart { Nothing = "none", Correlation = "correlation", NeighbourMap = "neighbour-map" });
choices!(Scale { Pentatonic = "pentatonic", Major = "major", Minor = "minor", Blues = "blues", WholeTone = "whole-tone" });

pub(super) const MOST_NEAREST: usize = 24;
pub(super) const MOST_COMPANIONS: usize = 8;
pub(super) const MOST_PREDATORS: usize = 12;

parameters! {
    "flock" {
        count: usize = integer(1, 2_000_000, 100).log().restart().main();
        engine: Engine = choice(Engine::NAMES).restart();
    }
    // Here, so that they lead the main controls.
    "troop" {
        terrain: Terrain = choice(Terrain::NAMES).restart();
        destination: Destination = choice(Destination::NAMES).main();
        guidance: Guidance = choice(Guidance::NAMES).main();
        speeds: Speeds = choice(Speeds::NAMES).main();
    }
    "prey" {
        behaviour: PreyBehaviour = choice(PreyBehaviour::NAMES).restart().main();
        senses: Senses = choice(Senses::NAMES).restart().main();
        reward: Reward = choice(Reward::NAMES).restart().main();
    }
    "seeing" {
        separation_on: bool = switch(true);
        alignment_on: bool = switch(true);
        cohesion_on: bool = switch(true);
        colour: Colour = choice(Colour::NAMES).display();
        trails: bool = switch(false).display();
        hulls: bool = switch(false).display();
        graph: bool = switch(false).display();
        chart: Chart = choice(Chart::NAMES).display();
        camera: Camera = choice(Camera::NAMES).display();
        selected: usize = integer(0, 2_000_000, 0).display();
    }
    "rules" {
        model: ModelName = choice(ModelName::NAMES).restart();
        separation: f32 = number(0.0, 10.0, 1.0).main();
        alignment: f32 = number(0.0, 10.0, 1.0).main();
        cohesion: f32 = number(0.0, 10.0, 1.0).main();
        separation_radius: f32 = number(0.1, 100.0, 1.0).unit("u").log();
        alignment_radius: f32 = number(0.1, 100.0, 3.0).unit("u").log();
        cohesion_radius: f32 = number(0.1, 100.0, 5.0).unit("u").log();
        zones: Zones = choice(Zones::NAMES);
        separation_form: SeparationForm = choice(SeparationForm::NAMES);
        inertia: bool = switch(true);
        eta: f32 = number(0.0, 6.3, 1.0).unit("rad").main();
        orientation_width: f32 = number(0.0, 20.0, 1.5).unit("u").main();
        attraction_width: f32 = number(0.0, 20.0, 14.0).unit("u").main();
        turn_rate: f32 = number(1.0, 200.0, 40.0).unit("°/s").main();
        turn_error: f32 = number(0.0, 0.9, 0.05).unit("rad");
        companions: usize = integer(1, MOST_COMPANIONS as u32, 6).main();
        learning: f32 = number(0.0, 5.0, 1.0).unit("1/s").main();
        foresight: f32 = number(0.0, 2.0, 0.6).unit("s").main();
    }
    "formula" {
        formula_weight: f32 = number(0.0, 5.0, 1.0);
    }
    "vision" {
        vision_radius: f32 = number(0.1, 100.0, 5.0).unit("u").log();
        eyes: Eyes = choice(Eyes::NAMES);
        vision_angle: f32 = number(0.0, 360.0, 270.0).unit("°").main();
        eye_angle: f32 = number(0.0, 180.0, 120.0).unit("°").main();
        eye_offset: f32 = number(0.0, 180.0, 90.0).unit("°").main();
        neighbourhood: Neighbourhood = choice(Neighbourhood::NAMES);
        nearest_count: usize = integer(1, MOST_NEAREST as u32, 7);
    }
    "motion" {
        noise: f32 = number(0.0, 5.0, 0.2).main();
        speed: f32 = number(0.1, 200.0, 6.0).unit("u/s").log();
        speed_mode: SpeedMode = choice(SpeedMode::NAMES);
        min_speed: f32 = number(0.0, 1.0, 0.4).unit("×");
        responsiveness: f32 = number(0.0, 60.0, 9.0).unit("1/s");
        step_rate: f32 = integer(10, 120, 60).unit("1/s").restart();
    }
    "world" {
        dimensions: Dimensions = choice(Dimensions::NAMES).restart();
        width: f32 = number(2.0, 10_000.0, 40.0).unit("u").log().restart();
        height: f32 = number(2.0, 10_000.0, 40.0).unit("u").log().restart();
        depth: f32 = number(2.0, 10_000.0, 40.0).unit("u").log().restart();
        edges: Edges = choice(Edges::NAMES);
        start_spread: f32 = number(0.0, 1.0, 1.0).restart();
        start_order: f32 = number(0.0, 1.0, 0.0).restart();
        roost: f32 = number(0.0, 2.0, 0.0);
    }
    "avoidance" {
        avoidance: f32 = number(0.0, 10.0, 2.0);
        look_ahead: f32 = number(0.1, 100.0, 6.0).unit("u").log();
        opposite: f32 = number(0.0, 10.0, 1.0);
        tangent: f32 = number(0.0, 10.0, 1.0);
    }
    "leaders" {
        informed: f64 = number(0.0, 1.0, 1.0);
        target_weight: f32 = number(0.0, 5.0, 0.5);
        lead_chance: f32 = number(0.0, 0.01, 0.0).unit("/step");
        lead_time: f32 = number(0.1, 30.0, 4.0).unit("s");
        lead_distance: f32 = number(0.1, 100.0, 4.0).unit("u").log();
        lead_rest: f32 = number(0.0, 60.0, 8.0).unit("s");
        leader_weight: f32 = number(1.0, 50.0, 1.0).unit("×").log();
        leader_speed: f32 = number(0.2, 3.0, 1.0).unit("×");
        emergent: bool = switch(false).display();
        hierarchy: bool = switch(false);
    }
    "predators" {
        predators: usize = integer(0, MOST_PREDATORS as u32, 0);
        strategy: Strategy = choice(Strategy::NAMES);
        predator_speed: f32 = number(0.2, 3.0, 1.2).unit("×");
        predator_sight: f32 = number(1.0, 200.0, 20.0).unit("u").log();
        catch_radius: f32 = number(0.0, 5.0, 1.0).unit("u");
        confusion: f32 = number(0.0, 2.0, 0.3);
        prey_confusion: f32 = number(0.0, 2.0, 0.0);
        flee: bool = switch(true);
        flee_radius: f32 = number(0.5, 100.0, 7.0).unit("u").log();
    }
    "missions" {
        mission: Mission = choice(Mission::NAMES).restart();
        coverage_goal: f32 = number(0.0, 1.0, 0.8);
        safe_distance: f32 = number(0.1, 20.0, 0.5).unit("u").log();
        music: bool = switch(false).display();
        scale: Scale = choice(Scale::NAMES).display().main();
    }
    "troop" {
        straggle_distance: f32 = number(1.0, 100.0, 7.0).unit("u").log();
    }
    "tracks" {
        track_scale: f32 = number(0.0001, 10_000.0, 1.0).unit("×").log().restart();
        frame_rate: f32 = number(0.01, 10_000.0, 30.0).unit("1/s").log().restart();
    }
    "playback" {
        tempo: f32 = TEMPO;
    }
}

impl Settings {
    pub(crate) fn world(&self) -> World {
        let depth = if self.dimensions == Dimensions::Three { self.depth } else { 0.0 };
        World { size: Vec3::new(self.width, self.height, depth), wraps: self.edges == Edges::Wrap }
    }

    pub(crate) fn time_step(&self) -> f32 {
        1.0 / self.step_rate
    }

    /// How many neighbours count, where they are topological.
    pub(crate) fn nearest(&self) -> Option<usize> {
        (self.neighbourhood == Neighbourhood::Topological).then_some(self.nearest_count)
    }

    /// The weights of separation, alignment and cohesion.
    pub(crate) fn weights(&self) -> [f32; 3] {
        let switches = [self.separation_on, self.alignment_on, self.cohesion_on];
        let weights = [self.separation, self.alignment, self.cohesion];
        [0, 1, 2].map(|rule| if switches[rule] { weights[rule] } else { 0.0 })
    }

    /// In degrees from the heading: the field of view lies between these.
    pub(crate) fn view_angles(&self) -> [f32; 2] {
        match self.eyes {
            Eyes::Forward => [0.0, self.vision_angle / 2.0],
            Eyes::Lateral => {
                [-0.5, 0.5].map(|side| (self.eye_offset + side * self.eye_angle).clamp(0.0, 180.0))
            }
        }
    }

    pub(crate) fn varies_speed(&self) -> bool {
        self.speed_mode == SpeedMode::Variable
    }

    pub(crate) fn is_hunted(&self) -> bool {
        self.predators > 0
    }
}
