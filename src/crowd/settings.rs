//! The crowd's parameter table.

use crate::nav::{BakeOptions, Heuristic, RouteOptions, Up};
use crate::params::{TEMPO, choice, choices, integer, number, parameters, switch};

choices! {
    /// A built-in plan, or the file that the run names.
    PlanName {
        School = "school", Hall = "hall", Gate = "gate", TwoRooms = "two-rooms", Storeys = "storeys",
        Station = "station", Maze = "maze", Town = "town", Drawn = "drawn", Map = "map",
    }
}
choices! {
    Show {
        Nothing = "none", Route = "route", Field = "field", Graph = "graph", Regions = "regions", Flaws = "flaws",
        Search = "search",
    }
}
choices!(Sight { Model = "model", Plan = "plan" });

parameters! {
    "crowd" {
        count: usize = integer(1, 100_000, 300).log().restart().main();
        plan: PlanName = choice(PlanName::NAMES).restart().main();
        opposing: f32 = number(0.0, 1.0, 0.5).restart().main(), when |s| matches!(s.plan, PlanName::TwoRooms | PlanName::Station | PlanName::Town);
        cell_size: f32 = number(0.4, 2.0, 0.5).unit("m").restart().main(), when |s| s.uses_file();
        scale: f64 = number(0.0001, 1000.0, 1.0).unit("m").log().restart().main(), when |s| s.uses_file();
        up: Up = choice(Up::NAMES).restart().main(), when |s| s.uses_file();
        picture_width: f32 = number(2.0, 1000.0, 30.0).unit("m").log().restart().main(), when |s| s.uses_file();
        width: f32 = number(4.0, 100.0, 30.0).unit("m").restart(), when |s| s.plan == PlanName::Drawn;
        depth: f32 = number(4.0, 100.0, 20.0).unit("m").restart(), when |s| s.plan == PlanName::Drawn;
    }
    "walking" {
        speed: f32 = number(0.3, 2.5, 1.34).unit("m/s").main();
        speed_spread: f32 = number(0.0, 0.6, 0.26).unit("m/s");
        time_gap: f32 = number(0.2, 3.0, 0.7).unit("s");
        personal_space: f32 = number(0.0, 10.0, 3.0);
        keep_right: f32 = number(-2.0, 2.0, 0.7);
        overtaking: f32 = number(0.0, 2.0, 0.2);
        sway: f32 = number(0.0, 1.0, 0.2);
    }
    "picture" {
        show: Show = choice(Show::NAMES).display().main();
        view: Sight = choice(Sight::NAMES).display(), when |s| s.is_baked();
        storey: usize = integer(0, 20, 0).display(), when |s| s.is_baked();
    }
    "graph" {
        spacing: f32 = number(0.0, 2.0, 0.0).unit("m").restart(), when |s| s.is_baked();
        body_height: f32 = number(0.5, 4.0, 1.8).unit("m").restart(), when |s| s.is_baked();
        body_width: f32 = number(0.1, 2.0, 0.36).unit("m").restart(), when |s| s.is_baked();
        step_height: f32 = number(0.0, 2.0, 0.4).unit("m").restart(), when |s| s.is_baked();
        slope: f32 = number(0.0, 70.0, 45.0).unit("°").restart(), when |s| s.is_baked();
    }
    "search" {
        heuristic: Heuristic = choice(Heuristic::NAMES), when |s| s.shows_a_search();
        turn_penalty: f32 = number(0.0, 5.0, 0.0).unit("m"), when |s| s.shows_a_search();
        smoothing: bool = switch(true), when |s| s.shows_a_search();
        clearance: f32 = number(0.0, 1.5, 0.2).unit("m"), when |s| s.shows_a_search() && s.smoothing;
    }
    "playback" {
        tempo: f32 = TEMPO;
    }
}

impl Settings {
    pub fn plan_name(&self) -> &'static str {
        PlanName::NAMES[self.plan as usize]
    }

    pub fn uses_file(&self) -> bool {
        self.plan == PlanName::Map
    }

    fn is_baked(&self) -> bool {
        use PlanName::{Map, Maze, Station, Storeys, Town};
        matches!(self.plan, Storeys | Station | Maze | Town | Map)
    }

    fn shows_a_search(&self) -> bool {
        matches!(self.show, Show::Route | Show::Search)
    }

    pub fn bake_options(&self) -> BakeOptions {
        let Self { spacing, body_height, body_width, step_height, slope, .. } = *self;
        BakeOptions { spacing, body_height, body_width, step_height, slope }
    }

    pub fn route_options(&self) -> RouteOptions {
        let smoothing = self.smoothing.then_some(self.clearance);
        RouteOptions { heuristic: self.heuristic, turn_penalty: self.turn_penalty, smoothing }
    }
}
