//! What the crowd's tests share.

mod bodies;
mod editing;
mod errands;
mod experiments;
mod fire;
mod floors;
mod knowledge;
mod solids;
mod verification;
mod walking;

use super::pedestrians::{Pedestrian, PedestrianState};
use super::walking::collision_free_speed::CONTACT;
use super::walking::social_force;
use super::*;
use crate::files::{Asset, AssetStore};
use crate::nav::sorted_by;
use crate::scene::Layout;
use crate::testing::{assert_row, list, run_steps, values};
use glam::{Vec2, Vec3};
use solids::Solids;

fn crowd_on(map: Option<&str>, pairs: &str, layout: &str, seed: u64) -> Crowd {
    let (values, layout) = (values(&INFO, pairs), Layout::read(layout, INFO.marks).unwrap());
    let asset = map.and_then(|text| Asset::open(vec![("scene".into(), text.into())]).unwrap().asset);
    Crowd::new(&Setup {
        assets: Some(&AssetStore { asset, ..AssetStore::default() }),
        ..Setup::new(&INFO, &values, &layout, seed)
    })
}

fn crowd(pairs: &str, seed: u64) -> Crowd {
    crowd_on(None, pairs, "", seed)
}

/// From a link's pairs, of which the first names the preset.
fn open(link: &str, seed: u64) -> Crowd {
    open_drawn(link, "", seed)
}

/// The same, with more marks.
fn open_drawn(link: &str, layout: &str, seed: u64) -> Crowd {
    let (name, pairs) = link["preset=".len()..].split_once('&').unwrap_or((&link["preset=".len()..], ""));
    let preset = INFO.presets.iter().find(|preset| preset.name == name).unwrap();
    crowd_on(None, &format!("{}&{pairs}", preset.values), &format!("{}{layout}", preset.layout), seed)
}

fn change(crowd: &mut Crowd, pairs: &str, layout: &str) {
    crowd.configure(&Setup::new(&INFO, &values(&INFO, pairs), &Layout::read(layout, INFO.marks).unwrap(), 1));
}

/// Stands someone at a point, with y up.
fn put(crowd: &mut Crowd, id: usize, point: [f32; 3]) {
    let graph = crowd.environment.graph();
    crowd.people.all[id].enter(graph, graph.locate(point.into(), 1.0).unwrap());
}

fn measure(crowd: &Crowd, name: &str) -> f64 {
    crowd.measure(&[name], &mut Budget::unlimited())[0].unwrap()
}

fn count(crowd: &Crowd, state: PedestrianState) -> usize {
    crowd.buffers.state.iter().filter(|&&own| own == state).count()
}

fn run_for(crowd: &mut Crowd, seconds: f32) {
    let first = crowd.steps;
    run_steps(crowd, first..first + (seconds * 20.0).round() as u64);
}

/// Takes a step. `watch` sees each person who was on the floor, before and after.
fn watch_step(crowd: &mut Crowd, mut watch: impl FnMut(&Pedestrian, &Pedestrian)) {
    let before = crowd.people.all.clone();
    run_for(crowd, 0.05);
    before
        .iter()
        .zip(&crowd.people.all)
        .filter(|(was, _)| was.state.is_on_floor())
        .for_each(|(was, now)| watch(was, now));
}

fn stragglers(crowd: &Crowd) -> String {
    let left = crowd.people.on_floor();
    let left: Vec<_> = left.map(|(_, one)| format!("{:?} at {:.2}", one.state, one.point())).collect();
    format!("{} are left after {} s: {}", left.len(), crowd.time(), left[..left.len().min(40)].join(", "))
}

/// Runs until all have arrived, and gives the seconds that took.
fn evacuate(crowd: &mut Crowd, longest: f32, mut watch: impl FnMut(&Pedestrian, &Pedestrian)) -> f64 {
    while !crowd.is_finished() {
        assert!(crowd.time() < longest, "{}", stragglers(crowd));
        watch_step(crowd, &mut watch);
    }
    crowd.time().into()
}

/// The most by which two bodies on one floor overlap, in metres.
fn overlap(crowd: &Crowd) -> f32 {
    let points = sorted_by(crowd.people.on_floor().map(|(_, one)| one.point()), |point| point.x.into());
    let mut least = CONTACT;
    for (index, a) in points.iter().enumerate() {
        for b in points[index + 1..].iter().take_while(|b| b.x - a.x < CONTACT) {
            if (a.y - b.y).abs() < 1.0 {
                least = least.min((*a - *b).with_y(0.0).length());
            }
        }
    }
    CONTACT - least
}

fn mean(numbers: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        numbers.into_iter().fold((0.0, 0.0), |(sum, count), number| (sum + number, count + 1.0));
    sum / count
}
