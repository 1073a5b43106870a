//! The flock's parameter table. Lengths are in units (u) of about one body.

use crate::params::{TEMPO, choice, choices, integer, number, parameters};
use crate::space::World;
use glam::Vec3;

choices! {
    /// Whether a rule also counts the neighbours of the rules with smaller radii.
    Zones { Nested = "nested", Banded = "banded" }
}
choices!(SpeedMode { Constant = "constant", Variable = "variable" });
choices!(Edges { Wrap = "wrap", Walls = "walls" });

parameters! {
    "flock" {
        count: usize = integer(1, 2_000_000, 100).log().restart().main();
    }
    "rules" {
        separation: f32 = number(0.0, 10.0, 1.0).main();
        alignment: f32 = number(0.0, 10.0, 1.0).main();
        cohesion: f32 = number(0.0, 10.0, 1.0).main();
        separation_radius: f32 = number(0.1, 100.0, 1.0).unit("u").log();
        alignment_radius: f32 = number(0.1, 100.0, 3.0).unit("u").log();
        cohesion_radius: f32 = number(0.1, 100.0, 5.0).unit("u").log();
        zones: Zones = choice(Zones::NAMES);
    }
    "vision" {
        vision_radius: f32 = number(0.1, 100.0, 5.0).unit("u").log();
        vision_angle: f32 = number(0.0, 360.0, 270.0).unit("°").main();
    }
    "motion" {
        noise: f32 = number(0.0, 5.0, 0.2).main();
        speed: f32 = number(0.1, 200.0, 6.0).unit("u/s").log();
        speed_mode: SpeedMode = choice(SpeedMode::NAMES);
        min_speed: f32 = number(0.0, 1.0, 0.4).unit("×"), when |s| s.speed_mode == SpeedMode::Variable;
        responsiveness: f32 = number(0.0, 60.0, 9.0).unit("1/s");
    }
    "world" {
        width: f32 = number(2.0, 10_000.0, 40.0).unit("u").log().restart();
        height: f32 = number(2.0, 10_000.0, 40.0).unit("u").log().restart();
        edges: Edges = choice(Edges::NAMES);
    }
    "avoidance" {
        avoidance: f32 = number(0.0, 10.0, 2.0), when |s| s.edges == Edges::Walls;
        look_ahead: f32 = number(0.1, 100.0, 6.0).unit("u").log(), when |s| s.edges == Edges::Walls;
        opposite: f32 = number(0.0, 10.0, 1.0), when |s| s.edges == Edges::Walls;
        tangent: f32 = number(0.0, 10.0, 1.0), when |s| s.edges == Edges::Walls;
    }
    "playback" {
        tempo: f32 = TEMPO;
    }
}

impl Settings {
    pub(crate) fn world(&self) -> World {
        World { size: Vec3::new(self.width, self.height, 0.0), wraps: self.edges == Edges::Wrap }
    }
}
