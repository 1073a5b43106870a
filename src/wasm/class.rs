//! A class's hand-ins, and its pooled points.

use super::to_js;
use crate::class::{ChallengeClaim, ChallengeOutcome, Class, Codes, Entry, HandIn, SeatPoint};
use crate::lesson::{Assessment, Lesson, Pool, Step};
use crate::message::Message;
use js_sys::Function;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// It runs no replay itself: workers do, by `confirmClaim`.
#[wasm_bindgen]
pub struct ClassRegister(Class);

#[wasm_bindgen]
impl ClassRegister {
    #[wasm_bindgen(constructor)]
    pub fn new(lesson: Ts<Lesson>) -> Result<Self, JsError> {
        Ok(Self(Class::new(lesson.to_rust()?)))
    }

    pub fn add(&mut self, file: &str, bytes: &[u8]) -> bool {
        self.0.add(file, bytes)
    }

    #[wasm_bindgen(js_name = addUnreadable)]
    pub fn add_unreadable(&mut self, file: &str, cause: &str) {
        self.0.add_unreadable(file, cause);
    }

    pub fn entries(&self) -> Result<Vec<Ts<Entry>>, JsError> {
        self.0.entries.iter().map(to_js).collect()
    }

    pub fn claims(&self) -> Result<Vec<Ts<ChallengeClaim>>, JsError> {
        self.0.claims.iter().map(|(claim, _)| to_js(claim)).collect()
    }

    /// Takes what `confirmClaim` found.
    pub fn settle(
        &mut self,
        claim: usize,
        checks: Vec<Ts<Assessment>>,
    ) -> Result<Ts<ChallengeOutcome>, JsError> {
        self.0.claims[claim].1 = checks.iter().map(Ts::to_rust).collect::<Result<_, _>>()?;
        to_js(&self.0.outcome(Some(claim)))
    }

    /// `word` puts a message into the page's language.
    pub fn csv(&self, word: &Function) -> String {
        self.0.csv_in(&|message| {
            let worded = serde_wasm_bindgen::to_value(message)
                .ok()
                .and_then(|own| word.call1(&JsValue::NULL, &own).ok());
            worded.and_then(|text| text.as_string()).unwrap_or_else(|| message.to_string())
        })
    }
}

/// The hand-in in a link's `handin`.
#[wasm_bindgen(js_name = readHandIn)]
pub fn read_hand_in(json: &str) -> Result<Ts<HandIn>, JsValue> {
    Ok(to_js(&HandIn::read(json)?)?)
}

/// It plays whole runs, so call it in a worker.
#[wasm_bindgen(js_name = confirmClaim)]
pub fn confirm_claim(
    step: Ts<Step>,
    names: Vec<String>,
    values: Vec<String>,
    replay: &str,
    seen: &[f64],
) -> Result<Vec<Ts<Assessment>>, JsError> {
    let settings: Vec<_> = names.iter().zip(&values).map(|(name, value)| (&**name, &**value)).collect();
    ChallengeClaim::confirm(&step.to_rust()?, &settings, replay, seen).iter().map(to_js).collect()
}

/// A step that has a `pool`.
#[wasm_bindgen]
pub struct PoolStep(Step, Pool);

#[derive(Serialize, Tsify)]
pub struct Seat {
    value: f64,
    seed: u32,
}

#[wasm_bindgen]
impl PoolStep {
    #[wasm_bindgen(constructor)]
    pub fn new(step: Ts<Step>) -> Result<Self, JsError> {
        let step: Step = step.to_rust()?;
        let pool = step.checks.pool.clone().ok_or_else(|| JsError::new("pool"))?;
        Ok(Self(step, pool))
    }

    #[wasm_bindgen(getter, js_name = mostSeats)]
    pub fn most_seats(&self) -> u32 {
        crate::lesson::MOST_SEATS
    }

    pub fn seat(&self, number: u32) -> Result<Ts<Seat>, JsError> {
        let (value, seed) = self.1.seats(&self.0.start)(number);
        to_js(&Seat { value, seed: seed as u32 })
    }

    /// The steps in which a run settles, and its steps in all.
    pub fn steps(&self) -> Vec<f64> {
        let (settle, end) = self.1.steps(&self.0.start);
        vec![settle as f64, end as f64]
    }

    /// It plays the link's run, so call it in a worker.
    pub fn mean(&self, link: &str, progress: &Function) -> Result<f64, Message> {
        self.1.mean(link, &mut |share| drop(progress.call1(&JsValue::NULL, &share.into())))
    }

    pub fn sweep(&self) -> String {
        self.1.sweep(&self.0.start)
    }

    pub fn code(&self, seat: u32, mean: f64) -> Option<String> {
        SeatPoint::code(&self.0, seat, mean)
    }

    #[wasm_bindgen(js_name = readCodes)]
    pub fn read_codes(&self, text: &str) -> Result<Ts<Codes>, JsError> {
        to_js(&Codes::read(&self.0, text))
    }
}
