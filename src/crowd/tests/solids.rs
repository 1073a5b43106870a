//! What nobody may pass through, tested by plain geometry and not by the walk graph.

use super::*;
use std::collections::BTreeMap;

pub(crate) struct Solids {
    /// The triangles that reach into each square metre. A plan's walls stand 2 m high.
    near: BTreeMap<[i32; 2], Vec<[Vec3; 3]>>,
    has_floors: bool,
}

/// Whether a line passes through any triangle.
fn pierces(triangles: &[[Vec3; 3]], from: Vec3, to: Vec3) -> bool {
    let side = |a: Vec3, b: Vec3, c: Vec3, d: Vec3| (b - a).cross(c - a).dot(d - a) > 0.0;
    let is_near = |&&[a, b, c]: &&[Vec3; 3]| {
        a.min(b).min(c).cmple(from.max(to)).all() && a.max(b).max(c).cmpge(from.min(to)).all()
    };
    triangles.iter().filter(is_near).any(|&[a, b, c]| {
        let round = [(a, b), (b, c), (c, a)].map(|(p, q)| side(from, to, p, q));
        side(a, b, c, from) != side(a, b, c, to) && round.iter().all(|&turn| turn == round[0])
    })
}

fn square(point: Vec3) -> [i32; 2] {
    [point.x, point.z].map(|metres| metres.floor() as i32)
}

impl Solids {
    pub fn of(crowd: &Crowd) -> Self {
        let model = crowd.environment.level.terrain.model.as_ref();
        let mut triangles: Vec<[Vec3; 3]> = model.into_iter().flat_map(|model| model.corners()).collect();
        let shapes = crowd.stage().shapes.into_iter().filter(|shape| shape.role != "floor");
        let outlines = shapes.map(|shape| shape.corners.into_iter().map(Vec2::from).collect());
        for corners in
            outlines.chain(crowd.marks.barriers.iter().map(|barrier| barrier.segment.ends.to_vec()))
        {
            for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let [a, b] = [a, b].map(|corner| Vec3::new(corner.x, 0.0, corner.y));
                triangles.extend([[a, b, b + 2.0 * Vec3::Y], [a, b + 2.0 * Vec3::Y, a + 2.0 * Vec3::Y]]);
            }
        }
        let mut near: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for [a, b, c] in triangles {
            let (low, high) = (square(a.min(b).min(c) - 0.2), square(a.max(b).max(c) + 0.2));
            for place in (low[0]..=high[0]).flat_map(|x| (low[1]..=high[1]).map(move |z| [x, z])) {
                near.entry(place).or_default().push([a, b, c]);
            }
        }
        Self { near, has_floors: model.is_some() }
    }

    pub fn check(&self, was: &Pedestrian, now: &Pedestrian) {
        let (from, to, up) = (was.point(), now.point(), Vec3::Y);
        let triangles = self.near.get(&square(to)).map_or(&[][..], Vec::as_slice);
        assert!(
            from.distance(to) < 0.4 && !pierces(triangles, from + 0.7 * up, to + 0.7 * up),
            "{from} to {to}"
        );
        assert!(
            !self.has_floors || pierces(triangles, to + 0.45 * up, to - 0.45 * up + 0.003),
            "no floor at {to}"
        );
    }
}
