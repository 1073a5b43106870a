//! Doing an experiment's trials on native threads. The page has a pool of workers in its place.

use super::experiment::Experiment;
use super::trial::Bench;
use crate::files::{Asset, AssetStore};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};

impl Experiment {
    /// Does the runs that are left, on this many threads. `map` is walked on if the link names it.
    /// `go_on` is called after each run, and stops the experiment by giving `false`; finished runs are
    /// kept. The error says why a run could not be made.
    pub fn run(
        &mut self,
        threads: usize,
        map: Option<Arc<Asset>>,
        mut go_on: impl FnMut(&Self) -> bool,
    ) -> Result<(), String> {
        let threads = threads.min(self.progress().1).max(1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let bench = |_| Bench(AssetStore { asset: map.clone(), ..AssetStore::default() });
        let benches: &Vec<Bench> = &(0..threads).map(bench).collect();
        let (give, given) = mpsc::channel();
        pool.map_err(|error| format!("{threads} threads could not be started: {error}"))?.in_place_scope_fifo(
            |scope| {
                let (mut out, mut goes_on, mut result) = (0, true, Ok(()));
                loop {
                    // More than the threads, so that none stands idle while this one is woken.
                    while let Some((id, trial)) = (goes_on && out < 2 * threads).then(|| self.ask()).flatten()
                    {
                        let give = give.clone();
                        scope.spawn_fifo(move |_| {
                            let bench = &benches[rayon::current_thread_index().unwrap_or(0)];
                            let outcome =
                                catch_unwind(AssertUnwindSafe(|| bench.work(&trial, &mut |_, _| {})));
                            let crashed = || format!("an internal error stopped the run #{}", trial.link);
                            give.send((
                                id,
                                outcome.map_or_else(
                                    |_| Err(crashed()),
                                    |own| own.map_err(|cause| cause.to_string()),
                                ),
                            ))
                            .ok();
                        });
                        out += 1;
                    }
                    let Some((id, outcome)) = (out > 0).then(|| given.recv().ok()).flatten() else {
                        return result;
                    };
                    out -= 1;
                    match outcome {
                        Ok(values) => self.tell(id, values, true),
                        Err(cause) => {
                            self.recall(id);
                            result = result.and(Err(cause));
                        }
                    }
                    goes_on = go_on(self) && goes_on && result.is_ok();
                }
            },
        )
    }
}
