//! What is the same for every animal in a step, as the words of `Step` in common.wgsl.

use super::emit::Value;
use super::layout::{SCOUTS, SEARCHES, STRIPES};
use super::shader::Shader;
use crate::program::engine::{Population, Setting};
use crate::program::limits::MOST_SPECIES;
use crate::space::Noise;
use glam::Vec3;

/// Below any cosine's square, so that everyone is in view.
const ALL_ROUND: f32 = -2.0;

fn with_last(vector: Vec3, last: u32) -> [u32; 4] {
    [vector.x.to_bits(), vector.y.to_bits(), vector.z.to_bits(), last]
}

impl Shader {
    /// The page knows the first four: the numbers of cells, of animals that have scouts, of all animals and of fields.
    pub fn uniforms(&self, population: &Population, setting: &Setting) -> Vec<u32> {
        let (world, counts, outline) = (setting.world, population.counts(), population.outline(setting));
        let code = &population.program().compiled(world.dimensions()).code;
        let first_slot = |species: usize| counts[..species].iter().sum::<usize>() as u32;

        let (mut herds, mut cells) = (Vec::new(), 0);
        for (species, &[per_unit, period]) in outline.grids.iter().enumerate() {
            herds.extend([with_last(per_unit, cells), with_last(period, first_slot(species + 1))]);
            cells += period.as_uvec3().element_product();
        }
        let (mut scouting, mut searches) = (Vec::new(), Vec::new());
        for (index, (search, reach)) in (0..).zip(code.searches.iter().zip(&outline.reaches)) {
            let askers = first_slot(search.asker)..first_slot(search.asker + 1);
            let has_scouts = reach.wanted == 1
                && counts[search.among] > STRIPES
                && scouting.len() + askers.len() <= SCOUTS;
            let scouted = if has_scouts { scouting.len() as u32 + 1 } else { 0 };
            // A shader may take every number to be finite.
            let radius = reach.radius.min(world.size.element_sum());
            let [radius, cone, first_radius] =
                [radius, reach.cone.unwrap_or(ALL_ROUND), reach.first_radius].map(f32::to_bits);
            searches.push([radius, cone, reach.wanted as u32, first_radius]);
            searches.push([search.among as u32, askers.start, scouted, 0]);
            scouting.extend(askers.take_while(|_| has_scouts).map(|slot| [slot, index, 0, 0]));
        }

        let per_size = Vec3::select(world.size.cmpgt(Vec3::ZERO), world.size.recip(), Vec3::ZERO);
        let mut rows = vec![
            [cells, scouting.len() as u32, population.len() as u32, code.field_count() as u32],
            with_last(world.size, setting.time_step.to_bits()),
            with_last(if world.wraps { per_size } else { Vec3::ZERO }, outline.margin.to_bits()),
        ];
        for (mut part, length) in [(herds, 2 * MOST_SPECIES), (scouting, SCOUTS), (searches, 2 * SEARCHES)] {
            part.resize(length, [0; 4]);
            rows.extend(part);
        }
        let mut words = rows.into_flattened();
        words.extend(self.values.iter().map(|&value| match value {
            Value::Node(node) => outline.values[node].to_bits(),
            Value::Key(channel, key) => Noise::new(setting.seed, setting.step, channel).keys()[key],
        }));
        words.resize((words.len() + 1).next_multiple_of(4), 0);
        words
    }
}
