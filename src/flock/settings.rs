//! The flock's parameter table. Lengths are in units (u) of about one body.

use crate::params::{TEMPO, choice, choices, integer, number, parameters, switch};
use crate::space::World;
use glam::Vec3;

choices! {
    Model { Reynolds = "reynolds", Vicsek = "vicsek", Couzin = "couzin", Distances = "distances", Troop = "troop", Prey = "prey" }
}
choices!(Terrain { Block = "block", Wood = "wood", Moving = "moving", Open = "open" });
choices!(Destination { Middle = "middle", Top = "top", Bottom = "bottom", Any = "any" });
choices!(Guidance { Leader = "leader", Target = "target", Swarm = "swarm" });
choices!(Speeds { Equal = "equal", Matching = "matching" });
choices!(Behaviour { Untrained = "untrained", Straight = "straight", Scripted = "scripted", Learned = "learned" });
choices! {
    /// Whether a rule also counts the neighbours of the rules with smaller radii.
    Zones { Nested = "nested", Banded = "banded" }
}
choices!(SeparationForm { Linear = "linear", Inverse = "inverse" });
choices!(Eyes { Forward = "forward", Lateral = "lateral" });
choices!(Neighbourhood { Radius = "radius", Nearest = "nearest" });
choices!(SpeedMode { Constant = "constant", Variable = "variable" });
choices!(Dimensions { Two = "2d", Three = "3d" });
choices!(Edges { Wrap = "wrap", Walls = "walls" });
choices!(Strategy { Nearest = "nearest", Isolated = "isolated" });
choices!(Task { Nothing = "none", Survey = "survey", Search = "search" });
choices!(Colour { Plain = "plain", Heading = "heading", Group = "group", Crowding = "crowding", Role = "role" });
choices!(Camera { Fixed = "fixed", Follow = "follow", Ride = "ride" });
choices!(Scale { Pentatonic = "pentatonic", Major = "major", Minor = "minor", Blues = "blues", WholeTone = "whole-tone" });

pub(super) const MOST_NEAREST: usize = 24;
pub(super) const MOST_COMPANIONS: usize = 8;
pub(super) const MOST_PREDATORS: usize = 12;

