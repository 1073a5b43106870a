//! The search that the page shows.

use super::playground::Playground;
use super::to_js;
use crate::nav::{Explorer, NoWay, NodeState};
use crate::scene::View;
use crate::space::Budget;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The view of each node's state.
pub(super) const VIEW: &str = "search";

#[derive(Default)]
pub(super) struct Watch {
    explorer: Option<Explorer>,
    /// Goes up with each new search.
    serial: u32,
}

impl Watch {
    pub fn view(&self, name: &str) -> Option<View<'_>> {
        let explorer = self.explorer.as_ref().filter(|_| name == VIEW)?;
        Some(View::Bytes(bytemuck::cast_slice(explorer.watched.states())))
    }
}

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum SearchState {
    #[default]
    Placing,
    NoStart,
    NoGoal,
    Apart,
    Searching,
    Found,
}

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SearchReport {
    state: SearchState,
    serial: u32,
    /// Whether the ends or the settings have changed since the last report.
    is_new: bool,
    expanded: usize,
    open: usize,
    closed: usize,
    /// Across the floor, down it, and the height, for each waypoint.
    route: Vec<[f32; 3]>,
    length: f32,
    comparison: Vec<Rival>,
    is_comparing: bool,
}

#[derive(Serialize, Tsify)]
struct Rival {
    heuristic: &'static str,
    expanded: usize,
    length: f64,
}

impl SearchReport {
    fn of(explorer: &Explorer) -> Self {
        let count = |wanted| explorer.watched.states().iter().filter(|&&state| state == wanted).count();
        let route = explorer.outcome.as_ref().map_or(&[][..], |outcome| &outcome.route);
        let rivals = explorer.comparison.iter();
        Self {
            state: if explorer.outcome.is_some() { SearchState::Found } else { SearchState::Searching },
            expanded: explorer.watched.expanded(),
            open: count(NodeState::Open),
            closed: count(NodeState::Closed),
            route: route.iter().map(|point| [point.x, point.z, point.y]).collect(),
            length: route.windows(2).fold(0.0, |length, leg| length + leg[0].distance(leg[1])),
            comparison: rivals
                .map(|own| Rival { heuristic: own.heuristic, expanded: own.expanded, length: own.length })
                .collect(),
            is_comparing: explorer.is_comparing(),
            ..Self::default()
        }
    }
}

#[wasm_bindgen]
impl Playground {
    /// Expands up to `nodes` more, within about `operations` of work. If the run now asks for another
    /// search, that one is begun in its place.
    pub fn search(&mut self, nodes: f64, operations: f64) -> Result<Ts<SearchReport>, JsError> {
        let (watch, navigator) = (&mut self.watch, self.run.scene().navigator());
        watch
            .explorer
            .take_if(|explorer| !navigator.as_ref().is_some_and(|navigator| explorer.answers(navigator)));
        let is_new = watch.explorer.is_none();
        watch.serial += u32::from(is_new);
        let report = match watch.explorer.take().map(Ok).or_else(|| Explorer::new(navigator?)) {
            Some(Ok(explorer)) => {
                let explorer = watch.explorer.insert(explorer);
                explorer
                    .advance(if is_new { 0 } else { nodes as usize }, &mut Budget::new(operations as u64));
                SearchReport::of(explorer)
            }
            Some(Err(NoWay::Start)) => {
                SearchReport { state: SearchState::NoStart, ..SearchReport::default() }
            }
            Some(Err(NoWay::Goal)) => SearchReport { state: SearchState::NoGoal, ..SearchReport::default() },
            Some(Err(NoWay::Apart)) => SearchReport { state: SearchState::Apart, ..SearchReport::default() },
            None => SearchReport::default(),
        };
        to_js(&SearchReport { serial: watch.serial, is_new, ..report })
    }

    #[wasm_bindgen(js_name = rewindSearch)]
    pub fn rewind_search(&mut self) {
        self.watch.explorer.iter_mut().for_each(Explorer::rewind);
    }
}
