//! Wavefront OBJ. Only vertices and faces matter, so a missing .mtl does no harm.

use super::error::FileError;
use super::limits::{MOST_TRIANGLES, too_many_triangles};
use super::text::{coordinate, decimal, decode, lines};
use crate::message::{Message, message};
use crate::nav::Mesh;
use crate::notice::excerpt;
use earcut::Earcut;
use glam::DVec3;

const MOST_CORNERS: usize = 2000;
const MOST_WARNINGS: usize = 3;

/// The lines that exporters write by mistake, and that a model can do without.
#[derive(Default)]
struct Skipped {
    first: Vec<(usize, Message)>,
    count: usize,
}

impl Skipped {
    fn add(&mut self, line: usize, cause: Message) {
        self.count += 1;
        self.first.extend((self.count <= MOST_WARNINGS).then_some((line, cause)));
    }

    fn warnings(self, file: &str) -> Vec<FileError> {
        let count = self.count - self.first.len();
        let more = message!("obj-more-skipped", "more such lines were left out: {count}", count);
        let listed = self.first.into_iter().map(|(line, cause)| {
            FileError::new(file, line, message!("obj-skipped", "{cause}, so the line was left out", cause))
        });
        listed.chain((count > 0).then(|| FileError::new(file, None, more))).collect()
    }
}

/// Gives warnings too.
pub(super) fn read(file: &str, bytes: &[u8]) -> Result<(Mesh, Vec<FileError>), FileError> {
    let text = decode(file, bytes)?;
    let (mut mesh, mut skipped) = (Mesh::default(), Skipped::default());
    // Faces may name vertices that come later, so they are cut up at the end.
    let (mut corners, mut faces) = (Vec::new(), Vec::new());
    let (mut lines, mut joined) = (lines(&text), String::new());
    while let Some((number, mut line)) = lines.next() {
        if line.ends_with('\\') && !line.contains('#') {
            joined.clear();
            while let Some(start) = line.strip_suffix('\\') {
                joined.extend([start, " "]);
                line = lines.next().map_or("", |(_, line)| line);
            }
            joined += line;
            line = &joined;
        }
        let error = |cause| FileError::new(file, number, cause);
        let mut words = without_comment(line).split_whitespace();
        // Files that were joined end to end can have a byte order mark on any line.
        match words.next().map(|word| word.trim_start_matches('\u{feff}')) {
            Some("v" | "V") => mesh.points.push(match point(words.clone()) {
                Ok(point) => point,
                Err(cause) if words.take(3).filter(|word| is_float(word)).count() == 3 => {
                    skipped.add(number, cause);
                    DVec3::NAN
                }
                Err(cause) => return Err(error(cause)),
            }),
            Some("f" | "F") => {
                let first = corners.len();
                for word in words {
                    corners.push(index(word, mesh.points.len()).map_err(error)?);
                }
                let (count, most) = (corners.len() - first, MOST_CORNERS);
                let odd = || {
                    message!(
                        "obj-corners",
                        "a face has 3 to {most} corners, and this has {count}",
                        most,
                        count
                    )
                };
                match count {
                    ..3 => {
                        corners.truncate(first);
                        skipped.add(number, odd());
                    }
                    3..=MOST_CORNERS => faces.push((number, first..corners.len())),
                    _ => return Err(error(odd())),
                }
                if corners.len() - 2 * faces.len() > MOST_TRIANGLES {
                    return Err(error(too_many_triangles()));
                }
            }
            _ => {}
        }
    }
    let mut cutter = Earcut::new();
    for (number, face) in faces {
        let (face, count) = (&corners[face], mesh.points.len());
        if let Some(index) = face.iter().find(|&&index| index as usize >= count).map(|index| index + 1) {
            let cause = message!(
                "obj-no-vertex",
                "this face uses vertex {index}, but the file has {count}",
                index,
                count
            );
            return Err(FileError::new(file, number, cause));
        }
        match face.iter().find(|&&index| mesh.points[index as usize].is_nan()).map(|index| index + 1) {
            Some(index) => skipped.add(
                number,
                message!("obj-bad-vertex", "this face uses vertex {index}, which has no position", index),
            ),
            None => add_polygon(&mut mesh, face, &mut cutter),
        }
    }
    if mesh.triangles.is_empty() {
        let bare = message!(
            "obj-no-faces",
            "it has no faces (lines that start with f), so there is nothing to walk on"
        );
        let (line, cause) = skipped.first.into_iter().next().unzip();
        return Err(FileError::new(file, line, cause.unwrap_or(bare)));
    }
    Ok((mesh, skipped.warnings(file)))
}

/// Microsoft's C library writes what is not finite as `1.#INF`, `-1.#IND` or `1.#QNAN`.
fn without_comment(line: &str) -> &str {
    let is_in_number = |at: usize| line[..at].ends_with("1.") && line[at + 1..].starts_with(['I', 'Q', 'S']);
    line.match_indices('#').find(|&(at, _)| !is_in_number(at)).map_or(line, |(at, _)| &line[..at])
}

/// Whether a program could have printed this for a float, finite or not.
fn is_float(word: &str) -> bool {
    decimal(word).is_some() || word.contains("1.#") || word.contains("nan(")
}

fn point<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<DVec3, Message> {
    let lacking = || message!("obj-short-vertex", "a vertex needs three numbers");
    let mut next = || coordinate(words.next().ok_or_else(lacking)?);
    Ok(DVec3::new(next()?, next()?, next()?))
}

/// From zero. A negative number counts back from the `count` vertices that have been read.
fn index(word: &str, count: usize) -> Result<u32, Message> {
    match word.split('/').next().and_then(|number| number.parse::<i32>().ok()) {
        Some(index @ 1..) => Ok(index as u32 - 1),
        Some(index @ ..=-1) => (count as u32).checked_add_signed(index).ok_or_else(|| {
            message!(
                "obj-early-face",
                "this face uses vertex {index}, but only {count} come before it",
                index,
                count
            )
        }),
        _ => Err(message!(
            "obj-bad-index",
            "“{given}” is not the number of a vertex; they count from 1",
            given = excerpt(word)
        )),
    }
}

/// A polygon may be concave, so a fan from one corner will not do.
fn add_polygon(mesh: &mut Mesh, corners: &[u32], cutter: &mut Earcut<f64>) {
    if let &[a, b, c] = corners {
        return mesh.triangles.push([a, b, c]);
    }
    let points: Vec<DVec3> =
        corners.iter().map(|&index| mesh.points[index as usize] - mesh.points[corners[0] as usize]).collect();
    let normal: DVec3 = points.windows(2).map(|pair| pair[0].cross(pair[1])).sum();
    let axis = normal.abs().max_position();
    let mut pieces: Vec<u32> = Vec::new();
    cutter.earcut(
        points.iter().map(|point| [point[(axis + 1) % 3], point[(axis + 2) % 3]]),
        &[],
        &mut pieces,
    );
    for &piece in pieces.as_chunks::<3>().0 {
        let ([a, b, c], [p, q, r]) = (piece.map(|i| corners[i as usize]), piece.map(|i| points[i as usize]));
        mesh.triangles.push(if (q - p).cross(r - p).dot(normal) >= 0.0 { [a, b, c] } else { [a, c, b] });
    }
}
