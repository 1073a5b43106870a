//! The flock's presets. A released preset's values never change.

use crate::scene::Preset;

pub(super) const PRESETS: &[Preset] = &[
    Preset::new(
        "dusk",
        "count=2500&width=192&height=120&speed=13&responsiveness=8&separation=1.6&separation_radius=1.4&\
         alignment=1&alignment_radius=3.5&cohesion=0.9&cohesion_radius=7&vision_radius=7&vision_angle=240&\
         noise=0.25",
    ),
    Preset::new("classic", ""),
    Preset::new(
        "aviary",
        "count=400&width=96&height=60&edges=walls&speed=11&speed_mode=variable&min_speed=0.6&look_ahead=12&\
         avoidance=4",
    ),
    Preset::new("gnats", "count=600&width=80&height=50&alignment=0&cohesion=2&noise=0.6"),
    Preset::new("multitude", "count=50000&width=800&height=500&speed=14&separation=1.5"),
];