parameters! {
    "flock" {
        count: usize = integer(1, 2_000_000, 100).log().restart().main();
    }
    // Here, so that they lead the main controls.
    "troop" {
        terrain: Terrain = choice(Terrain::NAMES).restart(), when Settings::is_troop;
        destination: Destination = choice(Destination::NAMES).main(), when Settings::is_troop;
        guidance: Guidance = choice(Guidance::NAMES).main(), when Settings::is_troop;
        speeds: Speeds = choice(Speeds::NAMES).main(), when Settings::is_troop;
    }
    "prey" {
        behaviour: Behaviour = choice(Behaviour::NAMES).restart().main(), when |s| s.model == Model::Prey;
    }
    "seeing" {
        separation_on: bool = switch(true), when |s| s.has_three_rules() || s.model == Model::Couzin;
        alignment_on: bool = switch(true), when |s| s.model != Model::Distances;
        cohesion_on: bool = switch(true), when |s| s.has_three_rules() || s.model == Model::Couzin;
        colour: Colour = choice(Colour::NAMES).display();
        trails: bool = switch(false).display();
        hulls: bool = switch(false).display();
        graph: bool = switch(false).display();
        camera: Camera = choice(Camera::NAMES).display();
        selected: usize = integer(0, 2_000_000, 0).display();
    }
    "rules" {
        model: Model = choice(Model::NAMES).restart();
        separation: f32 = number(0.0, 10.0, 1.0).main(), when Settings::has_three_rules;
        alignment: f32 = number(0.0, 10.0, 1.0).main(), when Settings::has_three_rules;
        cohesion: f32 = number(0.0, 10.0, 1.0).main(), when Settings::has_three_rules;
        separation_radius: f32 = number(0.1, 100.0, 1.0).unit("u").log(), when |s| s.model != Model::Vicsek;
        alignment_radius: f32 = number(0.1, 100.0, 3.0).unit("u").log(), when Settings::has_three_radii;
        cohesion_radius: f32 = number(0.1, 100.0, 5.0).unit("u").log(), when Settings::has_three_rules;
        zones: Zones = choice(Zones::NAMES), when Settings::has_three_radii;
        separation_form: SeparationForm = choice(SeparationForm::NAMES), when |s| s.model == Model::Reynolds;
        inertia: bool = switch(true), when |s| s.model == Model::Reynolds;
        eta: f32 = number(0.0, 6.3, 1.0).unit("rad").main(), when |s| s.model == Model::Vicsek;
        orientation_width: f32 = number(0.0, 20.0, 1.5).unit("u").main(), when |s| s.model == Model::Couzin;
        attraction_width: f32 = number(0.0, 20.0, 14.0).unit("u").main(), when |s| s.model == Model::Couzin;
        turn_rate: f32 = number(1.0, 200.0, 40.0).unit("°/s").main(), when |s| s.model == Model::Couzin;
        turn_error: f32 = number(0.0, 0.9, 0.05).unit("rad"), when |s| s.model == Model::Couzin;
        companions: usize = integer(1, MOST_COMPANIONS as u32, 6).main(), when |s| s.model == Model::Distances;
        learning: f32 = number(0.0, 5.0, 1.0).unit("1/s").main(), when |s| s.model == Model::Distances;
        foresight: f32 = number(0.0, 2.0, 0.6).unit("s").main(), when |s| s.model == Model::Distances;
    }
    "formula" {
        formula_weight: f32 = number(0.0, 5.0, 1.0);
    }
    "vision" {
        vision_radius: f32 = number(0.1, 100.0, 5.0).unit("u").log();
        eyes: Eyes = choice(Eyes::NAMES);
        vision_angle: f32 = number(0.0, 360.0, 270.0).unit("°").main(), when |s| s.eyes == Eyes::Forward;
        eye_angle: f32 = number(0.0, 180.0, 120.0).unit("°").main(), when |s| s.eyes == Eyes::Lateral;
        eye_offset: f32 = number(0.0, 180.0, 90.0).unit("°").main(), when |s| s.eyes == Eyes::Lateral;
        neighbourhood: Neighbourhood = choice(Neighbourhood::NAMES),
            when |s| matches!(s.model, Model::Reynolds | Model::Vicsek);
        nearest_count: usize = integer(1, MOST_NEAREST as u32, 7),
            when |s| s.model != Model::Distances && s.nearest().is_some();
    }
    "motion" {
        noise: f32 = number(0.0, 5.0, 0.2).main(), when Settings::steers_by_force;
        speed: f32 = number(0.1, 200.0, 6.0).unit("u/s").log();
        speed_mode: SpeedMode = choice(SpeedMode::NAMES), when Settings::steers_by_force;
        min_speed: f32 = number(0.0, 1.0, 0.4).unit("×"), when Settings::varies_speed;
        responsiveness: f32 = number(0.0, 60.0, 9.0).unit("1/s"), when Settings::steers_by_force;
        step_rate: f32 = integer(10, 120, 60).unit("1/s").restart();
    }
    "world" {
        dimensions: Dimensions = choice(Dimensions::NAMES).restart();
        width: f32 = number(2.0, 10_000.0, 40.0).unit("u").log().restart();
        height: f32 = number(2.0, 10_000.0, 40.0).unit("u").log().restart();
        depth: f32 = number(2.0, 10_000.0, 40.0).unit("u").log().restart(), when |s| s.dimensions == Dimensions::Three;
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
        lead_time: f32 = number(0.1, 30.0, 4.0).unit("s"), when |s| s.lead_chance > 0.0;
        lead_distance: f32 = number(0.1, 100.0, 4.0).unit("u").log(), when |s| s.lead_chance > 0.0;
        lead_rest: f32 = number(0.0, 60.0, 8.0).unit("s"), when |s| s.lead_chance > 0.0;
        leader_weight: f32 = number(1.0, 50.0, 1.0).unit("×").log();
        leader_speed: f32 = number(0.2, 3.0, 1.0).unit("×");
        emergent: bool = switch(false).display(), when |s| s.colour == Colour::Role;
        hierarchy: bool = switch(false);
    }
    "predators" {
        predators: usize = integer(0, MOST_PREDATORS as u32, 0);
        strategy: Strategy = choice(Strategy::NAMES), when Settings::is_hunted;
        predator_speed: f32 = number(0.2, 3.0, 1.2).unit("×"), when Settings::is_hunted;
        predator_sight: f32 = number(1.0, 200.0, 20.0).unit("u").log(),
            when |s| s.is_hunted() && s.strategy == Strategy::Isolated;
        catch_radius: f32 = number(0.0, 5.0, 1.0).unit("u"), when Settings::is_hunted;
        confusion: f32 = number(0.0, 2.0, 0.3), when Settings::is_hunted;
        flee: bool = switch(true), when Settings::is_hunted;
        flee_radius: f32 = number(0.5, 100.0, 7.0).unit("u").log(), when |s| s.is_hunted() && s.flee;
    }
    "missions" {
        mission: Task = choice(Task::NAMES).restart();
        coverage_goal: f32 = number(0.0, 1.0, 0.8), when |s| s.mission == Task::Survey;
        safe_distance: f32 = number(0.1, 20.0, 0.5).unit("u").log();
        music: bool = switch(false).display();
        scale: Scale = choice(Scale::NAMES).display().main(), when |s| s.music;
    }
    "troop" {
        straggle_distance: f32 = number(1.0, 100.0, 7.0).unit("u").log(), when Settings::is_troop;
    }
    "playback" {
        tempo: f32 = TEMPO;
    }
}

