//! Going back to an earlier step. Any step can be reached again by replaying the recording, so
//! snapshots only save time, and there may be as few of them as memory allows.

use super::Run;
use crate::run::pack::MOST_UNPACKED_BYTES;
use crate::run::recipe::{Change, Event};
use crate::run::recording::write_event;
use crate::scene::{Action, Scene};

/// Steps between the newest snapshots. Older ones lie farther apart.
const SPACING: u64 = 30;
/// The spacing grows by as much again for each such size, so that copying stays a small part of a frame.
const LARGE: usize = 4 << 20;
const MOST_SNAPSHOTS: usize = 64;
const MOST_BYTES: usize = 64 << 20;

#[derive(Clone)]
struct Snapshot {
    steps: u64,
    scene: Box<dyn Scene>,
    bytes: usize,
}

#[derive(Clone, Default)]
pub(super) struct History {
    /// In order of step.
    snapshots: Vec<Snapshot>,
    /// The step from which the run was rewound, until a change gives it another future.
    left_at: u64,
}

impl History {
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

impl Run {
    /// Takes a snapshot if one is due and fits. `heap` gives the bytes that are allocated at present.
    pub(crate) fn keep_snapshot(&mut self, heap: impl Fn() -> usize) {
        let history = &mut self.history;
        let earlier = history.snapshots[..history.up_to(self.steps)].last();
        let is_recent = |kept: &Snapshot| self.steps - kept.steps < SPACING * (1 + kept.bytes / LARGE) as u64;
        // Once the recording is full, the scene has had changes that a replay lacks.
        if earlier.is_some_and(is_recent) || self.recorded_bytes > MOST_UNPACKED_BYTES {
            return;
        }
        // Before the first snapshot, all that is known is that the scene fits in the heap.
        let expected = history.snapshots.last().map_or_else(&heap, |snapshot| snapshot.bytes);
        if expected > MOST_BYTES {
            return;
        }
        while history.snapshots.len() >= MOST_SNAPSHOTS || history.bytes() + expected > MOST_BYTES {
            history.thin(self.steps);
        }
        // A device that is short of memory goes without, where a failed clone would end the run.
        if std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(expected).is_err() {
            return;
        }
        let before = heap();
        let scene = self.scene.clone();
        let snapshot = Snapshot { steps: self.steps, scene, bytes: heap().saturating_sub(before) };
        history.snapshots.insert(history.up_to(self.steps), snapshot);
        while history.bytes() > MOST_BYTES {
            history.thin(self.steps);
        }
    }

    /// The last step that the run has reached, with the changes that it has now.
    pub(crate) fn farthest(&self) -> u64 {
        self.history.left_at.max(self.steps)
    }

    /// Jumps as near to `goal` as can be done at once, without passing it. Stepping does the rest.
    pub(crate) fn seek(&mut self, goal: u64) {
        self.history.left_at = self.farthest();
        let snapshot = self.history.snapshots[..self.history.up_to(goal)].last();
        let steps = snapshot.map_or(0, |snapshot| snapshot.steps);
        if (steps..=goal).contains(&self.steps) {
            return;
        }
        self.now = self.recipe.start.clone();
        self.scene.release();
        self.scene = snapshot.map_or_else(|| self.recipe.create(&self.assets), |kept| kept.scene.clone());
        self.steps = steps;
        self.played = self.recipe.events.partition_point(|event| event.step < steps);
        for event in &self.recipe.events[..self.played] {
            self.now.apply(&event.change).ok();
        }
        // Changes at the snapshot's own step may have come after it was taken.
        self.play_due_events();
    }

