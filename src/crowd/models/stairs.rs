//! One flight of stairs, 2 m wide, for measuring. The first trip goes up, and the second down.

use super::workshop::{Workshop, X};
use crate::crowd::trip::{Lap, Span, Trip, Zone};
use crate::nav::{Finish, Rect};
use glam::Vec2;

const NEAR: f32 = 1.0;
const FAR: f32 = 3.0;
const LANDING: f32 = 4.0;
/// Metres of rise in a metre.
const GRADE: f32 = 0.58;

fn part(from: f32, to: f32, height: f32) -> Zone {
    Zone::new(Rect::new(from, NEAR, to, FAR), height)
}

/// A flight between two landings, with an exit at the end of each.
fn build(length: f32) -> Workshop {
    let (mut shop, top, end) = (Workshop::default(), GRADE * length, length + 2.0 * LANDING);
    for landing in [part(0.0, LANDING, 0.0), part(end - LANDING, end, top)] {
        shop.block(landing.rect, landing.height - 0.3, landing.height, Finish::Plaster);
        shop.rails(landing.rect, X, [landing.height; 2]);
    }
    shop.stairs(part(LANDING, end - LANDING, 0.0).rect, X, [0.0, top]);
    shop.course.trips = vec![
        Trip { starts: vec![part(1.0, 3.0, 0.0)], exits: vec![part(end - 0.8, end, top)] },
        Trip { starts: vec![part(end - 3.0, end - 1.0, top)], exits: vec![part(0.0, 0.8, 0.0)] },
    ];
    let ends = [NEAR, FAR].map(|z| Vec2::new(end / 2.0, z));
    shop.course.line = Some(Span { ends, height: top / 2.0 });
    shop
}

/// It covers 10 m of ground.
pub(super) fn flight() -> Workshop {
    build(10.0)
}

/// The top of its middle 10 m leads back to their foot.
pub(super) fn endless() -> Workshop {
    let mut shop = build(16.0);
    let lap = Lap { start: LANDING + 3.0, length: 10.0, rise: GRADE * 10.0 };
    let metre = |index: u8| {
        let from = lap.start + f32::from(index);
        part(from.max(lap.start + 0.4), from + 1.0, GRADE * (from + 0.5 - LANDING))
    };
    shop.course.trips.iter_mut().for_each(|trip| trip.starts = (0..10).map(metre).collect());
    shop.course.lap = Some(lap);
    shop
}