/// What a troop has no use for, and all that prey have a use for.
const NOT_FOR_TROOPS: &str = "speed_mode,dimensions,depth,edges,start_spread,start_order,roost,informed,lead_chance,\
    lead_time,lead_distance,lead_rest,leader_weight,leader_speed,mission,coverage_goal";
const FOR_PREY: &str = "count,colour,trails,hulls,graph,camera,selected,model,vision_radius,eyes,vision_angle,\
    eye_angle,eye_offset,speed,step_rate,width,height,start_spread,start_order,predators,predator_speed,\
    catch_radius,safe_distance,behaviour,tempo";

/// The parameters that have an effect under these values.
pub(super) fn in_use(values: &[f64]) -> Vec<&'static str> {
    let model = Settings::read(values).model;
    let suits = |name: &str| match model {
        Model::Troop => !NOT_FOR_TROOPS.split(',').any(|own| own == name),
        Model::Prey => FOR_PREY.split(',').any(|own| own == name),
        _ => true,
    };
    Settings::in_use(values).into_iter().filter(|name| suits(name)).collect()
}

impl Settings {
    /// Troops and prey live in a plane, and what they have no use for must not reach them from a link.
    pub(crate) fn consistent(values: &[f64]) -> Self {
        let settings = Self::read(values);
        let edges = match settings.model {
            Model::Troop => Edges::Walls,
            Model::Prey => Edges::Wrap,
            _ => return settings,
        };
        let (dimensions, mission) = (Dimensions::Two, Task::Nothing);
        Self { edges, dimensions, mission, roost: 0.0, lead_chance: 0.0, leader_weight: 1.0, ..settings }
    }

    pub(crate) fn world(&self) -> World {
        let depth = if self.dimensions == Dimensions::Three { self.depth } else { 0.0 };
        World { size: Vec3::new(self.width, self.height, depth), wraps: self.edges == Edges::Wrap }
    }

    pub(crate) fn time_step(&self) -> f32 {
        1.0 / self.step_rate
    }

    /// How many neighbours count, where that and not a radius decides.
    pub(crate) fn nearest(&self) -> Option<usize> {
        match (self.model, self.neighbourhood) {
            (Model::Distances, _) => Some(self.companions),
            (Model::Reynolds | Model::Vicsek, Neighbourhood::Nearest) => Some(self.nearest_count),
            _ => None,
        }
    }

    /// Whether steering accelerates a boid. In the other models it is the heading to take.
    pub(crate) fn steers_by_force(&self) -> bool {
        matches!(self.model, Model::Reynolds | Model::Distances | Model::Troop)
    }

    pub(crate) fn varies_speed(&self) -> bool {
        match self.model {
            Model::Troop => self.speeds == Speeds::Matching,
            _ => self.steers_by_force() && self.speed_mode == SpeedMode::Variable,
        }
    }

    fn has_three_radii(&self) -> bool {
        self.has_three_rules() && self.nearest().is_none()
    }

    fn has_three_rules(&self) -> bool {
        matches!(self.model, Model::Reynolds | Model::Troop)
    }

    pub(crate) fn is_troop(&self) -> bool {
        self.model == Model::Troop
    }

    pub(crate) fn is_hunted(&self) -> bool {
        self.predators > 0
    }
}
