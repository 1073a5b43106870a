//! The crowd's starting points.

use crate::scene::Preset;

/// Two rooms and a corridor, as an example of each thing that can be drawn.
const DRAWING: &str = "\
place 1 wall 4 3 26 3\nplace 2 wall 26 3 26 17\nplace 3 wall 26 17 4 17\nplace 4 wall 4 17 4 3
place 5 wall 4 12.5 26 12.5\nplace 6 wall 14 3 14 12.5\nplace 7 door 7 12.5 1\nplace 8 door 17 12.5 1
place 9 door 26 14.5 1\nplace 10 start 5 4 13 11 0\nplace 11 start 15 4 25 11 0\nplace 12 exit 28 13 29.5 16 0";

/// Three ticket windows, a kiosk for one in four, and the platform.
const TICKETS: &str = "\
place 1 counter 7 3.2 7 9 0 1 4 1\nplace 2 counter 10 3.2 10 9 0 1 4 1\nplace 3 counter 13 3.2 13 9 0 1 4 1
place 4 counter 23.6 4.5 18 4.5 0 2 4 0.25\nplace 5 wait 4 13.2 25 15.2 0 3 30 1";

const fn marked(name: &'static str, values: &'static str, layout: &'static str) -> Preset {
    Preset { layout, ..Preset::new(name, values) }
}

pub(crate) const PRESETS: &[Preset] = &[
    Preset::new("evacuation", "crowd_cost=1"),
    Preset::new("bottleneck", "plan=gate&count=75"),
    Preset::new("counterflow", "plan=two-rooms&count=200"),
    Preset::new("lanes", "plan=endless&width=24&depth=6&count=130&trails=on"),
    Preset::new("crossing", "plan=crossing&count=64&delay=15&trips=1000"),
    marked(
        "collapsed-passage",
        "plan=passages&count=40&members=0.5&delay=30&trips=2&trails=on",
        "place 1 barrier 24 0.9 24 3.4 0 0\nplace 2 barrier 24 12.3 24 14.8 0 0",
    ),
    marked("chase", "count=60&follow=on&runners=0.3&trails=on", "place 0 target 20.5 18.5 0"),
    Preset::new("storeys", "plan=storeys&count=400"),
    Preset::new("panic", "plan=room&count=200&door_width=0.7&model=forces&runners=1&pushers=0.2&falls=0.02"),
    Preset::new("two-exits", "plan=two-exits&count=220&crowd_cost=1&show=density"),
    marked("closing-exit", "plan=two-exits&count=120", "place 1 barrier 11.4 3.4 12.6 3.4 0 15"),
    marked(
        "carts",
        "plan=corridor&width=28&depth=9&count=54&group=3&trips=1000&trails=on",
        "place 1 cart 11 1.5 11 8.5 0\nplace 2 cart 22 7 15 3 0",
    ),
    Preset::new("corridor", "plan=endless&width=20&depth=1.8&count=60&opposing=0&diagram=on"),
    Preset::new("station", "plan=station&count=240"),
    marked(
        "search",
        "plan=maze&count=1&spacing=0.3&show=search",
        "place 1 from 6 22.8 0\nplace 2 to 27.6 8.4 0",
    ),
    marked("editor", "plan=drawn&count=120", DRAWING),
    Preset::new("town", "plan=town&count=240"),
    Preset::new("maze", "plan=maze&count=120&show=route"),
    Preset::new("full-hall", "plan=hall&count=1000"),
    Preset::new("walk-graph", "plan=station&count=60&spacing=0.5&body_width=0.5&show=graph"),
    Preset::new("wheelchairs", "plan=terrace&count=50&children=0.3&wheelchairs=0.15&trips=1000&trails=on"),
    marked("errands", "plan=concourse&count=300&opposing=0.2&arrivals=55&alarm=240&tempo=2", TICKETS),
    marked(
        "fire",
        "count=200&crowd_cost=1&await_alarm=on&delay=15&detection=10",
        "place 1 fire 37.8 12.3 0 0",
    ),
];
