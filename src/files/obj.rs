//! Wavefront OBJ. Only vertices and faces matter, so a missing .mtl does no harm.

use super::error::FileError;
use super::limits::{FARTHEST, MOST_TRIANGLES, TOO_MANY_TRIANGLES};
use super::text::{decode, lines};
use crate::nav::Mesh;
use crate::notice::excerpt;
use earcut::Earcut;
use glam::DVec3;

const MOST_CORNERS: usize = 2000;

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Mesh, FileError> {
    let text = decode(file, bytes)?;
    let mut mesh = Mesh::default();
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
        let mut words = line.split('#').next().unwrap_or_default().split_whitespace();
        // Files that were joined end to end can have a byte order mark on any line.
        match words.next().map(|word| word.trim_start_matches('\u{feff}')) {
            Some("v" | "V") => mesh.points.push(point(words).map_err(error)?),
            Some("f" | "F") => {
                let first = corners.len();
                for word in words {
                    corners.push(index(word, mesh.points.len()).map_err(error)?);
                }
                let count = corners.len() - first;
                if !(3..=MOST_CORNERS).contains(&count) {
                    return Err(error(format!(
                        "a face has 3 to {MOST_CORNERS} corners, and this has {count}"
                    )));
                }
                faces.push((number, first..corners.len()));
                if corners.len() - 2 * faces.len() > MOST_TRIANGLES {
                    return Err(error(TOO_MANY_TRIANGLES.into()));
                }
            }
            _ => {}
        }
    }
    let mut cutter = Earcut::new();
    for (number, face) in faces {
        let count = mesh.points.len();
        if let Some(index) = corners[face.clone()].iter().find(|&&index| index as usize >= count) {
            let cause = format!("this face uses vertex {}, but the file has {count}", index + 1);
            return Err(FileError::new(file, number, cause));
        }
        add_polygon(&mut mesh, &corners[face], &mut cutter);
    }
    if mesh.triangles.is_empty() {
        return Err(FileError::new(
            file,
            None,
            "it has no faces (lines that start with f), so there is nothing to walk on",
        ));
    }
    Ok(mesh)
}

fn point<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<DVec3, String> {
    let mut coordinate = || {
        let word = words.next().ok_or("a vertex needs three numbers")?;
        // Spaces part the numbers, so a comma can only be a decimal one.
        let number = word.parse().or_else(|_| word.replacen(',', ".", 1).parse::<f64>()).ok();
        number
            .filter(|number| number.abs() <= FARTHEST)
            .ok_or_else(|| format!("“{}” is not a number within ±1e12", excerpt(word)))
    };
    Ok(DVec3::new(coordinate()?, coordinate()?, coordinate()?))
}

/// From zero. A negative number counts back from the `so_far` vertices that have been read.
fn index(word: &str, so_far: usize) -> Result<u32, String> {
    let number: Option<i32> = word.split('/').next().and_then(|number| number.parse().ok());
    match number {
        Some(number @ 1..) => Ok(number as u32 - 1),
        Some(number @ ..=-1) => (so_far as u32)
            .checked_add_signed(number)
            .ok_or_else(|| format!("this face uses vertex {number}, but only {so_far} come before it")),
        _ => Err(format!("“{}” is not the number of a vertex; they count from 1", excerpt(word))),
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
