//! The flock's obstacles and zones, as a program meets them.

use crate::flock::marks::Marks;
use crate::flock::settings::Settings;
use crate::flock::state::State;
use crate::program::Terrain;
use glam::Vec3;

pub(super) struct Scenery<'a> {
    pub settings: &'a Settings,
    pub marks: &'a Marks,
}

impl<'a> Scenery<'a> {
    pub fn of(State { settings, marks, .. }: &'a State) -> Self {
        Self { settings, marks }
    }
}

impl Terrain for Scenery<'_> {
    fn has_obstacles(&self) -> bool {
        !self.marks.obstacles.all.is_empty()
    }

    fn obstacle(&self, position: Vec3) -> Vec3 {
        let surfaces = self.marks.obstacles.all.iter().map(|obstacle| obstacle.surface(position));
        surfaces
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(Vec3::ZERO, |(normal, distance)| -normal * distance)
    }

    fn avoidance(&self, position: Vec3, heading: Vec3) -> Vec3 {
        self.marks.obstacles.avoidance(position, heading, self.settings)
    }

    fn travel(&self, position: Vec3, velocity: Vec3) -> Option<(Vec3, Vec3)> {
        self.marks.obstacles.travel_at_any_speed(position, velocity, self.settings.time_step())
    }

    fn way_out(&self, position: Vec3) -> Vec3 {
        if !self.has_obstacles() {
            return position;
        }
        self.marks.obstacles.way_out(position, position.x.to_bits().into()).unwrap_or(position)
    }

    fn in_zone(&self, position: Vec3) -> bool {
        self.marks.zones.iter().any(|zone| zone.surface(position).1 <= 0.0)
    }
}
