//! Tracks once they are read: who was where, frame by frame.

use crate::space::mix;
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, pod_collect_to_vec, pod_read_unaligned};

/// Lengths are in metres if the file gave a unit, and else in its own. Times are in seconds or in frames.
#[derive(Debug)]
pub(crate) struct Tracks {
    pub summary: Summary,
    /// Those in which somebody is seen. There is at least one.
    pub(super) frames: Vec<Frame>,
    pub(super) sightings: Vec<Sighting>,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Summary {
    /// The mean time from a frame to the next.
    pub interval: f32,
    /// Places run from the origin to here, with y up. Flat tracks have a third side of zero.
    pub extent: [f32; 3],
    /// Along each axis, the most by which a move differs from what the file's own velocity gives.
    pub jump: [f32; 3],
    /// The longest move that such a velocity gives.
    pub stride: f32,
    /// Ids run from 0 up to this.
    pub animals: u32,
    /// The metrics are of the ids below this, which come first in each frame.
    pub measured: u32,
    pub most_at_once: u32,
    pub(super) is_in_seconds: u32,
    pub(super) is_own: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Frame {
    /// As the file has it.
    pub time: f64,
    /// Intervals since the first frame.
    pub step: u32,
    /// Where its sightings end.
    pub end: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Sighting {
    pub id: u32,
    pub position: [f32; 3],
    pub velocity: [f32; 3],
}

/// A frame of some tracks in which somebody is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrackFrame {
    /// The step at which a run of the tracks shows it.
    pub step: u64,
    /// The file's number for it. In a file with times, the step.
    pub number: f64,
    /// `None` in a file that only counts its frames.
    pub seconds: Option<f64>,
    /// How many are seen.
    pub animals: usize,
}

impl Tracks {
    pub fn is_in_seconds(&self) -> bool {
        self.summary.is_in_seconds == 1
    }

    /// Whether a flock wrote them. Their places are then those that they had in its world.
    pub fn is_own(&self) -> bool {
        self.summary.is_own == 1
    }

    pub fn mean_count(&self) -> f64 {
        self.sightings.len() as f64 / self.frames.len() as f64
    }

    pub fn last_step(&self) -> u64 {
        self.frames.last().map_or(0, |frame| frame.step.into())
    }

    pub fn at(&self, step: u64) -> &[Sighting] {
        let Ok(index) = self.frames.binary_search_by_key(&step, |frame| frame.step.into()) else {
            return &[];
        };
        let start = index.checked_sub(1).map_or(0, |before| self.frames[before].end);
        &self.sightings[start as usize..self.frames[index].end as usize]
    }

    pub fn frames(&self) -> Vec<TrackFrame> {
        let public = |&Frame { time, step, .. }: &Frame| TrackFrame {
            step: step.into(),
            number: if self.is_in_seconds() { step.into() } else { time },
            seconds: self.is_in_seconds().then_some(time),
            animals: self.at(step.into()).len(),
        };
        self.frames.iter().map(public).collect()
    }

    pub fn to_parts(&self) -> [&[u8]; 3] {
        [bytes_of(&self.summary), cast_slice(&self.frames), cast_slice(&self.sightings)]
    }

    pub fn from_parts([summary, frames, sightings]: [&[u8]; 3]) -> Self {
        Self {
            summary: pod_read_unaligned(summary),
            frames: pod_collect_to_vec(frames),
            sightings: pod_collect_to_vec(sightings),
        }
    }

    pub fn id(&self) -> u64 {
        let words = self.to_parts().into_iter().flat_map(|part| part.as_chunks().0);
        words.fold(3, |id, &word| mix(id ^ u64::from(u32::from_le_bytes(word))))
    }
}
