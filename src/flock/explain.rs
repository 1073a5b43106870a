//! What the page asks for to show why the boids move. Each answer is a flat list of numbers, laid
//! out as its function says.

use super::boids::Sorted;
use super::decide::Decider;
use super::hierarchy::TRACKED;
use super::leaders::Role;
use super::measure::{Groups, SightGraph, centre, pairs};
use super::settings::Task;
use super::simple_sums::Shelf;
use super::state::State;
use super::vision::Vision;
use crate::space::{Budget, Hull};
use glam::Vec3;

/// More lines than this cannot be told apart, and are slow to draw.
const MOST_LINES: usize = 20_000;
/// The largest groups each get a voice in the music.
const VOICES: usize = 4;

pub(super) fn probe(state: &State, name: &str, arguments: &[f32], budget: &mut Budget) -> Option<Vec<f32>> {
    let world = state.settings.world();
    match name {
        "mind" if world.dimensions() == 2 => mind::<2>(state, *arguments.first()? as u32, budget),
        "mind" => mind::<3>(state, *arguments.first()? as u32, budget),
        "centre" => (state.boids.len() > 0).then(|| centre(&state.boids, world).to_array().into()),
        "predators" => Some(
            state
                .hunters()
                .iter()
                .flat_map(|own| [own.position, own.heading])
                .flat_map(|vector| vector.to_array())
                .collect(),
        ),
        "mission" => (state.settings.mission == Task::Survey)
            .then(|| [&[state.survey.migration, state.survey.coverage()], &state.weights()[..]].concat()),
        "field" => state.settings.is_troop().then(|| state.field()),
        "group" => group_numbers(state, budget),
        "crowding" => crowding(state, budget),
        "role" => Some(roles(state, arguments == [1.0], budget)),
        "hulls" => hulls(state, budget),
        "graph" => graph(state, budget),
        "hierarchy" => Some(hierarchy(state)),
        "voices" => voices(state, budget),
        _ => None,
    }
}

/// What one boid does in the coming step, from the code and the random draws that will take it.
///
/// Its role; the two angles of its field of view; the two bounds of each rule's band; its position,
/// velocity, next velocity and steering; each pull; then for each neighbour, the offset to it and one
/// bit for each rule that counts it.
fn mind<const D: usize>(state: &State, id: u32, budget: &mut Budget) -> Option<Vec<f32>> {
    let all = Sorted::of(&state.boids, state.settings.world(), state.vision().radius, budget)?;
    let slot = all.id[..state.boids.len()].iter().position(|&own| own == id)?;
    let four = all.fours::<D>().find(|four| slot < four.slot + four.live)?;
    let (lane, decider) = (slot - four.slot, Decider::new(state, &all));
    let decision = decider.decide(&four, &decider.lines(four.row), &mut Shelf::new());

    let (mut neighbours, mut farthest) = (Vec::new(), 0.0f32);
    decider.vision.scan(&four, &all, |other| {
        let rules = (0..3).map(|rule| (other.counts[rule].to_bitmask() >> lane & 1) << rule).sum::<u32>();
        if rules != 0 && neighbours.len() < 4 * MOST_LINES {
            farthest = farthest.max(other.offset.lane(lane).length());
            neighbours.extend(other.offset.lane(lane).to_array().into_iter().chain([rules as f32]));
        }
    });
    let bands = decider
        .vision
        .bands
        .as_flattened()
        .iter()
        .map(|&bound| if bound.is_finite() { bound.max(0.0) } else { farthest });
    let vectors = [four.position, four.velocity, decision.next.velocity, decision.steering]
        .into_iter()
        .chain(decision.pulls);
    let head = [decision.roles[lane] as u8 as f32].into_iter().chain(decider.vision.angles).chain(bands);
    Some(head.chain(vectors.flat_map(|vectors| vectors.lane(lane).to_array())).chain(neighbours).collect())
}

