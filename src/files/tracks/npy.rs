//! Tracks in a NumPy array: frames × animals × 2 or 3 coordinates, or frames × coordinates for one animal.

use super::columns::Answers;
use super::sightings::{Clock, Row, Sightings};
use crate::files::error::FileError;
use crate::files::limits::FARTHEST;
use crate::message::{Message, message};
use crate::notice::excerpt;
use glam::{DVec3, Vec3};

pub(super) const SIGNATURE: &[u8] = b"\x93NUMPY";

struct Array<'a> {
    shape: [usize; 3],
    is_fortran: bool,
    is_big_endian: bool,
    /// NumPy's letter for the type, and its bytes.
    kind: (char, usize),
    data: &'a [u8],
}

impl<'a> Array<'a> {
    fn new(bytes: &'a [u8]) -> Result<Self, Message> {
        let damaged = || message!("npy-damaged", "it is cut off, or is no NumPy array");
        let (length, rest) = match bytes.strip_prefix(SIGNATURE).ok_or_else(damaged)? {
            [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
            [_, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
            _ => return Err(damaged()),
        };
        let (header, data) = rest.split_at_checked(length as usize).ok_or_else(damaged)?;
        let header = String::from_utf8_lossy(header).replace([' ', '\'', '"'], "");
        let field = |name: &str, end: char| header.split_once(name)?.1.split(end).next();
        let (kind, sides) = field("descr:", ',').zip(field("shape:(", ')')).ok_or_else(damaged)?;

        let plain = kind.trim_start_matches(['<', '>', '|', '=']);
        if !["f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"].contains(&plain) {
            return Err(message!(
                "npy-not-numbers",
                "it holds objects or records ({kind}), and not plain numbers. Save the array of positions alone",
                kind = excerpt(kind)
            ));
        }
        let lengths = sides.split_terminator(',').map(|side| side.trim_end_matches('L').parse().ok());
        let shape = match lengths.collect::<Option<Vec<usize>>>().ok_or_else(damaged)?[..] {
            [frames @ (1..), animals @ (1..), axes @ (2 | 3)] => [frames, animals, axes],
            [frames @ (1..), axes @ (2 | 3)] => [frames, 1, axes],
            _ => {
                return Err(message!(
                    "npy-shape",
                    "its shape is ({shape}), and tracks have (frames, animals, 2 or 3)",
                    shape = excerpt(sides)
                ));
            }
        };
        let size = usize::from(plain.as_bytes()[1] - b'0');
        let needed = shape.iter().try_fold(size, |total, &side| total.checked_mul(side));
        needed.filter(|&needed| needed <= data.len()).ok_or_else(damaged)?;
        Ok(Self {
            shape,
            is_fortran: header.contains("fortran_order:True"),
            is_big_endian: kind.starts_with('>'),
            kind: (plain.as_bytes()[0].into(), size),
            data,
        })
    }

    fn get(&self, frame: usize, animal: usize, axis: usize) -> f64 {
        let ([frames, animals, axes], (letter, size)) = (self.shape, self.kind);
        let index = match self.is_fortran {
            true => (axis * animals + animal) * frames + frame,
            false => (frame * animals + animal) * axes + axis,
        };
        let bytes = self.data[index * size..][..size].iter();
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) };
        let spare = 64 - 8 * size;
        match (letter, size) {
            ('f', 4) => f32::from_bits(bits as u32).into(),
            ('f', _) => f64::from_bits(bits),
            ('i', _) => ((bits << spare) as i64 >> spare) as f64,
            _ => bits as f64,
        }
    }
}

pub(super) fn read(file: &str, bytes: &[u8], answers: &str, all: &mut Sightings) -> Result<(), FileError> {
    let error = |cause| FileError::new(file, None, cause);
    let array = Array::new(bytes).map_err(error)?;
    let y_is_up = Answers::read(answers, &[]).map_err(error)?.y_is_up == Some(true);
    all.begin_file(file, Clock::Frames, y_is_up, false)?;
    let [frames, animals, axes] = array.shape;
    for index in 0..animals {
        let mut known = None;
        for frame in 0..frames {
            let position =
                [0, 1, 2].map(|axis| if axis < axes { array.get(frame, index, axis) } else { 0.0 });
            // Trackers mark a gap with NaN, an infinity or the greatest number.
            if position.iter().all(|own| own.abs() <= FARTHEST) {
                let animal = *known.get_or_insert_with(|| all.add_animal(index.to_string(), true));
                let (time, position) = (frame as f64, DVec3::from(position));
                all.add(Row { time, position, velocity: Vec3::NAN, animal, line: 0 }).map_err(error)?;
            }
        }
    }
    Ok(())
}
