//! Primitives as triangles, in the pose that the file rests in: morphed, then skinned or placed.

use super::accessor::{Accessors, Elements};
use super::document::{Document, Node, item};
use super::nodes::Placement;
use crate::files::limits::{FARTHEST, MOST_TRIANGLES, too_many_triangles};
use crate::message::{Message, message};
use crate::nav::Mesh;
use glam::{DAffine3, DMat4, DVec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};

/// Each holds four joints for a vertex.
const MOST_JOINT_SETS: u32 = 4;
/// How many vertices may be moved by morph targets, counting each target.
const MOST_MORPHS: u64 = 100_000_000;

/// A primitive, as one node shows it.
struct Part<'a> {
    primitive: &'a Primitive,
    node: &'a Node,
    transform: DAffine3,
    weights: &'a [f32],
}

impl Part<'_> {
    fn attribute(&self, name: Semantic) -> Option<Index<Accessor>> {
        self.primitive.attributes.get(&Valid(name)).copied()
    }

    /// For points and lines, nothing.
    fn positions(&self) -> Option<Index<Accessor>> {
        let has_faces =
            matches!(self.primitive.mode, Valid(Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan));
        self.attribute(Semantic::Positions).filter(|_| has_faces)
    }

    fn morphs(&self) -> impl Iterator<Item = (f64, Index<Accessor>)> {
        let targets = self.weights.iter().zip(self.primitive.targets.iter().flatten());
        let active = targets.filter(|&(&weight, _)| weight != 0.0);
        active.filter_map(|(&weight, target)| Some((weight.into(), target.positions?)))
    }
}

pub(super) fn join(
    document: &Document,
    placement: &Placement,
    accessors: &Accessors,
) -> Result<Mesh, Message> {
    let mut instances = Vec::new();
    for &index in &placement.shown {
        let node = &document.nodes[index];
        if let Some(mesh) = node.mesh {
            instances.push((node, item(&document.meshes, mesh, "mesh")?, placement.transforms[index]));
        }
    }
    let parts = instances.iter().flat_map(|&(node, mesh, transform)| {
        let weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
        mesh.primitives.iter().map(move |primitive| Part { primitive, node, transform, weights })
    });
    check_size(document, parts.clone())?;
    let (mesh, double_sided, slots) = Default::default();
    let mut builder = Builder { document, placement, accessors, mesh, double_sided, slots };
    parts.into_iter().try_for_each(|part| builder.add(&part))?;
    builder.mesh.find_upside_down(&builder.double_sided);
    Ok(builder.mesh)
}

/// A small file can place a large mesh many times, so count before reading.
fn check_size<'a>(document: &Document, parts: impl Iterator<Item = Part<'a>>) -> Result<(), Message> {
    let (mut triangles, mut morphs) = (0u64, 0u64);
    for part in parts {
        let order = part.positions().map(|positions| part.primitive.indices.unwrap_or(positions));
        let order = order.and_then(|order| document.accessors.get(order.value()));
        let corners = order.map_or(0, |order| order.count.0.min(u32::MAX.into()));
        let is_list = part.primitive.mode == Valid(Mode::Triangles);
        triangles += if is_list { corners / 3 } else { corners.saturating_sub(2) }.max(1);
        morphs += part.weights.len() as u64 + corners * part.morphs().count() as u64;
        if triangles > MOST_TRIANGLES as u64 {
            return Err(too_many_triangles());
        }
        if morphs > MOST_MORPHS {
            return Err(message!("gltf-morphs", "its morph targets are past the limit of 100 million moves"));
        }
    }
    Ok(())
}

struct Builder<'a> {
    document: &'a Document,
    placement: &'a Placement,
    accessors: &'a Accessors<'a>,
    mesh: Mesh,
    /// For each triangle.
    double_sided: Vec<bool>,
    /// For each vertex of an accessor, how many points the mesh had once that vertex was last added.
    slots: Vec<u32>,
}