    /// Call before recording a change. It takes away whatever was to come after a rewind.
    pub(super) fn branch(&mut self) {
        self.history.snapshots.truncate(self.history.up_to(self.steps));
        if std::mem::take(&mut self.history.left_at) <= self.steps {
            return;
        }
        self.note_loss();
        self.recipe.events.truncate(self.played);
        // Nothing would ever lift a finger that was down at this step.
        let held = self.now.layout.marks().filter(|(_, mark)| !mark.kind.lasting);
        let lift = |(id, _)| Event { step: self.steps, change: Change::Act(Action::Remove { id }) };
        self.recipe.events.extend(held.map(lift));
        self.play_due_events();
        self.recorded_bytes =
            self.recipe.events.iter().map(|event| write_event(self.recipe.scene, event).len()).sum();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::{SCENES, Share};
    use proptest::prelude::*;
    use std::cell::Cell;

    fn open(link: &str) -> Run {
        Run::open(link, None).0
    }

    /// Steps as the page does, with a heap in which each snapshot weighs `bytes`.
    fn play_to(run: &mut Run, goal: u64, bytes: usize) {
        while run.steps() < goal {
            let calls = Cell::new(0);
            run.keep_snapshot(|| (calls.replace(calls.get() + 1) + 1) * bytes);
            run.step(1);
        }
    }

    fn go_to(run: &mut Run, goal: u64) {
        run.seek(goal);
        play_to(run, goal, 1);
    }

    fn replayed(run: &Run) -> String {
        let mut replay = open(&run.link(Share::Replay));
        replay.step(run.steps());
        replay.hash()
    }

    #[test]
    fn every_scene_comes_back_to_the_bits_that_it_had() {
        for scene in SCENES {
            let mut run = open(&format!("scene={}&seed=1&count=30", scene.name));
            let hashes = [0, 47, 60, 100].map(|goal| {
                play_to(&mut run, goal, 1);
                (goal, run.hash())
            });
            for index in [1, 3, 0, 2] {
                go_to(&mut run, hashes[index].0);
                assert_eq!((run.steps(), run.hash()), hashes[index], "{}", scene.name);
            }
            assert_eq!(run.farthest(), 100);
        }
    }

    #[test]
    fn a_change_after_a_rewind_replaces_the_future_and_lifts_a_finger() {
        let mut run = open("scene=flock&seed=1&count=30");
        play_to(&mut run, 10, 1);
        run.act("place 9 lure 5 5 0 20 1");
        play_to(&mut run, 70, 1);
        run.act("remove 9");
        run.set("noise", "3");
        play_to(&mut run, 100, 1);
        let old = run.link(Share::Replay);

        go_to(&mut run, 40);
        run.set("cohesion", "4");
        assert_eq!((run.farthest(), run.take_aftermath().lost), (40, Some(old)));
        play_to(&mut run, 100, 1);
        assert_eq!(run.get("noise"), open("scene=flock").get("noise"));
        assert_eq!(run.now.layout.marks().count(), 0);
        assert_eq!(run.hash(), replayed(&run));
    }

    #[test]
    fn snapshots_stay_within_bounds_and_closest_together_in_the_recent_past() {
        for (bytes, most) in [(1, MOST_SNAPSHOTS), (MOST_BYTES / 10, 10), (MOST_BYTES + 1, 0)] {
            let mut run = open("scene=flock&seed=1&count=1");
            play_to(&mut run, 20_000, bytes);
            assert_eq!(run.history.snapshots.len(), most);
            for back in [100, 1000, 10_000].into_iter().filter(|_| most > 0) {
                let mut rewound = run.clone();
                rewound.seek(20_000 - back);
                let to_replay = 20_000 - back - rewound.steps();
                assert!(to_replay <= back * 20 / most as u64, "{to_replay} steps, {back} back, of {most}");
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_replay_link_stays_right_through_any_rewinds_and_changes(
            moves in prop::collection::vec((0..12u64, 0..6u32, 1..5u32), 1..14),
        ) {
            let mut run = open("scene=flock&seed=1&count=20");
            for (goal, change, value) in moves {
                go_to(&mut run, goal * 15);
                run.keep_snapshot(|| 0);
                match change {
                    0 | 1 => run.set("cohesion", &value.to_string()),
                    2 => run.act(&format!("place 1 obstacle {value} 9 0 30 20 0 8")),
                    3 => run.act("remove 1"),
                    _ => None,
                };
                prop_assert_eq!(run.hash(), replayed(&run));
            }
        }
    }
}
