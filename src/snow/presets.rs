//! The snow's starting points.

use crate::scene::Preset;

pub(super) const PRESETS: &[Preset] = &[
    Preset::new(
        "winter-night",
        "count=45000&wind_x=0.3&storm=vortices&gust_strength=0.25&flutter=filtered&noise=0.7&size_spread=0.35\
         &drag=orientation&edge_area=0.6&orientation=tumbling",
    ),
    Preset::new("still-air", ""),
    Preset::new(
        "one-flake",
        "count=1&flutter=filtered&noise=1&drag=orientation&orientation=tumbling&start=rest&view=flake&plot=fall\
         &tempo=0.5",
    ),
    Preset::new(
        "breeze",
        "count=60000&wind_x=2&wind_z=0.4&noise=0.6&size_spread=0.35&orientation=edge-on&spin=4",
    ),
    Preset::new(
        "gusts",
        "count=60000&wind_x=1.5&storm=varying&gust_strength=1.8&noise=0.7&size_spread=0.35&drag=random\
         &orientation=tumbling&spin=3",
    ),
    Preset::new(
        "blizzard",
        "count=200000&wind_x=11&wind_z=2&storm=vortices&gust_strength=2.5&gust_frequency=1&noise=0.6\
         &size_spread=0.35&orientation=tumbling&spin=8&magnification=4.5",
    ),
    Preset::new(
        "vortices",
        "count=80000&storm=vortices&gust_strength=2&gust_frequency=0.25&box_size=10&size_spread=0.35\
         &orientation=tumbling&spin=4&magnification=4&exposure=70",
    ),
    Preset::new(
        "endless-loop",
        "count=36000&looping=on&box_size=10&loop_time=14&wind_x=0.4&storm=varying&gust_strength=0.4&noise=0.7\
         &size_spread=0.35&orientation=tumbling",
    ),
    Preset::new(
        "diamond-dust",
        "count=60000&mass=0.02&linear_drag=0.4&quadratic_drag=0.6&noise=0.02&box_size=9&storm=vortices\
         &gust_strength=0.15&size_spread=0.2&orientation=tumbling&spin=5",
    ),
];