impl<'a> Builder<'a> {
    /// Adds only the vertices that the primitive uses.
    fn add(&mut self, part: &Part) -> Result<(), Message> {
        let Some(positions) = part.positions() else { return Ok(()) };
        let positions = self.accessors.open::<3>(positions)?;
        let indices = part.primitive.indices.map(|indices| self.accessors.open::<1>(indices)).transpose()?;
        let morphs = part.morphs().map(|(weight, moves)| Ok((weight, self.accessors.open::<3>(moves)?)));
        let (morphs, skin) = (morphs.collect::<Result<Vec<_>, Message>>()?, self.skin(part)?);

        let first = self.mesh.points.len() as u32;
        self.slots.resize(self.slots.len().max(positions.count), 0);
        // A mirror turns every face inside out.
        let is_mirrored = part.transform.matrix3.determinant() < 0.0;
        let mut order = Vec::new();
        for corner in 0..indices.as_ref().map_or(positions.count, |indices| indices.count) {
            let vertex = match &indices {
                Some(indices) => indices.get(corner)?[0] as usize,
                None => corner,
            };
            let mut point = DVec3::from(positions.get(vertex)?);
            if self.slots[vertex] <= first {
                for (weight, moves) in &morphs {
                    point += *weight * DVec3::from(moves.get(vertex)?);
                }
                let point = match &skin {
                    Some(skin) => skin.pose(vertex, point)?,
                    None => part.transform.transform_point3(point),
                };
                if !point.abs().cmple(DVec3::splat(FARTHEST)).all() {
                    return Err(message!(
                        "gltf-far",
                        "accessor {index} has a position that is not a number within ±1e12, once it is placed",
                        index = positions.index
                    ));
                }
                self.mesh.points.push(point);
                self.slots[vertex] = self.mesh.points.len() as u32;
            }
            order.push(self.slots[vertex] - 1);
        }

        let is = |mode| part.primitive.mode == Valid(mode);
        for i in (2..order.len()).step_by(if is(Mode::Triangles) { 3 } else { 1 }) {
            let [a, b, c] = [if is(Mode::TriangleFan) { 0 } else { i - 2 }, i - 1, i].map(|i| order[i]);
            let is_turned = is_mirrored != (is(Mode::TriangleStrip) && i % 2 == 1);
            self.mesh.triangles.push(if is_turned { [a, c, b] } else { [a, b, c] });
        }
        let material = part.primitive.material.and_then(|index| self.document.materials.get(index.value()));
        let is_double_sided = material.is_some_and(|material| material.double_sided == true);
        self.double_sided.resize(self.mesh.triangles.len(), is_double_sided);
        Ok(())
    }

    fn skin(&self, part: &Part) -> Result<Option<Skin<'a>>, Message> {
        let (Some(skin), Some(_)) = (part.node.skin, part.attribute(Semantic::Joints(0))) else {
            return Ok(None);
        };
        let (skin, accessors) = (item(&self.document.skins, skin, "skin")?, self.accessors);
        let set = |set| part.attribute(Semantic::Joints(set)).zip(part.attribute(Semantic::Weights(set)));
        let open = |(joints, weights)| Ok([accessors.open(joints)?, accessors.open(weights)?]);
        Ok(Some(Skin {
            joints: &skin.joints,
            transforms: &self.placement.transforms,
            inverse_binds: skin.inverse_bind_matrices.map(|index| accessors.open(index)).transpose()?,
            sets: (0..MOST_JOINT_SETS).map_while(set).map(open).collect::<Result<_, Message>>()?,
        }))
    }
}

/// Linear blend skinning. The joints alone place a skinned mesh: its own node's transform does not count.
struct Skin<'a> {
    joints: &'a [Index<gltf::json::Node>],
    transforms: &'a [DAffine3],
    inverse_binds: Option<Elements<'a, 16>>,
    /// Each vertex's joints, and their weights.
    sets: Vec<[Elements<'a, 4>; 2]>,
}

impl Skin<'_> {
    fn pose(&self, vertex: usize, point: DVec3) -> Result<DVec3, Message> {
        let (mut sum, mut total) = (DVec3::ZERO, 0.0);
        for [joints, weights] in &self.sets {
            let pairs = joints.get(vertex)?.into_iter().zip(weights.get(vertex)?);
            for (joint, weight) in pairs.filter(|&(_, weight)| weight > 0.0) {
                let node = item(self.joints, joint as usize, "joint")?.value();
                let bound = match &self.inverse_binds {
                    Some(binds) => {
                        DMat4::from_cols_array(&binds.get(joint as usize)?).transform_point3(point)
                    }
                    None => point,
                };
                sum += weight * item(self.transforms, node, "node")?.transform_point3(bound);
                total += weight;
            }
        }
        Ok(if total > 0.0 { sum / total } else { point })
    }
}
