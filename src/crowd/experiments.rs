//! What the crowd tells the lab.

use crate::scene::Experiments;

pub(super) const EXPERIMENTS: Experiments = Experiments {
    usual_pairs: |method, _| match method {
        "tune" => "lab_aim=duration:low:1;remaining:low:1&lab_steps=4000&lab_seeds=2&lab_evaluations=60",
        _ => "",
    },
    ..Experiments::PLAIN
};
