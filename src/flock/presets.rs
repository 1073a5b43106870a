//! The flock's presets. A released preset's values never change.

use crate::scene::Preset;

const fn with_marks(name: &'static str, values: &'static str, layout: &'static str) -> Preset {
    Preset::new(name, values).marks(layout)
}

/// Equal weights and equal speeds: a troop that has not been tuned.
macro_rules! troop {
    ($more:literal) => {
        concat!(
            "model=troop&count=40&width=120&height=72&step_rate=30&speed=7&min_speed=0.1&responsiveness=3&\
             separation=0.5&alignment=0.5&cohesion=0.5&avoidance=0.5&separation_radius=2.5&alignment_radius=4&\
             cohesion_radius=7&vision_radius=7&vision_angle=360&look_ahead=5&target_weight=1&destination=any&\
             colour=role&",
            $more
        )
    };
}

/// Prey with the policy that `flurry learn 'preset=NAME&seed=1'` gives.
macro_rules! trained {
    ($name:literal, $more:literal) => {
        Preset::new(
            $name,
            concat!(
                "model=prey&count=30&step_rate=10&speed=10&vision_angle=360&catch_radius=2&prey_confusion=1&\
                 behaviour=learned&",
                $more
            ),
        )
        .attach(&[("policy", include_str!(concat!("policies/", $name, ".policy")))])
    };
}

/// A preset whose rules are a file in `programs/`.
macro_rules! program {
    ($name:literal, $file:literal, $values:literal) => {
        Preset::new($name, concat!("model=program&", $values))
            .attach(&[("program", include_str!(concat!("programs/", $file)))])
    };
}

