//! What the flock tells the lab: examples, what is usual for each model, and how prey learn.

use super::policy::Policy;
use super::settings::{Dimensions, ModelName, Reward, Senses, Settings};
use super::usage;
use crate::scene::{Example, Experiments, Learning, Problem, Setup};

pub(super) const EXPERIMENTS: Experiments = Experiments {
    examples: EXAMPLES,
    usual_pairs,
    extents: |setup| match usage::settings(setup).dimensions {
        Dimensions::Two => &["width", "height"],
        Dimensions::Three => &["width", "height", "depth"],
    },
    learning: Some(Learning {
        learners: "prey",
        applies: |setup| Settings::read(setup.values).model == ModelName::Prey,
        preset: "prey",
        problem,
        attachment: "policy",
        write: write_policy,
        is_trained: |setup| Policy::of(setup).is_some(),
        dial: |setup, turns, filled| Settings::read(setup.values).senses.dial(turns, filled),
        behaviour: "behaviour",
        choices: &["senses", "reward", "predators"],
    }),
};

const EXAMPLES: &[Example] = &[
    Example {
        name: "transition",
        link: "lab=sweep&lab_vary=eta:0:6:13&lab_measure=polarity&lab_average=on&\
               scene=flock&preset=vicsek&seed=1&count=100&width=5&height=5",
    },
    Example {
        name: "sizes",
        link: "lab=sweep&lab_vary=eta:0:6:13;count:40:640:3:log:density&\
               lab_measure=polarity,polarity.susceptibility,polarity.binder&lab_seeds=3&lab_steps=3000&\
               lab_average=on&lab_warmup=1000&scene=flock&preset=vicsek&seed=1&count=100&width=5&height=5",
    },
    Example {
        name: "weights",
        link: "lab=sweep&lab_vary=alignment:0:1:9;cohesion:0:4:9&lab_seeds=3&lab_average=on&\
               scene=flock&preset=classic&seed=1",
    },
    Example {
        name: "hysteresis",
        link: "lab=ramp&lab_vary=orientation_width:0:4:17&lab_measure=polarity,milling&lab_steps=600&\
               lab_seeds=8&lab_average=on&lab_warmup=300&scene=flock&preset=couzin&seed=1",
    },
    Example {
        name: "alignment",
        link: "lab=compare&lab_vary=alignment:0:1&scene=flock&preset=classic&seed=1",
    },
    Example { name: "troop", link: "lab=tune&scene=flock&preset=troop-wood&seed=1" },
    Example {
        name: "optimisers",
        link: "lab=tune&lab_optimiser=all&lab_seeds=2&scene=flock&preset=troop-wood&seed=1",
    },
    Example { name: "tight", link: "lab=tune&scene=flock&preset=classic&seed=1&count=60" },
    Example { name: "prey", link: "lab=learn&scene=flock&preset=prey&seed=1" },
    Example { name: "company", link: "lab=learn&scene=flock&preset=learn-company&seed=1" },
    Example { name: "survival", link: "lab=learn&scene=flock&preset=learn-to-survive&seed=1" },
];

fn problem(setup: &Setup) -> Problem {
    let settings = Settings::read(setup.values);
    let (senses, mirrors) = (settings.senses, settings.senses.mirrors());
    let (compared, watched): (&[&str], &[&str]) = match senses == Senses::Predator || settings.is_hunted() {
        true => (&["untrained", "straight", "scripted", "learned"], &["untrained", "scripted", "learned"]),
        false => (&["untrained", "straight", "learned"], &["untrained", "learned"]),
    };
    let situations = mirrors.as_ref().map_or(senses.cells(), Vec::len);
    Problem { situations, actions: Policy::TURNS, mirrors, compared, watched }
}

fn write_policy(setup: &Setup, turns: &[Option<u8>]) -> String {
    let Settings { senses, reward, .. } = Settings::read(setup.values);
    Policy { senses, reward, turns: turns[..senses.cells()].into() }.text()
}

/// A catch comes long after the turns that led to it, and seldom. The other rewards tell on each turn at once.
fn usual_training(settings: &Settings) -> &'static str {
    match (settings.reward, settings.senses) {
        (Reward::Survival, Senses::Predator) => "lab_measure=lifetime,nearest_neighbour,polarity&lab_seeds=4",
        (Reward::Survival, _) => {
            "lab_measure=polarity,neighbours,lifetime&lab_rounds=30&lab_seeds=4&lab_least_rate=0.0002&\
             lab_unseen_seeds=6"
        }
        _ => {
            "lab_measure=polarity,neighbours&lab_rounds=20&lab_seeds=2&lab_steps=500&lab_exploration=1&\
             lab_discount=0&lab_least_rate=0&lab_unseen_seeds=6"
        }
    }
}

fn usual_pairs(method: &str, setup: &Setup) -> &'static str {
    let settings = Settings::read(setup.values);
    match (method, settings.model) {
        ("learn", _) => usual_training(&settings),
        ("tune", ModelName::Troop) => {
            "lab_vary=separation:0:1;alignment:0:1;cohesion:0:1;avoidance:0:1&lab_steps=1200&lab_seeds=4&\
             lab_aim=stragglers:low:2;collisions:low:0.5;arrival_time:low:1;not_arrived:low:2;\
             overlap:low:2;disorder:low:0.5;effort:low:0.25"
        }
        ("tune", ModelName::Reynolds) => {
            "lab_vary=separation:0:4;alignment:0:4;cohesion:0:4&lab_aim=area:low:1;polarity:high:1&\
             lab_seeds=2&lab_steps=800&lab_average=on"
        }
        (_, ModelName::Troop) => {
            "lab_vary=cohesion:0:1&lab_measure=stragglers,collisions,arrival_time&lab_steps=1200"
        }
        ("sweep" | "ramp", ModelName::Prey) => "lab_vary=predator_speed:1:2&lab_measure=lifetime",
        ("tune", ModelName::Prey) => "lab_vary=vision_radius&lab_aim=lifetime:high",
        ("compare", ModelName::Prey) => "lab_vary=behaviour:untrained:scripted&lab_measure=catches,lifetime",
        _ => "",
    }
}
