//! Births, deaths and changes of species, which take effect together at the end of a step.

use super::chunk::Flight;
use super::draft::Draft;
use super::herd::{Herd, slots_of};
use super::setting::Setting;
use crate::program::code::{DIES, HATCHES};
use crate::program::limits::MOST_SPECIES;
use crate::space::{Boids, Lanes, Noise};
use glam::Vec3;
use wide::u32x4;

/// How far from its parent a child appears.
const BESIDE: f32 = 0.3;
const CHANNEL: u64 = (1 << 63) - 1;

/// Where there is room for only some of a species' births, they are spread evenly over those who ask.
#[derive(Clone, Copy, Default)]
struct Quota {
    asked: usize,
    granted: usize,
    owed: usize,
}

impl Quota {
    fn grants_next(&mut self) -> bool {
        self.owed += self.granted;
        let grants = self.owed >= self.asked;
        self.owed -= if grants { self.asked } else { 0 };
        grants
    }
}

/// Makes the draft true. `most` limits the births of each species, and `most_in_all` those of all.
pub(super) fn regroup<const D: usize>(
    draft: &Draft,
    boids: &mut Boids,
    herd: &mut Herd,
    most: &dyn Fn(usize) -> usize,
    most_in_all: usize,
    setting: &Setting,
) {
    let species_of = |fate: u8| usize::from(fate) % MOST_SPECIES;
    let mut quotas = [Quota::default(); MOST_SPECIES];
    herd.counts.fill(0);
    for &fate in &draft.fates {
        herd.counts[species_of(fate)] += usize::from(fate & DIES == 0);
        quotas[species_of(fate)].asked += usize::from(fate & HATCHES != 0);
    }
    let mut room =
        most_in_all.saturating_sub(herd.counts.iter().sum()).min((i32::MAX as u32 - herd.next_id) as usize);
    for (species, (count, quota)) in herd.counts.iter_mut().zip(&mut quotas).enumerate() {
        quota.granted = quota.asked.min(most(species).saturating_sub(*count)).min(room);
        // A start that differs from step to step favours no part of the world.
        quota.owed = (crate::space::mix(setting.seed ^ setting.step) % quota.asked.max(1) as u64) as usize;
        (*count, room) = (*count + quota.granted, room - quota.granted);
    }
    let total = herd.counts.iter().sum();
    boids.resize(total, D);
    herd.columns.resize(draft.columns.len(), Vec::new());
    herd.columns.iter_mut().for_each(|column| column.resize(total, 0.0));

    let mut next = [0; MOST_SPECIES];
    (0..herd.counts.len()).for_each(|species| next[species] = slots_of(&herd.counts, species).start);
    let noise = Noise::new(setting.seed, setting.step, CHANNEL);
    for (from, &fate) in draft.fates.iter().enumerate() {
        let (species, position, id) =
            (species_of(fate), draft.boids.position.get(from), draft.boids.id[from]);
        let mut add = |position: Vec3, id: u32, age: f32| {
            let slot = next[species];
            boids.position.set(slot, position);
            boids.velocity.set(slot, draft.boids.velocity.get(from));
            herd.columns
                .iter_mut()
                .zip(&draft.columns)
                .for_each(|(column, source)| column[slot] = source[from]);
            (boids.id[slot], herd.columns[0][slot], next[species]) = (id, age, slot + 1);
        };
        if fate & DIES == 0 {
            add(position, id, draft.columns[0][from]);
        }
        if fate & HATCHES != 0 && quotas[species].grants_next() {
            let hop = noise.direction::<D>(u32x4::splat(id)) * (BESIDE / setting.time_step);
            let free = || Flight::new(setting).fly(Lanes::splat(position), hop).0.lane(0);
            add(
                setting.terrain.travel(position, hop.lane(0)).map_or_else(free, |(place, _)| place),
                herd.next_id,
                0.0,
            );
            herd.next_id += 1;
        }
    }
}
