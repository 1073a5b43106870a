//! The crowd's parameter table.

use crate::params::{TEMPO, choice, choices, integer, number, parameters};

choices! {
    /// A built-in plan, or the map file that the run names.
    PlanName { School = "school", Hall = "hall", Gate = "gate", TwoRooms = "two-rooms", Map = "map" }
}
choices!(Show { Nothing = "none", Route = "route", Field = "field" });

parameters! {
    "crowd" {
        count: usize = integer(1, 100_000, 300).log().restart().main();
        plan: PlanName = choice(PlanName::NAMES).restart().main();
        opposing: f32 = number(0.0, 1.0, 0.5).restart().main(), when |s| s.plan == PlanName::TwoRooms;
        cell_size: f32 = number(0.4, 2.0, 0.5).unit("m").restart().main(), when |s| s.plan == PlanName::Map;
    }
    "walking" {
        speed: f32 = number(0.3, 2.5, 1.34).unit("m/s").main();
        speed_spread: f32 = number(0.0, 0.6, 0.26).unit("m/s");
        time_gap: f32 = number(0.2, 3.0, 0.7).unit("s").main();
        personal_space: f32 = number(0.0, 10.0, 3.0);
        keep_right: f32 = number(-2.0, 2.0, 0.7);
        overtaking: f32 = number(0.0, 2.0, 0.2);
        sway: f32 = number(0.0, 1.0, 0.2);
    }
    "picture" {
        show: Show = choice(Show::NAMES).display().main();
    }
    "playback" {
        tempo: f32 = TEMPO;
    }
}
