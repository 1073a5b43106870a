//! The crowd's probes. In another scene each gives nothing.

use super::playground::Playground;
use super::to_js;
use crate::crowd::{
    BarrierReport, CartReport, Crowd, ErrandReport, EventsReport, Fixture, FloorPoint, FundamentalDiagram,
    LineReport, PedestrianReport, PerceptionReport, TRAIL_POINTS, ZoneReport,
};
use crate::message::Message;
use crate::space::Budget;
use tsify::Ts;
use wasm_bindgen::prelude::*;

impl Playground {
    fn crowd(&self) -> Option<&Crowd> {
        self.run.scene_as()
    }
}

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(js_name = crowdZones)]
    pub fn crowd_zones(&self) -> Result<Vec<Ts<ZoneReport>>, JsError> {
        self.crowd().map(Crowd::zones).iter().flatten().map(to_js).collect()
    }

    /// Who cannot reach the goal and which exits nobody can, each with a next step.
    #[wasm_bindgen(js_name = crowdAdvice)]
    pub fn crowd_advice(&self) -> Result<Vec<Ts<Message>>, JsError> {
        self.run.scene().advice().iter().map(to_js).collect()
    }

    #[wasm_bindgen(js_name = crowdTargets)]
    pub fn crowd_targets(&self) -> Result<Vec<Ts<FloorPoint>>, JsError> {
        self.crowd().map(Crowd::targets).iter().flatten().map(to_js).collect()
    }

    /// The route of whoever has farthest to go. Empty if it would cost more than `operations`.
    #[wasm_bindgen(js_name = crowdRoute)]
    pub fn crowd_route(&self, operations: f64) -> Result<Vec<Ts<FloorPoint>>, JsError> {
        let route = self.crowd().and_then(|crowd| crowd.longest_route(&mut Budget::new(operations as u64)));
        route.iter().flatten().map(to_js).collect()
    }

    /// The two ends of the way from wall to wall through a point, or none.
    #[wasm_bindgen(js_name = crowdAcross)]
    pub fn crowd_across(&self, x: f32, z: f32, height: f32) -> Result<Vec<Ts<FloorPoint>>, JsError> {
        self.crowd()
            .and_then(|crowd| crowd.across(FloorPoint([x, z, height])))
            .iter()
            .flatten()
            .map(to_js)
            .collect()
    }

    #[wasm_bindgen(js_name = crowdFixtures)]
    pub fn crowd_fixtures(&self) -> Result<Vec<Ts<Fixture>>, JsError> {
        self.crowd().into_iter().flat_map(Crowd::fixtures).map(to_js).collect()
    }

    #[wasm_bindgen(js_name = crowdLines)]
    pub fn crowd_lines(&self) -> Result<Vec<Ts<LineReport>>, JsError> {
        self.crowd().map(Crowd::lines).iter().flatten().map(to_js).collect()
    }

    #[wasm_bindgen(js_name = crowdDiagram)]
    pub fn crowd_diagram(&self) -> Result<Option<Ts<FundamentalDiagram>>, JsError> {
        self.crowd().map(Crowd::fundamental_diagram).as_ref().map(to_js).transpose()
    }

    /// People a square metre, at each node. Empty if it would cost more than `operations`.
    #[wasm_bindgen(js_name = crowdDensity)]
    pub fn crowd_density(&self, operations: f64) -> Vec<f32> {
        self.crowd().and_then(|crowd| crowd.density(&mut Budget::new(operations as u64))).unwrap_or_default()
    }

    #[wasm_bindgen(js_name = crowdBarriers)]
    pub fn crowd_barriers(&self, id: Option<usize>) -> Result<Vec<Ts<BarrierReport>>, JsError> {
        self.crowd().map(|crowd| crowd.barriers(id)).iter().flatten().map(to_js).collect()
    }

    #[wasm_bindgen(js_name = crowdCarts)]
    pub fn crowd_carts(&self) -> Result<Vec<Ts<CartReport>>, JsError> {
        self.crowd().map(Crowd::carts).iter().flatten().map(to_js).collect()
    }

    #[wasm_bindgen(js_name = crowdPedestrian)]
    pub fn crowd_pedestrian(&self, id: usize) -> Result<Option<Ts<PedestrianReport>>, JsError> {
        self.crowd().and_then(|crowd| crowd.pedestrian(id)).as_ref().map(to_js).transpose()
    }

    #[wasm_bindgen(js_name = crowdPerception)]
    pub fn crowd_perception(&self, id: usize) -> Result<Option<Ts<PerceptionReport>>, JsError> {
        self.crowd().and_then(|crowd| crowd.perception(id)).as_ref().map(to_js).transpose()
    }

    #[wasm_bindgen(js_name = crowdEvents)]
    pub fn crowd_events(&self) -> Result<Option<Ts<EventsReport>>, JsError> {
        self.crowd().map(Crowd::events).as_ref().map(to_js).transpose()
    }

    #[wasm_bindgen(js_name = crowdErrand)]
    pub fn crowd_errand(&self, id: usize) -> Result<Option<Ts<ErrandReport>>, JsError> {
        self.crowd().and_then(|crowd| crowd.errand(id)).as_ref().map(to_js).transpose()
    }

    /// Five columns with a row for each puff: across the floor, down it, the height, the radius and the density.
    #[wasm_bindgen(js_name = crowdSmoke)]
    pub fn crowd_smoke(&self) -> Vec<f32> {
        self.crowd().map(Crowd::smoke).unwrap_or_default()
    }

    /// The points of each trail in the view `trails`.
    #[wasm_bindgen(js_name = crowdTrailPoints)]
    pub fn crowd_trail_points(&self) -> usize {
        TRAIL_POINTS
    }
}
