//! What the page asks about stops, fires and the alarm. None of it changes the run.

use super::errands::Stage;
use super::levels::{FLAMES, Fire};
use super::probes::FloorPoint;
use super::state::Crowd;
use glam::IVec2;
use serde::Serialize;

/// Smoke is drawn in puffs this many metres apart, or as far as leaves this many on a floor.
const PUFFS: (f32, f32) = (0.45, 12_000.0);

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct StopReport {
    /// Of its mark.
    pub id: u32,
    /// A counter's, as far as its queue reaches and a few more. Of a waiting area, one.
    pub spots: Vec<FloorPoint>,
    /// The way that whoever is served faces.
    pub facing: [f32; 2],
    /// Those who have a place in its queue.
    pub queue: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FireReport {
    /// Of its mark.
    pub id: u32,
    pub place: FloorPoint,
    /// Of the flames, in metres.
    pub radius: f32,
    /// Whether its time has come.
    pub burns: bool,
    /// How many people know of it.
    pub known_to: usize,
}

/// The stops and fires that are in use. Other marks of their kinds are off the floor, or past the limits.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct EventsReport {
    pub stops: Vec<StopReport>,
    pub fires: Vec<FireReport>,
    pub is_alarm: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ErrandReport {
    /// Its number in the list.
    pub errand: f32,
    /// The people ahead of them, if they are in a queue.
    pub ahead: Option<u8>,
    /// If they are being served, or are waiting out their time.
    pub seconds_left: Option<f32>,
}

impl Crowd {
    pub fn events(&self) -> EventsReport {
        let (level, graph, smoke) =
            (&self.environment.level, self.environment.graph(), &self.environment.smoke);
        let stops = self.errands.stops.iter().zip(&self.errands.queues).map(|(stop, queue)| {
            let shown = if stop.mark.is_counter { queue.ids.len().max(4) + 2 } else { 1 };
            StopReport {
                id: stop.mark.id,
                spots: stop.spots.iter().take(shown).map(|&node| graph.point(node).into()).collect(),
                facing: stop.facing(graph, 0).into(),
                queue: queue.ids.len(),
            }
        });
        let fire = |&fire: &Fire| {
            let bit = smoke.bit_of(fire);
            Some(FireReport {
                id: fire.id,
                place: graph.point(level.locate(fire.point)?).into(),
                radius: FLAMES,
                burns: fire.breaks_out <= self.time(),
                known_to: self.people.all.iter().filter(|person| person.known & bit != 0).count(),
            })
        };
        EventsReport {
            stops: stops.collect(),
            fires: self.marks.fires.iter().filter_map(fire).collect(),
            is_alarm: self.environment.alarm.is_some(),
        }
    }

    /// Five columns, one after another, with a row for each puff: across the floor, down it, the height,
    /// the radius and the density.
    pub fn smoke(&self) -> Vec<f32> {
        let (graph, smoke) = (self.environment.graph(), &self.environment.smoke);
        let fewest = (graph.size().as_vec2().element_product() / PUFFS.1).sqrt();
        let cells = (PUFFS.0 / graph.spacing()).max(fewest).round().max(1.0) as i32;
        let (rows, apart) = (graph.size() / cells + 1, cells as f32 * graph.spacing());
        let cell = |index: i32| IVec2::new(index % rows.x, index / rows.x) * cells;
        let mut columns: [Vec<f32>; 5] = Default::default();
        for node in (0..rows.element_product()).flat_map(|index| graph.floors(cell(index))) {
            // A puff by a wall is smaller, so that it does not show through.
            let (place, radius) = (graph.position(node), (graph.clearance(node) + apart).min(2.0 * apart));
            let row = [place.x, place.y, graph.height(node), radius, smoke.density(node)];
            columns.iter_mut().zip(row).for_each(|(column, number)| column.push(number));
        }
        columns.concat()
    }

    /// `None` for someone who has none left.
    pub fn errand(&self, id: usize) -> Option<ErrandReport> {
        let (stop, task) = (self.people.all.get(id)?.stop?, self.errands.tasks[id]);
        Some(ErrandReport {
            errand: self.errands.stops[usize::from(stop)].mark.errand,
            ahead: (task.rank > 0).then_some(task.rank),
            seconds_left: (task.stage == Stage::Served)
                .then(|| self.errands.seconds_left(id, stop, &self.settings)),
        })
    }
}
