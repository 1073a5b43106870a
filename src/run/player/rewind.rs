//! Going back to an earlier step, and giving the run another future from there.

use super::Run;
use crate::run::check::Check;
use crate::run::controls::Change;
use crate::run::recipe::Event;
use crate::run::recording::bytes_of;
use crate::scene::Action;

impl Run {
    /// Takes a snapshot if one is due and fits. `heap` gives the bytes that are allocated at present.
    pub(crate) fn keep_snapshot(&mut self, heap: impl Fn() -> usize) {
        if self.is_all_recorded() && !self.is_making() {
            self.history.keep(&*self.scene, self.steps, self.played, heap);
        }
    }

    /// The last step that the run has reached, with the changes that it has now.
    pub(crate) fn farthest(&self) -> u64 {
        self.rewound_from.as_ref().map_or(0, |left| left.step).max(self.steps)
    }

    /// Jumps as near to `goal` as can be done at once, without passing it. Stepping does the rest.
    pub(crate) fn seek(&mut self, goal: u64) {
        if !self.is_repeatable() {
            return;
        }
        if goal < self.steps && self.steps == self.farthest() {
            self.rewound_from = Some(Check::of(&*self.scene, self.steps));
        }
        let snapshot = self.history.last_until(goal);
        let (steps, played) = snapshot.map_or((0, 0), |snapshot| (snapshot.steps, snapshot.played));
        if (steps..=goal).contains(&self.steps) {
            return;
        }
        self.scene.release();
        self.scene = snapshot.map_or_else(|| self.recipe.create(&self.assets), |kept| kept.scene.clone());
        (self.steps, self.played, self.now) = (steps, played, self.recipe.start.clone());
        for event in &self.recipe.events[..played] {
            self.now.apply(&event.change).ok();
        }
        // Changes at the snapshot's own step may have come after it was taken.
        self.play_due_events();
    }

    /// Call before recording a change. It takes away whatever was to come after a rewind, or in any case if
    /// `cuts` is set.
    pub(super) fn branch(&mut self, cuts: bool) {
        self.history.forget_after(self.steps);
        let has_future = self.farthest() > self.steps || cuts && self.played < self.recipe.events.len();
        if has_future {
            self.note_loss();
            self.recipe.events.truncate(self.played);
            // Nothing would ever lift a finger that was down at this step.
            let held = self.now.layout.marks().filter(|(_, mark)| !mark.kind.lasting);
            let lift = |(id, _)| Event { step: self.steps, change: Change::Act(Action::Remove { id }) };
            self.recipe.events.extend(held.map(lift));
            self.play_due_events();
            self.recorded_bytes = bytes_of(&self.recipe.events);
        }
        (self.rewound_from, self.recipe.check, self.agrees) = (None, None, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::history::{MOST_BYTES, MOST_SNAPSHOTS};
    use crate::{SCENES, Share};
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
        let lost = run.take_lost().unwrap().copy.unwrap();
        assert_eq!((run.farthest(), lost.steps(), lost.link(Share::Replay)), (40, 40, old));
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