/// By id: the lowest id in the boid's group, which changes only when that boid leaves it; -1 if alone.
fn group_numbers(state: &State, budget: &mut Budget) -> Option<Vec<f32>> {
    let (groups, mut numbers) = (Groups::of(state, budget)?, vec![-1.0; state.settings.count]);
    for group in groups.iter().filter(|group| group.slots.len() > 1) {
        let ids = group.slots.iter().map(|&slot| state.boids.id[slot as usize]);
        let lowest = ids.clone().min()?;
        ids.for_each(|id| numbers[id as usize] = lowest as f32);
    }
    Some(numbers)
}

/// By id: how many others are within the vision radius.
fn crowding(state: &State, budget: &mut Budget) -> Option<Vec<f32>> {
    let mut counts = vec![0.0; state.settings.count];
    let vision = Vision::all_round(state.settings.world(), state.settings.vision_radius);
    pairs(&state.boids, vision, budget, |boids, own, _, _| counts[boids.id[own] as usize] += 1.0)?;
    Some(counts)
}

/// By id. Emergent leaders are marked if asked for, and if finding them does not cost too much.
fn roles(state: &State, emergent: bool, budget: &mut Budget) -> Vec<f32> {
    let mut roles = vec![Role::Follower; state.settings.count];
    for id in
        emergent.then(|| SightGraph::of(state, budget)).flatten().map_or(Vec::new(), |graph| graph.leaders())
    {
        roles[id as usize] = Role::Emergent;
    }
    for (slot, &id) in state.boids.ids().iter().enumerate() {
        match state.role(id as usize, state.boids.position.get(slot)) {
            Role::Follower if state.troop.has_straggled(id as usize) => roles[id as usize] = Role::Straggler,
            Role::Follower => {}
            role => roles[id as usize] = role,
        }
    }
    roles.into_iter().map(|role| role as u8 as f32).collect()
}

/// A line is the id of the boid that it starts from, and the offset to its other end.
fn line(id: u32, offset: Vec3) -> [f32; 4] {
    [id as f32, offset.x, offset.y, offset.z]
}

fn hulls(state: &State, budget: &mut Budget) -> Option<Vec<f32>> {
    let mut lines = Vec::new();
    for group in Groups::of(state, budget)?.iter() {
        for [a, b] in Hull::of(group.places, state.settings.world().dimensions(), budget)?.edges {
            lines.push(line(state.boids.id[group.slots[a] as usize], group.places[b] - group.places[a]));
        }
    }
    (lines.len() <= MOST_LINES).then(|| lines.into_flattened())
}

fn graph(state: &State, budget: &mut Budget) -> Option<Vec<f32>> {
    let mut lines = Vec::new();
    pairs(&state.boids, state.vision(), budget, |boids, own, _, offset| {
        lines.extend((lines.len() <= MOST_LINES).then(|| line(boids.id[own], offset)));
    })?;
    (lines.len() <= MOST_LINES).then(|| lines.into_flattened())
}

/// For each tracked boid, the seconds by which each other one follows it; NaN where that is unknown.
fn hierarchy(state: &State) -> Vec<f32> {
    let count = TRACKED.min(state.settings.count);
    let mut delays = vec![f32::NAN; count * count];
    for (first, second) in (0..count).flat_map(|first| (0..first).map(move |second| (first, second))) {
        if let Some(steps) = state.history.delay(first, second) {
            let seconds = steps as f32 * state.settings.time_step();
            (delays[first * count + second], delays[second * count + first]) = (seconds, -seconds);
        }
    }
    delays
}

/// For each of the largest groups: its share of the flock, its polarity, and how far across and how
/// far up the world its middle is, each from 0 to 1.
fn voices(state: &State, budget: &mut Budget) -> Option<Vec<f32>> {
    let (groups, world) = (Groups::of(state, budget)?, state.settings.world());
    let mut largest: Vec<_> = groups.iter().collect();
    largest.sort_by_key(|group| std::cmp::Reverse(group.slots.len()));
    let voices = largest.iter().take(VOICES).flat_map(|group| {
        let count = group.slots.len() as f32;
        let heading =
            group.slots.iter().map(|&slot| state.boids.heading(slot as usize)).sum::<Vec3>() / count;
        let middle = world.wrap(group.places.iter().sum::<Vec3>() / count) / world.size;
        [count / state.boids.len() as f32, heading.length(), middle.x, middle.y]
    });
    Some(voices.collect())
}
