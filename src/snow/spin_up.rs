//! The spin-up: steps taken unseen before the first frame, where no formula gives the state to start from.

use super::flake::Flake;
use super::ground::Ground;
use super::settings::{DragLaw, InitialState, Storm};
use super::state::Snow;
use super::step::Step;
use super::trail::Trail;
use crate::space::{Budget, Slicer};
use glam::Vec3;

/// Several times as long as a usual flake remembers its velocity.
const SETTLING_STEPS: usize = 30;
/// Fewer would settle too little to be worth the wait.
const FEWEST_STEPS: usize = 10;
/// The most of the budget's operations to spend, since the picture waits for them.
const MOST_FOR_SETTLING: usize = 150_000_000;
const MOST_FOR_A_LAP: usize = 400_000_000;

pub(super) async fn spin_up(snow: &mut Snow, slicer: &mut Slicer) {
    let (step, settings) = (Step::new(snow), &snow.settings);
    // Of a loop, only the new sequence has to be run: it becomes the old one of the first real lap.
    let blocks = step.blocks() / if settings.looping { 2 } else { 1 };
    let cost = blocks * step.cost() + snow.commit_cost();
    // The formulas leave out what gusts, changing drag and strong noise do through the quadratic drag.
    let is_settled = settings.storm == Storm::Steady
        && matches!(settings.drag, DragLaw::Affine | DragLaw::Constant)
        && Flake::new(settings).downwind == Vec3::ZERO;
    let steps = match settings.lap() {
        Some(lap) if cost <= MOST_FOR_A_LAP / lap as usize => lap as usize,
        None if !is_settled && settings.start == InitialState::Settled => {
            Some(SETTLING_STEPS.min(MOST_FOR_SETTLING / cost))
                .filter(|&steps| steps >= FEWEST_STEPS)
                .unwrap_or(0)
        }
        _ => return,
    };
    for _ in 0..steps {
        snow.work(blocks, &mut Budget::unlimited());
        slicer.spend(cost).await;
    }
    (snow.ground, snow.trail) = (Ground::new(snow.extent.tile), Trail::new(0));
}
