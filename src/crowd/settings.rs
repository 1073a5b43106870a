//! The crowd's parameter table.

use crate::nav::{BakeOptions, Heuristic, RouteOptions, Up};
use crate::params::{TEMPO, choice, choices, integer, number, parameters, switch};

choices! {
    /// A built-in plan, or the file that the run names.
    PlanName {
        School = "school", Hall = "hall", Gate = "gate", TwoRooms = "two-rooms", Storeys = "storeys",
        Station = "station", Maze = "maze", Town = "town", Drawn = "drawn", Map = "map",
        Passages = "passages", Crossing = "crossing", Room = "room", TwoExits = "two-exits", TwoGates = "two-gates",
        Corridor = "corridor", Endless = "endless", Corner = "corner", Assigned = "assigned", Stairs = "stairs",
        EndlessStairs = "endless-stairs",
    }
}
choices! {
    Show {
        Nothing = "none", Density = "density", Route = "route", Field = "field", Graph = "graph", Regions = "regions", Flaws = "flaws",
        Search = "search",
    }
}
choices!(Viewing { Model = "model", Plan = "plan" });
choices!(Walking { Speed = "speed", Forces = "forces" });

pub(super) const MOST_TEAMS: usize = 3;

parameters! {
    "crowd" {
        count: usize = integer(1, 100_000, 300).log().restart().main();
        plan: PlanName = choice(PlanName::NAMES).restart().main();
        opposing: f32 = number(0.0, 1.0, 0.5).restart().main(), when |s| s.has_two_trips();
        door_width: f32 = number(0.6, 4.0, 1.0).unit("m").restart().main(), when |s| matches!(s.plan, PlanName::Room | PlanName::TwoExits);
        exits: usize = integer(1, 4, 4).restart().main(), when |s| s.plan == PlanName::Hall;
        cell_size: f32 = number(0.4, 2.0, 0.5).unit("m").restart().main(), when |s| s.uses_file();
        scale: f64 = number(0.0001, 1000.0, 1.0).unit("m").log().restart().main(), when |s| s.uses_file();
        up: Up = choice(Up::NAMES).restart().main(), when |s| s.uses_file();
        picture_width: f32 = number(2.0, 1000.0, 30.0).unit("m").log().restart().main(), when |s| s.uses_file();
        width: f32 = number(4.0, 100.0, 30.0).unit("m").restart(), when |s| s.has_a_size();
        depth: f32 = number(1.0, 100.0, 20.0).unit("m").restart(), when |s| s.has_a_size();
    }
    "walking" {
        speed: f32 = number(0.3, 2.5, 1.34).unit("m/s").main();
        speed_spread: f32 = number(0.0, 0.6, 0.26).unit("m/s");
        runners: f32 = number(0.0, 1.0, 0.0);
        run_speed: f32 = number(1.0, 3.0, 2.6).unit("m/s"), when |s| s.runners > 0.0;
        delay: f32 = number(0.0, 300.0, 0.0).unit("s").restart();
        stairs_up: f32 = number(0.2, 2.5, 0.6).unit("m/s"), when |s| s.is_baked();
        stairs_down: f32 = number(0.2, 2.5, 0.7).unit("m/s"), when |s| s.is_baked();
        trips: usize = integer(1, 1000, 1).log();
        follow: bool = switch(false);
    }
    "avoiding" {
        model: Walking = choice(Walking::NAMES);
        time_gap: f32 = number(0.2, 3.0, 0.6).unit("s"), when |s| s.model == Walking::Speed;
        personal_space: f32 = number(0.0, 10.0, 3.0), when |s| s.model == Walking::Speed;
        keep_right: f32 = number(-2.0, 2.0, 0.7), when |s| s.model == Walking::Speed;
        overtaking: f32 = number(0.0, 2.0, 0.2), when |s| s.model == Walking::Speed;
        sway: f32 = number(0.0, 1.0, 0.15);
        group: usize = integer(1, 6, 1).restart();
        pushers: f32 = number(0.0, 1.0, 0.0);
        falls: f32 = number(0.0, 1.0, 0.0).unit("/s");
        get_up: f32 = number(1.0, 60.0, 5.0).unit("s"), when |s| s.falls > 0.0;
    }
    "knowing" {
        crowd_cost: f32 = number(0.0, 5.0, 0.0);
        sight: f32 = number(0.0, 30.0, 6.0).unit("m");
        probes: usize = integer(1, 20, 5);
        members: f32 = number(0.0, 1.0, 0.0).restart();
        teams: usize = integer(1, MOST_TEAMS as u32, 1).restart(), when |s| s.members > 0.0;
        cart_speed: f32 = number(0.0, 2.0, 0.7).unit("m/s");
    }
    "picture" {
        show: Show = choice(Show::NAMES).display().main();
        trails: bool = switch(false).display();
        diagram: bool = switch(false).display();
        selected: usize = integer(0, 100_000, 0).display();
        view: Viewing = choice(Viewing::NAMES).display(), when |s| s.is_baked();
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
        use PlanName::*;
        matches!(self.plan, Storeys | Station | Maze | Town | Stairs | EndlessStairs | Map)
    }

    fn has_two_trips(&self) -> bool {
        use PlanName::*;
        matches!(
            self.plan,
            TwoRooms
                | Station
                | Town
                | Passages
                | Crossing
                | Corridor
                | Endless
                | Assigned
                | Stairs
                | EndlessStairs
        )
    }

    fn has_a_size(&self) -> bool {
        matches!(self.plan, PlanName::Drawn | PlanName::Corridor | PlanName::Endless)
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
