//! From rows in any order to frames at even intervals, with velocities.

use super::frames::{Frame, Sighting, Summary, Tracks};
use crate::files::error::FileError;
use crate::message::{Message, message};
use crate::notice::excerpt;
use glam::{DVec3, Vec3};

const MOST_ROWS: usize = 4_000_000;
const MOST_STEPS: f64 = 1e7;
/// Within these, squares and volumes stay finite at any scale.
const WIDEST: f64 = 1e7;
const FASTEST: f32 = 1e9;
/// An animal that stands still keeps its heading, at this speed.
const STILL: f32 = 1e-8;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Clock {
    #[default]
    Frames,
    Seconds,
}

pub(super) struct Row {
    pub time: f64,
    pub position: DVec3,
    /// NaN where the file gives none.
    pub velocity: Vec3,
    pub animal: u32,
    /// Zero in a file that has no lines.
    pub line: u32,
}

struct Animal {
    file: usize,
    name: String,
    is_measured: bool,
}

#[derive(Default)]
pub(super) struct Sightings {
    files: Vec<String>,
    clock: Clock,
    y_is_up: bool,
    /// The flock's own tracks stay where they were in its world.
    is_own: bool,
    animals: Vec<Animal>,
    rows: Vec<Row>,
}

impl Sightings {
    pub fn begin_file(
        &mut self,
        file: &str,
        clock: Clock,
        y_is_up: bool,
        is_own: bool,
    ) -> Result<(), FileError> {
        if let Some(other) = self.files.first().filter(|_| clock != self.clock) {
            let cause = message!(
                "tracks-two-clocks",
                "of this file and “{other}”, one gives times and the other only frames",
                other = excerpt(other)
            );
            return Err(FileError::new(file, None, cause));
        }
        self.files.push(file.into());
        (self.clock, self.y_is_up, self.is_own) = (clock, y_is_up, is_own);
        Ok(())
    }

    pub fn add_animal(&mut self, name: String, is_measured: bool) -> u32 {
        self.animals.push(Animal { file: self.files.len() - 1, name, is_measured });
        self.animals.len() as u32 - 1
    }

    /// A row with no position is a gap.
    pub fn add(&mut self, row: Row) -> Result<(), Message> {
        if self.rows.len().max(self.animals.len()) >= MOST_ROWS {
            return Err(message!("tracks-too-long", "the tracks are past the limit of 4 million places"));
        }
        self.rows.extend((!row.position.is_nan()).then_some(row));
        Ok(())
    }

    fn error(&self, cause: Message) -> FileError {
        FileError::new(&self.files[0], None, cause)
    }

    fn error_at(&self, row: &Row, cause: Message) -> FileError {
        let file = &self.files[self.animals[row.animal as usize].file];
        FileError::new(file, (row.line > 0).then_some(row.line as usize), cause)
    }

    /// Numbers the animals, so that the order of the rows does not matter: the measured first, and `9` before `10`.
    fn renumber(&mut self) {
        let mut order: Vec<(usize, Animal)> = self.animals.drain(..).enumerate().collect();
        order.sort_unstable_by(|(_, a), (_, b)| {
            let rank = |own: &Animal| (!own.is_measured, &self.files[own.file], own.name.len());
            rank(a).cmp(&rank(b)).then(a.name.cmp(&b.name)).then(a.file.cmp(&b.file))
        });
        let mut ids = vec![0; order.len()];
        for (id, (old, animal)) in (0..).zip(order) {
            ids[old] = id;
            self.animals.push(animal);
        }
        self.rows.iter_mut().for_each(|row| row.animal = ids[row.animal as usize]);
    }

    /// Moves the places to the origin and turns y up. Gives their extent.
    fn place(&mut self) -> Result<Vec3, FileError> {
        let is_flat = self.rows.iter().all(|row| row.position.z == self.rows[0].position.z);
        for Row { position, velocity, .. } in &mut self.rows {
            if is_flat {
                (position.z, velocity.z) = (0.0, 0.0);
            } else if !self.y_is_up {
                *position = DVec3::new(position.x, position.z, -position.y);
                *velocity = Vec3::new(velocity.x, velocity.z, -velocity.y);
            }
        }
        let places = || self.rows.iter().map(|row| row.position);
        let least = places().fold(if self.is_own { DVec3::ZERO } else { DVec3::INFINITY }, DVec3::min);
        let extent = places().fold(least, DVec3::max) - least;
        if extent.max_element() > WIDEST {
            return Err(
                self.error(message!("tracks-too-far", "its places lie more than 10 million units apart"))
            );
        }
        self.rows.iter_mut().for_each(|row| row.position -= least);
        Ok(extent.as_vec3())
    }

    /// For each row, the same animal's row before it.
    fn links(&self) -> Result<Vec<Option<u32>>, FileError> {
        let mut last = vec![None; self.animals.len()];
        let link = |(index, row): (u32, &Row)| match last[row.animal as usize].replace(index) {
            Some(before) if self.rows[before as usize].time == row.time => {
                let (Animal { file, name, .. }, lines) =
                    (&self.animals[row.animal as usize], [row.line, self.rows[before as usize].line]);
                let cause = message!(
                    "tracks-twice",
                    "animal “{name}” already has a place at this time, on line {other}. Each needs an id of its own",
                    name = excerpt(name),
                    other = lines[0].min(lines[1])
                );
                Err(FileError::new(&self.files[*file], lines[0].max(lines[1]) as usize, cause))
            }
            before => Ok(before),
        };
        (0..).zip(&self.rows).map(link).collect()
    }

