//! The snow's parameter table. Masses are in milligrams, so that a flake's values are near 1; the
//! motion depends only on their ratios.

use crate::params::{TEMPO, integer, number, parameters};
use glam::Vec3;

parameters! {
    "snow" {
        count: usize = integer(1, 2_000_000, 20_000).log().restart().main();
    }
    "air" {
        wind_x: f32 = number(-30.0, 30.0, 0.0).unit("m/s").main();
        wind_z: f32 = number(-30.0, 30.0, 0.0).unit("m/s");
        wind_down: f32 = number(-30.0, 30.0, 0.0).unit("m/s");
        noise: f32 = number(0.0, 5.0, 0.3).unit("mg·m/s^1.5").main();
        gravity: f32 = number(0.1, 30.0, 9.81).unit("m/s²").main();
    }
    "flake" {
        mass: f32 = number(0.01, 20.0, 0.7).unit("mg").log().main();
        linear_drag: f32 = number(0.0, 50.0, 0.7).unit("mg/s");
        quadratic_drag: f32 = number(0.0, 50.0, 5.7).unit("mg/m").main();
    }
    "world" {
        box_size: f32 = number(1.0, 200.0, 12.0).unit("m").log().restart();
    }
    "playback" {
        tempo: f32 = TEMPO;
    }
}

impl Settings {
    /// With y up.
    pub(crate) fn wind(&self) -> Vec3 {
        Vec3::new(self.wind_x, -self.wind_down, self.wind_z)
    }

    pub(crate) fn size(&self) -> Vec3 {
        Vec3::splat(self.box_size)
    }
}