pub(super) const PRESETS: &[Preset] = &[
    program!(
        "starlings",
        "starlings.py",
        "count=5000&dimensions=3d&width=1600&height=400&depth=800&edges=walls&start_spread=0.045&start_order=1&\
         step_rate=30&camera=shore"
    ),
    Preset::new(
        "murmuration",
        "count=8000&dimensions=3d&width=270&height=110&depth=270&edges=walls&start_spread=0.26&\
         start_order=0.45&step_rate=30&speed=11&responsiveness=5&separation=1.5&separation_radius=2&\
         alignment=3&alignment_radius=3.6&cohesion=1.4&cohesion_radius=3.6&vision_radius=3.6&\
         vision_angle=300&noise=0.15&roost=0.12&predators=2&predator_speed=1.4&catch_radius=0",
    ),
    Preset::new("classic", ""),
    Preset::new(
        "one-mind",
        "count=30&width=30&height=24&speed=3&separation=2&separation_radius=1.8&selected=1&tempo=0.5",
    ),
    Preset::new(
        "dusk",
        "count=2500&width=176&height=140&speed=13&responsiveness=8&separation=1.6&separation_radius=1.4&\
         alignment_radius=3.5&cohesion=0.9&cohesion_radius=7&vision_radius=7&vision_angle=240&noise=0.25",
    ),
    with_marks(
        "obstacles",
        "count=450&width=100&height=80&edges=walls&speed=11&speed_mode=variable&min_speed=0.6&look_ahead=10&\
         avoidance=5",
        "place 1 obstacle 28 54 0 28 54 0 8
         place 2 obstacle 74 24 0 74 24 0 6
         place 3 obstacle 56 62 0 78 50 0 0.8
         place 4 obstacle 24 18 0 46 30 0 0.8",
    ),
    Preset::new(
        "hunt",
        "count=500&width=100&height=80&speed=9&predators=2&strategy=isolated&flee_radius=9&colour=role",
    ),
    with_marks(
        "leaders",
        "count=100&width=120&height=96&edges=walls&start_spread=0.15&separation_radius=1.4&alignment=1.5&\
         alignment_radius=5&cohesion_radius=10&vision_radius=10&vision_angle=340&informed=0.1&colour=role",
        "place 0 target 104 28 0",
    ),
    Preset::new(
        "vicsek",
        "model=vicsek&count=1500&width=30&height=24&speed=1.8&vision_radius=1&vision_angle=360&eta=1.5&\
         colour=heading",
    ),
    Preset::new(
        "couzin",
        "model=couzin&dimensions=3d&width=200&height=200&depth=200&start_spread=0.05&speed=3&step_rate=10&\
         vision_radius=16&camera=follow&trails=on&tempo=4",
    ),
    Preset::new(
        "ideal-distances",
        "model=distances&count=300&width=80&height=64&separation_radius=1.6&vision_radius=6&vision_angle=360",
    ),
    Preset::new("side-eyes", "count=120&width=50&height=40&eyes=lateral&selected=1&colour=group&hulls=on"),
    Preset::new(
        "seven-nearest",
        "count=1500&dimensions=3d&width=200&height=70&depth=200&edges=walls&start_spread=0.25&\
         start_order=0.6&step_rate=30&speed=12&neighbourhood=nearest&separation_form=inverse&\
         separation=0.5&separation_radius=2&alignment=2&vision_angle=360&roost=0.06&camera=ride",
    ),
    Preset::new("no-inertia", "inertia=off&noise=0&trails=on"),
    Preset::new("gnats", "count=600&width=70&height=56&alignment=0&cohesion=2&noise=0.6&colour=crowding"),
    Preset::new(
        "chance-leaders",
        "count=200&width=80&height=64&lead_chance=0.0002&leader_weight=15&leader_speed=1.25&colour=role",
    ),
    Preset::new(
        "emergent-leaders",
        "count=60&width=50&height=40&vision_angle=120&graph=on&colour=role&emergent=on",
    ),
    with_marks(
        "pigeons",
        "count=8&width=70&height=56&edges=walls&start_spread=0.1&start_order=0.8&speed=8&responsiveness=6&\
         separation_radius=1.8&alignment=8&alignment_radius=12&cohesion=0.6&cohesion_radius=12&\
         vision_radius=12&vision_angle=360&noise=0.3&informed=0.125&target_weight=0.25&leader_weight=40&\
         hierarchy=on&colour=role&trails=on",
        "place 0 target 35 28 0",
    ),
    with_marks(
        "drones",
        "mission=survey&count=40&width=160&height=128&edges=walls&start_spread=0.25&speed=11&\
         separation=0.5&separation_radius=4&alignment=6&alignment_radius=20&cohesion=10&\
         cohesion_radius=50&vision_radius=50&vision_angle=360&safe_distance=0.7&noise=0.3&look_ahead=10&\
         avoidance=4&informed=0.25&target_weight=0.3&colour=role&hulls=on",
        "place 0 target 135 40 0",
    ),
    with_marks(
        "search",
        "mission=search&count=150&width=100&height=80&edges=walls&start_spread=0.4&speed=8&alignment_radius=5&\
         cohesion_radius=7&vision_radius=7&noise=0.5&leader_weight=10&colour=role",
        "place 0 target 92 14 0",
    ),
    Preset::new(
        "music",
        "music=on&count=140&width=90&height=72&edges=walls&speed=9&look_ahead=12&avoidance=4&cohesion=1.6&\
         vision_angle=200&colour=group&trails=on",
    ),
    Preset::new("troop-block", troop!("terrain=block")),
    Preset::new("troop-wood", troop!("terrain=wood")),
    Preset::new("troop-moving", troop!("terrain=moving")),
    Preset::new("troop-swarm", troop!("terrain=wood&guidance=swarm&speeds=matching")),
    Preset::new(
        "prey",
        "model=prey&count=30&step_rate=10&speed=10&vision_angle=360&predators=1&catch_radius=2&flee=off",
    ),
    trained!("learn-company", "senses=heading&reward=company"),
    trained!("learn-to-survive", "senses=both&predators=3"),
    Preset::new("multitude", "count=50000&width=700&height=560&speed=14&separation=1.5&colour=heading"),
    program!(
        "great-murmuration",
        "starlings.py",
        "engine=gpu&count=300000&dimensions=3d&width=6400&height=1600&depth=3200&edges=walls&start_spread=0.035&\
         start_order=1&step_rate=30&camera=shore"
    ),
    program!(
        "million",
        "million.py",
        "engine=gpu&count=1000000&width=1600&height=1000&speed=14&responsiveness=5"
    ),
    program!("program-start", "start.py", "width=48&height=32"),
    program!("fish-and-sharks", "fish_and_sharks.py", "width=72&height=48"),
    program!("sheepdog", "sheepdog.py", "width=90&height=60&edges=walls")
        .marks("place 0 target 72 40 0\nplace 1 zone 72 40 0 72 40 0 10"),
    program!("illness", "illness.py", "width=72&height=48&step_rate=30"),
    program!("predators-and-prey", "predators_and_prey.py", "width=72&height=48&step_rate=30&tempo=2"),
    program!("evolution", "evolution.py", "width=90&height=60&step_rate=30&tempo=2"),
    program!("be-the-falcon", "be_the_falcon.py", "width=72&height=48&edges=walls&step_rate=30"),
    program!("pen-the-sheep", "pen_the_sheep.py", "width=72&height=48&edges=walls&step_rate=30")
        .marks("place 0 zone 56 32 0 56 32 0 9"),
];
