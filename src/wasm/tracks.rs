//! Tracks of animals, and the tables that are pooled over a flock's run.

use super::flock::answer;
use super::playground::Playground;
use crate::files::ColumnQuestion;
use crate::flock::{FlockStatistic, TracksReport};
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// From the start of a file. Nothing if that is no table. A file that `is_alone` came with no others.
#[wasm_bindgen(js_name = columnQuestion)]
pub fn column_question(
    start: &[u8],
    answers: &str,
    is_alone: bool,
) -> Result<Option<Ts<ColumnQuestion>>, JsError> {
    answer(ColumnQuestion::about(start, answers, is_alone))
}

#[wasm_bindgen]
impl Playground {
    /// Of the tracks that the run has at hand, whether it plays them or not.
    #[wasm_bindgen(js_name = heldTracks)]
    pub fn held_tracks(&self) -> Result<Option<Ts<TracksReport>>, JsError> {
        answer(self.run.held_asset().and_then(TracksReport::of))
    }
}

#[wasm_bindgen]
pub struct Statistic(FlockStatistic);

#[wasm_bindgen]
impl Statistic {
    /// `chart` is an option of the flock's parameter of that name.
    #[wasm_bindgen(constructor)]
    pub fn new(chart: &str) -> Self {
        Self(if chart == "correlation" {
            FlockStatistic::correlation()
        } else {
            FlockStatistic::neighbour_map()
        })
    }

    /// Says whether the present moment could be measured within `operations`.
    pub fn add(&mut self, playground: &Playground, operations: f64) -> bool {
        playground.ask_flock(operations, |flock, budget| Some(self.0.add_within(flock, budget))) == Some(true)
    }

    pub fn csv(&self) -> String {
        self.0.csv()
    }
}
