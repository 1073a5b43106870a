//! Particle swarm optimisation: `v ← w v + c1 r1 (own best − x) + c2 r2 (swarm's best − x)`.

use super::optimiser::{Dice, Optimiser, Place};

struct Particle {
    place: Place,
    velocity: Vec<f64>,
    best: (f64, Place),
}

pub(super) struct Swarm {
    dice: Dice,
    particles: Vec<Particle>,
    /// `w`, `c1` and `c2`.
    weights: [f64; 3],
}

impl Swarm {
    pub fn new(mut dice: Dice, count: usize, weights: [f64; 3]) -> Self {
        let particle = |_| {
            let place = dice.place();
            // Half the way to another random place.
            let velocity = place.iter().map(|own| (dice.share() - own) / 2.0).collect();
            Particle { best: (f64::INFINITY, place.clone()), place, velocity }
        };
        Self { particles: (0..count).map(particle).collect(), dice, weights }
    }
}

impl Optimiser for Swarm {
    fn ask(&mut self) -> Vec<Place> {
        self.particles.iter().map(|particle| particle.place.clone()).collect()
    }

    fn tell(&mut self, costs: &[f64]) {
        for (particle, &cost) in self.particles.iter_mut().zip(costs) {
            if cost < particle.best.0 {
                particle.best = (cost, particle.place.clone());
            }
        }
        let bests = self.particles.iter().map(|particle| &particle.best);
        let (_, leader) = bests.min_by(|a, b| a.0.total_cmp(&b.0)).cloned().expect("a swarm has a particle");
        let [inertia, own_pull, swarm_pull] = self.weights;
        for Particle { place, velocity, best } in &mut self.particles {
            for (axis, (x, v)) in place.iter_mut().zip(velocity).enumerate() {
                let own = own_pull * self.dice.share() * (best.1[axis] - *x);
                let social = swarm_pull * self.dice.share() * (leader[axis] - *x);
                *v = (inertia * *v + own + social).clamp(-1.0, 1.0);
                *x = (*x + *v).clamp(0.0, 1.0);
            }
        }
    }
}