    /// For each row, its step. Times that are rounded, or that differ a little between animals, share a frame.
    fn steps(&self, links: &[Option<u32>]) -> Result<Vec<u32>, FileError> {
        let gap = |(row, before): (&Row, &Option<u32>)| Some(row.time - self.rows[(*before)? as usize].time);
        let mut gaps: Vec<f64> = self.rows.iter().zip(links).filter_map(gap).collect();
        gaps.sort_unstable_by(f64::total_cmp);
        let usual = gaps.get(gaps.len() / 2).copied().unwrap_or(1.0);
        let (mut steps, mut step, mut began) = (Vec::<u32>::new(), 0.0, self.rows[0].time);
        for (row, before) in self.rows.iter().zip(links) {
            let is_there = before.is_some_and(|before| f64::from(steps[before as usize]) == step);
            let passed = ((row.time - began) / usual).round().max(f64::from(is_there));
            if passed > 0.0 {
                (step, began) = (step + passed, row.time);
            }
            if step > MOST_STEPS {
                let cause =
                    message!("tracks-too-late", "this time lies more than 10 million frames after the first");
                return Err(self.error_at(row, cause));
            }
            steps.push(step as u32);
        }
        Ok(steps)
    }

    /// A gap costs a place or two. More than that, or a whole track, may be a misspelt id or a clock of its own.
    fn left_out(&self, kept: &[Sighting]) -> Option<FileError> {
        let mut is_seen = vec![false; self.animals.len()];
        kept.iter().for_each(|sighting| is_seen[sighting.id as usize] = true);
        let cause = message!(
            "tracks-left-out",
            "{count} of the {all} places were left out, since no move to the next frame gives them a heading",
            count = self.rows.len() - kept.len(),
            all = self.rows.len()
        );
        match self.rows.iter().find(|row| !is_seen[row.animal as usize]) {
            Some(row) => Some(self.error_at(row, cause)),
            None => (10 * kept.len() < 9 * self.rows.len()).then(|| self.error(cause)),
        }
    }

    pub fn into_tracks(mut self, warnings: &mut Vec<FileError>) -> Result<Tracks, FileError> {
        if self.rows.is_empty() {
            return Err(self.error(message!("tracks-no-places", "it holds no places")));
        }
        self.renumber();
        self.rows.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.animal.cmp(&b.animal)));
        let (extent, links) = (self.place()?, self.links()?);
        let (steps, rows) = (self.steps(&links)?, &self.rows);

        // A velocity leads to the next frame. Only where nobody is seen in that does it come from the frame before.
        let (mut velocities, mut jump, mut stride) = (vec![Vec3::NAN; rows.len()], Vec3::ZERO, 0.0f32);
        let mut goes_on = vec![false; steps[steps.len() - 1] as usize + 1];
        for (own, before) in links.iter().enumerate().rev() {
            let before =
                before.map(|before| before as usize).filter(|&before| steps[own] == steps[before] + 1);
            let Some(before) = before else { continue };
            let (moved, time) =
                (rows[own].position - rows[before].position, rows[own].time - rows[before].time);
            (velocities[before], goes_on[steps[before] as usize]) = ((moved / time).as_vec3(), true);
            if !goes_on[steps[own] as usize] {
                velocities[own] = velocities[before];
            }
            let told = rows[own].velocity * time as f32;
            if told.is_finite() {
                (jump, stride) = (jump.max((moved.as_vec3() - told).abs()), stride.max(told.length()));
            }
        }
        let is_sound = |velocity: &Vec3| velocity.length() <= FASTEST;
        let mut headings = vec![None; self.animals.len()];
        for (row, velocity) in rows.iter().zip(&mut velocities) {
            // Beside frames, the file's own velocity could be for a second or for a frame.
            let choices = if self.clock == Clock::Seconds {
                [row.velocity, *velocity]
            } else {
                [*velocity, row.velocity]
            };
            *velocity = choices.into_iter().find(is_sound).unwrap_or(Vec3::NAN);
            headings[row.animal as usize] = headings[row.animal as usize].or(velocity.try_normalize());
        }

        let (mut frames, mut sightings) = (Vec::<Frame>::new(), Vec::new());
        for ((row, &step), velocity) in rows.iter().zip(&steps).zip(velocities) {
            let heading = &mut headings[row.animal as usize];
            let velocity = match *heading {
                _ if velocity.is_nan() => continue,
                _ if self.is_own || velocity.length() > STILL => velocity,
                Some(heading) => heading * STILL,
                None => continue,
            };
            *heading = velocity.try_normalize();
            sightings.push(Sighting {
                id: row.animal,
                position: row.position.as_vec3().into(),
                velocity: velocity.into(),
            });
            let known = frames.pop_if(|frame| frame.step == step);
            frames.push(Frame {
                time: known.map_or(row.time, |frame| frame.time),
                step,
                end: sightings.len() as u32,
            });
        }
        let (Some(first), Some(last)) = (frames.first(), frames.last()) else {
            return Err(self.error(message!(
                "tracks-no-motion",
                "no animal moves from one frame to the next, so none has a heading"
            )));
        };
        warnings.extend(self.left_out(&sightings));
        let interval = (last.time - first.time) / f64::from(last.step - first.step);
        let counts =
            frames.iter().scan(0, |start, frame| Some(frame.end - std::mem::replace(start, frame.end)));
        let summary = Summary {
            interval: if interval.is_nan() { 1.0 } else { interval.clamp(1e-6, 1e9) as f32 },
            extent: extent.into(),
            jump: jump.into(),
            stride,
            animals: self.animals.len() as u32,
            measured: self.animals.iter().filter(|animal| animal.is_measured).count() as u32,
            most_at_once: counts.max().unwrap_or(0),
            is_in_seconds: (self.clock == Clock::Seconds).into(),
            is_own: self.is_own.into(),
        };
        Ok(Tracks { summary, frames, sightings })
    }
}
