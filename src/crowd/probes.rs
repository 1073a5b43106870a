//! What the page asks of the crowd in order to explain it. None of it changes the run.

use super::body_types::BodyType;
use super::levels::{Barrier, BarrierSet, Fixture, Segment, Zone};
use super::metrics::{DiagramPoint, MEASURED, STRIP, density_map, shut_out};
use super::pedestrians::{Pedestrian, PedestrianState};
use super::perception::{field_of_view, probes};
use super::routing::whole_search;
use super::state::Crowd;
use super::walking::rectangle_of_influence;
use crate::space::Budget;
use glam::{Vec3, Vec3Swizzles};
use serde::Serialize;

/// A way is shown as far as this many metres.
const LONGEST_WAY: usize = 2000;

/// Across the floor, down it, and the height.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FloorPoint(pub [f32; 3]);

impl From<Vec3> for FloorPoint {
    /// From a point with y up.
    fn from(point: Vec3) -> Self {
        Self(point.xzy().into())
    }
}

fn ends(segment: Segment) -> [FloorPoint; 2] {
    segment.ends.map(|end| FloorPoint([end.x, end.y, segment.height]))
}

/// An exit, or a start area that the user has drawn.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ZoneReport {
    pub min: [f32; 2],
    pub max: [f32; 2],
    pub height: f32,
    pub is_exit: bool,
    /// Whether it is an exit that nobody can reach.
    pub is_cut_off: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LineReport {
    pub ends: [FloorPoint; 2],
    /// Density and speed are taken within this many metres of it.
    pub strip: f32,
    pub crossed: u32,
    /// People a second, of late.
    pub flow: f64,
    /// From the first crossing to the last.
    pub mean_flow: Option<f64>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FundamentalDiagram {
    /// At the measurement line.
    pub run: Vec<DiagramPoint>,
    /// With real people.
    pub measured: Vec<DiagramPoint>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct BarrierReport {
    pub ends: [FloorPoint; 2],
    /// Whether its time has come.
    pub stands: bool,
    /// How many loners know of it.
    pub loners: u32,
    /// The numbers of the teams that do.
    pub teams: Vec<usize>,
    /// Whether the pedestrian who was asked about does.
    pub is_known: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CartReport {
    pub place: FloorPoint,
    pub heading: [f32; 2],
    pub speed: f32,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PedestrianReport {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "PedestrianState"))]
    pub state: u8,
    pub speed: f32,
    pub desired_speed: f32,
    pub free_speed: f32,
    /// Metres on this trip.
    pub walked: f32,
    /// The number of the trip that they are on, or ended with, from 1.
    pub trip: u32,
    /// 0 for a loner.
    pub team: u8,
    pub runs: bool,
    pub pushes: bool,
    pub is_child: bool,
    pub has_wheelchair: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PerceptionReport {
    /// From where they stand, down their flow field.
    pub way: Vec<FloorPoint>,
    pub probes: Vec<FloorPoint>,
    pub field_of_view: Vec<FloorPoint>,
    /// The rectangle of influence, within which they give way to oncoming people.
    pub rectangle: [FloorPoint; 4],
}

impl Crowd {
    pub fn zones(&self) -> Vec<ZoneReport> {
        let (exits, drawn) = (self.environment.level.exits(), &self.environment.level.drawn);
        let report = |&Zone { rect, height }, is_exit, is_cut_off| ZoneReport {
            min: rect.min.into(),
            max: rect.max.into(),
            height,
            is_exit,
            is_cut_off,
        };
        exits
            .iter()
            .zip(self.cut_off(&exits))
            .map(|(zone, is_cut_off)| report(zone, true, is_cut_off))
            .chain(drawn.starts.iter().map(|zone| report(zone, false, false)))
            .collect()
    }

    pub fn targets(&self) -> Vec<FloorPoint> {
        self.goals.targets().iter().map(|&node| self.environment.graph().point(node).into()).collect()
    }

    /// The A* route of the walker who has farthest to go.
    pub fn longest_route(&self, budget: &mut Budget) -> Option<Vec<FloorPoint>> {
        let (graph, field) =
            (self.environment.graph(), |one: &Pedestrian| self.flow_fields.plain_field(one.trip));
        let walkers = self.people.all.iter().filter(|person| person.state == PedestrianState::Walking);
        let person = walkers.max_by_key(|one| field(one).distance(one.node).to_bits())?;
        let goal = match self.goals.targets() {
            &[only] => only,
            _ => field(person).goal_from(graph, person.node)?,
        };
        let (_, route) = whole_search(&self.route_finder(), [person.node, goal], budget)?;
        Some(route.into_iter().map(FloorPoint::from).collect())
    }

    /// The two ends of the shortest way from wall to wall through a point.
    pub fn across(&self, FloorPoint(point): FloorPoint) -> Option<[FloorPoint; 2]> {
        self.environment.level.across(Vec3::from(point).xzy()).map(ends)
    }

    pub fn fixtures(&self) -> &[Fixture] {
        &self.environment.level.fixtures
    }

    /// Oldest first. One that was placed since the last step has counted nobody.
    pub fn lines(&self) -> Vec<LineReport> {
        let report = |segment| {
            let (crossed, flow, mean_flow) = (self.metrics.lines.at(segment))
                .map_or((0, 0.0, None), |line| (line.crossed, line.flow(), line.mean_flow()));
            LineReport { ends: ends(segment), strip: STRIP, crossed, flow, mean_flow }
        };
        self.marks.lines(&self.environment.level.scenario).map(report).collect()
    }

    pub fn fundamental_diagram(&self) -> FundamentalDiagram {
        let run = self.metrics.lines.newest().map_or(Vec::new(), |line| line.samples.clone().into());
        FundamentalDiagram { run, measured: MEASURED.into() }
    }

    pub fn density(&self, budget: &mut Budget) -> Option<Vec<f32>> {
        density_map(&self.people, self.environment.graph(), budget)
    }

    pub fn barriers(&self, id: Option<usize>) -> Vec<BarrierReport> {
        let (people, mut loners) = (&self.people, [0; BarrierSet::BITS as usize]);
        for (person, _) in people.all.iter().zip(people.params.iter()).filter(|(_, params)| params.team == 0)
        {
            let mut known = person.known;
            while known != 0 {
                loners[known.trailing_zeros() as usize] += 1;
                known &= known - 1;
            }
        }
        let report = |&barrier: &Barrier| {
            let bit = self.environment.barriers.bit_of(barrier);
            BarrierReport {
                ends: ends(barrier.segment),
                stands: barrier.appears <= self.time(),
                loners: loners.get(bit.trailing_zeros() as usize).copied().unwrap_or(0),
                teams: (1..people.teams.len()).filter(|&team| people.teams[team] & bit != 0).collect(),
                is_known: id.and_then(|id| people.all.get(id)).is_some_and(|person| person.known & bit != 0),
            }
        };
        self.marks.barriers.iter().map(report).collect()
    }

    pub fn carts(&self) -> Vec<CartReport> {
        let carts = self.environment.carts.matching(&self.environment.level, &self.marks.carts).into_iter();
        carts
            .map(|cart| CartReport {
                place: cart.point().into(),
                heading: cart.heading.into(),
                speed: cart.speed,
            })
            .collect()
    }

    pub fn pedestrian(&self, id: usize) -> Option<PedestrianReport> {
        let (person, params, settings) = (self.people.all.get(id)?, &self.people.params[id], &self.settings);
        let is_shut_out = shut_out(&self.context(), &self.buffers.state).any(|other| other == id);
        Some(PedestrianReport {
            state: if is_shut_out { PedestrianState::NoWay } else { self.buffers.state[id] } as u8,
            speed: person.velocity.length(),
            desired_speed: person.desired_speed,
            free_speed: params.free_speed(settings),
            walked: person.walked,
            trip: person.laps + u32::from(person.state != PedestrianState::Arrived),
            team: params.team,
            runs: params.runs(settings),
            pushes: params.pushes(settings),
            is_child: params.body == BodyType::Child,
            has_wheelchair: params.body == BodyType::Wheelchair,
        })
    }

    /// `None` for someone who is off the floor.
    pub fn perception(&self, id: usize) -> Option<PerceptionReport> {
        let person = self.people.all.get(id).filter(|person| person.state.is_on_floor())?;
        let (graph, field) = (self.environment.graph(), self.flow_fields.field(person));
        let point = |node| FloorPoint::from(graph.point(node));
        let way = field.way(graph, person.node, 1.0).take(LONGEST_WAY).map(point);
        let outline = field_of_view(person, &self.environment, &self.settings);
        let [length, width] =
            rectangle_of_influence(person.velocity.length(), self.environment.level.revision);
        Some(PerceptionReport {
            way: [person.point().into()].into_iter().chain(way).collect(),
            probes: probes(graph, field, person.node, &self.settings).map(point).collect(),
            field_of_view: outline.into_iter().map(FloorPoint::from).collect(),
            rectangle: [(0.0, -1.0), (1.0, -1.0), (1.0, 1.0), (0.0, 1.0)].map(|(ahead, side)| {
                let corner = person.route * ahead * length + person.route.perp() * side * width;
                FloorPoint((person.place + corner).extend(person.height).into())
            }),
        })
    }
}
