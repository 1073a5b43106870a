//! The lab's own table. In a link each name has `lab_` before it.

use crate::params::{choice, choices, integer, number, parameters, switch};

choices!(Method { Sweep = "sweep", Ramp = "ramp", Compare = "compare", Tune = "tune", Learn = "learn" });
choices! {
    /// `Paper` is a swarm with the values in table 1 of Mu'min, Hariadi and Nugroho. `All` runs the others side by side.
    Search { Swarm = "pso", Genetic = "ga", Bees = "abc", Random = "random", Paper = "paper", All = "all" }
}
choices!(Learners { All = "all", One = "one" });

parameters! {
    "method" {
        method: Method = choice(Method::NAMES);
    }
    "search" {
        optimiser: Search = choice(Search::NAMES).main(), when Settings::tunes;
        evaluations: usize = integer(1, 10_000, 200).main(), when Settings::tunes;
        population: usize = integer(2, 200, 20),
            when |s| s.tunes() && !matches!(s.optimiser, Search::Paper | Search::Random);
        inertia: f64 = number(0.0, 1.2, 0.7298), when Settings::has_swarm;
        own_pull: f64 = number(0.0, 4.0, 1.49618), when Settings::has_swarm;
        swarm_pull: f64 = number(0.0, 4.0, 1.49618), when Settings::has_swarm;
    }
    "learning" {
        learners: Learners = choice(Learners::NAMES).main(), when Settings::learns;
        rounds: usize = integer(1, 2000, 60).main(), when Settings::learns;
        exploration: f64 = number(0.0, 1.0, 0.2), when Settings::learns;
        discount: f64 = number(0.0, 0.999, 0.95), when Settings::learns;
        least_rate: f64 = number(0.0, 1.0, 0.002), when Settings::learns;
    }
    "runs" {
        seeds: usize = integer(1, 100, 5).main(), when |s| s.method != Method::Compare;
        steps: usize = integer(1, 1_000_000, 1000).main(), when |s| s.method != Method::Compare;
        average: bool = switch(false).main(), when Settings::measures;
        warmup: usize = integer(0, 1_000_000, 500).main(), when |s| s.measures() && s.average;
        unseen_seeds: usize = integer(2, 100, 20), when |s| s.tunes() || s.learns();
    }
}

impl Settings {
    fn tunes(&self) -> bool {
        self.method == Method::Tune
    }

    fn learns(&self) -> bool {
        self.method == Method::Learn
    }

    fn has_swarm(&self) -> bool {
        self.tunes() && matches!(self.optimiser, Search::Swarm | Search::All)
    }

    fn measures(&self) -> bool {
        matches!(self.method, Method::Sweep | Method::Ramp | Method::Tune)
    }
}
