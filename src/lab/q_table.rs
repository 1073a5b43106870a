//! The table of tabular Q-learning (Watkins and Dayan, 1992).

use super::settings::Settings;
use super::trial::decode;
use crate::scene::Problem;

/// What a step earns, unless it is penalised.
const REWARD: f64 = 1.0;
const PENALTY: f64 = -1000.0;
/// Worths that are closer than this differ only by rounding.
const TIE: f64 = 1e-9;

/// The worth of each action in each situation.
pub(super) struct Table {
    pub worth: Vec<Vec<f64>>,
    pub visits: Vec<Vec<u32>>,
    mirrors: Option<Vec<usize>>,
    discount: f64,
    least_rate: f64,
}

impl Table {
    pub fn new(Problem { situations, actions, mirrors, .. }: Problem, settings: &Settings) -> Self {
        let Settings { discount, least_rate, .. } = *settings;
        // As much as never being penalised, so that an action that is untried looks good.
        let worth = vec![vec![REWARD / (1.0 - discount); actions]; situations];
        Self { worth, visits: vec![vec![0; actions]; situations], mirrors, discount, least_rate }
    }

    /// `Q ← Q + α (r + γ max Q' − Q)`, and the same in the mirror. `next` is the situation that followed, and
    /// whether that was penalised. There is none for an agent that was caught.
    pub fn update(&mut self, situation: usize, action: usize, next: Option<(usize, bool)>) {
        let outcome = next.map_or(PENALTY, |(next, is_penalised)| {
            self.discount * self.best(next).1 + if is_penalised { PENALTY } else { REWARD }
        });
        let visits = self.visits[situation][action].saturating_add(1);
        let rate = (1.0 / f64::from(visits)).sqrt().sqrt();
        let rate = (rate * rate * rate).max(self.least_rate);
        let worth = self.worth[situation][action] + rate * (outcome - self.worth[situation][action]);
        let mirrored = self.mirrors.as_ref().map(|all| (all[situation], self.worth[0].len() - 1 - action));
        for (situation, action) in mirrored.into_iter().chain([(situation, action)]) {
            (self.worth[situation][action], self.visits[situation][action]) = (worth, visits);
        }
    }

    /// The best action and its worth. Where left and right are alike, a tie goes to the action nearest the
    /// middle, and a situation that is its own mirror image has only that one.
    pub fn best(&self, situation: usize) -> (usize, f64) {
        let worth = &self.worth[situation];
        let Some(mirror) = self.mirrors.as_ref().map(|all| all[situation]) else {
            let actions = worth.iter().copied().enumerate();
            return actions.max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are actions");
        };
        let (middle, mut best) = (worth.len() / 2, worth.len() / 2);
        for away in (1..=middle).filter(|_| mirror != situation) {
            // Mirror images look in opposite orders, so that they also agree in a tie.
            let sides = [middle + away, middle - away];
            for side in [situation > mirror, situation < mirror] {
                let action = sides[usize::from(side)];
                best = if worth[action] > worth[best] + TIE { action } else { best };
            }
        }
        (best, worth[best])
    }

    /// `turns` holds, step after step, what each of `learners` did. Going backward lets a catch tell on the
    /// actions that led to it at once.
    pub fn learn(&mut self, turns: &[f64], learners: usize) {
        for (&now, &next) in turns.iter().zip(turns.iter().skip(learners)).rev() {
            let (now, next) = (decode(now), decode(next));
            self.update(
                now.situation,
                now.action,
                (!now.was_caught).then_some((next.situation, next.was_penalised)),
            );
        }
    }

    /// How often a situation has been met.
    pub fn met(&self, situation: usize) -> f64 {
        self.visits[situation].iter().copied().map(f64::from).sum()
    }

    /// The best action in each situation that has been met.
    pub fn policy(&self) -> Vec<Option<u8>> {
        let action = |situation| (self.met(situation) > 0.0).then(|| self.best(situation).0 as u8);
        (0..self.worth.len()).map(action).collect()
    }
}
