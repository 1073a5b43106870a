//! The snow's parameter table. Masses are in milligrams, so that a flake's values are near 1; the
//! motion depends only on their ratios.

use crate::params::{TEMPO, choice, choices, integer, number, parameters, switch};
use glam::Vec3;

pub(super) const STEPS_PER_SECOND: f32 = 60.0;
pub(super) const TIME_STEP: f32 = 1.0 / STEPS_PER_SECOND;

choices! {
    /// Hirïnkael's (2004) Galilean, pseudo-Galilean and non-Galilean storms.
    Storm { Steady = "steady", Varying = "varying", Vortices = "vortices" }
}
choices! {
    /// How the gusts are filtered in time.
    Spectrum { Kolmogorov = "kolmogorov", Resonance = "resonance", Unfiltered = "unfiltered" }
}
choices! { Flutter { White = "white", Filtered = "filtered" } }
choices! {
    DragLaw { Affine = "affine", Constant = "constant", Random = "random", Orientation = "orientation" }
}
choices! { Orientation { Fixed = "fixed", Tumbling = "tumbling", EdgeOn = "edge-on" } }
choices! { Integrator { Stable = "stable", Euler = "euler" } }
choices! { InitialState { Settled = "settled", Rest = "rest" } }
choices! { ViewName { Night = "night", Flake = "flake", Wind = "wind", Box = "box" } }
choices! { Chart { None = "none", Velocities = "velocities", Fall = "fall", Spectrum = "spectrum" } }

parameters! {
    "snow" {
        count: usize = integer(1, 2_000_000, 20_000).log().restart().main();
    }
    "air" {
        wind_x: f32 = number(-30.0, 30.0, 0.0).unit("m/s").main();
        wind_z: f32 = number(-30.0, 30.0, 0.0).unit("m/s");
        wind_down: f32 = number(-30.0, 30.0, 0.0).unit("m/s");
        gravity: f32 = number(0.1, 30.0, 9.81).unit("m/s²");
    }
    "gusts" {
        storm: Storm = choice(Storm::NAMES).main();
        gust_strength: f32 = number(0.0, 10.0, 1.0).unit("m/s").main(), when |s| s.storm != Storm::Steady;
        spectrum: Spectrum = choice(Spectrum::NAMES), when |s| s.storm != Storm::Steady;
        gust_frequency: f64 = number(0.1, 10.0, 0.5).unit("rad/s").log(), when |s| s.has_filtered_gusts();
        gust_damping: f64 = number(0.1, 4.0, 1.0), when |s| s.has_filtered_gusts();
        eddies: f32 = integer(1, 6, 1), when |s| s.storm == Storm::Vortices;
    }
    "flutter" {
        noise: f32 = number(0.0, 5.0, 0.3).unit("mg·m/s^1.5");
        wind_adds_noise: bool = switch(true);
        flutter: Flutter = choice(Flutter::NAMES).restart();
        flutter_frequency: f32 = number(0.5, 30.0, 4.0).unit("rad/s").log(), when |s| s.flutter == Flutter::Filtered;
        flutter_damping: f32 = number(0.1, 4.0, 0.7), when |s| s.flutter == Flutter::Filtered;
    }
    "flake" {
        mass: f32 = number(0.01, 20.0, 0.7).unit("mg").log();
        size_spread: f32 = number(0.0, 1.5, 0.0).restart();
        drag: DragLaw = choice(DragLaw::NAMES);
        linear_drag: f32 = number(0.0, 50.0, 0.7).unit("mg/s");
        quadratic_drag: f32 = number(0.0, 50.0, 5.7).unit("mg/m"), when |s| s.drag != DragLaw::Constant;
        drag_variation: f32 = number(0.0, 0.9, 0.6), when |s| s.drag == DragLaw::Random;
        edge_area: f32 = number(0.05, 1.0, 0.3), when |s| s.drag == DragLaw::Orientation;
        orientation: Orientation = choice(Orientation::NAMES);
        spin: f32 = number(0.0, 12.0, 2.0).unit("rad/s"), when |s| s.orientation != Orientation::Fixed;
    }
    "world" {
        box_size: f32 = number(1.0, 200.0, 12.0).unit("m").log().restart();
        crossing_time: f32 = number(0.0, 10.0, 3.0).unit("s");
        looping: bool = switch(false).restart();
        loop_time: f32 = integer(4, 60, 16).unit("s").restart(), when |s| s.looping;
        start: InitialState = choice(InitialState::NAMES).restart();
        integrator: Integrator = choice(Integrator::NAMES);
    }
    "picture" {
        view: ViewName = choice(ViewName::NAMES).display().main();
        plot: Chart = choice(Chart::NAMES).display().main();
        selected: usize = integer(1, 2_000_000, 1).log().display(), when |s| s.view == ViewName::Flake;
        magnification: f32 = number(1.0, 20.0, 6.0).unit("×").display(), when |s| s.view == ViewName::Night;
        focus: f32 = number(0.3, 20.0, 1.3).unit("m").log().display(), when |s| s.view == ViewName::Night;
        exposure: f32 = number(0.0, 100.0, 16.0).unit("ms").display(), when |s| s.view == ViewName::Night;
        lamps: bool = switch(true).display(), when |s| s.view == ViewName::Night;
        stroll: f32 = number(0.0, 5.0, 0.0).unit("m/s").display(), when |s| s.view == ViewName::Night;
    }
    "playback" {
        tempo: f32 = TEMPO;
    }
}

impl Settings {
    /// The steady wind, with y up.
    pub(super) fn wind(&self) -> Vec3 {
        Vec3::new(self.wind_x, -self.wind_down, self.wind_z)
    }

    fn has_filtered_gusts(&self) -> bool {
        self.storm != Storm::Steady && self.spectrum != Spectrum::Unfiltered
    }

    /// The steps in one lap of the loop, if there is a loop.
    pub(super) fn lap(&self) -> Option<u64> {
        self.looping.then_some((self.loop_time * STEPS_PER_SECOND) as u64)
    }
}
