//! The lab.

use super::to_js;
use crate::files::{AssetStore, Opened};
use crate::lab::{Bench, Experiment, Form, Report, Trial};
use crate::message::Message;
use crate::run::{Run, Share};
use js_sys::Float64Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// An experiment, on the page's thread. It runs nothing itself.
#[wasm_bindgen]
pub struct LabExperiment {
    experiment: Experiment,
    notices: Vec<Message>,
}

#[derive(Serialize, Tsify)]
pub struct LabTrial {
    id: usize,
    /// What `LabBench.work` takes.
    order: String,
}

#[wasm_bindgen]
impl LabExperiment {
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str, names: Vec<String>, texts: Vec<String>) -> Self {
        let changes: Vec<_> = names.iter().zip(&texts).map(|(name, text)| (&**name, &**text)).collect();
        let (experiment, notices) = Experiment::read(link, &changes);
        Self { experiment, notices: notices.into_iter().map(|warning| warning.message).collect() }
    }

    pub fn notices(&self) -> Result<Vec<Ts<Message>>, JsError> {
        self.notices.iter().map(to_js).collect()
    }

    pub fn form(&self) -> Result<Ts<Form>, JsError> {
        to_js(&self.experiment.form())
    }

    /// The runs that are finished, the runs in all, and the most steps that they take together.
    pub fn progress(&self) -> Vec<f64> {
        let (done, total) = self.experiment.progress();
        vec![done as f64, total as f64, self.experiment.most_steps()]
    }

    pub fn ask(&mut self) -> Result<Option<Ts<LabTrial>>, JsError> {
        let Some((id, trial)) = self.experiment.ask() else { return Ok(None) };
        to_js(&LabTrial { id, order: serde_json::to_string(&trial)? }).map(Some)
    }

    pub fn tell(&mut self, id: usize, values: Vec<f64>, is_done: bool) {
        self.experiment.tell(id, values, is_done);
    }

    pub fn recall(&mut self, id: usize) {
        self.experiment.recall(id);
    }

    pub fn save(&self) -> Vec<f64> {
        self.experiment.save()
    }

    /// Takes what `save` gave for the same link, and says whether that was whole.
    pub fn resume(&mut self, saved: &[f64]) -> bool {
        self.experiment.resume(saved).is_some()
    }

    pub fn report(&self, metric: usize) -> Result<Ts<Report>, JsError> {
        to_js(&self.experiment.report(metric))
    }

    pub fn csv(&self) -> String {
        self.experiment.csv()
    }

    pub fn rivals(&self) -> Vec<String> {
        self.experiment.rivals()
    }

    pub fn result(&self) -> Option<String> {
        self.experiment.result()
    }

    #[wasm_bindgen(js_name = linkOf)]
    pub fn link_of(&self, point: usize, repeat: usize) -> Option<String> {
        self.experiment.link_of(point, repeat)
    }
}

/// Does trials, in a worker.
#[wasm_bindgen]
pub struct LabBench(Bench);

#[wasm_bindgen]
impl LabBench {
    /// `bytes` is the file that a crowd walks on, as `readFiles` gave it.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Option<Vec<u8>>) -> Self {
        let asset = bytes.and_then(|bytes| Opened::from_bytes(&bytes).asset);
        Self(Bench(AssetStore { asset, ..AssetStore::default() }))
    }

    /// Gives the trial's numbers, or says why its run cannot be made.
    #[wasm_bindgen(unchecked_return_type = "Float64Array | Message")]
    pub fn work(
        &self,
        order: &str,
        #[wasm_bindgen(unchecked_param_type = "(share: number, values?: Float64Array) => void")]
        progress: &js_sys::Function,
    ) -> Result<JsValue, JsError> {
        let (trial, mut told): (Trial, _) = (serde_json::from_str(order)?, 0);
        let report = &mut |share: f64, values: &[f64]| {
            let is_news = std::mem::replace(&mut told, values.len()) < values.len();
            let values = if is_news { Float64Array::from(values).into() } else { JsValue::UNDEFINED };
            progress.call2(&JsValue::NULL, &share.into(), &values).ok();
        };
        Ok(match self.0.work(&trial, report) {
            Ok(values) => Float64Array::from(&values[..]).into(),
            Err(cause) => to_js(&cause)?.into(),
        })
    }
}

/// The link of this run with prey that follow the policy in a file. Throws if the file is broken.
#[wasm_bindgen(js_name = labOpenPolicy)]
pub fn open_policy(link: &str, name: &str, bytes: &[u8]) -> Result<String, crate::message::Message> {
    let (mut run, _) = Run::open(link, None);
    run.open_policy(name, bytes)?;
    Ok(run.link(Share::Settings))
}

#[wasm_bindgen(js_name = labPolicyFile)]
pub fn policy_file(link: &str) -> Option<String> {
    Run::open(link, None).0.policy_file()
}
