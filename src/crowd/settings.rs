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
        EndlessStairs = "endless-stairs", Terrace = "terrace", Concourse = "concourse",
    }
}
choices! {
    Show {
        Nothing = "none", Density = "density", Route = "route", Field = "field", Graph = "graph", Regions = "regions", Flaws = "flaws",
        Search = "search",
    }
}
choices!(Viewing { Model = "model", CachedField = "plan" });
choices!(ModelName { Speed = "speed", Forces = "forces" });

pub(crate) const MOST_TEAMS: usize = 3;

parameters! {
    "crowd" {
        count: usize = integer(1, 100_000, 300).log().restart().main();
        plan: PlanName = choice(PlanName::NAMES).restart().main();
        opposing: f32 = number(0.0, 1.0, 0.5).restart().main();
        door_width: f32 = number(0.6, 4.0, 1.0).unit("m").restart().main();
        exits: usize = integer(1, 4, 4).restart().main();
        cell_size: f32 = number(0.4, 2.0, 0.5).unit("m").restart().main();
        scale: f64 = number(0.0001, 1000.0, 1.0).unit("m").log().restart().main();
        up: Up = choice(Up::NAMES).restart().main();
        picture_width: f32 = number(2.0, 1000.0, 30.0).unit("m").log().restart().main();
        width: f32 = number(4.0, 100.0, 30.0).unit("m").restart();
        depth: f32 = number(1.0, 100.0, 20.0).unit("m").restart();
    }
    "people" {
        children: f32 = number(0.0, 1.0, 0.0).restart();
        wheelchairs: f32 = number(0.0, 1.0, 0.0).restart();
        arrivals: f32 = number(0.0, 300.0, 0.0).unit("/min").restart();
    }
    "walking" {
        speed: f32 = number(0.3, 2.5, 1.34).unit("m/s").main();
        speed_spread: f32 = number(0.0, 0.6, 0.26).unit("m/s");
        runners: f32 = number(0.0, 1.0, 0.0);
        run_speed: f32 = number(1.0, 3.0, 2.6).unit("m/s");
        delay: f32 = number(0.0, 300.0, 0.0).unit("s").restart();
        stairs_up: f32 = number(0.2, 2.5, 0.6).unit("m/s");
        stairs_down: f32 = number(0.2, 2.5, 0.7).unit("m/s");
        trips: usize = integer(1, 1000, 1).log();
        follow: bool = switch(false);
    }
    "avoiding" {
        model: ModelName = choice(ModelName::NAMES);
        time_gap: f32 = number(0.2, 3.0, 0.6).unit("s");
        personal_space: f32 = number(0.0, 10.0, 3.0);
        keep_right: f32 = number(-2.0, 2.0, 0.7);
        overtaking: f32 = number(0.0, 2.0, 0.2);
        sway: f32 = number(0.0, 1.0, 0.15);
        group: usize = integer(1, 6, 1).restart();
        pushers: f32 = number(0.0, 1.0, 0.0);
        falls: f32 = number(0.0, 1.0, 0.0).unit("/s");
        get_up: f32 = number(1.0, 60.0, 5.0).unit("s");
    }
    "knowing" {
        crowd_cost: f32 = number(0.0, 5.0, 0.0);
        sight: f32 = number(0.0, 30.0, 6.0).unit("m");
        probes: usize = integer(1, 20, 5);
        members: f32 = number(0.0, 1.0, 0.0).restart();
        teams: usize = integer(1, MOST_TEAMS as u32, 1).restart();
        cart_speed: f32 = number(0.0, 2.0, 0.7).unit("m/s");
    }
    "events" {
        stop_time: f32 = number(0.0, 5.0, 1.0);
        alarm: f32 = number(0.0, 3600.0, 0.0).unit("s");
        await_alarm: bool = switch(false).restart();
        detection: f32 = number(0.0, 300.0, 20.0).unit("s");
        smoke_speed: f32 = number(0.1, 2.0, 0.5).unit("m/s");
    }
    "picture" {
        show: Show = choice(Show::NAMES).display().main();
        trails: bool = switch(false).display();
        diagram: bool = switch(false).display();
        selected: usize = integer(0, 100_000, 0).display();
        view: Viewing = choice(Viewing::NAMES).display();
        storey: usize = integer(0, 20, 0).display();
    }
    "graph" {
        spacing: f32 = number(0.0, 2.0, 0.0).unit("m").restart();
        body_height: f32 = number(0.5, 4.0, 1.8).unit("m").restart();
        body_width: f32 = number(0.1, 2.0, 0.36).unit("m").restart();
        step_height: f32 = number(0.0, 2.0, 0.4).unit("m").restart();
        slope: f32 = number(0.0, 70.0, 45.0).unit("°").restart();
    }
    "search" {
        heuristic: Heuristic = choice(Heuristic::NAMES);
        turn_penalty: f32 = number(0.0, 5.0, 0.0).unit("m");
        smoothing: bool = switch(true);
        clearance: f32 = number(0.0, 1.5, 0.2).unit("m");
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

    pub fn bake_options(&self) -> BakeOptions {
        let Self { spacing, body_height, body_width, step_height, slope, .. } = *self;
        BakeOptions { spacing, body_height, body_width, step_height, slope, revision: 1 }
    }

    pub fn route_options(&self) -> RouteOptions {
        let smoothing = self.smoothing.then_some(self.clearance);
        RouteOptions { heuristic: self.heuristic, turn_penalty: self.turn_penalty, smoothing }
    }
}
