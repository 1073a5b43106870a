//! Snapshots of a run. Any step can be reached again by replaying the recording, so they only save time,
//! and there may be as few of them as memory allows.

use crate::scene::Scene;

/// Steps between the newest snapshots. Older ones lie farther apart.
const SPACING: u64 = 30;
/// The spacing grows by as much again for each such size, so that copying stays a small part of a frame.
const LARGE: usize = 4 << 20;
pub(super) const MOST_SNAPSHOTS: usize = 64;
pub(super) const MOST_BYTES: usize = 64 << 20;

#[derive(Clone)]
pub(super) struct Snapshot {
    pub steps: u64,
    /// How many of the recording's events it has had.
    pub played: usize,
    pub scene: Box<dyn Scene>,
    bytes: usize,
}

/// In order of step.
#[derive(Clone, Default)]
pub(super) struct History {
    pub snapshots: Vec<Snapshot>,
    /// What a copy of the scene weighs, once one has been made.
    pub scene_bytes: Option<usize>,
}

impl History {
    /// Takes a snapshot if one is due and fits. `heap` gives the bytes that are allocated at present.
    pub fn keep(&mut self, scene: &dyn Scene, steps: u64, played: usize, heap: impl Fn() -> usize) {
        let is_recent = |kept: &Snapshot| steps - kept.steps < SPACING * (1 + kept.bytes / LARGE) as u64;
        if self.last_until(steps).is_some_and(is_recent) {
            return;
        }
        // Before the first snapshot, all that is known is that the scene fits in the heap.
        let expected = self.snapshots.last().map_or_else(&heap, |snapshot| snapshot.bytes);
        if expected > MOST_BYTES {
            return;
        }
        while self.snapshots.len() >= MOST_SNAPSHOTS || self.bytes() + expected > MOST_BYTES {
            self.thin(steps);
        }
        // A device that is short of memory goes without, where a failed clone would end the run.
        if std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(expected).is_err() {
            return;
        }
        let before = heap();
        let scene = scene.boxed_clone();
        let snapshot = Snapshot { steps, played, scene, bytes: heap().saturating_sub(before) };
        self.scene_bytes = Some(snapshot.bytes);
        self.snapshots.insert(self.up_to(steps), snapshot);
        while self.bytes() > MOST_BYTES {
            self.thin(steps);
        }
    }

    /// The latest snapshot of this step or an earlier one.
    pub fn last_until(&self, steps: u64) -> Option<&Snapshot> {
        self.snapshots[..self.up_to(steps)].last()
    }

    pub fn forget_after(&mut self, steps: u64) {
        self.snapshots.truncate(self.up_to(steps));
    }

    fn bytes(&self) -> usize {
        self.snapshots.iter().map(|snapshot| snapshot.bytes).sum()
    }

    /// How many snapshots are of this step or an earlier one.
    fn up_to(&self, steps: u64) -> usize {
        self.snapshots.partition_point(|snapshot| snapshot.steps <= steps)
    }

    /// Drops the snapshot that leaves the smallest gap for its distance from `now`.
    fn thin(&mut self, now: u64) {
        let at = |index: usize| self.snapshots.get(index).map(|snapshot| snapshot.steps);
        let loss = |index: usize| {
            let own = self.snapshots[index].steps;
            let gap = at(index + 1).unwrap_or(now.max(own)) - index.checked_sub(1).and_then(at).unwrap_or(0);
            gap as f64 / (own.abs_diff(now) + SPACING) as f64
        };
        if let Some(index) = (0..self.snapshots.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b))) {
            self.snapshots.remove(index);
        }
    }
}
